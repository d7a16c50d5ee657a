"""Challenges on a page. They have no routes of their own: `/free?vs=` opens one."""
