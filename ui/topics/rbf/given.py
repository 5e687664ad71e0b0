"""What a question gives, drawn with no results."""

from typing import Any

from ui.scene import Panel

from .two_step import curve_sketch, plane_sketch


def diagram(problem: Any) -> Panel | None:
    sketch: Any = {"rbf_regression": curve_sketch, "rbf_classifier": plane_sketch}.get(problem.kind)
    if sketch is None:
        return None
    panel = sketch(problem).panels[0]
    panel.title = "The points, and the numbered centres"
    return panel
