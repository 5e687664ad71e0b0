"""Scenes of a Hopfield network that is small enough to draw neuron by neuron."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np

from engine.numbers import Ints, show
from engine.topics.hopfield.algorithm import Array
from engine.topics.hopfield.recall import RecallTrace
from engine.topics.hopfield.weights import WeightsTrace
from ui.figures.graph_scores import cells_of
from ui.figures.matrices import shaded_matrix, strengths
from ui.figures.network_diagram import SIGNS
from ui.figures.per_frame import per_frame
from ui.figures.signs import sign_colour
from ui.scene import (
    Box,
    Cell,
    Diagram,
    Dot,
    Each,
    Edge,
    Mark,
    Panel,
    Rich,
    Row,
    Scene,
    Table,
    Text,
    colours,
    either,
)
from ui.scene.future import from_step, held_back
from ui.scene.values import Bound, Label

from . import pictures

NumberText = Callable[[Any], str]

_SIDE = 340
_MAX_LABELLED = 5
_MAX_STACKED_ROWS = 9


def recall(trace: RecallTrace, steps: Ints) -> Scene:
    if not trace.by_hand:
        return pictures.recall(trace, steps)
    network, states = trace.network, trace.state(steps)
    weights, text = network.scaled(network.W[np.newaxis]), _fraction if network.is_hebbian else show
    fields = [[f"h = {text(h)}" for h in row] for row in network.scaled(trace.fields(steps))]
    graph, matrix = (
        network_graph("Network", weights, states, fields, text),
        _matrix("Weights W", weights, text),
    )
    _hold_back_fields(trace, steps, graph, text)
    if network.has_thresholds:
        matrix.title, matrix.columns = "Weights W, thresholds θ", [*matrix.columns, "θ"]
        for i, (row, theta) in enumerate(zip(matrix.rows, network.scaled(network.theta), strict=True)):
            row.cells = [*row.cells, Cell(text(theta), colour=colours.PURPLE, groups=[f"into{i}"])]
    return Scene(
        [graph, _history(trace, steps, states, text), matrix],
        arrange="row",
        share=0.37 if trace.problem.neurons <= _MAX_LABELLED else 0.28,
        pace=0.8,
    )


def _hold_back_fields(trace: RecallTrace, steps: Ints, graph: Diagram, text: NumberText) -> None:
    """The net inputs of a state say what it will become, so only those that the step used are shown."""
    used = trace.network.scaled(trace.fields(np.maximum(steps - 1, 0)))
    for i, name in enumerate(mark for mark in graph.marks if isinstance(mark, Text)):
        is_updated = [step > 0 and (not trace.order or trace.neuron(step) == i) for step in steps.tolist()]
        name.so_far = {"text": Each([f"{i + 1}: h = {text(h)}" for h in used[:, i]])}
        held_back(Each(is_updated, [False] * len(steps)), name, text=f"neuron {i + 1}")


def storing(trace: WeightsTrace, steps: Ints) -> Scene:
    stages = [trace.stages[step] for step in steps.tolist()]
    matrices = np.array([trace.matrix(step) for step in steps.tolist()])
    states = trace.checked[[mu for _, mu in stages]]
    titles = {"outer": "Matrix of pattern {}", "add": "Sum over patterns 1 to {}"}
    title = Each([titles.get(stage, "Weights W").format(mu + 1) for stage, mu in stages])
    graph = network_graph(Each([f"Network with {_checked(trace, mu)}" for _, mu in stages]), matrices, states)
    matrix = _matrix(title, matrices, _fraction, picks=True)
    from_step(0, steps, [cells_of(matrix), [mark for mark in graph.marks if isinstance(mark, Edge | Box)]])
    panels = [graph, matrix, _checks(trace, steps)]
    if sum(trace.checked.shape) > _MAX_STACKED_ROWS:
        return Scene(panels, arrange="row", share=0.3, pace=0.5)
    return Scene(panels, share=0.5, pace=0.5)


def _checked(trace: WeightsTrace, mu: int) -> str:
    return f"pattern {mu + 1}" if mu < len(trace.outers) else "the initial state"


def _fraction(value: Any) -> str:
    return str(value).replace("-", "−")


def network_graph(
    title: Label,
    weights: Array,
    states: Array,
    fields: list[list[str]] | None = None,
    text: NumberText = _fraction,
) -> Diagram:
    """`weights` holds a matrix for each frame, or one for all."""
    n = states.shape[1]
    centre = (_SIDE + 30) / 2 + 0.5j * _SIDE + (10j if n % 2 else 0)
    outwards = np.exp(2j * np.pi * (np.arange(n) / n - (0.25 if n % 2 else 0.25 + 0.5 / n)))
    places = centre + outwards * (128 if n > 2 else 110)
    shades = strengths(weights.astype(np.float64))
    marks: list[Mark] = []
    for i, j in combinations(range(n), 2):
        if (weights[:, i, j] == weights[:, j, i]).all():
            marks += _link(i, j, weights[:, i, j].tolist(), shades[:, i, j].tolist(), places, text)
        else:
            marks += [_arrow(a, b, shades[0, a, b]) for a, b in ((i, j), (j, i)) if weights[0, a, b]]
    marks += [_arrow(i, i, shades[0, i, i]) for i in range(n) if weights[0, i, i]]
    marks.sort(key=lambda mark: isinstance(mark, Box))  # the labels are drawn over the edges
    for i, place in enumerate(places.tolist()):
        on = states[:, i] > 0
        marks.append(
            Dot(
                place.real,
                place.imag,
                21,
                id=f"neuron{i}",
                fill=either(on, colours.BLUE, colours.PANEL),
                colour=either(on, colours.BLUE, colours.MUTED),
                label=Each([show(s) for s in states[:, i].tolist()]),
                label_colour=either(on, colours.PAPER, colours.INK),
                size=19,
                bold=True,
                tip=f"Neuron {i + 1}",
                pick=f"neuron:{i}" if fields else None,
            )
        )
        names = [f"{i + 1}: {row[i]}" for row in fields] if fields else [f"neuron {i + 1}"]
        y = place.imag + (36 if outwards[i].imag > -0.1 else -35)
        marks.append(Text(place.real + 20 * outwards[i].real, y, per_frame(names), size=16, bold=True))

    return Diagram(title, _SIDE + 30, _SIDE, marks, legend=SIGNS if fields else ())


def _arrow(i: int, j: int, shade: float) -> Mark:
    """A weight that acts only one way: into neuron i from neuron j."""
    colour, width = sign_colour(shade, colours.FAINT), round(1 + 2.5 * abs(shade), 1)
    style: dict[str, Any] = {"colour": colour, "dashed": bool(shade < 0), "width": width, "bend": 12}
    return Edge(f"neuron{j}", f"neuron{i}", head="arrow", groups=[f"into{i}"], **style)


def _link(i: int, j: int, w: list[Any], shades: list[float], places: Array, text: NumberText) -> list[Mark]:
    colour = per_frame([sign_colour(v, colours.FAINT) for v in w])
    label = per_frame([text(v) for v in w])
    edge = Edge(
        f"neuron{i}",
        f"neuron{j}",
        id=f"pair{i}-{j}",
        groups=[f"into{i}", f"into{j}"],
        colour=colour,
        dashed=per_frame([v < 0 for v in w]),
        width=per_frame([round(1 + 2.5 * abs(shade), 1) for shade in shades]),
    )
    if len(places) > _MAX_LABELLED:
        return [edge]
    # The number gets a box, because the line beside it would look like a minus sign.
    along = 0.32 if 2 * (j - i) == len(places) > 2 else 0.5
    spot, width = places[i] + along * (places[j] - places[i]), 10 + 7.5 * max(len(text(v)) for v in w)
    corner = (spot.real - width / 2, spot.imag - 10)
    box = Box(*corner, width, 20, radius=6, fill=colours.PAPER, colour=colour, width=1, label=label)
    box.id = f"pair{i}-{j} label"
    return [edge, box]


def _matrix(title: Label, weights: Array, text: NumberText, *, picks: bool = False) -> Table:
    def links(i: int, j: int) -> dict[str, Any]:
        return {
            "id": f"pair{min(i, j)}-{max(i, j)}" if i != j else None,
            "groups": [f"into{i}"],
            "pick": f"weight:{i}:{j}" if picks and i != j else None,
        }

    names, shades = [str(i + 1) for i in range(weights.shape[1])], strengths(weights.astype(np.float64))
    texts = [[[*map(text, row)] for row in matrix] for matrix in weights.tolist()]
    return shaded_matrix(title, names, names, texts, shades, range(len(weights)), links)


def _state_cells(state: Array, marked: Array, colour: Bound[str] = colours.RED) -> list[Cell]:
    return [
        Cell(show(s), colour=colour if mark else None) for s, mark in zip(state.tolist(), marked, strict=True)
    ]


def _state_headings(n: int) -> list[Label]:
    return [Rich(f"s_{{{j + 1}}}") for j in range(n)]


def _history(trace: RecallTrace, steps: Ints, states: Array, text: NumberText) -> Panel:
    rows = []
    for frame, (step, state) in enumerate(zip(steps.tolist(), states, strict=True)):
        lead = [str(step) if step else "start"]
        if trace.order:
            i = trace.neuron(step)
            h = trace.network.scaled(trace.fields(step - 1)[i])
            lead = [str(i + 1), text(h)] if step else ["start", ""]
        cells = _state_cells(state, state != trace.state(max(step - 1, 0)))
        rows.append(Row([*lead, *cells, text(trace.energy(step))], id=f"step{step}", since=frame))
    headings = ["i", "h"] if trace.order else ["update"]
    return Table("State and energy at each update", [*headings, *_state_headings(states.shape[1]), "E"], rows)


def _checks(trace: WeightsTrace, steps: Ints) -> Panel:
    rows = []
    for mu, (state, wrong) in enumerate(zip(trace.checked, trace.unstable, strict=True)):
        known = steps >= trace.stages.index(("check", mu))
        cells = _state_cells(
            state, np.isin(np.arange(len(state)), wrong), either(known, colours.RED, colours.INK)
        )
        verdict = Cell(
            either(known, "no" if len(wrong) else "yes", "?"),
            colour=either(known, colours.RED if len(wrong) else colours.GREEN, colours.MUTED),
        )
        name = Rich(f"x^{{{mu + 1}}}") if mu < len(trace.outers) else "initial"
        rows.append(Row([name, *cells, verdict], id=f"pattern{mu}"))
    columns = ["", *(str(i + 1) for i in range(trace.problem.neurons)), "stable"]
    return Table("Patterns", columns, rows, row_headers=True)
