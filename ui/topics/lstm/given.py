"""What a question gives, drawn with no results."""

from typing import Any

import numpy as np

from ui.ideas.stills import frozen
from ui.scene import Box, Curve, Mark, Panel, Segment, colours
from ui.solving import solved

from .cell import cell_diagram

_GIVEN = ("last_c", "last_h")


def diagram(problem: Any) -> Panel | None:
    """The cell at the first time step, with every wire plain and a ? for each value to find."""
    if problem.kind != "lstm":
        return None
    trace: Any = solved(problem)
    cell = frozen(cell_diagram(trace.history, 0, np.array([0])))
    cell.marks = [_blank(mark) for mark in cell.marks if not _shows_a_level(mark)]
    return cell


def _shows_a_level(mark: Mark) -> bool:
    """The fill of a gate, the ring around a product, and the beads on a wire."""
    return isinstance(mark, Segment) or mark.opacity is not None or getattr(mark, "upto", None) is not None


def _blank(mark: Mark) -> Mark:
    if isinstance(mark, Curve):
        mark.colour, mark.width = colours.MUTED, 2
    elif isinstance(mark, Box) and mark.id and mark.id not in _GIVEN:
        mark.label, mark.colour, mark.label_colour = "?", colours.FAINT, colours.MUTED
    return mark
