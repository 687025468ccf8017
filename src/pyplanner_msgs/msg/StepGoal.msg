# Asks the executor for one step. Repeated until it is answered; a repeat never runs the step again.

string task_id
# Counts from 1 in each task.
uint32 step_id
# The executor that this is for. Any other refuses it, so no step runs again after a restart.
string boot_id
Step step
float64 timeout_s
