"""`cardlib grade`: from what an instructor downloaded to grades, feedback and a report."""
