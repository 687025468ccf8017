"""Reading sentences, as far as that needs no knowledge of a domain."""
