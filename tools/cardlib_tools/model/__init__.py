"""Plain values that the other parts share: verdicts, failures, mistakes and stop reasons."""
