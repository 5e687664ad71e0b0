"""The playground's curves over the epochs: as charts, and as a strip under the network."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.topics.playground.training import PlaygroundTrace, Training
from ui.figures.axes import counting_axis, log_axis
from ui.figures.curves import growing, spread, up_to
from ui.scene import Axis, Box, Changes, Chart, Curve, Handle, Key, Mark, Segment, Text, Tool
from ui.scene import colours as c

_MAX_POINTS, _FLOOR = 200, 1e-5
Place = Callable[[Any], Any]


class Series(NamedTuple):
    name: str
    values: Floats
    colour: str
    is_pinned: bool = False


def losses_of(trace: PlaygroundTrace) -> list[Series]:
    return [
        Series(name, score.loss, colour, fit is trace.pinned)
        for fit in (trace.fit, trace.pinned)
        if fit
        for name, score, colour in (("training", fit.training, c.INK), ("test", fit.test, c.RED))
        if score
    ]


def _keys(series: Sequence[Series]) -> list[Key]:
    keys = [Key(each.name, each.colour) for each in series if not each.is_pinned]
    return keys + [Key("pinned", c.MUTED, "dashed")] * any(each.is_pinned for each in series)


def _extent(series: Sequence[Series]) -> tuple[int, float, float]:
    """The last epoch, and room for the values on a log scale."""
    values = np.concatenate([each.values for each in series]).clip(_FLOOR)
    return max(1, *(len(each.values) - 1 for each in series)), values.min() / 1.3, values.max() * 1.3


def _curves(series: Sequence[Series], steps: Ints, x: Place, y: Place) -> list[Mark]:
    """The part of a curve after the current epoch is faint."""
    marks: list[Mark] = []
    for name, values, colour, is_pinned in reversed(series):
        last = len(values) - 1
        epochs = np.union1d(spread(len(values), _MAX_POINTS), steps[steps <= last])
        xs, ys = x(epochs), y(values[epochs].clip(_FLOOR))
        if is_pinned:
            pinned = Curve(xs, ys, colour=colour, width=1.4, dashed=True, opacity=0.75, tip=f"pinned: {name}")
            marks.append(up_to(x(steps), pinned))
            continue
        shape = "circle" if colour == c.INK else "diamond"
        marks += growing(xs, ys, np.searchsorted(epochs, steps), colour, width=2.4, r=4.5, shape=shape)
    return marks


def _events(trace: PlaygroundTrace, x: Place, bottom: float, top: float) -> list[Mark]:
    """A line at each change made midway, and at the marked epoch."""
    problem = trace.problem
    notes = {edit.epoch: "edit" for edit in problem.edits}
    notes |= {change.epoch: f"η = {show(change.rate)}" for change in problem.rate_changes}
    marks: list[Mark] = []
    for epoch, note in notes.items():
        if epoch < trace.steps:
            marks.append(Segment(x(epoch), bottom, x(epoch), top, colour=c.PURPLE, width=1.5, dashed=True))
            marks.append(Text(x(epoch), top, note, anchor="end", dx=-4, dy=9, size=13, colour=c.PURPLE))
    if problem.marked is not None:
        at, is_left = x(trace.marked), 2 * trace.marked < trace.steps
        side: dict[str, Any] = {"anchor": "start", "dx": 5} if is_left else {"anchor": "end", "dx": -5}
        marks.append(Text(at, bottom, f"epoch {trace.marked} marked", dy=-10, size=14, **side))
        marks.append(Segment(at, bottom, at, top, colour=c.GOLD, width=3, id="marked"))
    return marks


def mark_epoch(problem: Training, epoch: float) -> Changes:
    return {"marked": min(max(round(epoch), 0), problem.epochs)}


def over_epochs(title: str, quantity: str, series: Sequence[Series], steps: Ints) -> Chart:
    last, low, high = _extent(series)
    linear = Axis(quantity, (0, high / 1.2), options={"nticks": 4})
    up = log_axis(quantity, low, high, ticks=4) if high / low > 100 else linear
    marks = _curves(series, steps, np.asarray, np.asarray)
    return Chart(title, counting_axis("Epoch", last), up, marks=marks, legend=_keys(series))


def loss_chart(trace: PlaygroundTrace, steps: Ints) -> Chart:
    chart = over_epochs("Mean loss", "Loss E", losses_of(trace), steps)
    assert chart.y.range
    chart.marks = [*_events(trace, float, *chart.y.range), *chart.marks]
    chart.tools = [Tool("Mark", "", on_space=lambda problem, gesture: mark_epoch(problem, gesture.x))]
    return chart


def weights_chart(trace: PlaygroundTrace, steps: Ints) -> Chart:
    fit, pinned = trace.fit, trace.pinned
    series = [Series("‖w‖₂", np.sqrt(fit.square_sums), c.PURPLE)]
    if fit.setup.l1:
        series.append(Series("‖w‖₁", fit.absolute_sums, c.TEAL))
    if fit.setup.l1 or fit.setup.l2:
        series.append(Series("penalty R", fit.penalties, c.GREEN))
    if pinned:
        series.append(Series("‖w‖₂", np.sqrt(pinned.square_sums), c.PURPLE, True))
    return over_epochs("Size of the weights", "Size", series, steps)


def loss_strip(
    trace: PlaygroundTrace, steps: Ints, left: float, top: float, w: float, h: float
) -> list[Mark]:
    """The losses on a log scale, in pixels. A click on it reports the handle ["epoch", left, epochs per pixel]."""
    series = losses_of(trace)
    last, low, high = _extent(series)

    def x(epoch: Any) -> Any:
        return np.round(left + w * epoch / last, 1)

    def y(loss: Any) -> Any:
        return np.round(top + h * np.log(high / loss) / math.log(high / low), 1)

    handle, tip = Handle(["epoch", left, last / w]), "Click to mark an epoch"
    marks: list[Mark] = [Box(left, top, w, h, radius=4, fill=c.PANEL, id="losses", handle=handle, tip=tip)]
    small: dict[str, Any] = {"size": 14, "colour": c.MUTED}
    for share in (0.12, 0.5, 0.88):
        tick = float(f"{low * (high / low) ** share:.{1 if high / low > 20 else 2}g}")
        marks.append(Segment(left, y(tick), left + w, y(tick), colour=c.FAINT, width=0.6))
        marks.append(Text(left - 5, y(tick), show(tick, 2), anchor="end", **small))
    below = top + h + 11
    marks += [
        Text(left, below, "0", anchor="start", **small),
        Text(left + w, below, f"epoch {last:,}", anchor="end", **small),
        Text(left + 50, below, "Loss (log scale)", anchor="start", bold=True, **small),
    ]
    for place, key in enumerate(_keys(series)):
        start = left + 175 + 88 * place
        marks.append(
            Segment(start, below, start + 18, below, colour=key.colour, dashed=key.shape == "dashed")
        )
        marks.append(Text(start + 23, below, key.label, anchor="start", size=14))
    return [*marks, *_events(trace, x, top + h, top), *_curves(series, steps, x, y)]
