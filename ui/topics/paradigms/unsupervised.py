"""Scenes of k-means and of association rules."""

from typing import Any

import numpy as np

from engine.numbers import Ints, show
from engine.topics.paradigms.association_rules import RulesTrace, listed, rule_text
from engine.topics.paradigms.kmeans_clustering import KMeansTrace
from ui.editors.points import CLASS_STYLES
from ui.figures.axes import counting_axis
from ui.figures.curves import growing
from ui.figures.plane import plane_axes, xy
from ui.scene import (
    Axis,
    Cell,
    Changes,
    Chart,
    Curve,
    Dot,
    Each,
    Gesture,
    Handle,
    Key,
    Mark,
    Row,
    Scene,
    Table,
    colours,
)

from .plane import dots, drawn, make_inspectable, plane


def _drag_start(problem: Any, gesture: Gesture) -> Changes:
    """The other starting centres are stored too, even if k-means++ chose them."""
    centres = problem.starts().tolist()
    centres[gesture.key["centre"]] = (gesture.x, gesture.y)
    return {"centres": centres}


def kmeans(trace: KMeansTrace, steps: Ints) -> Scene:
    shown = drawn(trace.problem)
    x, starts = trace.problem.x[shown], trace.history.centres[0].tolist()
    states = [(centres, clusters[shown]) for centres, clusters in map(trace.state, steps.tolist())]
    centres, clusters = (np.array(part) for part in zip(*states, strict=True))
    under: list[Mark] = []
    over: list[Mark] = []
    for j, (start, (colour, _, _)) in enumerate(zip(starts, CLASS_STYLES, strict=False)):
        # One curve goes from the centre to each of its points and back.
        pairs = [np.broadcast_arrays(at[j], x[own == j]) for at, own in zip(centres, clusters, strict=True)]
        xs, ys = (Each([np.c_[a[:, axis], b[:, axis]].ravel() for a, b in pairs]) for axis in range(2))
        path, upto = np.vstack([start, centres[:, j]]).T, Each(np.arange(len(steps)) + 2)
        xs, ys = (Each(ends.values, [[]]) for ends in (xs, ys))
        under += [
            Curve(xs, ys, colour=colour, width=1, opacity=0.35, tip=f"Centre {j + 1} to its points"),
            Curve(*path, upto=upto, colour=colour, dashed=True, tip="A centre's path"),
        ]
        cross = Dot(*xy(start), 15, shape="cross", id=f"start{j}", colour=colour, width=3)
        cross.handle, cross.tip = Handle({"centre": j}, "xy"), f"Start of centre {j + 1}: drag it"
        centre = Dot(*xy(centres[:, j]), 13, fill=colours.PAPER, colour=colour, width=4, bold=True)
        centre.groups, centre.label, centre.tween = [f"centre{j}"], str(j + 1), True
        over += [cross, centre]
    problem, legend = trace.problem, [Key("starting centre", colours.INK, "cross")]
    chart = plane(problem, "Points without labels", under, over, legend, classes=False, drag=_drag_start)
    chart.x, chart.y = plane_axes(np.vstack([problem.x, starts]), problem.features)
    styles = [*CLASS_STYLES, (colours.MUTED, "circle", "")]
    for dot, own in zip(dots(chart), clusters.T.tolist(), strict=True):
        dot.fill, dot.shape = (Each([styles[j][k] for j in own], [styles[-1][k]]) for k in (0, 1))
    make_inspectable(chart)
    return Scene([chart, _inertia(trace, steps)], share=0.68, pace=1)


def _inertia(trace: KMeansTrace, steps: Ints) -> Chart:
    """From the step at which every point has a centre."""
    first = trace.assigning_steps - 1
    every = np.arange(first, trace.steps)
    values = np.array([trace.inertia(step) for step in every.tolist()])
    reached = (steps - first).clip(-1)
    marks = growing(every, values, reached, colours.PURPLE, tween=True, tip="J now")
    titles = Each(
        [f"J = {show(values[i])}" if i >= 0 else "J, once all are assigned" for i in reached], ["J"]
    )
    across = counting_axis("step", trace.steps - 1)
    return Chart(titles, across, Axis("squared distances J", (0, 1.1 * values.max() or 1)), marks=marks)


def rules(trace: RulesTrace, steps: Ints) -> Scene:
    baskets = [
        Row([str(i + 1), listed(items)], id=f"basket{i}") for i, items in enumerate(trace.problem.baskets)
    ]
    sets, found = [], []
    for frame, step in enumerate(steps.tolist()):
        if step < len(trace.sets):
            items = trace.sets[step]
            cells = _cells_with_verdict(trace.is_frequent(items), listed(items), trace.support[items])
            sets.append(Row(cells, id=f"step{step}", since=frame))
        else:
            rule = trace.rules[step - len(trace.sets)]
            cells = _cells_with_verdict(trace.is_strong(rule), rule_text(rule), rule.confidence, rule.lift)
            found.append(Row(cells, id=f"step{step}", since=frame))
    panels = [
        Table("Baskets", ["basket", "items"], baskets),
        Table("Sets counted", ["set", "support", "frequent"], sets),
        Table("Rules from the frequent sets", ["rule", "confidence", "lift", "kept"], found),
    ]
    return Scene(panels, arrange="row", share=0.26, pace=1)


def _cells_with_verdict(passes: bool, name: str, *values: Any) -> list[Cell]:
    colour = None if passes else colours.MUTED
    verdict = Cell("✓" if passes else "✕", colour=colours.GREEN if passes else colours.RED)
    return [*(Cell(text, colour=colour) for text in (name, *map(show, values))), verdict]
