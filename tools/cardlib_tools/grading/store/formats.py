"""The JSON of a graded folder. Every key is spelt out, so that renaming a field changes no file."""

from typing import Any

from cardlib_tools.courses.written_answers import Writing
from cardlib_tools.grading.downloads.attempts import Attempt, Kind
from cardlib_tools.grading.downloads.lms import Origin
from cardlib_tools.grading.notes import Note
from cardlib_tools.grading.people.roster import Enrolled
from cardlib_tools.grading.store.facts import Facts, Known, Result
from cardlib_tools.model.verdict import NotebookResult, Verdict

FORMAT = 3  # release 1.0 wrote 1, and 1.1 wrote 2
Json = dict[str, Any]


def facts_to_json(facts: Facts) -> Json:
    return {
        "format": FORMAT,
        "attempts": [_attempt_to_json(attempt) for attempt in facts.attempts],
        "assigned": facts.assigned,
        "ever_assigned": facts.ever_assigned,
        "dropped": facts.dropped,
        "times": facts.times,
        "known": {key: [k.real_name, k.other_ids, k.first_key] for key, k in facts.known.items()},
        "absentees": [[person.name, person.ids] for person in facts.absentees],
    }


def facts_from_json(data: Json) -> Facts:
    return Facts(
        attempts=[_attempt_from_json(attempt) for attempt in data["attempts"]],
        assigned=data["assigned"],
        ever_assigned=data["ever_assigned"],
        dropped=data["dropped"],
        times=data["times"],
        known={
            key: Known(real_name=name, other_ids=ids, first_key=first)
            for key, (name, ids, first) in data["known"].items()
        },
        absentees=[Enrolled(name, tuple(ids)) for name, ids in data["absentees"]],
    )


def _attempt_to_json(attempt: Attempt) -> Json:
    origin = attempt.origin
    return {
        "origin": {
            "system": origin.system,
            "name": origin.name,
            "id": origin.id,
            "feedback_name": origin.feedback_name,
            "time": origin.time,
            "serial": origin.serial,
            "late": origin.late,
            "unread_time": origin.unread_time,
            "real_name": origin.real_name,
            "other_id": origin.other_id,
            "beside": origin.beside,
        },
        "source": attempt.source,
        "path": attempt.path,
        "kind": attempt.kind.value,
        "digest": attempt.digest,
        "notebooks": attempt.notebooks,
        "cause": attempt.cause,
        "has_copy": attempt.has_copy,
    }


def _attempt_from_json(data: Json) -> Attempt:
    return Attempt(
        origin=origin_from_json(data["origin"]),
        source=data["source"],
        path=data["path"],
        kind=Kind(data["kind"]),
        digest=data["digest"],
        notebooks=tuple(data["notebooks"]),
        cause=data["cause"],
        has_copy=data["has_copy"],
    )


def origin_from_json(data: Json) -> Origin:
    return Origin(
        system=data["system"],
        name=data["name"],
        id=data["id"],
        feedback_name=data["feedback_name"],
        time=data["time"],
        late=data["late"],
        # Release 1.0 had none of the rest.
        serial=data.get("serial", 0),
        unread_time=data.get("unread_time", ""),
        real_name=data.get("real_name", ""),
        other_id=data.get("other_id", ""),
        beside=data.get("beside", {}),
    )


def result_to_json(result: Result) -> Json:
    return {
        "format": FORMAT,
        "fingerprint": result.fingerprint,
        "verdicts": _verdicts_to_json(result.final.verdicts),
        "notes": result.final.notes,
        "score": result.score,
        "answers": result.answers,
        "writings": {id: [w.text, w.elsewhere, w.pictures] for id, w in result.writings.items()},
        "warnings": [[warning.id, warning.facts] for warning in result.warnings],
        "open": _verdicts_to_json(result.open),
        "hidden_failures": _verdicts_to_json(result.hidden_failures),
        "changes": [[change.id, change.facts] for change in result.changes],
    }


def result_from_json(data: Json) -> Result:
    return Result(
        fingerprint=data["fingerprint"],
        final=NotebookResult(verdicts_from_json(data["verdicts"]), data["notes"]),
        score=data["score"],
        answers=data["answers"],
        writings={
            id: Writing(text=text, elsewhere=elsewhere, pictures=pictures)
            for id, (text, elsewhere, pictures) in data["writings"].items()
        },
        warnings=[Note(id, facts) for id, facts in data["warnings"]],
        open=verdicts_from_json(data["open"]),
        hidden_failures=verdicts_from_json(data["hidden_failures"]),
        changes=[Note(id, facts) for id, facts in data.get("changes", [])],
    )


def _verdicts_to_json(verdicts: dict[str, Verdict]) -> Json:
    return {id: verdict.to_json() for id, verdict in verdicts.items()}


def verdicts_from_json(data: Json) -> dict[str, Verdict]:
    return {id: Verdict.from_json(verdict) for id, verdict in data.items()}
