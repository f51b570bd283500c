"""Lets plain `pytest exercises/checks` run these checks on the saved notebooks."""

from cardlib.course.checking import answer, dealt  # noqa: F401
