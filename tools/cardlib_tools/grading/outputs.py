"""The last part of `cardlib grade`: the rows, and the pages and sheets that show them."""

from cardlib_tools import display
from cardlib_tools.files import CourseError, write
from cardlib_tools.grading.inputs import Inputs
from cardlib_tools.grading.marks.marked_verdicts import about_marks, answer_ids, with_hand_marks
from cardlib_tools.grading.marks.overrides import Overrides
from cardlib_tools.grading.marks.questions import write_questions
from cardlib_tools.grading.marks.rows import GradeRow, grade_row
from cardlib_tools.grading.marks.submissions import read_submission
from cardlib_tools.grading.marks.typed_ids import flag_ids
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.grading.reports import answer_files, pages, sheets, summary
from cardlib_tools.grading.situation import Situation
from cardlib_tools.grading.store.folder import GradedFolder, page_names
from cardlib_tools.grading.store.storage import Store


def write_outputs(
    inputs: Inputs,
    now: Situation,
    errors: dict[str, str],
    notes: list[Note],
    protection: list[Note],
) -> list[GradeRow]:
    """Work out the rows, write every page and sheet, and print what there is to say.

    `errors` are the grader's own, by student key. `protection` goes into the report alone.
    """
    out = GradedFolder(inputs.request.out)
    store, weighted = Store(out.path), inputs.settings.weighted(inputs.assigned)
    students = [student for student in now.class_list.students if not student.dropped]
    names, rows, answers = page_names(s.label for s in students), [], set[str]()
    # One student at a time, so that memory does not grow with the class.
    for student in now.class_list.students:
        attempts = now.class_list.attempts_of(student)
        found = read_submission(student, attempts, inputs.assigned, store.result, now.marks)
        found.error = errors.get(student.key, "")
        answers.update(answer_ids(found))
        if student.dropped or (found.is_pending and not found.error):
            continue
        if inputs.settings.hidden_cases:
            found = found.with_hidden_cases()
        found = with_hand_marks(found, now.marks, now.questions)
        overrides = now.overrides.get(student.label, Overrides())
        rows.append(row := grade_row(found, weighted, overrides, now.deadlines))
        write(out.feedback / names[row.label], pages.feedback_page(found, row, weighted, overrides))
        write(out.answers_of(names[row.label]), answer_files.students_file(found, inputs.assigned))
        if pages.returns_as_notebook(row):
            body = pages.feedback_page(found, row, weighted, overrides, whole=False)
            write(out.notebook_of(names[row.label]), pages.as_notebook(body))
    if not rows:
        raise CourseError("Nobody has been graded yet. Run again without --student.")

    notes = [*inputs.notes, *notes, *now.notes, *_about_the_class(inputs, now, rows)]
    notes += about_marks(now.marks, answers, now.questions) + _fill_gradebook(inputs, rows, out)
    if len(rows) < len(students):
        notes.append(note("not-run", count=len(students) - len(rows)))
    write(out.given_code, answer_files.given_file(inputs.assigned))
    notes += sheets.write_feedback_zip(out, rows, names)
    out.drop_old_pages(names[row.label] for row in rows)
    write(out.path / "students.csv", sheets.students_csv(rows, names))
    notes += out.write_grades(sheets.grades_csv(rows, weighted))
    write_questions(out.path, now.questions)
    first = summary.next_steps(rows, out.path)
    report = pages.class_report(
        rows, names, weighted, first + notes + protection, inputs.download.skipped
    )
    write(out.path / "report.html", report)
    changes = summary.changed_totals(rows, store.totals())
    store.save_totals({key: summary.total_or_status(r) for r in rows for key in r.student.keys})

    print(f"{display.counted(len(rows), 'student')}: {pages.status_counts(rows)}.")
    personal = [f"{row.student.shown}: {each}" for row in rows for each in row.notes]
    for line in [*notes, *personal, *changes, *first]:
        print(line)
    print(f"Wrote {out.path / 'grades.csv'}. Open {out.path / 'report.html'} in a browser.")
    return rows


def _about_the_class(inputs: Inputs, now: Situation, rows: list[GradeRow]) -> list[Note]:
    handed_in = {name for row in rows for name in row.notebooks}
    notes = about([name for name in inputs.assigned if name not in handed_in], "nobody-did")
    others = {name for a in now.facts.attempts for name in a.notebooks} - inputs.assigned.keys()
    notes += about(sorted(filter(inputs.request.course.is_elective, others)), "not-named")
    undated = [(row.student, origin) for row in rows for origin in row.lateness.undated]
    return notes + flag_ids(rows) + now.deadlines.about_undated(undated)


def _fill_gradebook(inputs: Inputs, rows: list[GradeRow], out: GradedFolder) -> list[Note]:
    path = out.path / "gradebook.csv"
    if inputs.gradebook is None:
        return [note("gradebook-stale")] if path.exists() else []
    notes = inputs.gradebook.fill(rows, inputs.request.scale)
    write(path, inputs.gradebook.as_bytes())
    return notes
