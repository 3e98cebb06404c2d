"""One module for each command. Its `run` takes the arguments that `cli` declares."""
