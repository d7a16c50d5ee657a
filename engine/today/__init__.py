"""What a player has done today, across the games."""
