"""What a question gives, drawn with no results."""

from typing import Any

import numpy as np

from ui.scene import Key, Panel, colours

from .layout import lay_out
from .rojas import RojasDiagram


def diagram(problem: Any) -> Panel | None:
    """The other kinds ask for the network itself."""
    if not hasattr(problem, "units"):
        return None
    layout = lay_out(problem.inputs, problem.units)
    drawing = RojasDiagram(problem.circuit(), layout, np.array([0]), signals_shown=np.array([False])).diagram(
        ""
    )
    drawing.legend = [Key("An arrow excites. A small circle inhibits.", colours.MUTED)]
    return drawing
