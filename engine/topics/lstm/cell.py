"""An LSTM cell with typed weights, stepped gate by gate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted, show
from engine.problem import Convention, InputError, Matrix, Model, Problem, Vector, require_length
from engine.recurrent.fields import PerUnit, require_per_unit
from engine.recurrent.notation import in_full, numbered
from engine.recurrent.recall_task import MAX_UNITS
from engine.trace import Exercise, Given, Trace
from engine.working import Working, evaluate

from .examples import PRESETS, random_cell
from .history import GATES, MAX_TIMES, STAGES, Forces, LstmHistory, forced_values
from .unit_working import MAX_TERMS, TITLES, UnitWorking, picked_square

MAX_INPUTS = 16
_MAX_UNITS_WRITTEN = 2
_MAX_EXERCISE_UNIT_STEPS = 4


class Gate(Model):
    """A row of weights and a bias for each unit. Biases that are left out are 0."""

    weights: Annotated[Matrix, Field(min_length=1, max_length=MAX_UNITS)]
    biases: Vector | None = None


class Gates(Model):
    f: Gate
    i: Gate
    a: Gate
    o: Gate


class Lstm(Problem):
    kind: Literal["lstm"] = "lstm"
    inputs: Annotated[Matrix, Field(min_length=1, max_length=MAX_TIMES)]
    gates: Gates
    h0: PerUnit = 0.0
    c0: PerUnit = 0.0
    """The states at time 0: a number for each unit, or one for them all."""
    forced: Forces = ()
    unit: Annotated[int, Field(ge=1)] = 1
    """The one that is drawn, from 1."""
    stacking: Annotated[
        Literal["h_first", "x_first"],
        Convention("Weights act on", {"h_first": "weights on [h; x]", "x_first": "weights on [x; h]"}),
    ] = "h_first"

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        if not 1 <= self.width <= MAX_INPUTS:
            raise InputError("inputs[0]", f"needs 1 to {MAX_INPUTS} numbers, but has {self.width}")
        for time, x in enumerate(self.inputs):
            require_length(f"inputs[{time}]", x, self.width, "as many as the first time step")
        reason = f"{self.units} for h and {self.width} for x"
        for name, gate in self.gates:
            require_length(f"gates.{name}.weights", gate.weights, self.units, "a row for each unit")
            for unit, row in enumerate(gate.weights):
                require_length(f"gates.{name}.weights[{unit}]", row, self.units + self.width, reason)
            if gate.biases is not None:
                require_length(f"gates.{name}.biases", gate.biases, self.units, "one for each unit")
        require_per_unit("h0", self.h0, self.units)
        require_per_unit("c0", self.c0, self.units)
        if self.unit > self.units:
            raise InputError("unit", f"is {self.unit}, but the cell has {counted(self.units, 'unit')}")
        forced_values(self.forced, len(self.inputs))
        return self

    @property
    def units(self) -> int:
        return len(self.gates.f.weights)

    @property
    def width(self) -> int:
        return len(self.inputs[0])

    @property
    def table(self) -> Floats:
        """Every gate's rows in the order of GATES, as typed, with the biases as a last column."""
        return np.vstack([np.c_[gate.weights, gate.biases or np.zeros(self.units)] for _, gate in self.gates])

    @property
    def row_names(self) -> list[str]:
        return [name for gate in GATES for name in numbered(gate, self.units)]

    @property
    def column_names(self) -> list[str]:
        h, x = numbered("h", self.units), numbered("x", self.width)
        return [*(h + x if self.stacking == "h_first" else x + h), "b"]


@dataclass(frozen=True, eq=False)
class LstmTrace(Trace[Lstm]):
    """Each time step is six steps, in the order of STAGES."""

    history: LstmHistory

    @property
    def steps(self) -> int:
        return len(STAGES) * self.history.times

    def opening_step(self) -> int:
        return len(STAGES) - 1

    def strides(self) -> Mapping[str, Ints]:
        return {"time step": np.arange(len(STAGES) - 1, self.steps, len(STAGES))}

    def working(self, step: int) -> Working:
        history, drawn = self.history, self.problem.unit - 1
        time, stage = step // len(STAGES) + 1, STAGES[step % len(STAGES)]
        units = range(history.units) if history.units <= _MAX_UNITS_WRITTEN else [drawn]
        lines = [line for unit in units for line in UnitWorking(history, time, unit).stage(stage)]
        sentence = "" if history.units == 1 else f"Unit {drawn + 1}: "
        sentence += UnitWorking(history, time, drawn).sentence(stage)
        return Working(f"Time {time}: {TITLES[stage]}", sentence, lines, highlight=[stage])

    def pick(self, item: str, step: int) -> Working:
        return picked_square(self.history, item)

    def results(self) -> Mapping[str, Any]:
        return {name: self.history.values[name].tolist() for name in STAGES}

    def summary(self) -> str:
        history, unit = self.history, self.problem.unit
        c, h = (show(history.at(name, history.times, unit - 1)) for name in "ch")
        whose = "" if history.units == 1 else f" in unit {unit}"
        forced = f", with {counted(len(history.forced), 'forced gate')}" if history.forced else ""
        return (
            f"After {counted(history.times, 'time step')}, the cell state c is {c} and the hidden state h "
            f"is {h}{whose}{forced}."
        )

    def exercise(self) -> Exercise | None:
        problem, history = self.problem, self.history
        if history.units > _MAX_UNITS_WRITTEN or history.units + problem.width > MAX_TERMS:
            return None
        times = min(history.times, _MAX_EXERCISE_UNIT_STEPS // history.units)
        forced = "".join(
            f" At time {time}, {gate} is forced to {value}."
            for (gate, time), value in history.forced.items()
            if time <= times
        )
        h0, c0 = (in_full(history.vector(name, 0).squeeze().tolist()) for name in "hc")
        text = (
            f"A long short-term memory (LSTM) cell with {counted(history.units, 'unit')} starts from the "
            f"hidden state h₀ = {h0} and the cell state c₀ = {c0}. Its forget gate f, input gate i and "
            "output gate o use the sigmoid, and its candidate value a uses tanh. Find each weighted sum "
            f"z, and f, i, a, c, o and h, for {counted(times, 'time step')}.{forced}"
        )
        weights = [[name, *row] for name, row in zip(problem.row_names, problem.table.tolist(), strict=True)]
        inputs = [[time, *x] for time, x in enumerate(problem.inputs[:times], start=1)]
        givens = [
            Given("Weights and biases", ["gate", *problem.column_names], weights),
            Given("Inputs", ["time", *numbered("x", problem.width)], inputs),
        ]
        return Exercise(text, givens, range(times * len(STAGES)))

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        return [
            {"time": time, "unit": unit + 1} | {name: self.history.at(name, time, unit) for name in STAGES}
            for time in sorted({step // len(STAGES) + 1 for step in steps})
            for unit in range(self.history.units)
        ]


def solve(problem: Lstm) -> LstmTrace:
    table = problem.table
    weights, biases = table[:, :-1], table[:, -1]
    if problem.stacking == "x_first":
        weights = np.roll(weights, problem.units, axis=1)
    inputs = np.array(problem.inputs)
    return LstmTrace(problem, LstmHistory(weights, biases, inputs, problem.forced, problem.h0, problem.c0))


def question(random: np.random.Generator, difficulty: int) -> Lstm:
    while True:
        trace = solve(Lstm(**random_cell(random, difficulty)))
        if abs(trace.history.values["h"]).min() > 0.1 and _shows_mistakes(trace):
            return trace.problem


def _shows_mistakes(trace: LstmTrace) -> bool:
    """No common mistake comes so close to the right value that it looks like rounding."""
    lines = (line for step in range(trace.steps) for line in trace.working(step).lines)
    return not any(
        1e-12 < abs(evaluate(mistake) - line.value) < 0.01 * max(abs(line.value), 0.2)
        for line in lines
        for mistake in line.mistakes.values()
    )


KIND = Kind(Lstm, solve, PRESETS, question)
