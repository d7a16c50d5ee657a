"""The Journey: its map, and the page of a level."""
