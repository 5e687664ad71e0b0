"""The inside of a recurrent cell, and the shapes into which cells are wired."""

import numpy as np

from engine.numbers import Ints, subscript
from engine.topics.rnn.cell import NAMES, CellTrace
from engine.topics.rnn.shapes import SHAPES, Place, ShapesTrace
from ui.figures.curves import growing
from ui.figures.recurrent import short
from ui.scene import Axis, Box, Chart, Curve, Diagram, Dot, Each, Key, Mark, Scene, Text, colours, either
from ui.scene.future import given
from ui.scene.marks import Shape

from .unrolled import arrow, reached, value_dot

_COLOURS = {"r": colours.TEAL, "u": colours.PURPLE, "a": colours.GREEN, "h": colours.BLUE}
_SHAPES: dict[str, Shape] = {"r": "triangle", "u": "square", "a": "diamond", "h": "circle"}
_TOP, _MIDDLE, _LOW, _BUS, _OUT = 44, 122, 200, 278, 552

_Point = tuple[float, float]
_Wire = tuple[str, list[_Point]]  # the stage that highlights it, and its corners
# Where each cell has its layers.
_BOXES: dict[str, dict[str, _Point]] = {
    "gru": {"r": (150, _LOW), "u": (290, _LOW), "a": (430, _LOW)},
    "leaky": {"a": (430, _LOW)},
    "deep": {"a": (200, _LOW), "h": (400, _LOW)},
    "elman": {"h": (300, _LOW)},
}
_MIXING: list[_Wire] = [  # h ← uh + (1 − u)a
    ("h", [(86, _TOP), (276, _TOP)]),
    ("h", [(304, _TOP), (416, _TOP)]),
    ("h", [(444, _TOP), (_OUT - 44, _TOP)]),
    ("h", [(430, _LOW - 28), (430, _MIDDLE + 14)]),
    ("h", [(430, _MIDDLE - 14), (430, _TOP + 14)]),
    ("h", [(290, _LOW - 28), (290, _TOP + 14)]),
    ("h", [(290, _MIDDLE), (416, _MIDDLE)]),
]
_WIRES: dict[str, list[_Wire]] = {
    "gru": [
        *_MIXING,
        ("r", [(50, _TOP + 26), (50, 246), (125, 246), (125, _LOW + 28)]),
        ("u", [(125, 246), (265, 246), (265, _LOW + 28)]),
        ("a", [(50, _MIDDLE), (136, _MIDDLE)]),
        ("a", [(150, _LOW - 28), (150, _MIDDLE + 14)]),
        ("a", [(164, _MIDDLE), (220, _MIDDLE), (220, 152), (360, 152), (360, _LOW), (374, _LOW)]),
    ],
    "leaky": [*_MIXING, ("a", [(50, _TOP + 26), (50, 246), (405, 246), (405, _LOW + 28)])],
    "deep": [
        ("a", [(50, _TOP + 26), (50, _LOW), (144, _LOW)]),
        ("h", [(256, _LOW), (344, _LOW)]),
        ("h", [(456, _LOW), (_OUT, _LOW), (_OUT, _TOP + 26)]),
    ],
    "elman": [
        ("h", [(50, _TOP + 26), (50, _LOW), (244, _LOW)]),
        ("h", [(356, _LOW), (_OUT, _LOW), (_OUT, _TOP + 26)]),
    ],
}


def _cell_diagram(trace: CellTrace, steps: Ints) -> Diagram:
    history, cell, stages = trace.history, trace.problem.cell, trace.stages
    now, every = (steps // len(stages) + 1).tolist(), range(1, history.times + 1)

    def values(wire: str, back: int = 0) -> Each:
        since = steps % len(stages) - (-1 if back else stages.index(wire))
        texts = [
            ", ".join(
                short(round(history.at(wire, t - back, k), 4 - history.units)) for k in range(history.units)
            )
            for t in now
        ]
        return Each(np.where(since >= 0, texts, "?").tolist(), np.where(since > 0, texts, "?").tolist())

    def groups(stage: str) -> list[str] | None:
        return [f"{stage}@{t}" for t in every] if stage else None

    def box(
        x: float, y: float, w: float, name: str | Each, texts: str | Each, colour: str, stage: str = ""
    ) -> list[Mark]:
        return [
            Box(
                x - w / 2,
                y - 26,
                w,
                52,
                radius=9,
                fill=colours.PANEL,
                colour=colour,
                width=2.5,
                groups=groups(stage),
            ),
            Text(x, y - 11, name, size=16, colour=colour, bold=True),
            Text(x, y + 11, texts, size=18 if history.units == 1 else 14),
        ]

    from_x: list[_Wire] = [
        (layer, [(86, _BUS), (x + 15, _BUS), (x + 15, _LOW + 28)])
        for layer, (x, _) in _BOXES[cell].items()
        if "x" in trace.problem.sources(layer)
    ]
    marks: list[Mark] = [
        Curve(*np.transpose(points), head="arrow", colour=colours.MUTED, width=2, groups=groups(stage))
        for stage, points in from_x + _WIRES[cell]
    ]
    marks += box(50, _TOP, 88, "previous h", values("h", 1), colours.BLUE)
    marks += box(_OUT, _TOP, 88, "new h", values("h"), colours.BLUE, "h")
    inputs = given(Each([short(history.inputs[t - 1]) for t in now]))
    marks += box(50, _BUS, 72, given(Each([f"x{subscript(t)}" for t in now])), inputs, colours.INK)
    for name, (x, y) in _BOXES[cell].items():
        title = "tanh layer" if name == "h" else f"{trace.problem.title(name).removesuffix(' gate')} {name}"
        marks += box(x, y, 110, title, values(name), _COLOURS[name], name)
    if cell == "leaky":
        marks += box(290, _LOW, 110, "fixed α", short(trace.problem.alpha), colours.PURPLE)
    if cell in ("gru", "leaky"):
        signs = [(290, _TOP, "×"), (430, _TOP, "+"), (430, _MIDDLE, "×")]
        if cell == "gru":
            signs.append((150, _MIDDLE, "×"))
        marks += [
            Dot(x, y, 13, label=sign, size=18, fill=colours.PAPER, colour=colours.INK, width=1.5)
            for x, y, sign in signs
        ]
        marks.append(
            Text(355, _MIDDLE - 13, "1 − u" if cell == "gru" else "1 − α", size=17, colour=colours.PURPLE)
        )
    return Diagram(given(Each([f"{NAMES[cell]} at time {t}" for t in now])), 604, 310, marks)


def inside_the_cell(trace: CellTrace, steps: Ints) -> Scene:
    history, stages = trace.history, trace.stages
    times = np.arange(1, history.times + 1)
    if history.units == 1:
        lines = {(name, 0): Key(name, _COLOURS[name], _SHAPES[name]) for name in ["h", *stages[:-1]]}
    else:
        lines = {
            ("h", 0): Key("h of unit 1", colours.BLUE, "circle"),
            ("h", 1): Key("h of unit 2", colours.ORANGE, "square"),
        }
    marks: list[Mark] = []
    for (name, unit), key in reversed(lines.items()):
        done = (steps + len(stages) - stages.index(name)) // len(stages)
        width, values = 4 if name == "h" else 2, history.values[name][:, unit]
        marks += growing(
            times, values, done - 1, key.colour, width=width, dashed=name != "h", shape=key.shape
        )
    shown = np.array([history.values[name] for name, _ in lines])
    chart = Chart(
        "Over time",
        Axis("time step", (0.7, len(times) + 0.3), options={"dtick": 1}),
        Axis("value", (min(0, shown.min()) - 0.1, max(1, shown.max()) + 0.1)),
        marks=marks,
        legend=list(lines.values()),
    )
    return Scene([_cell_diagram(trace, steps), chart], share=0.6, pace=1)


def shapes(trace: ShapesTrace, steps: Ints) -> Scene:
    problem = trace.problem
    times, height = problem.output_times[-1], 380
    rows = ["x", *dict.fromkeys(unit.place.row for unit in trace.units if unit.place.row != "y"), "y"]
    gap, column = (height - 92) / (len(rows) - 1), min(170 if problem.two_way else 120, 840 / times)
    left, r = 110, min(24, 0.5 * gap) if problem.two_way else min(27, 0.36 * gap)

    def position(place: Place) -> tuple[float, float]:
        aside = {"forward": -0.23, "backward": 0.23}.get(place.row[2:], 0)
        return left + column * (place.time - 0.5 + aside), height - 54 - gap * rows.index(place.row)

    order = {unit.place: step for step, unit in enumerate(trace.units)}
    ancestors = [trace.ancestors(step) for step in steps.tolist()]
    marks: list[Mark] = []
    for unit in trace.units:
        colour = given(either([unit.place in found for found in ancestors], colours.PURPLE, colours.FAINT))
        marks += [
            arrow(source.name, unit.place.name, colour, 2.5, groups=[unit.place.name])
            for source in unit.sources
        ]
    for place, value in trace.values.items():
        dot = value_dot(
            place.name, *position(place), value, reached(np.r_[steps[0] - 1, steps], order.get(place, -1)), r
        )
        dot.shape = "square" if place.row == "x" else "circle"
        dot.colour = given(either([place in found for found in ancestors], colours.PURPLE, colours.FAINT))
        dot.width = 3
        marks.append(dot)
    for row in rows:
        layer = f"layer {row}".replace(".forward", " →").replace(".backward", " ←")
        name, y = {"x": "input x", "y": "output y"}.get(row, layer), position(Place(row, 1))[1]
        marks.append(Text(left - 16, y, name, anchor="end", size=17, colour=colours.MUTED))
    marks += [
        Text(position(Place("x", t))[0], height - 10, f"t = {t}", size=15, colour=colours.MUTED)
        for t in range(1, times + 1)
    ]
    legend = [Key("values that the current unit depends on", colours.PURPLE)]
    return Scene([Diagram(SHAPES[problem.shape], left + column * times + 10, height, marks, legend=legend)])
