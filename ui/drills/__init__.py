"""Drills on a page."""
