"""Helpers that several parts of cardlib share. No chapter needs them."""
