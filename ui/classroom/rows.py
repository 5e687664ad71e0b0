"""The statement and rows of an answer sheet, as `web/calculation.js` and `answers.js` show them."""

from typing import Any, Literal

import numpy as np

from engine.numbers import DIGITS, show
from engine.practice.marking import Marked, unreadable
from engine.practice.questions import Part, Question
from engine.typeset import typeset
from ui.ideas.diagrams import diagram_for
from ui.mathml import line_html

Shown = Literal["symbol", "formula", "working"]
_MAX_TYPED = 2_000
_PARTS_SHOWN = {"symbol": 1, "formula": 2, "working": 4}


def statement(question: Question) -> dict[str, Any]:
    givens = [
        {
            "title": each.title,
            "columns": each.columns,
            "rows": [list(map(cell_text, row)) for row in each.rows],
        }
        for each in question.exercise.givens
    ]
    return {
        "text": question.exercise.text,
        "givens": givens,
        "conventions": question.problem.conventions_in_force(),
        "diagram": diagram_for(question.problem),
    }


def answer_row(part: Part, shown: Shown, text: str, marked: Marked | None, digits: int) -> dict[str, Any]:
    """Only what is shown is sent, so the page's source gives no answer away."""
    line = typeset(part.line, digits).first(_PARTS_SHOWN[shown])
    size = int(np.size(part.line.value))
    return {
        "name": part.line.name,
        "step": part.step,
        "title": part.title,
        "template": line_html(line.parts),
        "slots": line.slots,
        "shown": shown,
        "expects": f"{size} numbers, row by row" if size > 1 else part.line.unit,
        "text": text,
        "verdict": marked and marked.verdict,
        "notes": list(marked.notes) if marked else [],
    }


def free_row(part: Part, text: str) -> dict[str, Any]:
    """A row that is not marked. Text that is not a number is pointed out, which says nothing about the answer."""
    row = answer_row(part, "symbol", text, unreadable(text, part.line) if text else None, DIGITS)
    return row | {"state": "free", "first_try": ""}


def typed_text(text: str) -> str:
    """Half of a surrogate pair could not be sent back."""
    return text[:_MAX_TYPED].encode(errors="replace").decode()


def cell_text(cell: Any) -> str:
    return cell if isinstance(cell, str) else show(cell, 8)
