# What planning cost.

string method
string model
# The model's provider.
string backend
# The time spent understanding and planning, not moving.
float64 latency_s
uint32 llm_calls
uint32 input_tokens
uint32 output_tokens
uint32 num_steps
bool parse_ok
string notes
# A JSON object of the method's own figures, or empty.
string extra
uint32 replans
# Whether plan repair was on, and its edits.
bool repair
string[] repairs
