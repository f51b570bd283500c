"""Plain values: a course, an exercise, a notebook, a verdict. They know nothing of the rest."""
