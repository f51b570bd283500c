"""Reading a download: which files it holds, whose they are, and when they were handed in."""
