"""The machinery of a notebook course. None of it is public, and it never imports cardlib."""
