"""How a quiz differs now from the record in a student's copy."""

from cardlib_tools.courses.notebook import Notebook
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.model.personal import QuizRecord


def changes_since(copy: Notebook, now: QuizRecord, name: str) -> list[Note]:
    """A note for each change to the quiz. Its `ids` are the questions whose marks are withheld."""
    then = copy.record
    if not then or (copy.name != name and then.deals.keys().isdisjoint(now.deals)):
        return []  # it has no record, or that of another notebook which this one was pasted into
    gone = [id for id in then.deals if id not in now.deals]
    new = [id for id in now.deals if id not in then.deals]
    both = [id for id in now.deals if id in then.deals]
    notes = []
    if gone and new:
        notes.append(note("quiz-renamed", notebook=name, ids=new, old=gone))
    elif gone or new:
        notes.append(note("quiz-removed" if gone else "quiz-added", notebook=name, ids=gone or new))
    if swapped := now.swapped_since(then):
        notes.append(note("quiz-swapped", notebook=name, ids=swapped))
    known = [id for id in both if QuizRecord.UNKNOWN not in (then.deals[id], now.deals[id])]
    if redealt := [id for id in known if then.deals[id] != now.deals[id]]:
        notes.append(note("quiz-deal", notebook=name, ids=redealt))
    personal = [id for id in both if then.deals[id] and now.deals[id]]
    if personal and then.term != now.term:
        which = "quiz-term" if then.term else "quiz-first-term"
        notes.append(note(which, notebook=name, ids=personal, old=then.term, new=now.term))
    return notes
