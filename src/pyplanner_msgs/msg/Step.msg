# One step of a plan, and what became of it.

# A skill (Navigate, Grab, Place...) or an action of the catalogue.
string action
# Names, such as Mug. Place takes the held thing as its object and the receptacle as its target.
string object
string target
# The instances, once the step has been resolved in a scene.
string object_id
string target_id
# A JSON object, such as {"degrees": 30}, or empty.
string arguments
string reason

# Set in feedback, status and results; ignored in a goal.
bool attempted
bool success
# An ErrorCode constant.
uint16 error_code
string message
