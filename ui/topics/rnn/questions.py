"""Pictures for the questions on ideas."""

from engine.numbers import subscript
from ui.scene import Diagram, Dot, Mark, colours

from .unrolled import arrow


def without_feedback() -> Diagram:
    """Three time steps of an unrolled network, with no connections between them."""
    marks: list[Mark] = []
    for t in (1, 2, 3):
        for name, y in (("y", 36), ("a", 130), ("x", 224)):
            dot = Dot(130 * t - 80, y, 26, id=f"{name}{t}", label=name + subscript(t), size=20)
            dot.fill, dot.colour = colours.PANEL, colours.INK
            marks.append(dot)
        marks += [arrow(f"x{t}", f"a{t}"), arrow(f"a{t}", f"y{t}")]
    return Diagram("", 360, 260, marks)
