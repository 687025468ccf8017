# Why one condition holds or does not.

string condition
bool holds
string detail
string[] object_ids
# "observed" for world state, "taken_on_trust" if that rests on a step's word,
# or "model_opinion" for a judge.
string source
# From 0 to 1. A judge's own claim; 1 for what was observed.
float64 confidence
