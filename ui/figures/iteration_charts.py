"""A chart of something that falls from one iteration to the next, such as an error."""

from collections.abc import Sequence

import numpy as np

from engine.numbers import Floats, Ints
from ui.figures.axes import log_axis, whole_ticks
from ui.figures.curves import moving_dot, spread, up_to
from ui.scene import Axis, Chart, Curve, Key, Mark, Text, colours
from ui.scene.future import from_step

_FLOOR = 1e-16


def falling_chart(
    title: str,
    quantity: str,
    values: Floats,
    now: Ints,
    tolerance: float | None,
    *,
    ks: Ints | None = None,
    under: Sequence[Mark] = (),
    legend: Sequence[Key] = (),
) -> Chart:
    """`values` belong to the iterations `ks`, or to 1, 2, …, and `now` is each frame's iteration.

    The scale is logarithmic, so 0 is drawn on the bottom edge.
    """
    ks = np.arange(1, len(values) + 1) if ks is None else ks
    smallest = min(values[values > _FLOOR].min(initial=1), tolerance or 1)
    low = max(smallest if tolerance is None else max(smallest, tolerance / 1e4), _FLOOR) / 10
    at_floor = ks[values < 1.3 * low]
    values, sampled = values.clip(1.3 * low), spread(len(ks), 400)
    here, last = np.searchsorted(ks, now), int(ks[-1]) + 1
    marks: list[Mark] = [
        *under,
        up_to(now, Curve(ks[sampled], values[sampled], colour=colours.BLUE, width=3, tip=quantity)),
        moving_dot(ks, values, np.where(ks[here] == now, here, -1), colours.BLUE, r=7, tip="this step"),
    ]
    if len(at_floor):
        note = Text(
            last, 1.3 * low, "0, or less than this", anchor="end", dx=-24, dy=-14, colour=colours.BLUE
        )
        marks.append(from_step(at_floor[0], now, note))
    if tolerance is not None:
        marks.insert(0, Curve([0, last], [max(tolerance, low)] * 2, colour=colours.MUTED, dashed=True))
        legend = [*legend, Key("tolerance ε", colours.MUTED, "dashed")]
    return Chart(
        title,
        Axis("iteration k", (0, last), options=whole_ticks(last)),
        log_axis(quantity, low, 2 * max(values.max(), 1)),
        marks=marks,
        legend=legend,
    )
