"""The machinery of a notebook course. None of it is public, and it never imports cardlib.

Import `cardlib.course` first, since that registers the host. One answer goes this way:

1. grading/downloads/ sorts the files by student, and finds their notebooks.
2. courses/ reads the exercises from the check files, and finds each one's cells.
3. runner/plan.py lists the cells to run, and the points at which to judge.
4. runner/supervisor.py starts a worker in the sandbox, and a second for hidden checks.
5. judge/ runs the exercise's tests, and returns a Verdict. A check cell enters here.
6. grading/store/ keeps it, marks/ works out the grades, and outputs.py writes them.

A *failure* is a check that did not pass, and a *mistake* is its reason in the student's code.
A *mutation* is a trial change to that code, and one that passes the check is a *repair*.

A new LMS goes in grading/downloads/lms.py, a rule for lateness in grading/marks/deadlines.py,
a kind of exercise in checking/kinds.py, and a common mistake in diagnosis/repair/rules.py.
"""
