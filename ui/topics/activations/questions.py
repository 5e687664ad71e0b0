"""Pictures and checks for this topic's questions on ideas."""

from collections.abc import Sequence

import numpy as np

from engine.topics.activations.algorithm import maxout
from engine.topics.activations.curves import ActivationCurves
from ui.figures.axes import span
from ui.scene import Axis, Chart, Curve, colours

Lines = Sequence[Sequence[float]]


def plain_curve(problem: ActivationCurves) -> Chart:
    """In one colour, since the view gives each function its own."""
    z = np.linspace(-4, 4, 161)
    a, _ = problem.curve(problem.function, z)
    curve = Curve(z.round(3), a.round(3), colour=colours.BLUE, width=3.5)
    return Chart(
        "", Axis("weighted sum z", (-4.2, 4.2)), Axis("output a", span(a, 0, room=0.15)), marks=[curve]
    )


def same_maxout(lines: Lines, wanted: Lines, side: int) -> bool:
    """Whether two maxout units agree on the side of 0 that has this sign."""
    z = side * np.r_[0, np.geomspace(0.01, 1e6, 40)]
    own, other = (maxout(z, *np.array(each, float).T)[0] for each in (lines, wanted))
    return bool(np.allclose(own, other))
