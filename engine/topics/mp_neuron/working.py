"""The lines and sentences that say why a McCulloch–Pitts unit fires, and the ids of the marks to highlight."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from engine.numbers import exact, show, subscript
from engine.trace import Given
from engine.working import SUM, Expression, Line, Operator, Symbol, function, times, total

from .unit import Circuit, Unit

_MAX_ROW_LINES = 6
_INDEXED = re.compile(r"([A-Za-z])(0|[1-9][0-9]*)?")

_INHIBITION_ADDED = "Wrong: the inhibitory inputs are in the sum. Right: z adds only the excitatory inputs."
_INHIBITION_IGNORED = "Wrong: the inhibitory input is ignored. Right: the output also depends on v."
_STRICT = "Wrong: the sum must be greater than θ. Right: a sum that equals θ is enough."

_REACHES = Operator(r"H_{#1}\left(#2\right)", lambda theta, z: int(z >= theta))
_EXCEEDS = Operator(r"\left[#2 > #1\right]", lambda theta, z: int(z > theta))


def pretty(name: str) -> str:
    """x1 as x₁."""
    match = _INDEXED.fullmatch(name)
    return match[1] + subscript(int(match[2])) if match and match[2] else name


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(pretty, names)) or "none"


def pattern(circuit: Circuit, row: int) -> str:
    return f"({', '.join(map(str, circuit.x[row]))})"


def node_id(name: str) -> str:
    return f"node:{name}"


def wires_id(role: str, name: str) -> str:
    return f"{role}:{name}"


def row_id(row: int) -> str:
    return f"row:{row}"


def cell_id(name: str, row: int) -> str:
    return f"cell:{row}:{name}"


def signal(circuit: Circuit, name: str, row: int) -> Symbol:
    """A name of one letter and an index is set as mathematics, and any other stays plain text."""
    tex, labels = "#", [name]
    if match := _INDEXED.fullmatch(name):
        tex, labels = (match[1] + "_{#}", [match[2]]) if match[2] else (match[1], [])
    return Symbol(f"value of {name}@{row}", tex, int(circuit.signal[name][row]), labels)


def threshold(unit: Unit) -> Symbol:
    return Symbol(f"θ of {unit.name}", r"\theta", exact(unit.threshold))


def as_line(symbol: Symbol, expression: Expression | int, **options: Any) -> Line:
    return Line(symbol.name, symbol.tex, expression, symbol.value, symbol.labels, **options)


def slots(count: int, between: str) -> str:
    return between.join(f"#{index + 1}" for index in range(count))


@cache
def _ones_dot(count: int) -> Operator:
    ones_dot, terms = r"\mathbf{1}\cdot\mathbf{x}", slots(count, " + ")
    tex = f"{ones_dot} = {terms}" if count else ones_dot
    return Operator(tex, lambda *x: sum(x), filled=r"1 \times #1" if count == 1 else terms, binds=SUM)


@cache
def _largest(count: int) -> Callable[..., Expression]:
    return function(r"\mathrm{max}", max, count) if count > 1 else lambda only: only


def _inhibition(circuit: Circuit, inhibitors: Sequence[Symbol]) -> Expression:
    return total(inhibitors) if circuit.subtractive else _largest(len(inhibitors))(*inhibitors)


def _output(
    circuit: Circuit, unit: Unit, z: Expression, v: Expression | None, step: Operator = _REACHES
) -> Expression:
    if v is None:
        return step(threshold(unit), z)
    if circuit.subtractive:
        return step(threshold(unit), z - v)
    return times(1 - v, step(threshold(unit), z))


def unit_lines(circuit: Circuit, unit: Unit, row: int) -> list[Line]:
    """The sum z, the inhibition v if there is any, and the output."""
    x, inhibitors = ([signal(circuit, name, row) for name in role] for role in (unit.excite, unit.inhibit))
    z = Line(
        f"z of {unit.name}@{row}",
        "z",
        _ones_dot(len(x))(*x),
        circuit.active(unit.excite, row),
        highlight=[wires_id("excite", unit.name)],
        mistakes={_INHIBITION_ADDED: total(x + inhibitors)} if inhibitors else None,
    )
    v = None
    if inhibitors:
        active = circuit.active(unit.inhibit, row)
        v = Line(
            f"v of {unit.name}@{row}",
            "v",
            _inhibition(circuit, inhibitors),
            active if circuit.subtractive else min(active, 1),
            highlight=[wires_id("inhibit", unit.name)],
        )
    mistakes = {_STRICT: _output(circuit, unit, z, v, _EXCEEDS)}
    if v:
        mistakes[_INHIBITION_IGNORED] = _output(circuit, unit, z, None)
    highlight = [node_id(unit.name), cell_id(unit.name, row)]
    y = as_line(
        signal(circuit, unit.name, row), _output(circuit, unit, z, v), highlight=highlight, mistakes=mistakes
    )
    return [z, v, y] if v else [z, y]


def row_lines(circuit: Circuit, row: int, output: str) -> list[Line]:
    """One line for each unit on the way to `output`. Of a large network, only the last few that fire."""
    needed = {output}
    for unit in reversed(circuit.units):
        needed.update(unit.sources if unit.name in needed else ())
    units = [unit for unit in circuit.units if unit.name in needed]
    firing = [unit for unit in units if unit.name == output or circuit.signal[unit.name][row]]
    lines = []
    for unit in units if len(units) <= _MAX_ROW_LINES else firing[-_MAX_ROW_LINES // 2 :]:
        z = total(signal(circuit, name, row) for name in unit.excite)
        inhibitors = [signal(circuit, name, row) for name in unit.inhibit]
        y = _output(circuit, unit, z, _inhibition(circuit, inhibitors) if inhibitors else None)
        highlight = [node_id(unit.name)] if unit in firing else []
        lines.append(as_line(signal(circuit, unit.name, row), y, highlight=highlight))
    return lines


def reason(circuit: Circuit, unit: Unit, row: int) -> str:
    z, v = circuit.active(unit.excite, row), circuit.active(unit.inhibit, row)
    name, theta = pretty(unit.name), f"θ = {show(exact(unit.threshold))}"
    if v and not circuit.subtractive:
        veto = next(source for source in unit.inhibit if circuit.signal[source][row])
        return f"The inhibitory input {pretty(veto)} is 1, so {name} does not fire, whatever the sum z is."
    amount = f"The sum minus the inhibition is {show(z - v)}, which" if v else f"The sum {z}"
    if not circuit.signal[unit.name][row]:
        return f"{amount} is below the threshold {theta}, so {name} does not fire."
    unopposed = " and no inhibitory input is 1" if unit.inhibit and not v else ""
    return f"{amount} reaches the threshold {theta}{unopposed}, so {name} fires."


def given_units(units: Sequence[Unit]) -> Given:
    rows = [[pretty(u.name), exact(u.threshold), listed(u.excite), listed(u.inhibit)] for u in units]
    return Given("Neurons", ["neuron", "threshold θ", "excitatory inputs", "inhibitory inputs"], rows)
