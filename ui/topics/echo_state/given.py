"""What a question gives, drawn with no results."""

from typing import Any

import numpy as np

from ui.ideas.stills import frozen
from ui.scene import Dot, Panel
from ui.solving import solved

from .by_hand import wiring_and_table


def diagram(problem: Any) -> Panel | None:
    if problem.kind != "echo_by_hand":
        return None
    trace: Any = solved(problem)
    wiring = frozen(wiring_and_table(trace, np.array([0])).panels[0])
    wiring.title = ""
    for mark in wiring.marks:
        if isinstance(mark, Dot):
            mark.label = {"input": "x", "output": "v·h"}.get(mark.id or "", "h")
            mark.caption = mark.caption if mark.groups else None
    return wiring
