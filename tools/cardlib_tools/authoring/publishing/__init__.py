"""What goes out to students, as a release or as a site.

course → chosen files → students' versions (in memory) → guard → release or site
"""
