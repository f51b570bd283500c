"""What an author runs: `cardlib verify`, `release` and `sample`."""
