"""The helpers that checks are written with, for any subject."""
