"""The daily's leaderboard: its entries, their ranks, and reports of names."""
