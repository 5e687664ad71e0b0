"""Scenes of learning from a few labels. Shape shows the true class, and colour shows the predicted class."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.numbers import Ints
from engine.topics.paradigms.drawn_data import FewLabels
from engine.topics.paradigms.label_propagation import PropagationTrace
from engine.topics.paradigms.self_training import SelfTrainingTrace
from ui.editors.plain_points import place_of
from ui.figures.axes import counting_axis, whole_ticks
from ui.figures.boundary import Boundary, fixed_line
from ui.figures.curves import growing
from ui.figures.plane import xy
from ui.scene import Axis, Changes, Chart, Curve, Dot, Each, Gesture, Key, Mark, Scene, Tool, colours

from .plane import NEW_POINT, dots, drag_probe, drawn, make_inspectable, plane, probe_mark

_PREDICTION_COLOURS = np.array([colours.ORANGE, colours.BLUE, colours.FAINT], object)
_KEYS = [
    Key("◯ given", colours.NONE),
    Key("no label", colours.FAINT, "circle"),
    Key("wrong", colours.RED, "cross"),
]


def _give_label(problem: Any, gesture: Gesture) -> Changes:
    """The first points of each class are the labelled ones, so this one goes to the front."""
    if isinstance(gesture.key, dict):
        return {}
    chosen = place_of(problem.points, gesture.key)
    order = sorted(range(len(problem.points)), key=lambda index: index != chosen)
    return {name: [getattr(problem, name)[index] for index in order] for name in ("points", "labels")}


def _predictions_chart(
    problem: FewLabels,
    title: str,
    predictions: Ints,
    under: Sequence[Mark],
    over: Sequence[Mark],
    legend: Sequence[Key],
) -> Chart:
    """`predictions` has a row for each frame, with −1 for a point that has no label yet."""
    shown = drawn(problem)
    points, predictions = problem.x[shown], predictions[:, shown]
    wrong = (predictions >= 0) & (predictions != problem.y[shown])
    rings = [
        Dot(*xy(x), 14, colour=colours.INK, width=2.5, tip="Label given")
        for x in points[problem.labelled[shown]]
    ]
    crosses = [
        Dot(*xy(points[i]), shape="cross", colour=colours.RED, width=2.5, shown=Each(wrong[:, i], [False]))
        for i in np.flatnonzero(wrong.any(axis=0))
    ]
    chart = plane(problem, title, [*under, *rings], [*crosses, *over], [*_KEYS, *legend], drag=drag_probe)
    first = np.where(problem.labelled, problem.y, -1)[shown]
    for dot, (start, *fills) in zip(
        dots(chart), _PREDICTION_COLOURS[np.vstack([first, predictions])].T.tolist(), strict=True
    ):
        dot.fill = Each(fills, [start])
    hint = "Click a point to make it one of those whose label is given."
    chart.tools = [*chart.tools, Tool("Give label", hint, "◯", on_mark=_give_label)]
    make_inspectable(chart)
    return chart


def _progress(problem: FewLabels, title: str, unit: str, steps: Ints, guesses: Sequence[Ints]) -> Chart:
    right, hidden = np.array([problem.score(row) for row in guesses]), problem.unlabelled_count
    marks = growing(steps + 1, right, np.arange(len(steps)), colours.PURPLE, tween=True, tip="Now")
    across = counting_axis(unit, steps[-1] + 1, first=1)
    up = Axis("unlabelled points correct", (0, 1.08 * hidden), options=whole_ticks(hidden))
    return Chart(
        Each([f"{title}: {count:,} of {hidden:,}" for count in right], [title]), across, up, marks=marks
    )


def self_training(trace: SelfTrainingTrace, steps: Ints) -> Scene:
    problem, shown = trace.problem, drawn(trace.problem)
    boundary = Boundary(trace.weights[steps], problem.x)
    under = [
        boundary.firing_side(tween=True),
        *fixed_line(trace.weights[0].tolist(), problem.x, colour=colours.MUTED, dashed=True),
        boundary.line(width=3, tween=True, tip="The decision boundary"),
        *(
            Dot(x, y, 13, fill=colours.GREEN_WASH, colour=colours.GREEN, shown=Each(steps == step, [False]))
            for step, adopted in enumerate(trace.adopted)
            for x, y in problem.x[np.intersect1d(adopted, shown)].tolist()
        ),
    ]
    legend = [
        Key("just labelled", colours.GREEN, "circle"),
        Key("first boundary", colours.MUTED, "dashed"),
        NEW_POINT,
    ]
    probe = probe_mark(problem.new_point(problem.probe))
    chart = _predictions_chart(problem, "Pseudo-labels", trace.known[steps], under, [probe], legend)
    guesses = [trace.guesses(step) for step in steps.tolist()]
    progress = _progress(problem, "Correct", "round", steps, guesses)
    return Scene([chart, progress], share=0.7, pace=1)


def propagation(trace: PropagationTrace, steps: Ints) -> Scene:
    problem, shown = trace.problem, drawn(trace.problem)
    point, neighbour = trace.links
    # A link between two drawn points is listed from both, and drawn once.
    is_drawn = np.isin(point, shown) & ((point < neighbour) | ~np.isin(neighbour, shown))
    ends = problem.x[trace.links.T[is_drawn]]
    xs, ys = np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1).reshape(-1, 2).T
    guesses = [trace.guesses(step) for step in steps.tolist()]
    links = Curve(xs, ys, colour=colours.MUTED, width=1, opacity=0.6, tip="Links")
    title = "Labels spread along links; size shows |f|"
    chart = _predictions_chart(problem, title, np.array(guesses), [links], [], [])
    radii = (5 + 4 * abs(trace.scores[np.ix_(np.r_[steps[0], steps + 1], shown)])).round(1)
    for dot, radius in zip(dots(chart), radii.T, strict=True):
        dot.r = Each(radius[1:], radius[:1])
    return Scene([chart, _progress(problem, "Correct", "iteration", steps, guesses)], share=0.7, pace=2)
