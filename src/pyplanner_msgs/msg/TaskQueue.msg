# What the planner has accepted and not finished. Published on a change, and every second.

# The task that has the robot. Its task_id is empty if there is none.
TaskRequest active
# In the order in which they will run. Only their ids and task are set.
TaskRequest[] waiting
# How many may wait. 0 unless when_busy is queue.
uint32 limit
# Whether the service pause holds back the next step and the next waiting task.
bool paused
