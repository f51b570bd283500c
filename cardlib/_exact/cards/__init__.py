"""Cards that stay face down until the code looks at them.

`generator` deals the stand-ins of `face_down`, and `kinds` notes what has been asked about them.
"""
