"""Cutting a function into steps, so that a run can stop between any two and go on later.

`source` finds the function's syntax tree. `statements` and `expressions` turn it into the steps
of a `flowchart`, which call on `helpers` and `cursors`. `questions`, `order` and `rewriting`
spot what need not be known.
"""
