"""Private groups: making and joining one, its tables, and running it."""
