"""Rojas diagrams: the threshold in a unit's left half, and a small circle on each inhibitory wire."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.numbers import Ints, exact, show, typed
from engine.topics.mp_neuron.unit import Circuit, Unit
from engine.topics.mp_neuron.working import node_id, pretty, wires_id
from ui.scene import Diagram, Dot, Drawing, Each, Edge, Handle, Key, Mark, Text, Tool, colours, either
from ui.scene.future import from_step, given, held_back

from .layout import RADIUS, Layout

_HALF = f"M0 {-RADIUS}a{RADIUS} {RADIUS} 0 0 1 0 {2 * RADIUS}Z"
_AXON = f"M{RADIUS} 0h36m-8 -6l8 6l-8 6"
_SILENT = "#39424f"  # dark in both themes, since a bright half would seem to fire
_NO_SIGNAL: dict[str, Any] = {"colour": colours.MUTED, "width": 1.6}
_LONGEST_LABEL = 12
_LEGEND = [
    Key("excitatory", colours.BLUE),
    Key("inhibitory", colours.ORANGE),
    Key("input is 0", colours.MUTED),
]

Flags = NDArray[np.bool_]


def short_name(name: str) -> str:
    return pretty(name) if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"


def all_at_once(circuit: Circuit, is_checking: Flags) -> Each:
    """The number of computed units, where one step checks a whole row."""
    return Each(len(circuit.units) * is_checking, [0] * len(is_checking))


@dataclass
class RojasDiagram:
    """A circuit with the signals of one row of its truth table. Each array has a value for each frame."""

    circuit: Circuit
    layout: Layout
    rows: Ints
    current_unit: Ints | None = None
    """The units after it are pale, and paler still if `building`."""
    building: bool = False
    signals_shown: Flags | None = None
    wired_inputs: Ints | None = None
    theta_shown: Flags | None = None
    editable: bool = False
    computed: Each | None = None
    """How many of the units' outputs have been worked out."""

    def diagram(self, title: str, tools: Sequence[Tool] = ()) -> Diagram:
        units = list(enumerate(self.circuit.units))
        marks = [
            *(self._built(index, mark) for index, unit in units for mark in self._wires(index, unit)),
            *(given(mark) for name in self.circuit.inputs for mark in self._input(name)),
            *(self._built(index, mark) for index, unit in units for mark in self._unit(index, unit)),
        ]
        legend = _LEGEND if self.signals_shown is None else ()
        return Diagram(title, self.layout.width, self.layout.height, marks, legend=legend, tools=tools)

    def _built(self, index: int, mark: Mark) -> Mark:
        """In a network that is being built, unit k and its wires are the result of step k."""
        return (
            from_step(index, self.current_unit, mark)
            if self.building and self.current_unit is not None
            else mark
        )

    def _carrying(self, name: str, mark: Mark, **instead: Any) -> Mark:
        """The mark shows the signal of this input or unit, and has `instead` until that is known."""
        if name in self.circuit.inputs or self.computed is None:
            return mark
        index = [unit.name for unit in self.circuit.units].index(name)
        known = Each(np.greater(self.computed.values, index), np.greater(self.computed.before, index))
        return held_back(known, given(mark), **instead)

    def _on(self, name: str) -> Flags:
        on = self.circuit.signal[name][self.rows] == 1
        return on if self.signals_shown is None else on & self.signals_shown

    def _value(self, name: str, before: str = "", unknown: str = "") -> Each:
        texts = either(self._on(name), f"{before}1", f"{before}0").values
        shown = [True] * len(texts) if self.signals_shown is None else self.signals_shown
        return Each([text if known else unknown for text, known in zip(texts, shown, strict=True)])

    def _handle(self, *key: Any, drag: bool = False, entry: str | None = None) -> Handle | None:
        return Handle(key, "xy" if drag else "", entry) if self.editable else None

    def _opacity(self, index: int) -> Each | None:
        pale = 0.25 if self.building else 0.6
        return None if self.current_unit is None else either(self.current_unit >= index, 1, pale)

    def _name(self, name: str, text: Any, **options: Any) -> Text:
        place, handle = self.layout.places[name], self._handle("name", name, entry=name)
        return Text(place.real, place.imag, text, size=18, tip=f"Name of {name}", handle=handle, **options)

    def _input(self, name: str) -> Iterator[Mark]:
        place, on = self.layout.places[name], self._on(name)
        yield Dot(
            place.real,
            place.imag,
            19,
            id=node_id(name),
            fill=either(on, colours.BLUE, colours.PANEL),
            colour=either(on, colours.BLUE, colours.MUTED),
            label=self._value(name),
            label_colour=either(on, colours.PAPER, colours.INK),
            size=19,
            bold=True,
            tip=f"Input {name}",
            handle=self._handle("input", name),
        )
        yield self._name(name, short_name(name), dx=-28, anchor="end")

    def _unit(self, index: int, unit: Unit) -> Iterator[Mark]:
        place, on, opacity = self.layout.places[unit.name], self._on(unit.name), self._opacity(index)
        x, y, theta = place.real, place.imag, show(exact(unit.threshold))
        attached: dict[str, Any] = {"follows": node_id(unit.name), "opacity": opacity}
        if unit.name in self.circuit.outputs:
            axon = Drawing(_AXON, x, y, **_signal_style(on, colours.BLUE), **attached)
            yield self._carrying(unit.name, axon, **_NO_SIGNAL)
        yield Dot(
            x,
            y,
            RADIUS,
            id=node_id(unit.name),
            fill=colours.PAPER,
            colour=colours.INK,
            opacity=opacity,
            tip=f"Threshold of {unit.name}",
            handle=self._handle("unit", unit.name, drag=True, entry=typed(unit.threshold)),
        )
        half = Drawing(_HALF, x, y, fill=either(on, colours.BLUE, _SILENT), **attached)
        yield self._carrying(unit.name, half, fill=colours.FAINT)
        label = theta if self.theta_shown is None else either(self.theta_shown, theta, "?")
        size = min(22, 38 / len(theta))
        yield Text(x, y, label, dx=-12, size=size, bold=True, **attached)
        beside = {"dx": RADIUS + 8, "dy": -14, "anchor": "start"}
        where = beside if self.layout.is_crowded(unit.name) else {"dy": RADIUS + 14}
        caption = self._value(unit.name, f"{short_name(unit.name)} = ", short_name(unit.name))
        name = self._name(
            unit.name, caption, colour=either(on, colours.BLUE, colours.INK), **where, **attached
        )
        yield self._carrying(unit.name, name, text=short_name(unit.name), colour=colours.INK)

    def _wires(self, index: int, unit: Unit) -> Iterator[Mark]:
        opacity, wired, current = self._opacity(index), self.wired_inputs, self.current_unit
        for place, (source, bend) in enumerate(zip(unit.sources, self.layout.bends(unit), strict=True)):
            on, excites = self._on(source), place < len(unit.excite)
            role = "excite" if excites else "inhibit"
            style = {
                name: given(value)
                for name, value in _signal_style(on, colours.BLUE if excites else colours.ORANGE).items()
            }
            wire = Edge(
                node_id(source),
                node_id(unit.name),
                id=f"wire:{source}:{unit.name}",
                groups=[wires_id(role, unit.name)],
                head="arrow" if excites else "circle",
                bend=bend,
                opacity=opacity,
                shown=None if wired is None else Each(wired > self.circuit.inputs.index(source), [False]),
                flow=None if current is None else given(either(on & (current == index), 9, 0)),
                tip=f"{source} {role}s {unit.name}",
                handle=self._handle("wire", unit.name, role, source),
                **style,
            )
            yield self._carrying(source, wire, **_NO_SIGNAL, flow=0)


def _signal_style(on: Flags, colour: str) -> dict[str, Any]:
    return {"colour": either(on, colour, colours.MUTED), "width": either(on, 3.5, 1.6)}
