"""Every state of a small Hopfield network, arranged by energy."""

from collections import Counter
from functools import partial
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.topics.hopfield.recall import RecallTrace
from engine.topics.hopfield.states import MAX_NEURONS_MAPPED, State, StateNode, state_graph
from ui.scene import (
    Box,
    Diagram,
    Each,
    Handle,
    Key,
    Mark,
    Rich,
    Scene,
    Segment,
    Text,
    Tool,
    colours,
)
from ui.scene.future import from_step

from .pictures import energy

_MIN_WIDTH, _MAX_WIDTH, _MARGIN, _BOX_HEIGHT = 560, 1000, 90, 22
_BASINS = (colours.BLUE, colours.GREEN, colours.MUTED, colours.TEAL)


def landscape(trace: RecallTrace, steps: Ints) -> Scene:
    n = trace.problem.neurons
    if n > MAX_NEURONS_MAPPED:
        words = f"The states are drawn for up to {MAX_NEURONS_MAPPED} neurons, and this network has {n:,}."
        return Scene(
            [Diagram("Too many states", 560, 120, [Text(280, 60, words, size=16)]), energy(trace, steps)]
        )
    graph, width = state_graph(trace.problem), 12 + 10 * n
    if not trace.problem.patterns:  # the stable states take the patterns' place, each with its own colour
        stable = sorted({node.end for node in graph.values() if node.verdict == "stable"})
        for state, node in graph.items():
            graph[state] = node._replace(nearest=stable.index(node.end)) if node.end in stable else node
    fullest = max(Counter(node.energy for node in graph.values()).values())
    sheet = min(max(_MARGIN + 10 + fullest * (width + 14), _MIN_WIDTH), _MAX_WIDTH)
    centres, marks, height = _layout(graph, width, sheet)
    at_end = partial(from_step, trace.steps - 1, steps)
    for state, node in graph.items():
        style: dict[str, Any] = {"colour": colours.FAINT, "width": 1.2, "groups": [f"from{state}"]}
        marks += at_end([_arrow(centres[state], centres[move], width, **style) for move in node.moves])
    path = list(map(tuple, trace.path.tolist()))
    for step, (state, move) in zip(trace.changes, pairwise(path), strict=True):
        style = {"colour": colours.INK, "width": 3, "shown": Each(steps >= step)}
        marks.append(_arrow(centres[state], centres[move], width, **style))
    visited = [path[row] for row in trace.changes_made(steps)]
    for state, node in graph.items():
        highlighted_by = [f"step{step}" for step, now in zip(steps, visited, strict=True) if now == state]
        box, tint, border, *name = _state(
            state, node, centres[state], width, trace.problem.states == "binary", highlighted_by
        )
        box.so_far = {"groups": []}  # a step highlights the state that it leads to
        marks += [
            at_end(box, tip="Start here"),
            at_end(tint),
            at_end(border, colour=colours.MUTED, width=1.2, bold=False),
            *at_end(name),
        ]
    corner = np.array([centres[state] for state in visited]) - complex(width + 6, _BOX_HEIGHT + 6) / 2
    x, y = Each(corner.real), Each(corner.imag)
    marks.append(Box(x, y, width + 6, _BOX_HEIGHT + 6, radius=9, colour=colours.GOLD, width=4, tween=True))
    nodes = sorted(graph.values(), key=lambda node: (node.verdict != "stored", node.nearest))
    endings = dict(_ending(node, trace.problem.states == "binary") for node in nodes)
    legend = [Key(Rich(name), colour, "square") for name, colour in endings.items()]
    hint = "Click a state to start from it. Stable states have a thick border."
    tools = [Tool("Start here", hint, on_mark=lambda _, gesture: {"start": gesture.key})]
    title = f"All {len(graph)} states, coloured by their final state"
    diagram = Diagram(title, sheet, height, marks, legend=legend, tools=tools)
    return Scene([at_end(diagram, title=f"All {len(graph)} states")], pace=1)


def _text(state: State, binary: bool) -> str:
    off, on = "01" if binary else "−+"
    return "".join(on if s > 0 else off for s in state)


def _layout(
    graph: dict[State, StateNode], width: float, sheet: float
) -> tuple[dict[State, complex], list[Mark], float]:
    """A band for each energy, in which each state sits near the others that end where it does."""
    ends = sorted({node.end for node in graph.values()})
    room = sheet - _MARGIN - 10
    per_row = int(room // (width + 8))
    bands = []
    for level, members in groupby(
        sorted(graph, key=lambda state: (-graph[state].energy, graph[state].end)),
        lambda state: graph[state].energy,
    ):
        states = list(members)
        count = -(-len(states) // per_row)
        bands.append((level, [states[row::count] for row in range(count)]))
    row_count = sum(len(rows) for _, rows in bands)
    pitch = min(90.0, max(_BOX_HEIGHT + 12.0, 370 / row_count))
    centres: dict[State, complex] = {}
    marks: list[Mark] = []
    y = 0.0
    for index, (level, rows) in enumerate(bands):
        depth = pitch * len(rows)
        if index % 2 == 0:
            marks.append(Box(0, y, sheet, depth, fill=colours.PANEL, radius=6))
        marks.append(
            Text(8, y + depth / 2, f"E = {show(level)}", anchor="start", colour=colours.MUTED, bold=True)
        )
        for row in rows:
            wanted = np.array([(ends.index(graph[state].end) + 0.5) / len(ends) * room for state in row])
            for state, x in zip(row, _spaced(wanted, min(room / len(row), width + 46), room), strict=True):
                centres[state] = complex(round(_MARGIN + x, 1), round(y + pitch / 2, 1))
            y += pitch
    return centres, marks, y


def _spaced(wanted: Floats, gap: float, room: float) -> list[float]:
    """Positions near the wanted ones, in the same order, at least `gap` apart and within the room."""
    offsets = (np.arange(len(wanted)) + 0.5) * gap
    slack = wanted - offsets
    rising = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return (rising.clip(0, room - len(wanted) * gap) + offsets).tolist()


def _arrow(start: complex, end: complex, box_width: float, **style: Any) -> Mark:
    """Joins the borders of two boxes. Within a row it bends, so that it passes the boxes between them."""
    direction = end - start
    if direction.imag:
        rim = 0.5j * np.sign(direction.imag) * _BOX_HEIGHT
        a, b = start + rim, end - rim
    else:
        side, style["bend"] = np.sign(direction.real), 9
        rim = side * complex(box_width / 4, _BOX_HEIGHT / 2)
        a, b = start + rim.conjugate(), end - rim
    return Segment(a.real, a.imag, b.real, b.imag, head="arrow", **style)


def _ending(node: StateNode, binary: bool) -> tuple[str, str]:
    if node.verdict == "stored":
        return f"x^{{{node.nearest + 1}}}", _BASINS[node.nearest % len(_BASINS)]
    if node.verdict == "stable":
        return _text(node.end, binary), _BASINS[node.nearest % len(_BASINS)]
    return {
        "inverted": ("an inverse", colours.ORANGE),
        "spurious": ("a spurious state", colours.PURPLE),
        "cycle": ("a cycle", colours.RED),
    }[node.verdict]


def _state(
    state: State, node: StateNode, centre: complex, width: float, binary: bool, groups: list[str]
) -> list[Mark]:
    (ending, colour), stable, text = _ending(node, binary), not node.moves, _text(state, binary)
    end = ending if node.verdict == "cycle" else _text(node.end, binary)
    box = partial(Box, centre.real - width / 2, centre.imag - _BOX_HEIGHT / 2, width, _BOX_HEIGHT, radius=6)
    tip, highlights = f"{text} ends in {end}", [f"from{state}"]
    marks: list[Mark] = [
        box(
            fill=colours.PAPER,
            id=f"state{text}",
            groups=groups,
            highlights=highlights,
            tip=tip,
            handle=Handle(state),
        ),
        box(fill=colour, opacity=0.18),
        box(colour=colour, width=3.5 if stable else 1.2, label=text, size=17, bold=stable),
    ]
    if stable and node.verdict in ("stored", "inverted"):
        name = Rich(f"{'−' * (node.verdict == 'inverted')}x^{{{node.nearest + 1}}}")
        marks.append(
            Text(centre.real - width / 2 - 8, centre.imag, name, anchor="end", colour=colour, bold=True)
        )
    return marks
