"""The fields that describe a network of McCulloch–Pitts units, and the network that is built from them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import chain, count, islice
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.numbers import Ints
from engine.problem import Convention, InputError, Model, Problem

from .algorithm import input_rows, run_network

MAX_INPUTS = 12
MAX_UNITS = 64
MAX_WIRES = 400

Name = Annotated[str, Field(min_length=1, max_length=40)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_UNITS)]
Bit = Annotated[int, Field(ge=0, le=1)]
Coordinate = Annotated[float, Field(ge=0, le=10_000)]
Inhibition = Annotated[
    Literal["absolute", "subtractive"],
    Convention("Inhibition", {"absolute": "absolute inhibition", "subtractive": "subtractive inhibition"}),
]


class Unit(Model):
    name: Name
    threshold: Annotated[float, Field(ge=-1000, le=1000)]
    excite: Names = ()
    """A name that is listed twice is two wires, and counts twice."""
    inhibit: Names = ()
    at: tuple[Coordinate, Coordinate] | None = None
    """Where it was put in the drawing."""

    @property
    def sources(self) -> tuple[str, ...]:
        return self.excite + self.inhibit


class Wiring(Problem):
    """Named inputs, and units in any order that form no loop."""

    inputs: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_INPUTS)]
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)]
    inhibition: Inhibition = "absolute"

    @property
    def names(self) -> list[str]:
        return [*self.inputs, *(unit.name for unit in self.units)]

    @model_validator(mode="after")
    def _check_wires(self) -> Self:
        require_distinct("inputs", self.inputs)
        require_distinct("units", self.names)
        if sum(len(unit.sources) for unit in self.units) > MAX_WIRES:
            raise InputError("units", f"have more than the limit of {MAX_WIRES} connections in total")
        known = set(self.names)
        for index, unit in enumerate(self.units):
            for role, sources in (("excite", unit.excite), ("inhibit", unit.inhibit)):
                if unknown := [source for source in sources if source not in known]:
                    raise InputError(f"units[{index}].{role}", f"“{unknown[0]}” is not an input or a neuron")
        layers(self.inputs, self.units)
        return self

    def circuit(self) -> "Circuit":
        layer = layers(self.inputs, self.units)
        in_order = sorted(self.units, key=lambda unit: layer[unit.name])
        return Circuit(self.inputs, in_order, self.inhibition == "subtractive")


def require_distinct(field: str, names: Sequence[str]) -> None:
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise InputError(field, f"the name “{repeated[0]}” is used twice")


def unused_name(stem: str, taken: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"{stem}{number}") not in taken)


def resized_inputs(inputs: Sequence[str], size: int, taken: Collection[str] = ()) -> list[str]:
    new = (name for number in count(1) if (name := f"x{number}") not in (*inputs, *taken))
    return list(islice(chain(inputs, new), size))


def output_name(taken: Collection[str]) -> str:
    return unused_name("y", taken) if "y" in taken else "y"


def layers(inputs: Sequence[str], units: Sequence[Unit]) -> dict[str, int]:
    """Inputs are in layer 0, and a unit is one layer past the deepest of its sources."""
    sources = {unit.name: unit.sources for unit in units}
    try:
        order = list(TopologicalSorter(sources).static_order())
    except CycleError as error:
        loop = " → ".join(error.args[1])
        raise InputError("units", f"{loop} is a loop, and a network with a loop has no truth table") from None
    layer = dict.fromkeys(inputs, 0)
    for name in order:
        if name in sources:
            layer[name] = 1 + max((layer[source] for source in sources[name]), default=0)
    return layer


@dataclass(frozen=True, eq=False)
class Circuit:
    """Units, each after its sources, run on every row of the truth table at once."""

    inputs: Sequence[str]
    units: Sequence[Unit]
    subtractive: bool = False

    @property
    def rows(self) -> int:
        return 2 ** len(self.inputs)

    @cached_property
    def x(self) -> Ints:
        return input_rows(len(self.inputs))

    @cached_property
    def signal(self) -> Mapping[str, Ints]:
        """The column of each input and unit."""
        return run_network(self.inputs, self.units, self.subtractive)

    @cached_property
    def outputs(self) -> list[str]:
        """The units that feed no other."""
        feeding = {source for unit in self.units for source in unit.sources}
        return [unit.name for unit in self.units if unit.name not in feeding]

    def active(self, sources: Sequence[str], row: int) -> int:
        return sum(int(self.signal[source][row]) for source in sources)
