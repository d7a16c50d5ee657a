"""A party: joining and hosting, a player’s phone, and the big screen."""
