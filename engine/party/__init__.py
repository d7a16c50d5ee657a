"""A party: who is in it, its rounds, its simulated rivals, and who leads. Private. Nothing here reads a clock."""
