"""The rules of private groups."""
