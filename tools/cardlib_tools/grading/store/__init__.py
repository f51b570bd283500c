"""The graded folder, and what it keeps between runs."""
