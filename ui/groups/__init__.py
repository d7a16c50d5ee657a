"""Private groups: making and joining one, its leaderboards, and its settings."""
