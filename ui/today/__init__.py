"""The "Today" strip of what a player has done and has left to do, and the texts that share the day’s results."""
