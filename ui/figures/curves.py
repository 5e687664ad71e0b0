"""Curves that the player moves along. `reached` is the index of each frame's point, or −1 before the first."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.numbers import Ints
from ui.scene import Chart, Curve, Dot, Each, Mark


def moving_dot(xs: ArrayLike, ys: ArrayLike, reached: Ints, colour: str, **style: Any) -> Dot:
    """The dot that follows a curve."""
    at, start = np.maximum(reached, 0), np.maximum(reached[:1] - 1, 0)
    usual: dict[str, Any] = {"r": 6, "fill": colour, "shown": Each(reached >= 0, reached[:1] > 0)}
    x, y = (Each(values[at], values[start]) for values in map(np.asarray, (xs, ys)))
    return Dot(x, y, **usual | style)


def growing(
    xs: ArrayLike,
    ys: ArrayLike,
    reached: Ints,
    colour: str,
    *,
    ahead: bool = True,
    width: float = 3,
    dashed: bool | None = None,
    **dot: Any,
) -> list[Mark]:
    """The curve so far, ending in a moving dot with the style `dot`. With `ahead`, what is to come shows faintly."""
    faint = [Curve(xs, ys, colour=colour, width=min(2, width), opacity=0.3, ahead=True)] if ahead else []
    upto = Each(reached + 1, np.maximum(reached[:1], 0))
    so_far = Curve(xs, ys, upto=upto, colour=colour, width=width, dashed=dashed)
    return [*faint, so_far, moving_dot(xs, ys, reached, colour, **dot)]


def up_to(now: ArrayLike, curve: Curve) -> Curve:
    """Where the future is hidden, the curve stops at each frame's x, `now`. Its xs must increase."""
    xs, now = np.asarray(curve.xs), np.asarray(now)
    upto = Each(xs.searchsorted(now, "right"), xs.searchsorted(now[:1]))
    curve.so_far = {**(curve.so_far or {}), "upto": upto}
    return curve


def lines_up_to(now: ArrayLike, chart: Chart) -> Chart:
    """Likewise for all of a chart's Plotly lines. Marks take their place, because they are quicker to redraw."""
    curves = []
    for trace in chart.traces:
        style = trace["line"]
        curve = Curve(trace["x"], trace["y"], colour=style["color"], width=style["width"], shown=False)
        curve.dashed, curve.so_far = style["dash"] != "solid", {"shown": True}
        curves.append(up_to(now, curve))
    chart.traces, chart.marks = [{**trace, "ahead": True} for trace in chart.traces], [*curves, *chart.marks]
    return chart


def spread(count: int, limit: int) -> Ints:
    """Up to `limit` of the indices below `count`, evenly spaced from the first to the last."""
    return np.linspace(0, count - 1, min(count, limit)).round().astype(np.int64)
