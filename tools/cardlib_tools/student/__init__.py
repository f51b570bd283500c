"""What a student runs: the check cell, the hand-in cell, `cardlib check` and `cardlib init`."""
