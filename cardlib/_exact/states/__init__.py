"""Joining the runs that reach the same state.

`chain` finds every state, by running steps on the `machine`, and `solving` works out the chances.
A `snapshot` says when two states are the same, counting the `holders` that are `outside` too.
"""
