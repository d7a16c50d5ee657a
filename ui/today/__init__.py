"""A day’s round: the strip of what is done and left, and the texts that share it."""
