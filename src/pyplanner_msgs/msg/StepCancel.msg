# Stops this step if it runs, and keeps it from starting if it has not arrived yet.
string task_id
uint32 step_id
