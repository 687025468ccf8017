# Asks the goal checker to judge a goal. Repeated until it is answered.

# A new id clears the checker's latches.
string task_id
# Rises each time that the task's goal is replaced.
uint32 revision
Condition[] goal
# The state to judge. The first that a task cites is where its latches begin.
StateId state
