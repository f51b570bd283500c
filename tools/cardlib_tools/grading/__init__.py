"""`cardlib grade` and `cardlib gradescope`: from a download to grades and feedback."""
