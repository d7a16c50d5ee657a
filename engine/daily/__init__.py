"""The daily: its mode, its medals and its streaks."""
