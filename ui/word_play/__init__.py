"""Word blocks on a page."""
