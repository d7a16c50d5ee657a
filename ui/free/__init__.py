"""Free play on a page, and challenges."""
