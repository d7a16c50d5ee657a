"""The daily’s leaderboard: its page, its card under a game, and the form that posts a score."""
