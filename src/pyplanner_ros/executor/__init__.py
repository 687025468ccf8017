"""The executor's side of the topic contract, and the node that puts a simulator behind it."""
