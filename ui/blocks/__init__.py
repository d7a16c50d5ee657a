"""The block game on a page."""
