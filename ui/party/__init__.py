"""A party: the way in, a player’s phone, and the big screen."""
