"""Reading a course: its folders, its exercises, and the notebooks that answer them."""
