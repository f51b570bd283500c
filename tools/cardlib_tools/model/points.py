"""The ways in which a question's text states its points."""

# It matches the end of a line. Its groups are the number and the unit.
POINTS = r"(\d+(?:[.,]\d+)?)[^\S\n]*((?i:points?|marks?|pts?)|分)[^\w\n]*$"


def read_points(number: str) -> float:
    return float(number.replace(",", "."))
