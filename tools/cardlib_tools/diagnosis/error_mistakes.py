"""The usual mistake behind each error, in a beginner's words. The first row that fits is used."""

import re
from functools import lru_cache

from cardlib_tools import host
from cardlib_tools.model import mistakes
from cardlib_tools.model.verdict import Mistake

# The name of the error's class, a colon, and its text are searched for each pattern.
_MISTAKES = {
    r"^SyntaxError: .*U\+(00A0|200B|202F|FEFF|3000)": Mistake(
        "odd-space",
        "This line has a special space, which often comes with text pasted from a web page. "
        "Delete the line's spaces, and type them again.",
    ),
    r"^SyntaxError: .*U\+FE0F|^(Key|Value)Error: .*\ufe0f": mistakes.EMOJI,
    r"^SyntaxError: .*U\+(FF..|30..|201.)": Mistake(
        "wide-punctuation",
        "A bracket, comma, colon or quote is not the English one. Switch your keyboard to English "
        "punctuation, and type it again.",
    ),
    r"^SyntaxError: expected ':'": Mistake(
        "colon", "A line that starts a block, such as `def`, `if` or `for`, must end with a colon."
    ),
    r"^SyntaxError: .*meant '=='": Mistake(
        "one-equals", "One `=` gives a name its value. To compare two values, write `==`."
    ),
    r"^SyntaxError: .*(never closed|unmatched|does not match|unterminated)": Mistake(
        "unclosed", "A bracket or a quotation mark has no partner."
    ),
    r"^(Indentation|Tab)Error|'return' outside": Mistake(
        "indent", "The indentation is off. The lines of a block must all start 4 spaces further in."
    ),
    r"^SyntaxError": Mistake("syntax", "The cell has a syntax error, so none of it runs."),
    r"^UnboundLocalError": Mistake("unset", "A variable is used before it has a value."),
    r"^NameError": mistakes.UNDEFINED,
    r"^(ModuleNotFound|FileNotFound|NotADirectory)Error": mistakes.NOT_HERE,
    r"^RecursionError": Mistake("recursion", "The function calls itself without end."),
    r"^ZeroDivisionError": Mistake("by-zero", "Something is divided by zero."),
    r"^SystemExit": Mistake("exit", "The code calls `exit()`. Use `return` to leave a function."),
    r"ellipsis": mistakes.LEFT_BLANK,
    r"NoneType": mistakes.USES_NONE,
    r"pop from empty|empty sequence|argument is empty": Mistake(
        "empty", "Something is taken from a list that is empty by then."
    ),
    r"^IndexError: .*out of (range|bounds)": Mistake(
        "index", "A position is past the end. A list of n items has positions 0 to n - 1."
    ),
    r"^KeyError": Mistake("key", "A dictionary is asked for a key that it does not have."),
    r"invalid literal for int|could not convert string": Mistake(
        "not-digits",
        '`int` can read only digits, such as `"10"`. A letter such as `"Q"` needs looking up.',
    ),
    r"is not in list|x not in (list|tuple)|substring not found": Mistake(
        "not-in-list",
        "`index` or `remove` looks for something that is not there. Is it the right list, and "
        "the same kind of value?",
    ),
    r"empty range": Mistake(
        "no-range", "A random number is asked for from a range with nothing in it."
    ),
    r"unhashable": Mistake(
        "unhashable", "A list cannot be a key, or go in a set. Turn it into a tuple."
    ),
    r"truth value": Mistake("array", "An array is used as one True or False. Join tests with `&`."),
    r"'(tuple|str)' object (has no attribute '(app|ext|ins|pop|remove|sort)|does)": Mistake(
        "unchangeable", "A tuple or a string cannot be changed. Make a list of it first."
    ),
    r"(?<!function')(?<!method') object has no attribute": Mistake(
        "attribute",
        "The value before the dot has no such part. Check its spelling, and the kind of value.",
    ),
    r"type object .* has no attribute|module .* has no attribute": Mistake(
        "no-such-name", "The name after the dot does not exist. Check its spelling and capitals."
    ),
    r"'(list|tuple|dict)' object is not callable": Mistake(
        "round-pick",
        "Round brackets call a function, but this value is not one. Picking an item takes square "
        "brackets. Or has a variable taken a function's name, such as `list`?",
    ),
    r"object is not callable": Mistake(
        "not-callable",
        "Round brackets call a function, but this value is not one. Has a variable taken a "
        "function's name, such as `sum`?",
    ),
    r"'(builtin_function_or_method|function|method)' object is not subscriptable": Mistake(
        "square-call", "Square brackets follow a function here. Calling it takes round brackets."
    ),
    r"'type' object is not (iterable|subscriptable)|of type 'type'": Mistake(
        "type-for-value",
        "The name of a type, such as `list`, is used here in place of a variable.",
    ),
    r"'(builtin_function_or_method|function|method)'": Mistake(
        "uncalled", "A function is named but not called. Calling it takes round brackets."
    ),
    r"object is not subscriptable": Mistake(
        "not-a-row", "Square brackets pick from a list, but this value is a single thing."
    ),
    r"is not iterable|non-iterable|has no len": Mistake(
        "not-iterable", "A single value is used where a list of values is needed."
    ),
    r"'float' object cannot be|or slices, not float|Rational instances": Mistake(
        "float",
        "A whole number is needed here, but the value is not one. `/` always gives a float.",
    ),
    r"'(list|tuple)' object cannot be interpreted as an integer": Mistake(
        "row-for-number", "A whole list is given where one number is needed, such as its length."
    ),
    r"indices must be|cannot be interpreted as an integer": Mistake(
        "not-a-position",
        "A position or a count must be a whole number. A `for` loop over a list gives its items, "
        "not their positions.",
    ),
    r"values to unpack": Mistake(
        "unpack", "The number of names on the left is not the number of values on the right."
    ),
    r"can only concatenate (list|tuple)": Mistake(
        "joins-unlike",
        "`+` joins a list only to a list, and a tuple only to a tuple. One item needs brackets "
        "of its own.",
    ),
    r"not supported between|unsupported operand|can only concatenate|can't multiply": Mistake(
        "mixed-kinds",
        "This sign cannot work on these two kinds of value. The error names both kinds.",
    ),
    r"positional argument|unexpected keyword|takes (exactly|no|at)|expected .* argument": Mistake(
        "arguments", "A function is called with the wrong number or names of arguments."
    ),
    r"changed size during iteration": Mistake(
        "resized", "The loop adds to or removes from the very thing that it walks through."
    ),
    r"out of bounds for u?int": Mistake(
        "overflow", "The number does not fit the array's small type. Change the type first."
    ),
    r"could not be broadcast": Mistake(
        "shapes", "Two arrays of different shapes are combined. Print the `.shape` of each."
    ),
}


@lru_cache(maxsize=256)  # an answer often fails many cases in the same way
def usual_mistake(kind: str, text: str) -> Mistake | None:
    host_mistakes = {pattern: Mistake(*row) for pattern, row in host.current.error_mistakes.items()}
    for pattern, mistake in (host_mistakes | _MISTAKES).items():
        if re.search(pattern, f"{kind}: {text}"):
            return mistake
    return None
