"""Private groups: their members, their points and their weeks."""
