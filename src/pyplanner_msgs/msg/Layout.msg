# The floor plan, which a robot knows before it has seen anything. Empty if there is none.

Room[] rooms
Door[] doors
# The id of the room, or of the object, at which the user is.
string user_place
