"""A saved notebook in, its verdicts out: in this process, or in a supervised worker."""
