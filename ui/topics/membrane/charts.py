"""Parts that the membrane's charts share."""

from typing import Any

from numpy.typing import ArrayLike

from engine.data.series import outline
from engine.numbers import Floats, Ints
from engine.topics.membrane.recording import Recording
from ui.figures.axes import span
from ui.figures.curves import moving_dot
from ui.figures.traces import line
from ui.scene import Axis, Dot, Each, Mark, Segment, Text, colours

_BUCKETS = 600


def voltage_axis(*values: ArrayLike, **options: Any) -> Axis:
    return Axis("V (mV)", span(*values, room=0.08), options={"zeroline": False, **options})


def recorded_line(t: Floats, values: Floats, colour: str, width: float = 2.5, **more: Any) -> dict[str, Any]:
    """A line that does not move. Of a long run it keeps the highs and lows, so that no spike is lost."""
    indices = outline(values, _BUCKETS)
    return line(t[indices].round(4), values[indices].round(3), colour, width, **more)


def cursor(t: Floats, axis: Axis) -> Mark:
    low, high = axis.range or (0, 1)
    now = Each(t.round(4))
    return Segment(now, low, now, high, colour=colours.MUTED, width=1, opacity=0.6, tip="now")


def current_value_dot(t: Floats, values: Floats, steps: Ints, colour: str, name: str | None = None) -> Dot:
    """The dot that follows a recording, with a border that separates it from the line."""
    dot = moving_dot(t.round(4), values.round(3), steps, colour, r=7, id=name, shown=None)
    dot.colour = colours.PAPER
    return dot


def _level(v: float, name: str, end: float, colour: str) -> list[Mark]:
    """A dashed line across the chart, named at its right-hand end."""
    return [
        Segment(0, v, end, v, colour=colour, dashed=True, width=1.5, tip=name.removesuffix(" ≈")),
        Text(end, v, f"{name} {v:.0f} mV".replace("-", "−"), anchor="end", dx=-4, dy=-11, colour=colour),
    ]


def rest_and_threshold(recording: Recording) -> list[Mark]:
    rest, threshold, end = recording.v[0], recording.cell.threshold, recording.t[-1]
    return _level(threshold, "threshold ≈", end, colours.RED) + _level(rest, "rest", end, colours.MUTED)
