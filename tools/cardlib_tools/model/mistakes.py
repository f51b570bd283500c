"""The general mistakes that several modules refer to."""

from cardlib_tools.model.verdict import Mistake

PRINTS = Mistake(
    "prints",
    "The function prints, but returns `None`. `print` only shows a value. "
    "Every way through the function must end in `return something`.",
)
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
OTHER_KIND = Mistake("kind", "The result is not the kind of value that the question asks for.")
LEFT_BLANK = Mistake("left-blank", "A `...` is still there. Replace it with your own code.")
CHANGES_INPUT = Mistake(
    "changes-input", "The function changes what it is given. Work on a copy, such as `list(cards)`."
)
CHANGED_WHILE_LOOPING = Mistake(
    "changed-while-looping", "The loop walks along a list that it also changes, so it skips items."
)
THROWN_AWAY = Mistake(
    "result-thrown-away",
    "This line works out a new value and then throws it away. Nothing keeps or returns it.",
)
METHOD_GIVES_NONE = Mistake(
    "method-gives-none",
    "This method changes the list itself and gives `None`, but the line uses what it gives.",
)
NOT_CALLED = Mistake(
    "not-called",
    "Brackets are missing or extra here. A method needs `()` to run, and a plain value has none.",
)
CALLBACK_CALLED = Mistake(
    "callback-called", "The callback is called, and not handed over. Leave out its brackets."
)
EMOJI = Mistake(
    "emoji",
    "A symbol here came from an emoji keyboard, which puts an invisible character after it. "
    "Delete the symbol, and copy the plain one from the question.",
)
RENAMED = Mistake("renamed", "The answer was renamed. Keep the name that the question gives.")
UNDEFINED = Mistake(
    "undefined",
    "A name has no value. Does any line give it one? If so, check the spelling, and that the "
    "line has been run.",
)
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
MISPLACED = Mistake("misplaced", "The answer may be in the wrong cell.")
NOT_HERE = Mistake("not-here", "A file, a folder or a package that the code needs is not there.")
