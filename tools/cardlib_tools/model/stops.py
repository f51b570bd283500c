"""Why some code did not run to its end."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardlib_tools.model import mistakes
from cardlib_tools.model.verdict import Mistake, clean_text

_SENTENCES = {
    "time": "{subject} ran for too long, so it was stopped.",
    "memory": "{subject} used too much memory, so it was stopped.",
    "output": "{subject} printed too much output, so it was stopped.",
    "wait": "{subject} waited for too long, so it was stopped.",
    "processes": "{subject} started too many processes, so it was stopped.",
    "input": "{subject} called `input()`, and nobody is there to type.",
    "crash": "{subject} crashed Python, or ended it.",
    "syntax": "{subject} has a SyntaxError ({text}) in line {number}{source}",
    "indentation": "{subject} has an IndentationError ({text}) in line {number}{source}",
    "error": "{subject} stopped with {kind}: {text}{lines}",
    "bare-error": "{subject} stopped with {kind}.{lines}",
}


@dataclass(frozen=True)
class StopReason:
    id: str
    mistake: Mistake | None = None
    facts: Mapping[str, str] = field(default_factory=dict)

    def describe(self, subject: str) -> str:
        """Return a sentence about `subject`, the code that stopped, such as 'The answer cell'."""
        return _SENTENCES[self.id].format_map({**self.facts, "subject": subject})

    def to_json(self) -> dict[str, Any]:
        mistake = self.mistake and self.mistake.to_json()
        return {"id": self.id, "mistake": mistake, "facts": dict(self.facts)}

    @staticmethod
    def from_json(data: Any) -> "StopReason":
        """Read a reason, and raise if it is malformed: a student's code may have written it."""
        facts = {name: clean_text(fact) for name, fact in dict(data["facts"]).items()}
        reason = StopReason(data["id"], Mistake.from_json(data["mistake"]), facts)
        reason.describe("")
        return reason


OUT_OF_TIME = StopReason("time", mistakes.ENDLESS)
OUT_OF_MEMORY = StopReason("memory", mistakes.GREEDY)
TOO_MUCH_OUTPUT = StopReason("output", mistakes.ENDLESS)
WAITED = StopReason("wait", Mistake("waits", "The code waits and never carries on."))
TOO_MANY_PROCESSES = StopReason("processes", Mistake("processes", "The code starts processes."))
ASKED_FOR_INPUT = StopReason(
    "input", Mistake("input", "The code calls `input()`. Use the function's parameters instead.")
)
CRASHED = StopReason("crash", Mistake("crash", "The code crashes Python or ends its process."))
