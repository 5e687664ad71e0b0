"""The wiring and the hand table of a small echo state network."""

import numpy as np

from engine.numbers import Ints, show, subscript, typed
from engine.topics.echo_state.by_hand import EchoByHandTrace
from ui.figures.recurrent import short
from ui.figures.signs import sign_colour
from ui.scene import (
    Box,
    Cell,
    Diagram,
    Dot,
    Each,
    Edge,
    Handle,
    Mark,
    Row,
    Scene,
    Table,
    Text,
    Tool,
    colours,
    numbers,
)
from ui.scene.future import from_step
from ui.scene.tools import type_field

_PLACES = {1: [(270, 165)], 2: [(270, 85), (270, 245)], 3: [(215, 85), (215, 245), (370, 165)]}
_TYPE = Tool("Weights", "Click a weight of W or U to type a new one.", on_type=type_field)


def wiring_and_table(trace: EchoByHandTrace, steps: Ints) -> Scene:
    return Scene([_wiring(trace, steps), _table(trace, steps)], share=0.55, pace=0.8)


def _fixed_link(source: str, target: str, path: list[str | int], weight: float, bend: float = 0) -> Edge:
    # With three units, the input's link to the last one crosses the middles of the links between the others.
    label_at = {("input", "unit2"): 0.18, ("unit0", "unit1"): 0.35, ("unit1", "unit0"): 0.35}
    return Edge(
        source,
        target,
        id=".".join(map(str, path)),
        head="arrow",
        bend=bend or None,
        label=show(weight),
        size=17,
        label_at=label_at.get((source, target)),
        colour=sign_colour(weight, colours.FAINT),
        handle=Handle(path, entry=typed(weight)),
    )


def _wiring(trace: EchoByHandTrace, steps: Ints) -> Diagram:
    problem, length = trace.problem, trace.length
    times = np.where(steps >= trace.steps - 2, length, steps % length + 1)
    places, fitted = _PLACES[len(trace.v)], steps >= trace.steps - 2
    outputs = np.where(steps == trace.steps - 1, trace.answer["forecast"], np.nan)

    def node(name: str, x: float, y: float, values: np.ndarray) -> Dot:
        label = Each([short(value) if value == value else "" for value in values.tolist()])
        return Dot(x, y, 30, id=name, fill=colours.PAPER, colour=colours.INK, label=label, size=16)

    source = node("input", 40, 165, np.array(problem.series)[times - 1])
    output = node("output", 520, 165, outputs)
    source.caption = Each([f"x{subscript(t)}" for t in times.tolist()])
    output.caption = Each([f"forecast of x{subscript(t + 1)}" for t in times.tolist()])
    links: list[Mark] = []
    nodes = [source, output]
    for i, (x, y) in enumerate(places):
        unit = node(f"unit{i}", x, y, trace.h[times, i])
        from_step(0, steps, unit, label="")
        unit.groups, unit.caption, unit.caption_angle = ["units"], f"unit {i + 1}", (205, 155, 70)[i]
        nodes.append(unit)
        links.append(_fixed_link("input", f"unit{i}", ["input_weights", i], problem.input_weights[i]))
        for j, weight in enumerate(problem.weights[i]):
            bend = 20 if i != j else -1 if i == 1 else 0
            links.append(_fixed_link(f"unit{j}", f"unit{i}", ["weights", i, j], weight, bend))
        label = Each([show(trace.v[i], 3) if known else f"v{subscript(i + 1)}" for known in fitted])
        out = Edge(
            f"unit{i}", "output", head="arrow", colour=colours.GREEN, label=label, size=17, groups=["readout"]
        )
        curvature = (0, 22, 62)[len(places) - 1]
        out.dashed, out.bend = Each(~fitted), (curvature, -curvature, 0)[i] or None
        links.append(out)
    background = Box(130, 4, 290, 322, fill=colours.PANEL, radius=28)
    parts = [
        Text(x, 344, name, size=16, bold=True, colour=colour)
        for x, name, colour in (
            (64, "input weights U", colours.MUTED),
            (275, "reservoir W", colours.MUTED),
            (490, "readout v", colours.GREEN),
        )
    ]
    return Diagram(
        "Only the readout (output) weights v are trained",
        580,
        356,
        [background, *parts, *links, *nodes],
        tools=[_TYPE],
    )


def _table(trace: EchoByHandTrace, steps: Ints) -> Table:
    series, rows = trace.problem.series, []
    for t, x in enumerate(series, 1):
        last = t == trace.length
        states = [Cell(numbers(np.where(steps >= t - 1, h, np.nan), 4)) for h in trace.h[t]]
        from_step(0, steps, states, text="")
        known = steps >= trace.steps - (1 if last else 2)
        output = Cell(numbers(np.where(known, trace.h[t] @ trace.v, np.nan), 4), colour=colours.GREEN)
        rows.append(Row([str(t), show(x), *states, "?" if last else show(series[t]), output], id=f"time{t}"))
    units = [f"unit {i + 1}" for i in range(len(trace.v))]
    return Table("States and targets", ["t", "x", *units, "target", "v·h"], rows)
