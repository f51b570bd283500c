"""`cardlib mark`: the panel in which a person marks answers."""
