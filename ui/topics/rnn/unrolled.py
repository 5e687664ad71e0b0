"""Simple recurrent networks, folded and unrolled: Elman beside Jordan, and backpropagation through time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints, show, typed
from engine.topics.rnn.bptt import BpttTrace
from engine.topics.rnn.by_hand import RnnHistory
from engine.topics.rnn.elman_jordan import FED_BACK, ElmanJordan, ElmanJordanTrace
from engine.topics.rnn.simple_network import LAYERS, WEIGHTS
from ui.figures.recurrent import short
from ui.scene import (
    Box,
    Cell,
    Curve,
    Diagram,
    Dot,
    Each,
    Edge,
    Handle,
    Key,
    Mark,
    Rich,
    Row,
    Scene,
    Segment,
    Table,
    Text,
    Tool,
    colours,
    either,
)
from ui.scene.tools import type_field

WEIGHT_LABELS = {"w_i": "W_{i}", "w_h": "W_{h}", "b": "b", "w_o": "W_{o}", "b_o": "b_{o}"}
_TYPE = Tool("Edit", "Click a weight to type it.", on_type=type_field)
_HEIGHT, _RADIUS = 336, 29
_ROWS = {"y": 52, "h": 165, "x": 278}
_UPPER, _LOWER, _FOOT = 108, 222, 324


def _either(known: Each, yes: str, no: str) -> Each:
    return Each(either(known.values, yes, no).values, either(known.before, yes, no).values)


def reached(last: Ints, time: int) -> Each:
    """Whether a time has been computed. `last` is the last one that has: before the first frame, and at each."""
    return Each(last[1:] >= time, last[:1] >= time)


def value_dot(
    name: str, x: float, y: float, value: float, known: Each, r: float = _RADIUS, **more: Any
) -> Dot:
    """A unit that is blank until the frames in which it is `known`."""
    wash = colours.PANEL if value == 0 else colours.BLUE_WASH if value > 0 else colours.ORANGE_WASH
    label, fill = _either(known, short(value), ""), _either(known, wash, colours.PAPER)
    colour = _either(known, colours.INK, colours.FAINT)
    return Dot(
        x, y, r, id=name, label=label, fill=fill, colour=colour, width=1.5, size=min(16, 0.58 * r), **more
    )


def arrow(source: str, target: str, colour: Any = colours.MUTED, width: float = 2, **more: Any) -> Edge:
    return Edge(source, target, head="arrow", colour=colour, width=width, **more)


def _folded(problem: ElmanJordan, history: RnnHistory) -> list[Mark]:
    x, name = 88, f"{history.tag} folded "
    marks: list[Mark] = []
    for row, y in _ROWS.items():
        dot = Dot(
            x,
            y,
            20,
            id=name + row,
            label=history.letters.get(row, row),
            size=18,
            fill=colours.PANEL,
            colour=colours.INK,
            width=1.5,
        )
        dot.groups = [f"{history.tag}{row}@{t + 1}" for t in range(len(problem.inputs)) if row != "x"]
        marks.append(dot)
    marks += [arrow(name + "x", name + "h"), arrow(name + "h", name + "y")]
    if history.tag == "Jordan":
        marks.append(arrow(name + "y", name + "h", colours.PURPLE, 3, bend=-40))
    else:
        # The last piece is straight, and long enough to carry an arrowhead.
        loop = complex(x - 42, _ROWS["h"]) + 26 * np.exp(1j * np.linspace(0.5, 5.2, 24))
        loop = np.r_[loop, complex(x - 16, _ROWS["h"] - 12)]
        marks.append(Curve(loop.real, loop.imag, head="arrow", colour=colours.PURPLE, width=3))
    feedback_y = _ROWS["h"] + (-42 if history.tag == "Elman" else 4)
    for weight, at, y in (("w_i", x + 8, _LOWER), ("w_o", x + 8, _UPPER), ("w_h", 2, feedback_y)):
        value = getattr(problem, weight)
        is_number = isinstance(value, float)
        label = WEIGHT_LABELS[weight] + (f"={short(value)}" if is_number else "")
        text = Text(at if is_number else max(at, 22), y, Rich(label), anchor="start", size=15, bold=True)
        text.id, text.colour = name + weight, colours.PURPLE if weight == "w_h" else colours.INK
        if is_number:
            text.handle, text.tip = Handle(weight, entry=typed(value)), f"{history.tag}’s {WEIGHTS[weight]}"
        marks.append(text)
    return [*marks, Text(x, _FOOT, "folded", size=14, colour=colours.MUTED)]


def _columns(history: RnnHistory, left: float, right: float) -> dict[int, float]:
    """The place of each time. Time 0 has one only if the starting state is not 0."""
    times = range(0 if any(np.any(value) for value in history.start.values()) else 1, history.times + 1)
    return {t: left + (right - left) * (place + 0.5) / len(times) for place, t in enumerate(times)}


def _unrolled(
    history: RnnHistory, xs: dict[int, float], known: dict[str, Any], outputs: Sequence[int]
) -> list[Mark]:
    """`known[row]` is the last time that has been computed, as `reached` takes it."""
    marks: list[Mark] = []
    r, tag = min([_RADIUS, *0.36 * np.diff(list(xs.values()))]), history.tag
    fed, always = FED_BACK.get(tag, "h"), reached(known["h"], 0)
    for t, x in xs.items():
        h, y = f"{tag}h@{t}", f"{tag}y@{t}"
        marks.append(Text(x, _FOOT, f"t = {t}", size=14, colour=colours.MUTED))
        if t == 0:
            marks.append(value_dot(f"{tag}{fed}@0", x, _ROWS[fed], history.at(fed, 0), always, r))
            continue
        marks += [
            value_dot(f"{tag}x@{t}", x, _ROWS["x"], history.inputs[t - 1], always, r, shape="square"),
            value_dot(h, x, _ROWS["h"], history.at("h", t), reached(known["h"], t), r),
            arrow(f"{tag}x@{t}", h, groups=[f"w_i@{t}", "w_i"]),
        ]
        if t in outputs:
            marks += [
                value_dot(y, x, _ROWS["y"], history.at("y", t), reached(known["y"], t), r),
                arrow(h, y, groups=[f"w_o@{t}", "w_o"]),
            ]
        if t - 1 in xs:
            groups = [h if tag else f"w_h@{t}", "w_h"]
            marks.append(arrow(f"{tag}{fed}@{t - 1}", h, colours.PURPLE, 3, groups=groups))
    return marks


def _vector_box(name: str, x: float, y: float, width: float, values: Floats, known: Each) -> list[Mark]:
    """A column of numbers that is blank until the frames in which it is `known`."""
    half = _half_height(values)
    box = Box(x - width / 2, y - half, width, 2 * half, id=name, width=1.5, radius=2 if "x@" in name else 10)
    box.fill, box.colour = (
        _either(known, colours.PANEL, colours.PAPER),
        _either(known, colours.INK, colours.FAINT),
    )
    top, size = y - 8 * (len(values) - 1), min(15, 0.29 * width)
    texts = map(short, values.tolist())
    return [box, *(Text(x, top + 16 * k, text, size=size, shown=known) for k, text in enumerate(texts))]


def _half_height(values: Floats) -> float:
    return max(15, 4 + 8 * len(values))


def _unrolled_vectors(history: RnnHistory, xs: dict[int, float], known: dict[str, Any]) -> list[Mark]:
    tag, fed, width = history.tag, FED_BACK[history.tag], min(60, 230 / len(xs))
    marks: list[Mark] = []
    for t, x in xs.items():
        marks.append(Text(x, _FOOT + 2, f"t = {t}", size=14, colour=colours.MUTED))
        vectors = {row: history.vector(row, t) for row in ("hy" if t else fed)}
        vectors |= {"x": history.inputs[t - 1]} if t else {}
        for row, values in vectors.items():
            is_known = reached(known["h"], 0) if row == "x" else reached(known[row], t)
            marks += _vector_box(f"{tag}{row}@{t}", x, _ROWS[row], width, values, is_known)
        half = {row: _half_height(values) for row, values in vectors.items()}
        for low, high in (("x", "h"), ("h", "y")) if t else ():
            ends = x, _ROWS[low] - half[low], x, _ROWS[high] + half[high] + 2
            marks.append(Segment(*ends, head="arrow", colour=colours.MUTED, width=2))
        if t - 1 in xs:
            lift = 0 if fed == "h" else half["h"] - 6
            ends = xs[t - 1] + width / 2, _ROWS[fed], x - width / 2 - 2, _ROWS["h"] - lift
            marks.append(Segment(*ends, head="arrow", colour=colours.PURPLE, width=3, groups=[f"{tag}h@{t}"]))
    return marks


def _last_computed(trace: ElmanJordanTrace, history: RnnHistory, layer: str) -> Ints:
    """Before each step, and after the last: the last time at which this network's layer is known."""
    return np.cumsum([0, *(stage == layer and history in group for _, stage, group in trace.plan)])


def side_by_side(trace: ElmanJordanTrace, steps: Ints) -> Scene:
    problem, panels = trace.problem, []
    for history in trace.histories:
        times, xs = range(1, history.times + 1), _columns(history, 170, 510)
        known = {layer: _last_computed(trace, history, layer)[np.r_[steps[0], steps + 1]] for layer in "hy"}
        marks = [
            *_folded(problem, history),
            Segment(166, 14, 166, _FOOT + 6, colour=colours.FAINT, dashed=True, width=1),
            *(
                _unrolled(history, xs, known, times)
                if problem.is_scalar
                else _unrolled_vectors(history, xs, known)
            ),
        ]
        title = f"{history.tag} network: {LAYERS[FED_BACK[history.tag]]} is fed back"
        tools = [_TYPE] if any(mark.handle for mark in marks) else []
        panels.append(Diagram(title, 510, _HEIGHT, marks, tools=tools))
    return Scene(panels, arrange="row", share=0.5, pace=1)


def _backward_marks(trace: BpttTrace, xs: dict[int, float], steps: Ints) -> list[Mark]:
    marks: list[Mark] = []
    style: dict[str, Any] = {"size": 15, "colour": colours.RED, "bold": True, "anchor": "start"}
    for t in range(1, trace.history.times + 1):
        x, shown = xs[t], Each(steps >= trace.plan.index(("error", t)))
        back: dict[str, Any] = {"colour": colours.RED, "dashed": True, "shown": shown}
        delta, delta_y = (show(trace.errors[name][t - 1], 3) for name in ("delta", "delta_y"))
        marks.append(Text(x + 7, _LOWER, f"δ = {delta}", shown=shown, **style))
        if t + 1 in xs:
            marks.append(arrow(f"h@{t + 1}", f"h@{t}", bend=-20, id=f"back@{t}", **back))
        if t in trace.problem.scored_times:
            marks += [
                arrow(f"y@{t}", f"h@{t}", bend=-18, id=f"down@{t}", **back),
                Text(x + 7, _UPPER - 4, f"δʸ = {delta_y}", shown=shown, **style),
                Text(x, 9, f"target {short(trace.problem.targets[t - 1])}", size=15),
            ]
    return marks


def _copies(trace: BpttTrace, steps: Ints) -> Table:
    def row(heading: str, name: str, values: Sequence[float | None], stage: tuple[str, int]) -> Row:
        known = steps >= trace.plan.index(stage)
        cells = [Cell("–" if value is None else either(known, show(value, 3), "")) for value in values]
        return Row([heading, *cells], id=name)

    rows = []
    for t in range(len(trace.problem.inputs), 0, -1):
        has_output = t in trace.problem.scored_times
        shares = [trace.copies[w][t - 1] if has_output or not w.endswith("_o") else None for w in WEIGHTS]
        rows.append(row(f"t = {t}", f"copy@{t}", shares, ("copy", t)))
    rows.append(row("Sum", "sum", list(trace.gradients.values()), ("sum", 0)))
    columns: list[str | Rich] = ["", *(Rich(WEIGHT_LABELS[name]) for name in WEIGHTS)]
    return Table("The gradient of each copy of a weight", columns, rows, row_headers=True)


def through_time(trace: BpttTrace, steps: Ints) -> Scene:
    right = min(16 + 150 * trace.history.times, 560) + 110 * bool(trace.problem.h0)
    xs = _columns(trace.history, 16, right)
    marks = [
        *(Text(10, y, letter, size=18, bold=True) for letter, y in zip("ŷax", _ROWS.values(), strict=True)),
        *_unrolled(
            trace.history, xs, dict.fromkeys("hy", np.r_[steps[0], steps + 1]), trace.problem.scored_times
        ),
        *_backward_marks(trace, xs, steps),
    ]
    legend = [Key("hidden state", colours.PURPLE), Key("error", colours.RED, "dashed")]
    diagram = Diagram("The unrolled network", right + 50, _HEIGHT, marks, legend=legend)
    return Scene([diagram, _copies(trace, steps)], share=0.59, pace=0.8)
