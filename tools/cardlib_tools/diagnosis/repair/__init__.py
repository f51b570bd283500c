"""Searching for one small change to a student's code that makes it pass."""
