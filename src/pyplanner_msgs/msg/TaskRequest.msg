# A goal of plan_task as it was sent. PlanTask describes the fields after the two ids.

string task_id
# For plan_task/_action/cancel_goal.
unique_identifier_msgs/UUID goal_id

string task
string method
string scene
bool plan_only
Condition[] goal
Step[] steps
string observation
string[] visible_objects
string target_object_id
float64 timeout_s
string reply_to
string answer
KeyValue[] options
