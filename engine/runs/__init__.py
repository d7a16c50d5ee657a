"""A run of the block game, what a mode is, and their store and service. Private."""
