"""Marking by hand: the markers' files, what they do to a verdict, and the panel."""
