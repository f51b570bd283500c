"""Showing both sides of an `assert` that a student wrote, as pytest does for its own."""

import ast
import copy
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from cardlib_tools import patching
from cardlib_tools.diagnosis.functions import StudentFunction
from cardlib_tools.diagnosis.repair.patterns import build
from cardlib_tools.model.values import same, show
from cardlib_tools.model.verdict import Mistake

_UNLIKE = Mistake(
    "unlike-values",
    "The two sides are different kinds of value, so they are never equal, however alike they look.",
)
_INEXACT = Mistake(
    "inexact-float", "A float is rounded, so it can differ from the exact value in its last digits."
)


def describe_compared_values(
    functions: list[StudentFunction], fail_again: Callable[[], object]
) -> tuple[str, Mistake | None]:
    """Rerun the check. Describe what its last `assert` compared, and name any mistake in it."""
    sides: list[Any] = []

    def record(value: Any, first: bool = True) -> Any:
        if first:
            sides.clear()
        sides.append((value, show(value)))
        return value

    with ExitStack() as undo:
        undo.enter_context(
            patching.replaced_items(functions[0].function.__globals__, {"_side": record})
        )
        for function in functions:
            undo.enter_context(function.changed_to(_with_recorded_comparisons(function.tree)))
        fail_again()
    if len(sides) < 2:
        return "", None
    (left, left_text), (right, right_text) = sides[-2:]
    message = (
        f"\nOn the left is `{left_text}` ({type(left).__name__}), "
        f"and on the right `{right_text}` ({type(right).__name__})."
    )
    if float in (type(left), type(right)) and same(left, right) and left != right:
        return message, _INEXACT
    same_text = _without_punctuation(left_text) == _without_punctuation(right_text)
    is_unlike = same_text and type(left) is not type(right) and left != right
    return message, _UNLIKE if is_unlike else None


def _without_punctuation(text: str) -> str:
    return "".join(character for character in text if character not in " ,'\"()[]")


def _with_recorded_comparisons(tree: ast.FunctionDef) -> ast.FunctionDef:
    tree = copy.deepcopy(tree)
    for statement in [node for node in ast.walk(tree) if isinstance(node, ast.Assert)]:
        for test in [node for node in ast.walk(statement.test) if isinstance(node, ast.Compare)]:
            test.left = build("_side(A)", A=test.left)
            test.comparators = [build("_side(A, False)", A=side) for side in test.comparators]
        statement.test = build("_side(True) and A", A=statement.test)  # clears earlier values
    return tree
