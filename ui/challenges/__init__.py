"""Challenges on a page. Their address is that of free play."""
