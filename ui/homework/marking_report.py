"""The tables of a marked class, as `web/marking.js` and `marking_report.html` both show them."""

from collections.abc import Sequence
from statistics import mean, median
from typing import Any
from urllib.parse import urlencode

import numpy as np

from engine.homework.checks import Kind
from engine.homework.format import PrivateFile, plain_id
from engine.homework.marking import MarkedClass
from engine.homework.report import BANDS, Case, Cause, causes, spread, wrong_lines
from engine.numbers import counted, show
from engine.practice.questions import Part, set_question
from engine.saving import LINK_CHARACTERS, token_within
from engine.typeset import typeset
from ui.classroom.topics import all_topics
from ui.mathml import line_html

Table = dict[str, Any]
"""A title, a note, columns and rows. A cell is text, or has any of `text`, `rich`, `maths`, `bar` and `link`."""

_MAX_LINES, _MAX_CAUSES = 10, 40
_MAX_NOTE = 200  # of a link
_ROOM_FOR_ADDRESS = 1_000
_KINDS: dict[Kind, str] = {
    "mismatched id": "Mismatched id",
    "damaged": "Damaged",
    "other homework": "Another homework",
    "duplicate": "Duplicate",
    "other file": "Not a hand-in",
    "late": "Late",
}


def _table(title: str, note: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> Table:
    return {"title": title, "note": note, "columns": columns, "rows": rows}


def _bar(count: float, whole: float, text: str = "") -> dict[str, Any]:
    return {"bar": round(count / whole, 3) if whole else 0, "text": text or str(count)}


def summary(marked: MarkedClass) -> str:
    marks = [script.marks for script in marked.scripts]
    if not marks:
        return "None of the files is a hand-in for this homework."
    return (
        f"{counted(len(marks), 'student')} marked, out of {marked.out_of:g}. The mean is {round(mean(marks), 2):g}, "
        f"the median {round(median(marks), 2):g}, the lowest {min(marks):g} and the highest {max(marks):g}."
    )


def report_tables(marked: MarkedClass) -> list[Table]:
    """They name no student, so the class may see them."""
    if not marked.scripts:
        return []
    return [_spread(marked), _questions(marked), _causes(marked), _lines(marked)]


def _spread(marked: MarkedClass) -> Table:
    counts, width = spread(marked), 100 // BANDS
    rows = [
        [f"{band * width}–{(band + 1) * width - (band < BANDS - 1)}%", _bar(count, max(counts))]
        for band, count in enumerate(counts)
    ]
    return _table("Spread of marks", "", ["Mark", "Students"], rows[::-1])


def _questions(marked: MarkedClass) -> Table:
    rows = []
    for number, item in enumerate(marked.private.assignment.items):
        average = mean(script.questions[number].marks for script in marked.scripts)
        rows.append(
            [f"{number + 1}. {item.title}", _bar(average, item.marks, f"{average:.1f} of {item.marks:g}")]
        )
    return _table("Questions", "", ["Question", "Mean mark"], rows)


def _causes(marked: MarkedClass) -> Table:
    found, rows = causes(marked), []
    for cause in found[:_MAX_CAUSES]:
        text, part = (
            cause.text.replace("Your value uses", "The value uses"),
            _part(marked.private, cause.example),
        )
        rows.append(
            [
                {"rich": text} if part is None else text,
                _bar(cause.students, len(marked.scripts)),
                ", ".join(str(number + 1) for number in cause.questions),
                _wrong_value(part, cause.example) if part else _wrong_choice(marked.private, cause),
                _link(marked.private, cause.example, part, text),
            ]
        )
    note = "“Show it” opens one student's problem at that step. There, “Add to my lecture” makes it a slide."
    note += f" These are the first {len(rows)} of {len(found)} causes." * (len(found) > len(rows))
    columns = ["Likely cause", "Students", "Question", "Example", "Simulation"]
    return _table("Causes of mistakes", note if rows else "No known mistake was found.", columns, rows)


def _lines(marked: MarkedClass) -> Table:
    rows = []
    for line in wrong_lines(marked)[:_MAX_LINES]:
        part, number = _part(marked.private, line.example), line.example.question
        rows.append(
            [
                f"{number + 1}. {marked.private.assignment.items[number].title}",
                {"maths": _symbol(part), "text": f" in “{part.title.rstrip('.')}”"}
                if part
                else "The whole question",
                _bar(line.wrong, len(marked.scripts), f"{line.wrong} of {line.asked}"),
                str(line.empty),
                _link(marked.private, line.example, part),
            ]
        )
    note = (
        "A value that follows correctly from an earlier mistake is not counted."
        if rows
        else "No line is wrong."
    )
    return _table(
        "Lines most often wrong", note, ["Question", "Line", "Wrong", "Left empty", "Simulation"], rows
    )


def _part(private: PrivateFile, case: Case) -> Part | None:
    """None for a question on ideas."""
    if not (versions := private.assignment.items[case.question].calculations):
        return None
    lines = set_question(versions[case.place].problem).solution.every_line
    return next(part for part in lines if part.line.name == case.line.name)


def _symbol(part: Part) -> tuple[str, list[str]]:
    symbol = typeset(part.line).first(1)
    return line_html(symbol.parts), symbol.slots


def _wrong_choice(private: PrivateFile, cause: Cause) -> dict[str, Any]:
    """Of a matching, only the pair that the cause is about."""
    case, rows = cause.example, cause.example.line.typed.splitlines()
    if private.assignment.items[case.question].ideas[case.place].type == "match":
        rows = rows[private.keys[case.question][case.place].feedback.index(cause.text) :][:1]
    return {"rich": f"Answered: {'; '.join(rows)}"}


def _wrong_value(part: Part, case: Case) -> dict[str, Any]:
    right = ", ".join(show(value) for value in np.ravel(part.line.value).tolist())
    return {"maths": _symbol(part), "text": f" is {right}, and not {case.line.typed[:80]}"}


def _link(private: PrivateFile, case: Case, part: Part | None, note: str = "") -> dict[str, str] | str:
    if part is None:
        link = private.keys[case.question][case.place].link
        is_own = any(link.startswith(f"{topic.page}?") for topic in all_topics().values())
        return {"link": link, "text": "Show it"} if is_own else ""
    problem = private.assignment.items[case.question].calculations[case.place].problem
    topic, token = all_topics()[problem.kind], token_within(problem, LINK_CHARACTERS - _ROOM_FOR_ADDRESS)
    if token is None:
        return "Too large for a link"
    query = {"p": token, "view": topic.view.name, "step": part.step}
    query |= {"note": note} if 0 < len(note) <= _MAX_NOTE else {}
    return {"link": f"{topic.page}?{urlencode(query)}", "text": "Show it"}


def files_table(marked: MarkedClass) -> Table:
    """What may change a mark comes first."""
    with_marks = {script.file.sender for script in marked.scripts} | {
        remark.file.sender for remark in marked.remarks if remark.kind == "duplicate"
    }
    rows = []
    for remark in marked.remarks:
        has_no_mark = remark.file.sender is not None and remark.file.sender not in with_marks
        text = remark.text + " This person has no mark." * has_no_mark
        row = [
            _KINDS[remark.kind],
            remark.file.path,
            remark.student,
            "Yes" if remark.is_counted else "No",
            text,
        ]
        rows.append((not has_no_mark, list(_KINDS).index(remark.kind), row))
    title = f"{counted(len({id(remark.file) for remark in marked.remarks}), 'file')} to check"
    columns = ["Finding", "File", "Student id", "Counted", "Details"]
    return _table(title, "", columns, [row for *_, row in sorted(rows)])


def students_table(marked: MarkedClass) -> Table:
    numbers = [f"Question {number}" for number in range(1, len(marked.private.assignment.items) + 1)]
    rows = []
    for script in marked.scripts:
        sender = marked.senders.get(plain_id(script.student))
        marks = [script.marks, *(question.marks for question in script.questions)]
        rows.append([script.student, sender.name if sender else "", *(f"{each:g}" for each in marks)])
    return _table("Each student's marks", "", ["Student id", "Submitted by", "Total", *numbers], rows)
