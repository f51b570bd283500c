"""The JSON of a graded folder. The stored keys are the fields' names, so those never change."""

import json
from dataclasses import astuple
from typing import Any, TypeVar

from cattrs import Converter

from cardlib_tools.courses.written_answers import Writing
from cardlib_tools.grading.people.roster import Enrolled
from cardlib_tools.model.verdict import Verdict

T = TypeVar("T")
Json = dict[str, Any]
FORMAT = 3  # release 1.0 wrote 1, and 1.1 wrote 2

_converter = Converter(detailed_validation=False)
_converter.register_unstructure_hook(Verdict, Verdict.to_json)
_converter.register_structure_hook(Verdict, lambda data, _: Verdict.from_json(data))
# These two are stored as lists.
_converter.register_unstructure_hook(Writing, astuple)
_converter.register_structure_hook(Writing, lambda data, _: Writing(*data))
_converter.register_unstructure_hook(Enrolled, lambda person: [person.name, person.ids])
_converter.register_structure_hook(Enrolled, lambda data, _: Enrolled(data[0], tuple(data[1])))


def dumps(value: object) -> str:
    """The facts or a result as JSON, with the number of the format."""
    return json.dumps({"format": FORMAT} | _converter.unstructure(value))


def from_json(data: Any, kind: type[T]) -> T:
    """Make a value of this type. A key that an earlier release did not write gets its default."""
    return _converter.structure(data, kind)
