"""Wiring McCulloch–Pitts units by mouse, touch or keyboard. A handle's key is (part, name), and for a wire also
its role and source."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine import InputError
from engine.topics.mp_neuron.challenge import MpChallenge
from engine.topics.mp_neuron.network import MpNetwork
from engine.topics.mp_neuron.unit import Unit, Wiring, resized_inputs, unused_name
from engine.typed_numbers import read_number
from ui.scene import Changes, Gesture, Tool, colours

from .layout import RADIUS, lay_out

_OTHER_ROLE = {"excite": "inhibit", "inhibit": "excite"}


def _pinned(problem: Wiring) -> dict[str, Unit]:
    """The units fixed where they are drawn, so that an edit does not move them."""
    places = lay_out(problem.inputs, problem.units).places
    return {u.name: u.replace(at=(places[u.name].real, places[u.name].imag)) for u in problem.units}


def _edited(problem: Wiring, name: str, /, **changes: Any) -> Changes:
    units = _pinned(problem)
    units[name] = units[name].replace(**changes)
    return {"units": list(units.values())}


def _unit(problem: Wiring, name: str) -> Unit:
    return {unit.name: unit for unit in problem.units}[name]


def _without_one(sources: Sequence[str], source: str) -> list[str]:
    index = {name: index for index, name in enumerate(sources)}[source]
    return [*sources[:index], *sources[index + 1 :]]


def _on_sheet(gesture: Gesture) -> tuple[float, float]:
    return max(gesture.x, RADIUS + 4), max(gesture.y, RADIUS + 4)


def _require_network(problem: Wiring) -> MpNetwork:
    if not isinstance(problem, MpNetwork):
        raise InputError("inputs", "are set by the challenge; step through the rows to see each one")
    return problem


def _switch(problem: Wiring, gesture: Gesture) -> Changes:
    part, name, *wire = gesture.key
    if part == "wire":
        role, source = wire
        unit, other = _unit(problem, name), _OTHER_ROLE[role]
        flipped = {role: _without_one(getattr(unit, role), source), other: (*getattr(unit, other), source)}
        return _edited(problem, name, **flipped)
    network = _require_network(problem)
    if network.every_row:
        raise InputError("inputs", "follow the truth table; choose “These inputs” to switch them yourself")
    values = dict(zip(network.inputs, network.values, strict=True))
    values[name] = 1 - values[name]
    return {"values": list(values.values())}


def _type(problem: Wiring, gesture: Gesture) -> Changes:
    part, old = gesture.key
    if part == "unit":
        return _edited(problem, old, threshold=read_number(gesture.text, "threshold"))
    new = gesture.text.strip()
    if old in problem.inputs:
        _require_network(problem)

    def renamed(names: Sequence[str]) -> list[str]:
        return [new if name == old else name for name in names]

    units = [
        unit.replace(name=renamed([unit.name])[0], excite=renamed(unit.excite), inhibit=renamed(unit.inhibit))
        for unit in problem.units
    ]
    output = {"output": new} if isinstance(problem, MpChallenge) and problem.output == old else {}
    return {"inputs": renamed(problem.inputs), "units": units, **output}


def _move(problem: Wiring, gesture: Gesture) -> Changes:
    return _edited(problem, gesture.key[1], at=_on_sheet(gesture))


def _add(problem: Wiring, gesture: Gesture) -> Changes:
    name = unused_name("h", problem.names) if problem.units or "y" in problem.inputs else "y"
    unit = Unit.checked(name=name, threshold=1, at=_on_sheet(gesture))
    return {"units": [*_pinned(problem).values(), unit]}


def _connect(role: str, problem: Wiring, gesture: Gesture) -> Changes:
    """It replaces a wire of the other kind, and doubles one of the same kind."""
    source, target = gesture.key[1], gesture.other[1]
    if target in problem.inputs:
        raise InputError("connection", f"must end at a neuron, and {target} is an input")
    unit, other = _unit(problem, target), _OTHER_ROLE[role]
    others = [name for name in getattr(unit, other) if name != source]
    return _edited(problem, target, **{role: (*getattr(unit, role), source), other: others})


def _without(units: Sequence[Unit], removed: Sequence[str]) -> list[Unit]:
    def remaining(names: Sequence[str]) -> list[str]:
        return [name for name in names if name not in removed]

    return [
        u.replace(excite=remaining(u.excite), inhibit=remaining(u.inhibit))
        for u in units
        if u.name not in removed
    ]


def _erase(problem: Wiring, gesture: Gesture) -> Changes:
    part, name, *wire = gesture.key
    if part == "wire":
        role, source = wire
        return _edited(problem, name, **{role: _without_one(getattr(_unit(problem, name), role), source)})
    units = _without(list(_pinned(problem).values()), [name])
    if name not in problem.inputs:
        return {"units": units}
    values = dict(zip(problem.inputs, _require_network(problem).values, strict=True))
    del values[name]
    return {"inputs": list(values), "values": list(values.values()), "units": units}


def with_inputs(problem: MpNetwork, count: int) -> Changes:
    inputs = resized_inputs(problem.inputs, count, problem.names)
    units = _without(problem.units, problem.inputs[count:])
    return {"inputs": inputs, "values": (problem.values + (0,) * count)[:count], "units": units}


def with_new_unit(problem: Wiring) -> Changes:
    place = lay_out(problem.inputs, problem.units).free_place()
    return _add(problem, Gesture(x=place.real, y=place.imag))


def tidied(problem: Wiring) -> Changes:
    return {"units": [unit.replace(at=None) for unit in problem.units]}


def tools(hint: str) -> list[Tool]:
    """`hint` is for the first tool, which changes what is already there."""
    joining = "Drag from an input or neuron to a neuron, or tap both."
    return [
        Tool("Set", hint, on_mark=_switch, on_type=_type, on_drag=_move),
        Tool("Neuron", "Click an empty place to add a neuron.", "◑", on_space=_add, on_drag=_move),
        Tool("Excite", joining, "→", colours.BLUE, on_connect=partial(_connect, "excite")),
        Tool("Inhibit", joining, "–○", colours.ORANGE, on_connect=partial(_connect, "inhibit")),
        Tool("Erase", "Click something to remove it.", "×", on_mark=_erase),
    ]
