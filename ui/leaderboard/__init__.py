"""The daily’s leaderboard, which players know as the table."""
