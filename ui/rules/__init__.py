"""The pages that explain: how to play, the strategy guide, and privacy."""
