"""Parts that the membrane's charts share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.numbers import Floats, Ints
from ui.scene import Axis, Curve, Dot, Each, Mark, Segment, Text, colours

_MOST_POINTS = 1200


def span(*values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    low, high = min(np.min(part) for part in values), max(np.max(part) for part in values)
    room = margin * (high - low) or 1
    return float(low - room), float(high + room)


def voltage_axis(*values: ArrayLike, **options: Any) -> Axis:
    return Axis("V (mV)", span(*values), options={"zeroline": False, **options})


def thinned(values: Floats) -> Ints:
    """Which points to draw: of a long run, the lowest and highest of each stretch, so that no spike is lost."""
    if len(values) <= _MOST_POINTS:
        return np.arange(len(values))
    size = -(-2 * len(values) // _MOST_POINTS)
    stretches = np.pad(values, (0, -len(values) % size), "edge").reshape(-1, size)
    starts = np.arange(len(stretches)) * size
    return np.unique(
        np.r_[0, starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1), len(values) - 1]
    )


def line(t: Floats, values: Floats, colour: str, width: float = 2.5, **more: Any) -> dict[str, Any]:
    kept = thinned(values)
    style = {"color": colour, "width": width, "dash": more.pop("dash", "solid")}
    points = {"x": t[kept].round(4), "y": values[kept].round(3)}
    return {"type": "scatter", "mode": "lines", **points, "line": style, "hoverinfo": "x+y", **more}


def cursor(t: Floats, axis: Axis) -> Mark:
    low, high = axis.range or (0, 1)
    now = Each(t.round(4))
    return Segment(now, low, now, high, colour=colours.MUTED, width=1, opacity=0.6)


def rider(t: Floats, values: Floats, colour: str, name: str | None = None) -> Dot:
    """The dot that follows a curve."""
    return Dot(Each(t.round(4)), Each(values.round(3)), 7, fill=colour, colour=colours.PAPER, id=name)


def growing(t: Floats, values: Floats, steps: Ints, colour: str) -> list[Mark]:
    return [
        Curve(t.round(4), values.round(2), upto=Each(steps + 1), colour=colour, width=3.5),
        rider(t[steps], values[steps], colour),
    ]


def level(v: float, name: str, end: float, colour: str) -> list[Mark]:
    """A dashed line across the chart, named at its right-hand end."""
    return [
        Segment(0, v, end, v, colour=colour, dashed=True, width=1.5),
        Text(end, v, f"{name} {v:.0f} mV".replace("-", "−"), anchor="end", dx=-4, dy=-11, colour=colour),
    ]


def landmarks(rest: float, threshold: float, end: float) -> list[Mark]:
    return level(threshold, "threshold ≈", end, colours.RED) + level(rest, "rest", end, colours.MUTED)
