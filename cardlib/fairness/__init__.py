"""Is a shuffle fair? `exact` counts every possibility, and `audit` gives a verdict."""

from typing import TYPE_CHECKING

from cardlib._internal.lazy import on_first_use
from cardlib.fairness._paths import CannotFollow, exact, outcomes

if TYPE_CHECKING:
    from cardlib.fairness._audit import audit
    from cardlib.fairness._matrix import Matrix
    from cardlib.fairness._report import Report
    from cardlib.fairness._tree import Tree
else:
    __getattr__ = on_first_use(
        __name__, _audit="audit", _matrix="Matrix", _report="Report", _tree="Tree"
    )

__all__ = ["CannotFollow", "Matrix", "Report", "Tree", "audit", "exact", "outcomes"]
