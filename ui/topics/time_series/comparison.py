"""The scene that sets the methods side by side at equal storage."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from engine.data.series import outline
from engine.numbers import Floats, Ints, counted, show
from engine.topics.time_series.comparison import METHODS, ComparisonTrace
from ui.editors.series import MAX_DOTTED, time_axis
from ui.figures.curves import up_to
from ui.scene import Axis, Chart, Curve, Dot, Each, Key, Mark, Scene, Segment, Text, colours
from ui.scene.future import from_step
from ui.scene.marks import Shape

from .segments import residual_strokes, segment_strokes

_SHAPES: Sequence[Shape] = ("circle", "square", "diamond", "triangle", "cross")
_STYLES = {name: (colours.SERIES[place], _SHAPES[place]) for place, name in enumerate(METHODS)}
_LANE_HEIGHT = 0.72
_BUCKETS = 200


def equal_storage(trace: ComparisonTrace, steps: Ints) -> Scene:
    return Scene([_lanes(trace, steps), _error_against_size(trace, steps)], share=0.6, pace=1)


def _lanes(trace: ComparisonTrace, steps: Ints) -> Chart:
    """A lane for each method, all on one scale."""
    x, of_fits = trace.problem.x, trace.problem.picture == "fits"
    draw = segment_strokes if of_fits else partial(residual_strokes, buckets=_BUCKETS)
    lines = {name: [draw(fits[step]) for step in steps] for name, fits in trace.fits.items()}
    places = outline(x, 2 * _BUCKETS) if of_fits else np.array([0, len(x) - 1])
    behind = x[places] if of_fits else np.zeros(2)
    everything = behind if of_fits else np.concatenate([ys for frames in lines.values() for _, ys in frames])
    low, high = np.nanmin(everything), np.nanmax(everything)
    marks: list[Mark] = []
    for lane, (name, frames) in enumerate(lines.items()):
        colour = _STYLES[name][0]

        def placed(values: Floats, lane: int = lane) -> Floats:
            return ((values - low) / ((high - low) or 1) * _LANE_HEIGHT - lane).round(3)

        xs, ys = Each([xs for xs, _ in frames]), Each([placed(ys) for _, ys in frames])
        labels = [f"{name}, {counted(len(trace.fits[name][step]), 'segment')}" for step in steps]
        best = Each([name in trace.winners(step) for step in steps])
        marks += [
            Curve(places + 1, placed(behind), colour=colours.MUTED, width=1, opacity=0.7),
            Curve(xs, ys, colour=colour, width=3 if of_fits or len(x) <= MAX_DOTTED else 1.2),
            Text(len(x) + 0.5, 0.82 - lane, Each(labels), anchor="end", dx=-4, colour=colour, bold=best),
        ]
        from_step(0, steps, marks[-2:])
    hidden = {"showticklabels": False, "showgrid": False, "zeroline": False}
    scale = f"{'x' if of_fits else 'x − x̂'}, from {show(low, 3)} to {show(high, 3)} in each row"
    up = Axis(scale, (0.9 - len(lines), 1), options=hidden)
    title = Each([f"{trace.problem.picture.capitalize()} with {trace.sizes[step]} numbers" for step in steps])
    return Chart(title, time_axis(len(x)), up, marks=marks)


def _error_against_size(trace: ComparisonTrace, steps: Ints) -> Chart:
    sizes, errors = trace.sizes, {name: trace.rmse(name) for name in trace.fits}
    top = 1.1 * max(rmse.max() for rmse in errors.values()) or 1
    now = Each(sizes[steps])
    marks: list[Mark] = [
        Segment(now, 0, now, top, colour=colours.FAINT, dashed=True, tween=True, tip="this step")
    ]
    for name, rmse in errors.items():
        colour, shape = _STYLES[name]
        style: dict[str, Any] = {"shape": shape, "colour": colour, "fill": colour, "tween": True}
        marks.append(up_to(sizes[steps], Curve(sizes, rmse, colour=colour)))
        marks.append(
            from_step(0, steps, Dot(now, Each(rmse[steps]), 6, tip=f"{name}, at this step", **style))
        )
    across = Axis(
        "numbers stored", (0, 1.06 * sizes[-1]), options={"tickvals": sizes} if len(sizes) <= 8 else {}
    )
    legend = [Key(name, *_STYLES[name]) for name in errors]
    up = Axis("root mean square error", (-0.03 * top, top))
    return Chart("Error against storage", across, up, marks=marks, legend=legend)
