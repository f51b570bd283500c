"""The table of beginners' slips. Each has rules that undo it, and the likelier ones come first.

A rule is written by example (see patterns.py), or is a function in reshaping.py. A slip's text
must hold wherever one of its rules mends an answer, and must not spell out the mended code.
"""

from cardlib.course._diagnosis import reshaping as shape
from cardlib.course._model.verdict import Mistake

Slip = tuple[Mistake, tuple[str | shape.Rule, ...]]
SLIPS: list[Slip] = []
# Their rules can mend other faults too, so they count only after the check has met a `None`.
_AFTER_NONE = {"method-gives-none", "no-return"}


def plausible(sharp_only: bool, met_none: bool) -> list[Slip]:
    slips = SLIPS[:_SHARP] if sharp_only else SLIPS
    return [slip for slip in slips if met_none or slip[0].id not in _AFTER_NONE]


def _slip(id: str, text: str, *rules: str | shape.Rule) -> None:
    SLIPS.append((Mistake(id, text), rules))


def _either_way(*pairs: str) -> list[str]:
    return [rule for pair in pairs for rule in (pair, " -> ".join(pair.split(" -> ")[::-1]))]


_slip(
    "return-in-loop",
    "This `return` is inside the loop, so the function ends before the loop has tried everything.",
    shape.return_after_loop,
)
_slip(
    "reset-in-loop",
    "This line is inside the loop, so each turn starts afresh and forgets the turns before.",
    shape.start_before_loop,
)
_slip(
    "kept-between-turns",
    "This variable keeps what earlier turns of the loop put in it. Each turn needs a fresh one.",
    shape.fresh_for_each_turn,
    shape.start_inside_loop,
)
_slip(
    "kept-between-calls",
    "This value is made once, so it keeps what earlier calls put in it. Each call needs its own.",
    shape.start_inside_function,
)
_slip(
    "changed-while-looping",
    "The loop walks along a list that it also changes, so it skips items.",
    shape.loop_over_copy,
)
_slip(
    "overwriting-swap",
    "This line overwrites one of the two items before the next line can read it.",
    shape.swap_at_once,
)
_slip(
    "no-assert",
    "This line makes a comparison, but nothing happens if it is false. It needs an `assert`.",
    "A == B; -> assert A == B",
    "print(A); -> assert A",
)
_slip(
    "result-thrown-away",
    "This line works out a new value and then throws it away. Nothing keeps or returns it.",
    "A == B; -> A = B",
    "F(A, *R); -> A = F(A, *R)",
    "A.M(*R); -> A = A.M(*R)",
    shape.keep_the_result,
    "A; -> return A",
)
_slip(
    "method-gives-none",
    "This method changes the list itself and gives `None`, but the line uses what it gives.",
    "A.sort(*R) -> sorted(A, *R)",
    "A.reverse() -> A[::-1]",
    "A = A.M(*R) -> A.M(*R);",
    "return A.M(*R) -> A.M(*R); return A",
    "B = F(A) -> F(A); B = A",
    "return F(A) -> F(A); return A",
)
_slip(
    "no-return",
    "When the code gets past this part, it reaches the end of the function with no `return`.",
    shape.return_at_the_end,
)
_slip(
    "alias-for-copy",
    "This line makes no copy. Two names, or several places, now share one list.",
    shape.copy_of_name,
    "[[]] * A -> [[] for _ in range(A)]",
)
_slip(
    "rebinds-name",
    "This line gives the name a new list. The caller still holds the old one, which is unchanged.",
    shape.assign_in_place,
)
_slip(
    "item-for-list",
    "This line mixes up adding one item to a list with adding all the items of another list.",
    *_either_way("A.append(B) -> A.extend(B)"),
    "A += B -> A.append(B);",
    "A += [B] -> A += B",
    "A + [B] -> A + B",
)
_slip(
    "compared-once",
    "`or` and `and` join whole tests. A bare value beside them is not compared with anything.",
    shape.compare_each,
)
_slip(
    "unequal-chain",
    "A chain compares only neighbours, so its first and last values may still be equal.",
    "A != B != C -> A != B != C != A",
)
_slip(
    "best-not-updated",
    "When this test finds a new best, the value that it compares with stays as it was.",
    shape.update_the_best,
)
_slip(
    "brackets",
    "Python does not group this line as you mean. `*`, `/` and `%` bind tighter than `+` and `-`.",
    shape.regroup_sums,
)
_slip(
    "brackets-in-test",
    "Python does not group this test as you mean. `&` binds tightest, then `==`, `and` and `or`.",
    "A and B or C -> A and (B or C)",
    "A or B and C -> (A or B) and C",
    "not A and B -> not (A and B)",
    "not A or B -> not (A or B)",
    shape.regroup_masks,
)
_slip(
    "assert-tuple",
    "The brackets make a tuple, and `assert` finds any such tuple true.",
    "assert (A, B) -> assert A, B",
)
_slip(
    "division",
    "This is the wrong kind of division. `/` keeps fractions, `//` rounds down, `%` is the rest.",
    "A // B -> A / B  |  A % B",
    "A / B -> A // B  |  A % B",
    "A % B -> A // B",
)
_slip("caret", "In Python, `^` is not a power. A power is written with two stars.", shape.power)
_slip(
    "fraction-of-float",
    "`Fraction` takes two whole numbers. Dividing first makes a float, which is not exact.",
    "Fraction(A / B) -> Fraction(A, B)",
)
_slip(
    "brackets-of-call",
    "A function's closing bracket is in the wrong place, so it works on too little or too much.",
    "F(A) / B -> F(A / B)",
    "F(A) * B -> F(A * B)",
    "F(A) - B -> F(A - B)",
    "F(A) + B -> F(A + B)",
    "F(A / B) -> F(A) / B",
    "F(A * B) -> F(A) * B",
    "F(A - B) -> F(A) - B",
    "F(A + B) -> F(A) + B",
    "B * F(A) -> F(B * A)",
    "F(B * A) -> B * F(A)",
)
_slip(
    "not-called",
    "Brackets are missing or extra here. A method needs `()` to run, and a plain value has none.",
    "A.M() -> A.M",
    shape.call_it,
)
_slip(
    "if-for-while",
    "This `if` acts only once, but once may not be enough.",
    shape.repeat_while,
)
_slip(
    "boundary",
    "This comparison is wrong just at its boundary. Think about when the two sides are equal.",
    *_either_way("A < B -> A <= B", "A > B -> A >= B"),
    shape.chained_boundary,
)
_slip(
    "range-off-by-one",
    "One end of this range is off by one. `range` and `randrange` leave out their stop.",
    "range(A) -> range(A + 1)  |  range(A - 1)  |  range(1, A)  |  range(1, A + 1)",
    "range(A, B, *R) -> range(A, B + 1, *R)  |  range(A, B - 1, *R)  |  range(A + 1, B, *R)"
    "  |  range(A - 1, B, *R)  |  range(A - 1, B - 1, *R)  |  range(A + 1, B + 1, *R)",
    "F.randrange(A) -> F.randrange(A + 1)  |  F.randrange(A - 1)",
    "F.randrange(A, B) -> F.randrange(A, B + 1)  |  F.randrange(A, B - 1)"
    "  |  F.randrange(A + 1, B)  |  F.randrange(A - 1, B)",
)
_slip(
    "randint-off-by-one",
    "One end of this random pick is off by one. `randint` can pick both of its ends.",
    "F.randint(A, B) -> F.randint(A, B - 1)  |  F.randint(A, B + 1)  |  F.randint(A + 1, B)"
    "  |  F.randint(A - 1, B)",
)
_slip(
    "position-off-by-one",
    "A position in this line is off by one. Positions start at 0, and a slice leaves out its stop.",
    shape.shift_position,
    "enumerate(A, *R) -> enumerate(A)  |  enumerate(A, 1)",
)
_slip(
    "minus-zero",
    "`-0` is just `0`. When the count is 0, this slice counts from the front, not from the end.",
    shape.slices_from_the_front,
)
_slip(
    "wrong-end",
    "This line works on the wrong end of the list.",
    *_either_way("A.pop() -> A.pop(0)", "A[0] -> A[-1]", "A[:B] -> A[B:]"),
    "A[:B] -> A[-B:]",
    "A[-B:] -> A[:B]",
)
_slip(
    "direction",
    "This line goes the wrong way round: lowest first for highest first, or the reverse.",
    *_either_way("min(*R) -> max(*R)"),
    "sorted(*R) -> sorted(*R)[::-1]",
    "A.sort(*R); -> A.sort(*R); A.reverse()",
    "A[::-1] -> A",
    "reversed(A) -> A",
)
_slip(
    "comparison",
    "The test in this line asks the wrong question. Read it aloud, and try it on the case above.",
    *_either_way("A < B -> A > B", "A <= B -> A >= B", "A == B -> A != B", "A in B -> A not in B"),
    "A == B -> A >= B  |  A <= B  |  A > B  |  A < B  |  A in B",
    "A > B -> A == B  |  A <= B",
    "A < B -> A == B  |  A >= B",
    "A >= B -> A == B  |  A < B",
    "A <= B -> A == B  |  A > B",
    "A != B -> A < B  |  A > B",
    "not A -> A",
)
_slip(
    "is-for-equals",
    "`is` asks whether two things are one and the same object, not whether they are equal.",
    "A is B -> A == B",
    "A is not B -> A != B",
)
_slip(
    "and-for-or",
    'This line mixes up "all of these must hold" with "one of these is enough".',
    shape.other_connective,
    *_either_way("any(A) -> all(A)", "A & B -> A | B"),
)
_slip(
    "array-and",
    "`and`, `or` and chains like `a < b < c` fail on whole arrays. NumPy joins tests its own way.",
    "A and B -> A & B",
    "A or B -> A | B",
    "A <= B < C -> (A <= B) & (B < C)",
    "A <= B <= C -> (A <= B) & (B <= C)",
)
_slip(
    "axis",
    "NumPy works along the wrong axis here, or over the whole array at once.",
    "F(A, axis=B) -> F(A, axis=1 - B)",
    "F(axis=B) -> F(axis=1 - B)",
    "A.sum(*R) -> A.sum(*R, axis=1)",
    "sum(A) -> A.sum(axis=1)",
    "A[B] -> A[:, B]",
)
_slip(
    "overwrites-total",
    "This line replaces what was gathered so far, when it should add to it.",
    shape.add_to_it,
)
# These say less about the idea behind a slip, so an author's own recogniser comes before them.
_SHARP = len(SLIPS)
_slip(
    "operator",
    "One of the signs in this line does the wrong arithmetic. Work it through on the case above.",
    "A + B -> A - B  |  A * B",
    "A - B -> A + B",
    "A * B -> A + B  |  A / B",
    "A / B -> A * B",
    *_either_way("A += B -> A -= B"),
    "A += B -> A *= B  |  A = B",
    "-A -> A",
    shape.square_root,
)
_slip(
    "sign-ignored",
    "This difference can be negative, and the line does not allow for that.",
    "A - B -> abs(A - B)",
)
_slip("true-for-false", "This line has `True` and `False` mixed up.", *_either_way("True -> False"))
_slip(
    "value-off-by-one",
    "A value in this line is off by one. Are you counting from 0, or from 1?",
    "return A -> return A + 1  |  return A - 1",
    "len(A) -> len(A) - 1  |  len(A) + 1",
    "F.index(A) -> F.index(A) + 1  |  F.index(A) - 1",
)
_slip(
    "swapped",
    "Two things in this line are in each other's places.",
    shape.swap_operands,
)
# Before the rules that could mend the same answer merely by making a test always hold.
_slip("too-much", "This line does something that the question does not ask for.", shape.leave_out)
_slip(
    "part-for-whole",
    "This line uses the wrong part of something, or all of it where one part is meant.",
    shape.other_part,
)
_slip(
    "text-for-value",
    "Some text in this line is not what it is compared with, or used as. Check case and quotes.",
    shape.other_text,
)
_slip(
    "fixed-size",
    "This line has a fixed number where the size of the input is needed.",
    shape.length_for_number,
)
_slip("number", "A number in this line is wrong.", shape.other_number)
_slip(
    "indentation",
    "This line is indented by the wrong amount, so it runs at the wrong times.",
    shape.indent_or_not,
)
_slip(
    "elif-for-if",
    "This branch is skipped whenever the test above it holds, but sometimes both must run.",
    shape.split_branches,
)
_slip(
    "missing-else",
    "This runs whether or not the `if` above it held, but it should run only when that did not.",
    shape.join_branches,
)
_slip(
    "leaves-loop",
    "The loop stops too soon here, or carries on when its work is done.",
    *_either_way("break -> continue"),
    shape.stop_when_found,
)
_slip(
    "wrong-variable",
    "This line uses the wrong variable. Ask what each of its names holds at that moment.",
    shape.other_variable,
)
_slip(
    "wrong-stretch",
    "This slice takes the wrong stretch. What does the list hold by the time this line runs?",
    "A[B:C] -> A[: C - B]  |  A[B : B + C]  |  A[B:]  |  A[:C]",
)
_slip(
    "one-pass",
    "This loop goes through the items only once, and once is not enough to finish its job.",
    shape.pass_again,
)
_slip(
    "backwards-loop",
    "This loop counts up while the list shrinks, so its later positions are no longer right.",
    shape.count_down,
)
_slip(
    "unsorted",
    "The order of the items matters here, and this line leaves them in the wrong one.",
    "sorted(A, *R) -> list(A)  |  sorted(A)",
    "list(A) -> sorted(A)  |  sorted(A)[::-1]",
    "set(A) -> list(A)",
    "return A -> return A[::-1]  |  return sorted(A)  |  return sorted(A)[::-1]",
    *_either_way("A.append(B); -> A.insert(0, B);"),
    shape.sort_first,
)
_slip(
    "kind-of-value",
    "This line has the wrong kind of value: text, a number, a card and a list are all different.",
    shape.convert,
)
_slip("order-of-lines", "This line and the next step come in the wrong order.", shape.swap_lines)
