"""The wiring of a small network of threshold units: two inputs, at most one hidden layer, one output."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.numbers import subscript
from ui.scene import Diagram, Dot, Each, Edge, Mark, Text, colours
from ui.scene.values import Bound, Label

UNIT_COLOURS = (colours.PURPLE, colours.GREEN, colours.TEAL, colours.RED)
_WIDTH, _HEIGHT = 340, 350
_ROOMY = 2  # hidden units whose weights all fit on the wires


@dataclass(frozen=True)
class Unit:
    name: Label
    value: Label
    firing: Sequence[bool]
    """For each frame."""
    weights: Sequence[Label] = ()
    bias: Label | None = None
    colour: Bound[str] = colours.INK


def network(inputs: Sequence[Label], hidden: Sequence[Unit], output: Unit) -> Diagram:
    """Hidden unit k has the id `unit<k>`, and the output unit `output`."""
    middle, pitch = _HEIGHT / 2, min(170, (_HEIGHT - 16) / max(len(hidden), 1))
    marks: list[Mark] = []
    for j, value in enumerate(inputs):
        y = middle + (j - 0.5) * 170
        marks += [
            Dot(28, y, 24, id=f"x{j}", label=value, fill=colours.PANEL, colour=colours.MUTED, size=15),
            Text(28, y - 38, f"x{subscript(j + 1)}", bold=True, size=16),
        ]
    sources, roomy = ["x0", "x1"], len(hidden) <= _ROOMY
    for k, unit in enumerate(hidden):
        y, radius = (
            middle + (k - (len(hidden) - 1) / 2) * pitch,
            min(24, pitch / 2 - 2) if len(hidden) > 4 else 20,
        )
        marks += _unit(unit, f"unit{k}", 186, y, radius, sources, roomy, len(hidden) <= 4)
    sources = [f"unit{k}" for k in range(len(hidden))] or sources
    marks += _unit(output, "output", 300 if hidden else 230, middle, 24, sources, roomy, True)
    return Diagram("The network", _WIDTH, _HEIGHT, sorted(marks, key=lambda mark: not isinstance(mark, Edge)))


def _unit(
    unit: Unit, name: str, x: float, y: float, radius: float, sources: Sequence[str], roomy: bool, named: bool
) -> list[Mark]:
    labels = unit.weights or [None] * len(sources)
    wires = [
        Edge(
            source,
            name,
            head="arrow",
            colour=colours.MUTED if roomy else colours.FAINT,
            groups=[name] if name != "output" else None,
            label=label,
            label_at=0.5 if name == "output" or source[-1] == name[-1] else 0.72,
            label_when_lit=not roomy or None,
        )
        for source, label in zip(sources, labels, strict=True)
    ]
    fill = Each(np.where(unit.firing, colours.BLUE_WASH, colours.PAPER))
    caption = unit.bias if roomy or name == "output" else None
    body = Dot(
        x, y, radius, id=name, label=unit.value, caption=caption, fill=fill, colour=unit.colour, width=3
    )
    if named:
        return [*wires, body, Text(x, y - radius - 13, unit.name, colour=unit.colour, bold=True, size=16)]
    return [*wires, body, Text(x + radius + 3, y - 8, unit.name, anchor="start", size=14)]
