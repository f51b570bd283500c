"""Runs a student's own game, for `panels.Table`, `playtest` and the checks.

`positions` reads a game, `match` plays one, `search` plays thousands, and `story` shows one.
"""
