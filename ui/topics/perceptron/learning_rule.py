"""Scenes of perceptron learning."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.data.points import TwoClasses
from engine.numbers import Floats, Ints, show
from engine.topics.perceptron.learning_rule import PerceptronTrace
from ui.editors.points import MAX_DRAWN, point_chart
from ui.figures.axes import whole_ticks
from ui.figures.bars import bar, bars_so_far
from ui.figures.boundary import Boundary, fixed_line
from ui.figures.curves import spread
from ui.figures.gaps import gap_rows
from ui.figures.plane import is_square, xy
from ui.figures.traces import bars
from ui.scene import (
    Axis,
    Cell,
    Chart,
    Curve,
    Diagram,
    Dot,
    Each,
    Key,
    Mark,
    Panel,
    Rich,
    Row,
    Scene,
    Segment,
    Table,
    Text,
    colours,
    numbers,
)
from ui.scene.future import from_step, given, once_answered, with_before

_MAX_BARS = 120
_ORIGIN, _MAX_ARROW = (200, 122), (150, 98)  # in pixels, across and down


def learning_rule(trace: PerceptronTrace, steps: Ints) -> Scene:
    first = _plane(trace, steps) if trace.problem.dimensions == 2 else _hand_table(trace, steps)
    if trace.problem.rule == "hebb":  # mistakes play no part in it
        return Scene([first, _vectors(trace, steps)], share=0.56)
    samples = len(trace.problem.points)
    mistakes = mistake_bars(trace.mistakes_per_epoch, trace.history.mistakes, steps, samples)
    return Scene([first, _vectors(trace, steps), mistakes], share=0.56)


def hand_table(trace: PerceptronTrace, steps: Ints) -> Scene:
    plane = [_plane(trace, steps)] if trace.problem.dimensions == 2 else []
    return Scene([_hand_table(trace, steps), *plane], share=0.58)


def sketch(problem: TwoClasses) -> Scene:
    return Scene([point_chart(problem, "Input plane")] if problem.dimensions == 2 else [])


def _plane(trace: PerceptronTrace, steps: Ints) -> Panel:
    problem = trace.problem
    old, new = trace.history.weights_before(steps), trace.history.weights_before(steps + 1)
    boundary, moved = Boundary(new, problem.x, old[:1]), np.any(old != new, axis=1)
    shifts = [(0, 0, side * (problem.dead_zone or 0)) for side in (1, -1)]
    edges = [Boundary(new - shift, problem.x, old[:1] - shift) for shift in shifts]
    under = [
        edges[0].firing_side(problem.at_zero == "fires" and problem.dead_zone is None, tween=True),
        once_answered(steps, Boundary(old, problem.x).line(moved, colour=colours.MUTED, dashed=True)),
        boundary.line(width=3, tween=True, tip="The decision boundary, z = 0"),
    ]
    legend = [Key("fires", colours.BLUE_WASH, "area"), Key("before the update", colours.MUTED, "dashed")]
    if problem.dead_zone:
        under += [edge.line(colour=colours.RED, width=1.5, tween=True) for edge in edges]
        legend.append(Key("dead zone", colours.RED))
    if is_square(problem.x):  # on axes with different scales, w would not look perpendicular to the line
        under.append(with_before(_direction(boundary), _direction(Boundary(old[:1], problem.x))))
        legend.append(Key("direction of w", colours.PURPLE))
    if not trace.history.converged and problem.rule != "hebb":
        best = trace.history.exact_weights(trace.history.best)
        under += fixed_line(best, problem.x, colour=colours.GREEN, ahead=True)
        legend.append(Key("best weights", colours.GREEN, ahead=True))
    return point_chart(problem, "Input plane", under, [sample_ring(problem.x, steps)], legend)


def _direction(boundary: Boundary) -> Mark:
    ends = *xy(boundary.foot), *xy(boundary.foot + 0.16 * boundary.width * boundary.normal)
    return Segment(
        *ends, head="arrow", width=3, colour=colours.PURPLE, shown=Each(boundary.exists), tween=True
    )


def sample_ring(points: Floats, visits: Ints) -> Mark:
    radius = 15 if len(points) <= MAX_DRAWN else 9
    ring = Dot(*xy(points[visits % len(points)]), radius, colour=colours.INK, tip="This sample")
    return given(ring)


def _vectors(trace: PerceptronTrace, steps: Ints) -> Panel:
    """(w, b) and (x, 1) in the plane that they span. x is horizontal, and the angle between them is true."""
    history, samples = trace.history, steps % len(trace.problem.x)
    x = np.c_[trace.problem.x[samples], np.ones(len(steps))]
    direction = x / np.linalg.norm(x, axis=1, keepdims=True)
    old, new = history.weights_before(steps), history.weights_before(steps + 1)

    def along_and_across(w: Floats) -> Floats:
        along = (w * direction).sum(axis=1, keepdims=True)
        return np.c_[along, np.linalg.norm(w - along * direction, axis=1)]

    before, after, (x0, y0) = along_and_across(old), along_and_across(new), _ORIGIN
    scale = (np.maximum(abs(before), abs(after)) / _MAX_ARROW).max(axis=1, keepdims=True)
    w_tip, new_tip = (_ORIGIN + w * (1, -1) / np.where(scale > 1e-300, scale, 1) for w in (before, after))
    moved, exists = np.any(old != new, axis=1), np.hypot(*before.T) > 0
    angle = np.arctan2(before[:, 1], before[:, 0])
    arc = np.outer(angle, np.linspace(0, 1, 12))
    sums = (history.numerators_before(steps) * history.unit.x[samples]).sum(axis=1)
    verdicts = [
        f"{show(degrees)}°: " + ("acute, z > 0" if z > 0 else "obtuse, z < 0" if z < 0 else "z = 0")
        if is_drawn
        else "w = 0, so z = 0"
        for is_drawn, degrees, z in zip(exists, np.degrees(angle).round(1).tolist(), sums, strict=True)
    ]

    def arrow(start: ArrayLike, end: Floats, colour: str, shown: Any, name: str | None = None) -> Mark:
        return Segment(*xy(start), *xy(end), head="arrow", width=3, colour=colour, shown=Each(shown), id=name)

    def name(tip: Floats, other: Floats, text: str, colour: str, shown: Any) -> Mark:
        offset = np.where(tip[:, :1] > other[:, :1], (15, -8), (-15, -8))
        return Text(*xy(tip + offset), text, colour=colour, bold=True, size=17, shown=Each(shown))

    change = "ηex" if trace.problem.rule == "error" else "ηyx"
    is_long = Each(moved & (np.linalg.norm(new_tip - w_tip, axis=1) > 24))
    arc_x, arc_y = Each(x0 + 30 * np.cos(arc)), Each(y0 - 30 * np.sin(arc))
    marks = [
        Segment(x0, y0, x0, 6, colour=colours.FAINT, dashed=True, width=1.5),
        Segment(x0, y0, x0 + 175, y0, head="arrow", width=2),
        Text(x0 + 182, y0, "(x, 1)", anchor="start", bold=True),
        given(Curve(arc_x, arc_y, id="angle", colour=colours.MUTED, shown=Each(exists))),
        given(arrow(_ORIGIN, w_tip, colours.MUTED, exists)),
        given(name(w_tip, new_tip, "w", colours.MUTED, exists)),
    ]
    results = [
        arrow(_ORIGIN, new_tip, colours.PURPLE, moved),
        arrow(w_tip, new_tip, colours.GREEN, moved, "update"),
        name(new_tip, w_tip, "w′", colours.PURPLE, moved),
        Text(*xy((w_tip + new_tip) / 2 - (0, 15)), change, colour=colours.GREEN, bold=True, shown=is_long),
        Text(x0, y0 + 18, Each(verdicts), size=16),
    ]
    marks += once_answered(steps, results)
    return Diagram("The angle between (w, b) and (x, 1), and the update", 430, 150, marks)


def mistake_bars(counts: Ints, mistakes: Ints, visits: Ints, samples: int) -> Panel:
    """`counts` is by epoch. `mistakes` are the visits with a wrong output, and `visits` are those of the frames."""
    epoch = visits // samples + 1
    so_far = mistakes.searchsorted(visits + 1) - mistakes.searchsorted((epoch - 1) * samples)
    shown = spread(len(counts), _MAX_BARS)
    bar_width = 0.8 * max(1, len(counts) / _MAX_BARS)
    current = [
        bar(epoch, Each(so_far), bar_width, fill=colours.RED),
        Text(Each(epoch), Each(so_far), numbers(so_far), dy=-10, colour=colours.RED, bold=True),
    ]
    finished = shown.searchsorted(epoch - 1)
    marks = [
        bars_so_far(shown + 1, counts[shown], finished, bar_width, fill=colours.FAINT, tip="whole epoch"),
        *from_step(visits[0], visits, current),
    ]

    across = Axis("epoch", (0.5 - bar_width / 8, len(counts) + 0.5), options=whole_ticks(len(counts)))
    up = Axis("errors", (0, 1.35 * max(1, counts.max())), options=whole_ticks(2 * counts.max() + 1))
    title = "Misclassified samples in " + (
        "each epoch" if len(shown) == len(counts) else f"{len(shown)} of the epochs"
    )
    legend = [Key("so far", colours.RED, "square"), Key("whole epoch", colours.FAINT, "square")]
    whole = bars(shown + 1, counts[shown], colours.FAINT) | {"ahead": True}
    return Chart(title, across, up, [whole], marks, legend=legend)


def _hand_table(trace: PerceptronTrace, steps: Ints) -> Panel:
    indices = range(1, trace.problem.dimensions + 1)
    inputs = [Rich(f"x_{{{j}}}") for j in indices]
    weights: list[str | Rich] = [*(Rich(f"w′_{{{j}}}") for j in indices), f"{trace.problem.offset}′"]
    rows, outputs = [], list(trace.outputs(trace.row(0)))
    for frame, step in enumerate(steps.tolist()):
        row = trace.row(step)
        if not frame:
            rows.append(Row(["start", *[""] * (len(inputs) + len(outputs) + 2), *map(show, row.old)]))
        else:
            gaps = gap_rows(int(steps[frame - 1]), step, "row", len(rows[0].cells))
            rows += [replace(gap, so_far={"since": frame}) for gap in gaps]
        values = [*row.x, row.y, *trace.outputs(row).values(), *row.new]
        first_red = len(values) - len(row.new) - 1 if outputs and row.y != row.y_hat else len(values)
        cells = [str(row.epoch), str(row.sample), *map(show, values[:first_red])]
        changed = [Cell(show(value), colour=colours.RED) for value in values[first_red:]]
        rows.append(Row([*cells, *changed], id=f"step{step}", so_far={"since": frame}))
    columns: list[str | Rich] = ["epoch", "sample", *inputs, "y", *outputs, *weights]
    return Table("The training table, in exact arithmetic", columns, rows)
