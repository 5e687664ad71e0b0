"""A network of McCulloch–Pitts units, one unit a step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.numbers import Ints, counted
from engine.problem import InputError, require_length
from engine.trace import Exercise, Given, Trace
from engine.working import Working

from .unit import MAX_INPUTS, Bit, Circuit, Unit, Wiring
from .working import given_units, listed, node_id, pattern, pretty, reason, row_id, unit_lines

_MAX_HAND_UNITS = 10
_MAX_NAMED_OUTPUTS = 4


class MpNetwork(Wiring):
    kind: Literal["mp_network"] = "mp_network"
    values: Annotated[tuple[Bit, ...], Field(max_length=MAX_INPUTS)] = ()
    """Which inputs are on. All are off if left out."""
    every_row: bool = False
    """Step through the whole truth table, and not only the row of `values`."""

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if not self.values:
            object.__setattr__(self, "values", (0,) * len(self.inputs))
        require_length("values", self.values, len(self.inputs), "one per input")
        return self

    @property
    def row(self) -> int:
        return int("".join(map(str, self.values)), 2)


@dataclass(frozen=True, eq=False)
class MpNetworkTrace(Trace[MpNetwork]):
    circuit: Circuit

    @property
    def stages(self) -> int:
        """A row takes one step to set the inputs and one for each unit."""
        return 1 + len(self.circuit.units)

    @property
    def steps(self) -> int:
        return self.stages * (self.circuit.rows if self.problem.every_row else 1)

    def place(self, step: int) -> tuple[int, int]:
        """The row, and how many units have been computed."""
        row, done = divmod(step, self.stages)
        return row if self.problem.every_row else self.problem.row, done

    def opening_step(self) -> int:
        return 1

    def strides(self) -> Mapping[str, Ints]:
        return {"row": np.arange(self.stages - 1, self.steps, self.stages)} if self.problem.every_row else {}

    def working(self, step: int) -> Working:
        circuit, (row, done) = self.circuit, self.place(step)
        where = f"Inputs {pattern(circuit, row)}"
        if not done:
            on = [name for name in circuit.inputs if circuit.signal[name][row]]
            sentence = (
                f"Inputs that are 1: {listed(on)}. Each neuron is computed after all of its inputs are known."
            )
            return Working(f"{where}.", sentence, highlight=[row_id(row), *map(node_id, on)])
        unit = circuit.units[done - 1]
        title, lines = f"{where}, neuron {pretty(unit.name)}.", unit_lines(circuit, unit, row)
        return Working(title, reason(circuit, unit, row), lines, highlight=[row_id(row)])

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if len(problem.units) > _MAX_HAND_UNITS:
            return None
        rule = (
            "v is the sum of its inhibitory inputs, and it fires if z − v ≥ θ"
            if self.circuit.subtractive
            else "v is 1 if any of its inhibitory inputs is 1, and it fires if z ≥ θ and v is not 1"
        )
        text = (
            "Pass these inputs through the network of McCulloch–Pitts neurons. For each neuron, z is the sum of its "
            f"excitatory inputs, {rule}."
        )
        first = 1 + (problem.row * self.stages if problem.every_row else 0)
        inputs = Given("Inputs", [pretty(name) for name in problem.inputs], [problem.values])
        return Exercise(
            text, [inputs, given_units(self.circuit.units)], range(first, first + self.stages - 1)
        )

    def results(self) -> Mapping[str, Any]:
        signal, names = self.circuit.signal, [unit.name for unit in self.problem.units]
        return {
            "truth": lambda: {name: signal[name].tolist() for name in names},
            "values": {name: int(signal[name][self.problem.row]) for name in names},
        }

    def summary(self) -> str:
        circuit, row = self.circuit, self.problem.row
        named = circuit.outputs[:_MAX_NAMED_OUTPUTS]
        more = ", …" if len(circuit.outputs) > len(named) else "."
        if self.problem.every_row:
            counts = (
                f"{pretty(name)} fires on {counted(int(circuit.signal[name].sum()), 'row')}" for name in named
            )
            return f"Of {circuit.rows:,} rows, {', '.join(counts)}{more}"
        values = ", ".join(f"{pretty(name)} = {circuit.signal[name][row]}" for name in named)
        return f"The inputs {pattern(circuit, row)} give {values}{more}"


def solve(problem: MpNetwork) -> MpNetworkTrace:
    if not problem.units:
        raise InputError("units", "add a neuron, and then connect the inputs to it")
    return MpNetworkTrace(problem, problem.circuit())


def question(rng: np.random.Generator, difficulty: int) -> MpNetwork:
    inputs = [f"x{i + 1}" for i in range(4 if difficulty == 3 else 3)]
    hidden = [f"h{j + 1}" for j in range(difficulty)]

    def draw(name: str, sources: Sequence[str], inhibitors: int) -> Unit:
        shuffled = rng.permutation(sources).tolist()
        inhibit, excite = sorted(shuffled[:inhibitors]), sorted(shuffled[inhibitors:])
        theta = int(rng.integers(1, len(excite) + 1))
        return Unit.checked(name=name, threshold=theta, excite=excite, inhibit=inhibit)

    while True:
        units = [draw(name, rng.choice(inputs, 3, replace=False).tolist(), 1) for name in hidden]
        units.append(draw("y", hidden if difficulty > 1 else [*hidden, inputs[-1]], int(rng.integers(2))))
        problem = MpNetwork.checked(
            inputs=inputs, units=units, values=rng.integers(2, size=len(inputs)).tolist()
        )
        signal = problem.circuit().signal
        both_answers = {int(signal[unit.name][problem.row]) for unit in units} == {0, 1}
        if both_answers and all(np.ptp(signal[unit.name]) for unit in units):
            return problem


def _unit(name: str, threshold: int, excite: str = "", inhibit: str = "") -> Unit:
    return Unit(name=name, threshold=threshold, excite=tuple(excite.split()), inhibit=tuple(inhibit.split()))


def _example(name: str, watch: str, values: Sequence[int], *units: Unit) -> Preset:
    inputs = [f"x{i + 1}" for i in range(len(values))]
    return Preset(name, watch, {"inputs": inputs, "values": values, "units": units})


_XOR_HIDDEN = (_unit("h1", 1, "x1", "x2"), _unit("h2", 1, "x2", "x1"))

KIND = Kind(
    MpNetwork,
    solve,
    [
        _example(
            "XOR",
            "Each hidden neuron fires when its own input is 1 and the other is 0. If both are 1, both are inhibited.",
            [1, 0],
            *_XOR_HIDDEN,
            _unit("y", 1, "h1 h2"),
        ),
        _example("NOT", "With θ = 0, the neuron fires unless it is inhibited.", [0], _unit("y", 0, "", "x1")),
        _example("AND", "With n inputs, θ = n, so all must be 1.", [1, 0, 1], _unit("y", 3, "x1 x2 x3")),
        _example("OR", "θ = 1 for any number of inputs.", [0, 1, 0], _unit("y", 1, "x1 x2 x3")),
        _example(
            "NAND",
            "NAND is AND followed by NOT. It needs two neurons, because one inhibitory input alone stops the firing.",
            [1, 1],
            _unit("h1", 2, "x1 x2"),
            _unit("y", 0, "", "h1"),
        ),
        _example("NOR", "It is like NOT, with two inhibitory inputs.", [0, 0], _unit("y", 0, "", "x1 x2")),
        _example(
            "Majority",
            "The connections are those of AND and OR. With θ = 2, any two of the three inputs are enough.",
            [1, 0, 1],
            _unit("y", 2, "x1 x2 x3"),
        ),
        _example(
            "Half adder",
            "The sum is XOR and the carry is AND, so 1 + 1 gives 10 in binary.",
            [1, 1],
            *_XOR_HIDDEN,
            _unit("sum", 1, "h1 h2"),
            _unit("carry", 2, "x1 x2"),
        ),
        _example(
            "One inhibitory input is enough",
            "The sum is 3, but x₄ inhibits the neuron. Under Conventions, choose subtractive inhibition, "
            "and it fires.",
            [1, 1, 1, 1],
            _unit("y", 2, "x1 x2 x3", "x4"),
        ),
        _example(
            "A failed XOR",
            "No threshold gives XOR: θ = 1 gives OR, and θ = 2 gives AND. Click the neuron to change θ.",
            [1, 1],
            _unit("y", 1, "x1 x2"),
        ),
    ],
    question,
)
