"""Challenges: free play against a friend's score, and the tally between friends."""
