# One named option. The value is text, such as "3" or "true".
string key
string value
