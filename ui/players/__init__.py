"""A player’s own page: their history, their devices and their data."""
