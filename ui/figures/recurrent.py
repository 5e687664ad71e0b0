"""What the pictures of several recurrent networks share."""

from typing import Any

import numpy as np

from engine.numbers import show
from ui.scene import Axis, Chart, Mark, Segment, Text, colours

UNIT_CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 73))


def short(value: float) -> str:
    """A number that fits inside a unit."""
    if abs(value) >= 1e4:
        return f"{value:.0e}".replace("+0", "").replace("+", "").replace("-", "−")
    return show(round(value, 3 if abs(value) < 1 else 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0))


def complex_plane(title: str, radius: float, **chart: Any) -> Chart:
    """A chart for eigenvalues, with room for a circle of this radius."""
    span = (-1.25 * radius, 1.25 * radius)
    return Chart(title, Axis("real part", span), Axis("imaginary part", span), equal=True, **chart)


def chance_level(left: float, right: float, level: float, label_x: float, **label: Any) -> list[Mark]:
    """A line at the accuracy of guessing."""
    line = Segment(
        left, level, right, level, colour=colours.MUTED, dashed=True, width=1.5, tip="random guessing"
    )
    return [line, Text(label_x, level, "random guessing", dy=12, colour=colours.MUTED, **label)]
