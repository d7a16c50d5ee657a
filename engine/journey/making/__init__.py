"""Makes the pack of levels, offline."""
