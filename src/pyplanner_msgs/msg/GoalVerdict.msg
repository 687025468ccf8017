# A goal judged in one true state. Sent for each task_goal, and after each step for monitors.

string task_id
uint32 revision
# Chosen at random each time a checker starts. A new one has not seen the task's earlier states.
string checker_boot_id
StateId state
bool met
# One for each condition.
Evidence[] evidence
