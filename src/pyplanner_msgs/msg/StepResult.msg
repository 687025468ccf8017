# The executor's account of a step, which proves nothing: the state that it cites does.

# The acknowledgement and the heartbeat.
uint8 RUNNING=0
# The step is over, with error_code NONE or with the reason that it failed. The task can go on.
uint8 ENDED=1
# The robot was stopped or lost, as error_code says. The task cannot go on.
uint8 ABORTED=2

# The step_id of the answer to a task_status that does not carry this executor's boot id.
uint32 GREETING=0

string task_id
uint32 step_id
uint8 status
# An ErrorCode constant.
uint16 error_code
string message
# The state after the step. Unless the status is ENDED, only its boot_id is set.
StateId state
