"""The mistakes that a repair can show, the likelier first, each with the mutations that undo it.

A mutation is written by example (see patterns.py), or is a function in mutations.py. A mistake's
text must hold wherever one of its mutations repairs an answer, and must not spell out the repair.
"""

from dataclasses import astuple
from typing import NamedTuple

from cardlib_tools.diagnosis.repair import mutations
from cardlib_tools.model import mistakes
from cardlib_tools.model.verdict import Mistake

Rule = tuple[Mistake, tuple[str | mutations.Mutation, ...]]
_SPECIFIC_RULES: list[Rule] = []
# These say less about the idea behind a mistake, so they are tried only if nothing else names one.
_GENERAL_RULES: list[Rule] = []
# These can repair other mistakes too, so they count only after the check has met a `None`.
_NEED_A_NONE = {"method-gives-none", "no-return"}
# `sorted` makes a list of anything, so this can repair an error or a wrong type by accident.
_ABOUT_ORDER = {"unsorted"}
# These speak of a loop's later turns, which an empty list does not reach.
_ABOUT_LATER_TURNS = {"reset-in-loop", "kept-between-turns"}
# These have many ways to change a line, so one of them may well mend a case or two by luck.
LUCK_PRONE = {
    *("range-off-by-one", "position-off-by-one", "kept-between-turns"),
    *("wrong-end", "operator", "value-off-by-one", "swapped", "too-much", "part-for-whole"),
    *("fixed-size", "number", "wrong-variable", "kind-of-value", "order-of-lines"),
}


class Doubts(NamedTuple):
    """Facts about a failure that make some repairs likely to be accidents."""

    has_rival: bool  # a recogniser or an edge case explains it already
    met_none: bool
    has_sign: bool  # its run shows a mistake by itself
    weak_evidence: bool
    wrong_kind: bool
    at_edge: bool  # it fails only on something like an empty list


def plausible(doubts: Doubts) -> list[Rule]:
    excluded = set()
    if not doubts.met_none:
        excluded |= _NEED_A_NONE
    if doubts.has_sign:
        excluded.add("no-return")  # the run says this better
    if doubts.weak_evidence:
        excluded |= LUCK_PRONE
    if doubts.at_edge:
        excluded |= _ABOUT_LATER_TURNS
    if doubts.wrong_kind:
        excluded |= _ABOUT_ORDER
    rules = _SPECIFIC_RULES if doubts.has_rival or doubts.has_sign else RULES
    return [rule for rule in rules if rule[0].id not in excluded]


def _specific(id: str, text: str, *fixes: str | mutations.Mutation) -> None:
    _SPECIFIC_RULES.append((Mistake(id, text), fixes))


def _general(id: str, text: str, *fixes: str | mutations.Mutation) -> None:
    _GENERAL_RULES.append((Mistake(id, text), fixes))


def _either_way(*pairs: str) -> list[str]:
    return [rule for pair in pairs for rule in (pair, " -> ".join(pair.split(" -> ")[::-1]))]


_specific(*astuple(mistakes.EMOJI), mutations.plain_symbols)
_specific(
    "return-in-loop",
    "This `return` is inside the loop, so the function ends before the loop has tried everything.",
    mutations.return_after_loop,
)
_specific(
    "reset-in-loop",
    "This line is inside the loop, so each turn starts afresh and forgets the turns before.",
    mutations.start_before_loop,
)
_specific(
    "kept-between-turns",
    "This variable keeps what earlier turns of the loop put in it. Each turn needs a fresh one.",
    mutations.fresh_for_each_turn,
    mutations.start_inside_loop,
)
_specific(
    "kept-between-calls",
    "This value is made once, so it keeps what earlier calls put in it. Each call needs its own.",
    mutations.start_inside_function,
)
_specific(*astuple(mistakes.CHANGED_WHILE_LOOPING), mutations.loop_over_copy)
_specific(
    "overwriting-swap",
    "This line overwrites one of the two items before the next line can read it.",
    mutations.swap_at_once,
)
_specific(
    "no-assert",
    "This line makes a comparison, but nothing happens if it is false. It needs an `assert`.",
    "A == B; -> assert A == B",
    "print(A); -> assert A",
)
_specific(
    *astuple(mistakes.THROWN_AWAY),
    "A == B; -> A = B",
    "F(A, *R); -> A = F(A, *R)",
    "A.M(*R); -> A = A.M(*R)",
    mutations.keep_the_result,
    "A; -> return A",
)
_specific(
    *astuple(mistakes.METHOD_GIVES_NONE),
    "A.sort(*R) -> sorted(A, *R)",
    "A.reverse() -> A[::-1]",
    "A = A.M(*R) -> A.M(*R);",
    "return A.M(*R) -> A.M(*R); return A",
    "B = F(A) -> F(A); B = A",
    "return F(A) -> F(A); return A",
)
_specific(
    "no-return",
    "When the code gets past this part, it reaches the end of the function with no `return`.",
    mutations.return_at_the_end,
)
_specific(
    "alias-for-copy",
    "This line makes no copy. Two names, or several places, now share one list.",
    mutations.copy_of_name,
    "[[]] * A -> [[] for _ in range(A)]",
)
_specific(
    "rebinds-name",
    "This line gives the name a new list. The caller still holds the old one, which is unchanged.",
    mutations.assign_in_place,
)
_specific(
    "item-for-list",
    "This line mixes up adding one item to a list with adding all the items of another list.",
    *_either_way("A.append(B) -> A.extend(B)"),
    "A += B -> A.append(B);",
    "A += [B] -> A += B",
    "A + [B] -> A + B",
)
_specific(
    "compared-once",
    "Each side of an `or`, or of an `and`, needs its own comparison. Write `x == 1 or x == 2`.",
    mutations.compare_each,
)
_specific(
    "unequal-chain",
    "A chain compares only neighbours, so its first and last values may still be equal.",
    "A != B != C -> A != B != C != A",
)
_specific(
    "best-not-updated",
    "When this test finds a new best, the value that it compares with stays as it was.",
    mutations.update_the_best,
)
_specific(
    "brackets",
    "Python does not group this line as you mean. `*`, `/` and `%` bind tighter than `+` and `-`.",
    mutations.regroup_sums,
)
_specific(
    "brackets-in-test",
    "Python does not group this test as you mean. `&` binds tightest, then `==`, `and` and `or`.",
    "A and B or C -> A and (B or C)",
    "A or B and C -> (A or B) and C",
    "not A and B -> not (A and B)",
    "not A or B -> not (A or B)",
    mutations.regroup_masks,
)
_specific(
    "assert-tuple",
    "The brackets make a tuple, and `assert` finds any such tuple true.",
    "assert (A, B) -> assert A, B",
)
_specific(
    "division",
    "This is the wrong kind of division. `/` keeps fractions, `//` rounds down, `%` is the rest.",
    "A // B -> A / B  |  A % B",
    "A / B -> A // B  |  A % B",
    "A % B -> A // B",
)
_specific(
    "caret", "In Python, `^` is not a power. A power is written with two stars.", mutations.power
)
_specific(
    "fraction-of-float",
    "`Fraction` takes two whole numbers. Dividing first makes a float, which is not exact.",
    "Fraction(A / B) -> Fraction(A, B)",
)
_specific(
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
_specific(*astuple(mistakes.NOT_CALLED), mutations.drop_brackets, mutations.call_it)
_specific(
    "if-for-while", "This `if` acts only once, but once may not be enough.", mutations.repeat_while
)
_specific(
    "boundary",
    "This comparison is wrong just at its boundary. Think about when the two sides are equal.",
    *_either_way("A < B -> A <= B", "A > B -> A >= B"),
    mutations.chained_boundary,
)
_specific(
    "range-off-by-one",
    "One end of this range is off by one. `range` and `randrange` leave out their stop.",
    "range(A) -> range(A + 1)  |  range(A - 1)  |  range(1, A)  |  range(1, A + 1)",
    "range(A, B, *R) -> range(A, B + 1, *R)  |  range(A, B - 1, *R)  |  range(A + 1, B, *R)"
    "  |  range(A - 1, B, *R)  |  range(A - 1, B - 1, *R)  |  range(A + 1, B + 1, *R)",
    "F.randrange(A) -> F.randrange(A + 1)  |  F.randrange(A - 1)",
    "F.randrange(A, B) -> F.randrange(A, B + 1)  |  F.randrange(A, B - 1)"
    "  |  F.randrange(A + 1, B)  |  F.randrange(A - 1, B)",
)
_specific(
    "randint-off-by-one",
    "One end of this random pick is off by one. `randint` can pick both of its ends.",
    "F.randint(A, B) -> F.randint(A, B - 1)  |  F.randint(A, B + 1)  |  F.randint(A + 1, B)"
    "  |  F.randint(A - 1, B)",
)
# Before the next rule, whose shifts can reach the other end by luck, as `x[0 - 1]` does.
_specific(
    "wrong-end",
    "This line works on the wrong end of the list.",
    *_either_way("A.pop() -> A.pop(0)", "A[0] -> A[-1]", "A[:B] -> A[B:]"),
    "A[:B] -> A[-B:]  |  A[len(A) - B:]",
    "A[-B:] -> A[:B]",
)
_specific(
    "position-off-by-one",
    "A position in this line is off by one. Positions start at 0, and a slice leaves out its stop.",
    mutations.shift_position,
    "enumerate(A, *R) -> enumerate(A)  |  enumerate(A, 1)",
)
_specific(
    "minus-zero",
    "`-0` is just `0`. When the count is 0, this slice counts from the front, not from the end.",
    mutations.slices_from_the_front,
)
_specific(
    "direction",
    "This line goes the wrong way round: lowest first for highest first, or the reverse.",
    *_either_way("min(*R) -> max(*R)"),
    "sorted(*R) -> sorted(*R)[::-1]",
    "A.sort(*R); -> A.sort(*R); A.reverse()",
    "A[::-1] -> A",
    "reversed(A) -> A",
)
_specific(
    "comparison",
    "The test in this line asks the wrong question. Read it aloud, and try it on the case above.",
    *_either_way("A < B -> A > B", "A <= B -> A >= B", "A == B -> A != B", "A in B -> A not in B"),
    "A == B -> A >= B  |  A <= B  |  A > B  |  A < B  |  A in B",
    "A > B -> A == B  |  A <= B",
    "A < B -> A == B  |  A >= B",
    "A >= B -> A == B  |  A < B",
    "A <= B -> A == B  |  A > B",
    "A != B -> A < B  |  A > B",
    "A in B -> A == B",
    "not A -> A",
)
_specific(
    "is-for-equals",
    "`is` asks whether two things are one and the same object, not whether they are equal.",
    "A is B -> A == B",
    "A is not B -> A != B",
)
_specific(
    "and-for-or",
    'This line mixes up "all of these must hold" with "one of these is enough".',
    mutations.other_connective,
    *_either_way("any(A) -> all(A)", "A & B -> A | B"),
)
_specific(
    "array-and",
    "`and`, `or` and chains like `a < b < c` fail on whole arrays. NumPy joins tests its own way.",
    "A and B -> A & B",
    "A or B -> A | B",
    "A <= B < C -> (A <= B) & (B < C)",
    "A <= B <= C -> (A <= B) & (B <= C)",
)
_specific(
    "axis",
    "NumPy works along the wrong axis here, or over the whole array at once.",
    "F(A, axis=B) -> F(A, axis=1 - B)",
    "F(axis=B) -> F(axis=1 - B)",
    "A.sum(*R) -> A.sum(*R, axis=1)",
    "sum(A) -> A.sum(axis=1)",
    "A[B] -> A[:, B]",
)
_specific(
    "overwrites-total",
    "This line replaces what was gathered so far, when it should add to it.",
    mutations.add_to_it,
)
_specific(
    "backwards-loop",
    "This loop counts up while the list shrinks, so its later positions are no longer right.",
    mutations.count_down,
)

_general(
    "operator",
    "One of the signs in this line does the wrong arithmetic. Work it through on the case above.",
    "A + B -> A - B  |  A * B",
    "A - B -> A + B",
    "A * B -> A + B  |  A / B",
    "A / B -> A * B",
    *_either_way("A += B -> A -= B"),
    "A += B -> A *= B  |  A = B",
    "-A -> A",
)
_general(
    "sign-ignored",
    "This difference can be negative, and the line does not allow for that.",
    "A - B -> abs(A - B)",
)
_general(
    "true-for-false", "This line has `True` and `False` mixed up.", *_either_way("True -> False")
)
_general(
    "value-off-by-one",
    "A value in this line is off by one. Are you counting from 0, or from 1?",
    "return A -> return A + 1  |  return A - 1",
    "len(A) -> len(A) - 1  |  len(A) + 1",
    "F.index(A) -> F.index(A) + 1  |  F.index(A) - 1",
)
_general("swapped", "Two things in this line are in each other's places.", mutations.swap_operands)
# Before the rules that could repair the same answer merely by making a test always hold.
_general(
    "too-much", "This line does something that the question does not ask for.", mutations.leave_out
)
_general(
    "part-for-whole",
    "This line uses the wrong part of something, or all of it where one part is meant.",
    mutations.other_part,
)
_general(
    "text-for-value",
    "Some text in this line is not what it is compared with, or used as. Check case and quotes.",
    mutations.other_text,
)
_general(
    "fixed-size",
    "This line has a fixed number where the size of the input is needed.",
    mutations.length_for_number,
)
_general("number", "A number in this line is wrong.", mutations.other_number)
_general(
    "indentation",
    "This line is indented by the wrong amount, so it runs at the wrong times.",
    mutations.indent_or_not,
)
_general(
    "elif-for-if",
    "This branch is skipped whenever the test above it holds, but sometimes both must run.",
    mutations.split_branches,
)
_general(
    "missing-else",
    "This runs whether or not the `if` above it held, but it should run only when that did not.",
    mutations.join_branches,
)
_general(
    "leaves-loop",
    "The loop stops too soon here, or carries on when its work is done.",
    *_either_way("break -> continue"),
    mutations.stop_when_found,
)
_general(
    "wrong-variable",
    "This line uses the wrong variable. Ask what each of its names holds at that moment.",
    mutations.other_variable,
)
_general(
    "unsorted",
    "The order of the items matters here, and this line leaves them in the wrong one.",
    "A.insert(0, B); -> A.append(B);",
    "sorted(A, *R) -> list(A)  |  sorted(A)",
    "list(A) -> sorted(A)  |  sorted(A)[::-1]",
    "set(A) -> list(A)",
    "return A -> return A[::-1]  |  return sorted(A)  |  return sorted(A)[::-1]",
    "A.append(B); -> A.insert(0, B);",
    mutations.sort_first,
)
_general(
    "kind-of-value",
    "This line has the wrong kind of value: text, a number, a card and a list are all different.",
    mutations.convert,
)
_general(
    "order-of-lines", "This line and the next step come in the wrong order.", mutations.swap_lines
)

RULES = _SPECIFIC_RULES + _GENERAL_RULES
