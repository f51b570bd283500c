"""Finding out why an answer failed. A mistake is named only where there is evidence for it."""
