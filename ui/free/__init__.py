"""Free play on a page."""
