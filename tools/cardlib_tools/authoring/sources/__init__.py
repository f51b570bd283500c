"""A source: the one notebook that holds questions with their solutions and tests."""
