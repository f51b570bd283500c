"""Why an answer failed, said only on evidence."""
