"""Check my working: the student enters whichever values they have, and sees the first that is wrong."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from engine import Trace
from engine.numbers import counted
from engine.practice.marking import Marked, mark
from engine.practice.questions import Script
from ui.classroom.rows import answer_row
from ui.components import mount
from ui.form import Form
from ui.staging import solved

_MOST_LINES = 400


def check_my_working(form: Form[Any]) -> None:
    sheet = form.sheet
    script = None if form.unsolved else _script(solved(form.problem), sheet.checked_rounds)
    if script is None:
        st.caption("Enter a problem that is small enough to work by hand, and its lines appear here.")
        return
    marks = mark(script, sheet.answers)
    rows = []
    for part in script.parts:
        marked = marks.get(part.line.name)
        is_wrong = marked is not None and marked.verdict == "wrong"
        text = sheet.answers.get(part.line.name, "")
        rows.append(answer_row(part, "working" if is_wrong else "symbol", text, marked, form.desk.digits))

    def listener(event: dict[str, Any]) -> None:
        match event["action"]:
            case "answer":
                sheet.answers[event["name"]] = event["text"][:2000]
            case "more":
                sheet.checked_rounds += 1
            case "clear":
                sheet.answers.clear()

    has_more = script.steps[-1] + 1 < script.trace.steps and len(rows) < _MOST_LINES
    header = {"kind": form.problem.kind, "rows": rows, "outcome": _outcome(script, marks), "more": has_more}
    mount(form.desk, "checking", form.key("checking"), header, listener=listener)


def _script(trace: Trace[Any], rounds: int) -> Script | None:
    """The exercise's steps, and as many again for each further round."""
    exercise = trace.exercise()
    if exercise is None or not exercise.steps:
        return None
    after = exercise.steps[-1] + 1
    return Script(
        trace, [*exercise.steps, *range(after, min(trace.steps, after + rounds * len(exercise.steps)))]
    )


def _outcome(script: Script, marks: Mapping[str, Marked]) -> dict[str, Any]:
    first = next(
        (
            part
            for part in script.parts
            if part.line.name in marks and marks[part.line.name].verdict == "wrong"
        ),
        None,
    )
    if first:
        return {"text": f"The first wrong line is in “{first.title.rstrip('.')}”.", "name": first.line.name}
    right = sum(marked.verdict == "right" for marked in marks.values())
    if right:
        return {"text": f"{counted(right, 'value')} checked, and no mistake found."}
    return {
        "text": "Set up your problem above, then type in whichever of your values you have. Leave the rest empty."
    }
