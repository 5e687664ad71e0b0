"""Checks a network of McCulloch–Pitts units against a goal, row by row, up to the first row that fails."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.numbers import counted
from engine.problem import InputError
from engine.trace import Trace
from engine.working import Working

from .algorithm import first_wrong_row
from .boolean_expression import Reading, read_expression
from .boolean_function import Formula, formula_of, random_outputs
from .unit import MAX_UNITS, Circuit, Name, Unit, Wiring, output_name
from .working import pattern, pretty, reason, row_id, row_lines


class MpChallenge(Wiring):
    kind: Literal["mp_challenge"] = "mp_challenge"
    goal: Formula
    output: Name = "y"
    par: Annotated[int, Field(ge=1, le=MAX_UNITS)] | None = None
    """A number of units that is known to be enough."""

    @cached_property
    def target(self) -> Reading:
        return read_expression(self.goal, "goal", self.inputs)

    @model_validator(mode="after")
    def _check_goal(self) -> Self:
        read_expression(self.goal, "goal", self.inputs)
        if all(unit.name != self.output for unit in self.units):
            raise InputError("units", f"must include “{self.output}”, which is the output that is checked")
        return self


@dataclass(frozen=True, eq=False)
class MpChallengeTrace(Trace[MpChallenge]):
    """Step 0 sets the task, and step r + 1 checks row r."""

    circuit: Circuit
    wrong_row: int | None

    @property
    def steps(self) -> int:
        return 1 + (self.circuit.rows if self.wrong_row is None else self.wrong_row + 1)

    @property
    def right_rows(self) -> int:
        return int((self.circuit.signal[self.problem.output] == self.problem.target.outputs).sum())

    def opening_step(self) -> int:
        return self.steps - 1

    def working(self, step: int) -> Working:
        problem, circuit, row = self.problem, self.circuit, step - 1
        if not step:
            task = f"Make {pretty(problem.output)} match the goal on all {circuit.rows} rows."
            return Working("The task.", task)
        unit = next(unit for unit in circuit.units if unit.name == problem.output)
        title, verdict = f"Row {pattern(circuit, row)}.", "wrong" if row == self.wrong_row else "right"
        sentence = f"{reason(circuit, unit, row)} The goal is {problem.target.outputs[row]}, so this row is {verdict}."
        return Working(title, sentence, row_lines(circuit, row, unit.name), highlight=[row_id(row)])

    def results(self) -> Mapping[str, Any]:
        row = self.wrong_row
        return {"solved": row is None, "first_wrong_row": row, "right_rows": self.right_rows}

    def summary(self) -> str:
        problem, row = self.problem, self.wrong_row
        if row is None:
            used = len(problem.units)
            fewer = f" It can be done with {problem.par}." if problem.par and problem.par < used else ""
            return f"Solved with {counted(used, 'neuron')}: all {self.circuit.rows} rows are right.{fewer}"
        wanted = problem.target.outputs[row]
        return (
            f"The first wrong row is {pattern(self.circuit, row)}: {pretty(problem.output)} is {1 - wanted} but "
            f"should be {wanted}. Correct rows: {self.right_rows} of {self.circuit.rows}."
        )


def solve(problem: MpChallenge) -> MpChallengeTrace:
    circuit = problem.circuit()
    wrong_row = first_wrong_row(circuit.signal[problem.output], problem.target.outputs)
    return MpChallengeTrace(problem, circuit, wrong_row)


def new_challenge(goal: str, par: int | None = None) -> dict[str, Any]:
    """The fields of a challenge with only its inputs and an unwired output unit."""
    inputs = read_expression(goal, "goal").inputs
    output = output_name(inputs)
    units = [Unit(name=output, threshold=1)]
    return {"goal": goal, "inputs": inputs, "output": output, "units": units, "par": par}


def random_goal(rng: np.random.Generator) -> str:
    return formula_of(["x1", "x2", "x3"], random_outputs(rng, 3, int(rng.integers(2, 7))))


KIND = Kind(
    MpChallenge,
    solve,
    [
        Preset(
            "Correct this gate",
            "It should fire only when x₁ = 1 and x₂ = 0. One connection is of the wrong type: click it.",
            new_challenge("x1 and not x2", 1) | {"units": [Unit(name="y", threshold=1, excite=("x1", "x2"))]},
        ),
        Preset(
            "Neither input (NOR)",
            "The output must be 1 only when both inputs are 0. One neuron is enough.",
            new_challenge("x1 nor x2", 1),
        ),
        Preset("Two out of three", "One neuron is enough.", new_challenge("majority(x1, x2, x3)", 1)),
        Preset(
            "Implication",
            "Only one row has the output 0. Let one neuron detect that row, and negate its output.",
            new_challenge("x1 -> x2", 2),
        ),
        Preset(
            "XOR with two neurons",
            "Inputs may be connected directly to the output neuron.",
            new_challenge("x1 xor x2", 2),
        ),
        Preset(
            "Exactly one",
            "The output must be 1 when at least one input is 1, but not when two or more are.",
            new_challenge("xor(a, b, c) and not (abc)", 2),
        ),
        Preset(
            "Selector",
            "The output is a when s = 0, and b when s = 1. This is easy with three neurons, and possible with two.",
            new_challenge("a s' + b s", 2),
        ),
        Preset(
            "Parity",
            "The output must be 1 when an odd number of inputs are 1. This is easy with five neurons, and "
            "possible with three.",
            new_challenge("xor(a, b, c)", 3),
        ),
    ],
)
