"""The rows of an answer sheet, as `web/answers.js` shows them."""

from typing import Any, Literal

import numpy as np

from engine.numbers import show
from engine.practice.marking import Marked
from engine.practice.questions import Part
from engine.typeset import typeset
from ui.mathml import line_html

Shown = Literal["symbol", "formula", "working"]
_MAX_TYPED = 2_000
_PARTS_SHOWN = {"symbol": 1, "formula": 2, "working": 4}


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


def typed_text(text: str) -> str:
    """Half of a surrogate pair could not be sent back."""
    return text[:_MAX_TYPED].encode(errors="replace").decode()


def cell_text(cell: Any) -> str:
    return cell if isinstance(cell, str) else show(cell, 8)
