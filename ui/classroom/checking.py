"""Check my working: the student enters whichever values they have, and sees the first that is wrong."""

from collections.abc import Mapping
from typing import Any

from engine import Trace
from engine.numbers import counted
from engine.practice.marking import Marked, mark
from engine.practice.questions import Solution
from ui.classroom.rows import answer_row, typed_text
from ui.controls import Control, Event
from ui.form import Form
from ui.session.state import Check

_MAX_LINES = 400
_MAX_ANSWERS = 1_000


def check_my_working(form: Form[Any], check: Check, digits: int) -> None:
    def act(event: Event) -> None:
        if event.get("clear"):
            check.answers.clear()
        elif event.get("more"):
            check.rounds += 1
        elif len(check.answers) < _MAX_ANSWERS:
            check.answers[event["line"]] = typed_text(event["answer"])

    solution = form.trace and _solution(form.trace, check.rounds)
    if solution is None:
        form.note("Enter a problem that is small enough to calculate by hand. Its lines then appear here.")
    else:
        form.add(
            Control(
                "checking",
                "checking",
                details=lambda: _details(solution, check, digits),
                act=act,
                edits=False,
            )
        )


def _details(solution: Solution, check: Check, digits: int) -> dict[str, Any]:
    shown = {part.line.name for part in solution.parts}
    marks = mark(solution, {name: text for name, text in check.answers.items() if name in shown})
    rows = []
    for part in solution.parts:
        marked = marks.get(part.line.name)
        is_wrong = marked is not None and marked.verdict == "wrong"
        text = check.answers.get(part.line.name, "")
        rows.append(answer_row(part, "working" if is_wrong else "symbol", text, marked, digits))

    has_more = solution.steps[-1] + 1 < solution.trace.steps and len(rows) < _MAX_LINES
    return {"rows": rows, "outcome": _outcome(solution, marks), "more": has_more}


def _solution(trace: Trace[Any], rounds: int) -> Solution | None:
    """The exercise's steps, and as many again for each further round."""
    exercise = trace.exercise()
    if exercise is None or not exercise.steps:
        return None
    after = exercise.steps[-1] + 1
    return Solution(
        trace, [*exercise.steps, *range(after, min(trace.steps, after + rounds * len(exercise.steps)))]
    )


def _outcome(solution: Solution, marks: Mapping[str, Marked]) -> dict[str, Any]:
    typed = [(part, marks[part.line.name].verdict) for part in solution.parts if part.line.name in marks]
    if not typed:
        return {
            "text": "Enter your problem above. Then type the values that you have, and leave the others empty."
        }
    wrong = [part for part, verdict in typed if verdict == "wrong"]
    unclear = [part for part, verdict in typed if verdict == "unclear"]
    sentences = [f"The first wrong line is in “{part.title.rstrip('.')}”." for part in wrong[:1]]
    sentences += [
        f"{counted(len(unclear), 'value')} could not be marked. Read the note in “{part.title.rstrip('.')}”, "
        "and type that value again."
        for part in unclear[:1]
    ]
    return {
        "text": " ".join(sentences) or f"{counted(len(typed), 'value')} checked, and no mistake found.",
        "name": wrong[0].line.name if wrong else None,
    }
