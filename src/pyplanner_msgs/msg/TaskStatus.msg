# The latest task as it stands, for any monitor. While a task runs this is the planner's heartbeat.

string task_id
string task
string method
# The boot id of the executor that serves this task; empty until one has answered.
string boot_id
# As in PlanTask's feedback. "done" is the task's last status.
string phase
Condition[] goal
string[] assumptions
# Those attempted so far, then those still planned.
Step[] steps
# How many have been attempted: while executing, the index of the current step.
uint32 step_index
uint32 replans
builtin_interfaces/Duration elapsed
string[] decisions

# Set when the phase is "done", as in PlanTask's result.
uint8 outcome
bool success
uint16 error_code
string message
Evidence[] evidence
string[] choices
Metrics metrics
string backend
StateId state
