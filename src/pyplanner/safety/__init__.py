"""What a safety rule is, whatever the domain."""
