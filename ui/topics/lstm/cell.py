"""The LSTM cell as a wiring diagram. A wire is as thick as its value, and grey until it has been computed."""

from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.topics.lstm.history import STAGES, LstmHistory
from ui.figures.groups import in_group
from ui.figures.per_frame import text_per_frame
from ui.figures.signs import brief, sign_colour
from ui.scene import Box, Curve, Diagram, Dot, Each, Handle, Mark, Rich, Segment, Text, colours, either
from ui.scene.future import with_before

from .editor import FORCE_BY_CLICK

GATE_COLOURS = {"f": colours.PURPLE, "i": colours.GREEN, "o": colours.TEAL}

# Positions are complex numbers, x + yj.
_WIDTH, _HEIGHT = 636, 400
_MEMORY, _BUS = 56j, 336j
_GATE_X = {"f": 138, "i": 236, "a": 334, "o": 432}
_GATE_NAMES = {"f": "forget", "i": "input", "a": "candidate", "o": "output"}
_GATE_TOP, _GATE_WIDTH, _GATE_HEIGHT = 228, 88, 46
_TIMES_F, _TIMES_I, _TIMES_O = 138 + _MEMORY, 334 + 138j, 512 + 196j
_SUM, _TANH = 334 + _MEMORY, 512 + 104j
_RADIUS, _TURN = 18, 14
_DIAL = -_RADIUS * 1j * np.exp(2j * np.pi * np.linspace(0, 1, 41))
_MAX_INPUTS_SHOWN = 5


def on_wire(value: float) -> str:
    """Three decimals, so that 1.000 is nearly 1 and a bare 1 is exact."""
    if abs(value) >= 100 or value == round(value, 2):
        return show(value, 3) if abs(value) < 1000 else brief(value, 2)
    return f"{round(value, 3) + 0.0:.3f}".replace("-", "−")


@cache
def _rounded(points: tuple[complex, ...]) -> np.ndarray:
    """A wire's path with its corners rounded. The wires never move, so each is computed once."""
    path, t = [points[0]], np.linspace(0, 1, 7)
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        start, end = (corner + _TURN * (other - corner) / abs(other - corner) for other in (before, after))
        path += list((1 - t) ** 2 * start + 2 * t * (1 - t) * corner + t**2 * end)
    return np.array([*path, points[-1]]).round(1)


def _line(*points: complex, **style: Any) -> Curve:
    path = _rounded(points)
    return Curve(path.real, path.imag, **style)


def _route(gate: str) -> tuple[complex, ...]:
    """The wire from a gate to the product that it controls."""
    x = _GATE_X[gate]
    ends = {
        "f": (_TIMES_F + (_RADIUS + 3) * 1j,),
        "i": (x + _TIMES_I.imag * 1j, _TIMES_I - _RADIUS - 3),
        "a": (_TIMES_I + (_RADIUS + 3) * 1j,),
        "o": (x + _TIMES_O.imag * 1j, _TIMES_O - _RADIUS - 3),
    }
    return (x + _GATE_TOP * 1j, *ends[gate])


def _dot(at: complex, radius: float, fill: Any = colours.PAPER, **style: Any) -> Dot:
    return Dot(at.real, at.imag, radius, fill=fill, **style)


def _box(centre: complex, w: float, h: float, **style: Any) -> Box:
    return Box(centre.real - w / 2, centre.imag - h / 2, w, h, **style)


def _caption(at: complex, text: str) -> Mark:
    return _box(at, 0, 0, colour=colours.NONE, label=text, label_colour=colours.MUTED)


@dataclass(frozen=True)
class _Signal:
    """A wire's value in each frame, whether it is known yet, and whether it is in use."""

    name: str
    values: Floats
    known: np.ndarray
    active: np.ndarray

    @cached_property
    def colour(self) -> Each:
        signs = [GATE_COLOURS.get(self.name) or sign_colour(value) for value in self.values.tolist()]
        return Each(
            np.select([~self.known, abs(self.values) < 5e-4], [colours.FAINT, colours.MUTED], signs).tolist()
        )

    def wire(self, *points: complex, head: bool = True) -> list[Mark]:
        width = np.where(self.known, 1.5 + 4 * np.minimum(abs(self.values), 1), 1.5).round(1)
        line = _line(
            *points, colour=self.colour, width=Each(width), head="arrow" if head else None, tween=True
        )
        start, end = max(pairwise(points), key=lambda ends: abs(ends[1] - ends[0]))
        if abs(end - start) < 70:
            return [line]
        inset = _TURN * (end - start) / abs(end - start)
        start, end = start + inset, end - inset
        flow = Each(np.where(self.active & (abs(self.values) > 0.02), width + 5, 0))
        beads = Segment(start.real, start.imag, end.real, end.imag, colour=self.colour, width=0, flow=flow)
        return [line, beads]

    def readout(self, at: complex) -> Mark:
        box = _box(
            at, 62, 24, radius=12, id=self.name, fill=colours.PAPER, colour=self.colour, width=1.5, bold=True
        )
        known_values = np.where(self.known, self.values, np.inf)
        box.label = text_per_frame(known_values, lambda value: "?" if value == np.inf else on_wire(value))
        box.label_colour = either(self.known, colours.INK, colours.MUTED)
        return box


class _Cell:
    def __init__(self, history: LstmHistory, unit: int, steps: Ints, is_answered: bool) -> None:
        self.history, self.unit, self.is_answered = history, unit, is_answered
        self.now, self.stage = np.divmod(steps, len(STAGES))

    def during(self, stages: list[str]) -> np.ndarray:
        return np.array([stage in stages for stage in STAGES])[self.stage]

    def signal(self, name: str, stage: str = "", used: str = "") -> _Signal:
        """It is animated in the stage that computes it, and in the stages listed in `used`."""
        made = STAGES.index(stage or name)
        active = self.during([stage or name, *used])
        known = self.stage + self.is_answered > made
        return _Signal(name, self.history.values[name][self.now, self.unit], known, active & known)

    def previous(self, name: str, used: str) -> _Signal:
        values = self.history.from_start(name)[self.now, self.unit]
        return _Signal(f"last_{name}", values, np.ones(len(values), bool), self.during(list(used)))

    def time_label(self, letter: str, at: complex, back: int = 0) -> Mark:
        names = text_per_frame(self.now + 1 - back, lambda time: Rich(f"{letter}_{{{time}}}"))
        return Text(at.real, at.imag, names, size=22, bold=True)

    def memory_line(self) -> list[Mark]:
        last, remembered = self.previous("c", "c"), self.signal("kept", "c")
        added, c = self.signal("added", "c"), self.signal("c", used="h")
        keeping = [
            *last.wire(_MEMORY + 4, _TIMES_F - _RADIUS - 3),
            *remembered.wire(_TIMES_F + _RADIUS, _SUM - _RADIUS - 1),
            last.readout(_MEMORY + 40),
            remembered.readout((_TIMES_F + _SUM) / 2),
            self.time_label("c", _MEMORY + 40 - 33j, 1),
            _caption((_TIMES_F + _SUM) / 2 - 23j, "kept"),
        ]
        adding = [
            *added.wire(_TIMES_I - _RADIUS * 1j, _SUM + (_RADIUS + 1) * 1j),
            *c.wire(_SUM + _RADIUS, _MEMORY + _WIDTH - 2),
            added.readout(_SUM + 44 + 44j),
            c.readout(_MEMORY + 588),
            self.time_label("c", _MEMORY + 588 - 33j),
            _caption(_SUM + 102 + 44j, "added"),
            _dot(_SUM, _RADIUS - 1, colour=colours.INK, label="+", size=26, groups=["c"]),
        ]
        return [*in_group("part-f", keeping), *in_group("part-i", adding)]

    def output(self) -> list[Mark]:
        c, squashed, h = self.signal("c"), self.signal("squashed", "h"), self.signal("h")
        tap, out = _TANH.real + _MEMORY, _TIMES_O.real + _BUS
        return [
            *c.wire(tap, _TANH - 19j),
            _dot(tap, 5.5, c.colour),
            *squashed.wire(_TANH, _TIMES_O - (_RADIUS + 3) * 1j),
            *h.wire(_TIMES_O + _RADIUS * 1j, out, _BUS + _WIDTH - 2),
            _box(
                _TANH - 5j,
                52,
                26,
                radius=8,
                fill=colours.PAPER,
                colour=colours.INK,
                label="tanh",
                groups=["h"],
            ),
            squashed.readout(_TANH + 34j),
            h.readout(_BUS + 588),
            self.time_label("h", _BUS + 588 - 33j),
        ]

    def bus(self) -> list[Mark]:
        """[h; x], which every gate reads."""
        last, joint = self.previous("h", "fiao"), 100 + _BUS
        width = self.history.inputs.shape[1]
        more = ", …" if width > _MAX_INPUTS_SHOWN else ""
        pattern = f"= ({{}}{more})" if width > 1 else "= {}"
        shown = self.history.inputs[:, :_MAX_INPUTS_SHOWN].tolist()
        x = text_per_frame(self.now, lambda time: pattern.format(", ".join(map(on_wire, shown[time]))))
        return [
            *last.wire(_BUS + 4, joint, head=False),
            _line(joint + 42j, joint + 6j, colour=colours.MUTED, width=3, head="arrow"),
            _dot(joint, 5.5, colours.MUTED),
            last.readout(_BUS + 40),
            self.time_label("h", _BUS + 40 - 33j, 1),
            Text(joint.real, joint.imag + 52, "x", size=22, bold=True),
            Text(joint.real + 12, joint.imag + 53, x, anchor="start", size=17, bold=True),
        ]

    def feed(self, gate: str) -> list[Mark]:
        x, flow = _GATE_X[gate], Each(8 * self.during([gate]))
        return [
            _line(100 + _BUS, x + _BUS, x + (_GATE_TOP + _GATE_HEIGHT) * 1j, colour=colours.MUTED, width=3),
            Segment(100, _BUS.imag, x - _TURN, _BUS.imag, colour=colours.MUTED, width=0, flow=flow),
        ]

    def gate(self, gate: str) -> list[Mark]:
        x, value = _GATE_X[gate], self.signal(gate, used="h" if gate == "o" else "c")
        top, left = x + _GATE_TOP * 1j, x - _GATE_WIDTH / 2
        forced = np.array([(gate, time + 1) in self.history.forced for time in self.now.tolist()])
        colour = GATE_COLOURS.get(gate, colours.INK)
        level = np.where(value.known, abs(value.values), 0).round(2) * _GATE_WIDTH
        function = "tanh" if gate == "a" else "σ"
        box = partial(Box, left, _GATE_TOP, _GATE_WIDTH, _GATE_HEIGHT)
        text = partial(_box, w=_GATE_WIDTH, h=18, colour=colours.NONE)
        formula = either(forced, f"{gate} forced", f"{gate} = {function}(z)")
        marks = [
            *value.wire(*_route(gate)),
            box(radius=9, fill=colours.PAPER, groups=[gate]),
            Box(
                left,
                _GATE_TOP,
                Each(level),
                _GATE_HEIGHT,
                radius=9,
                fill=value.colour,
                opacity=0.22,
                tween=True,
            ),
            box(radius=9, colour=either(forced, colours.RED, colour), width=either(forced, 3.5, 2)),
            text(top + 14j, label=_GATE_NAMES[gate], label_colour=colour, bold=True),
            text(top + 33j, label=formula, label_colour=either(forced, colours.RED, colours.INK), size=14),
            value.readout(x + 198j + (6 - 22j if gate == "o" else 0)),
            self.signal(f"z_{gate}", gate).readout(x + 300j),
            *in_group("sums", [_caption(x - 40 + 300j, "z")]),
        ]
        # A handle names one time, so each time has its own transparent box over the gate.
        for time in sorted(set((self.now + 1).tolist())):
            cover = box(
                id=f"force-{gate}{time}", fill=colours.PAPER, opacity=0, shown=Each(self.now + 1 == time)
            )
            cover.handle, cover.tip = Handle([gate, time]), f"Force {gate} at time {time}"
            marks.append(cover)
        return marks

    def product(self, gate: str, at: complex, stage: str) -> list[Mark]:
        """A × sign, inside a ring that shows how far its gate is open."""
        value, ring = self.signal(gate), (at + _DIAL).round(1)
        turned = np.where(value.known, np.round(40 * value.values), 0).astype(int) + 1
        return [
            _dot(at, _RADIUS, colour=colours.FAINT, width=5, label="×", size=24, groups=[stage]),
            Curve(ring.real, ring.imag, upto=Each(turned), colour=GATE_COLOURS[gate], width=5),
        ]


def cell_diagram(history: LstmHistory, unit: int, steps: Ints) -> Diagram:
    answered, asked = (_diagram(_Cell(history, unit, steps, is_answered)) for is_answered in (True, False))
    return with_before(answered, asked)


def _diagram(cell: _Cell) -> Diagram:
    marks = [
        Box(80, 12, 472, 344, radius=26, fill=colours.PANEL, colour=colours.FAINT, width=1.5),
        *in_group("sums", [*(mark for gate in _GATE_X for mark in cell.feed(gate)), *cell.bus()]),
        *cell.memory_line(),
        *in_group("part-o", cell.output()),
        *(mark for gate in _GATE_X for mark in in_group(f"part-{gate}", cell.gate(gate))),
        *in_group("part-f", cell.product("f", _TIMES_F, "c")),
        *in_group("part-i", cell.product("i", _TIMES_I, "c")),
        *in_group("part-o", cell.product("o", _TIMES_O, "h")),
    ]
    whose = "The LSTM cell" if cell.history.units == 1 else f"Unit {cell.unit + 1}"
    title = text_per_frame(cell.now + 1, lambda time: f"{whose} at time {time}")
    return Diagram(title, _WIDTH, _HEIGHT, marks, tools=[FORCE_BY_CLICK])


def unnamed_cell() -> Diagram:
    """The wiring alone, with no values and with no names on the gates."""
    wires = [
        (_MEMORY + 4, _TIMES_F - _RADIUS - 3),
        (_TIMES_F, _SUM - _RADIUS - 3),
        (_TIMES_I, _SUM + (_RADIUS + 3) * 1j),
        (_SUM, _MEMORY + _WIDTH - 2),
        (_TANH.real + _MEMORY, _TIMES_O - (_RADIUS + 3) * 1j),
        (_TIMES_O, _TIMES_O.real + _BUS, _BUS + _WIDTH - 2),
        *((_BUS + 4, x + _BUS, x + (_GATE_TOP + _GATE_HEIGHT + 3) * 1j) for x in _GATE_X.values()),
        *map(_route, _GATE_X),
    ]
    style: dict[str, Any] = {"colour": colours.INK, "size": 24}
    boxed = style | {"radius": 9, "fill": colours.PAPER}
    marks: list[Mark] = [_line(*wire, colour=colours.MUTED, width=3, head="arrow") for wire in wires]
    marks += [_dot(at, _RADIUS, label="×", **style) for at in (_TIMES_F, _TIMES_I, _TIMES_O)]
    marks += [_dot(_SUM, _RADIUS, label="+", **style), _box(_TANH + 16j, 72, 36, label="tanh", **boxed)]
    for gate, x in _GATE_X.items():
        centre, function = x + (_GATE_TOP + _GATE_HEIGHT / 2) * 1j, "tanh" if gate == "a" else "σ"
        marks.append(_box(centre, _GATE_WIDTH, _GATE_HEIGHT, id=f"part-{gate}", label=function, **boxed))
    ends = {"c_{t−1}": _MEMORY + 40, "c_{t}": _MEMORY + 600, "h_{t−1}, x_{t}": _BUS + 50, "h_{t}": _BUS + 600}
    marks += [Text(at.real, at.imag - 22, Rich(name), size=24, bold=True) for name, at in ends.items()]
    return Diagram("", _WIDTH, _BUS.imag + 16, marks)
