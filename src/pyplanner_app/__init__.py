"""Applications built on the library: the command line, evaluation and the web console."""
