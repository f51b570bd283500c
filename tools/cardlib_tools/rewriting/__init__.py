"""Making other versions of a notebook: blank, solved, or with its guesses held back."""
