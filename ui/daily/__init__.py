"""The daily on a page: the 8×8 game, with medals, the entry form and the change of day."""
