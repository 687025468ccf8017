# A ground fact of the domain: (at box1 dock) has the predicate "at" and two arguments.
string predicate
string[] args
