"""The mistakes that any exercise can have, and that more than one part has to know."""

from cardlib.course._model.verdict import Mistake, Trouble

PRINTS = Mistake("prints", "The function prints its result. Use `return` in place of `print`.")
RETURNS_NONE = Mistake(
    "returns-none",
    "The function returns `None`. Every way through it must end in `return something`.",
)
USES_NONE = Mistake(
    "uses-none",
    "A value is `None`. Was it the result of a function with no `return`, or of a method such "
    "as `sort`?",
)
NONES = RETURNS_NONE, USES_NONE
LEFT_BLANK = Mistake("left-blank", "A `...` is still there. Replace it with your own code.")
RENAMED = Mistake("renamed", "The answer was renamed. Keep the name that the question gives.")
UNDEFINED = Mistake("undefined", "A name is misspelled, or the cell that defines it was not run.")
ENDLESS = Mistake(
    "endless", "A loop never ends, or does far too much. Each turn must bring it closer to its end."
)
GREEDY = Mistake(
    "greedy", "Something grows without end, such as a list that a loop keeps adding to."
)
RUNAWAYS = ENDLESS, GREEDY
NO_ID = Mistake(
    "no-id",
    "There is no student id. Type yours between the quotes of `student_id` near the top, "
    "and run the cells from there down.",
)
NOT_HERE = Mistake("not-here", "A file, a folder or a package that the code needs is not there.")

OUT_OF_TIME = Trouble("ran for too long, so it was stopped.", ENDLESS)
OUT_OF_MEMORY = Trouble("used too much memory, so it was stopped.", GREEDY)
