"""Updating a folder of the course. start.py uses this, so it needs only the standard library."""
