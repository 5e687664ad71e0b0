"""Elman's and Jordan's networks with the same weights, on the same sequence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError, require_length
from engine.recurrent.fields import PerUnit, Small, number_or, require_per_unit
from engine.recurrent.notation import in_full, numbered
from engine.trace import Exercise, Given, Trace
from engine.working import Working

from .by_hand import MAX_TIMES, RnnHistory, given_inputs, is_good_question, random_weights
from .simple_network import LAYERS, WEIGHTS, SimpleNetwork

MAX_SIZE = 4
FED_BACK = {"Elman": "h", "Jordan": "y"}
_Row = Annotated[tuple[Small, ...], Field(min_length=1, max_length=MAX_SIZE)]
_Rows = Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_SIZE)]
Weights = Annotated[Small | _Rows, number_or(_Rows)]


class ElmanJordan(SimpleNetwork):
    """A matrix has a row for each unit that it feeds. A single weight is a matrix of 1 by 1."""

    kind: Literal["elman_jordan"] = "elman_jordan"
    inputs: Annotated[
        tuple[Annotated[Small | _Row, number_or(_Row)], ...], Field(min_length=1, max_length=MAX_TIMES)
    ]
    w_i: Weights = 1.0
    w_h: Weights = 0.8
    b: PerUnit = 0.0
    w_o: Weights = 2.0
    b_o: PerUnit = 0.0
    hidden: Literal["tanh", "sigmoid", "relu", "linear"] = "tanh"
    output: Literal["sigmoid", "linear", "softmax"] = "sigmoid"
    h0: PerUnit = 0.0
    """What is fed back at time 1: Elman's a₀ and Jordan's y₀."""
    network: Literal["both", "elman", "jordan"] = "both"
    """With "both", a network that `w_h` does not fit is left out."""

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        width, units, outputs = self.sizes
        for time, x in enumerate(self.inputs):
            require_length(f"inputs[{time}]", np.ravel(x).tolist(), width, "as many as the first time step")
        rows = {name: _rows(getattr(self, name)) for name in ("w_i", "w_h", "w_o")}
        require_length("w_h", rows["w_h"], units, "a row for each hidden unit")
        fed = len(rows["w_h"][0])
        for name, length, reason in (
            ("w_i", width, "one for each input"),
            ("w_h", fed, "as many as the first row"),
            ("w_o", units, "one for each hidden unit"),
        ):
            for index, row in enumerate(rows[name]):
                require_length(f"{name}[{index}]", row, length, reason)
        if not self.networks:
            needs = f"{counted(units, 'column')} for an Elman network and {outputs} for a Jordan network"
            raise InputError("w_h", f"needs {needs}, but has {fed}")
        require_per_unit("b", self.b, units, "one for each hidden unit")
        require_per_unit("b_o", self.b_o, outputs, "one for each output")
        require_per_unit("h0", self.h0, fed, "one for each value that is fed back")
        return self

    @property
    def networks(self) -> list[str]:
        """Those that are run. Wₕ has a column for each value that is fed back."""
        _, units, outputs = self.sizes
        return [
            tag
            for tag, fed in (("Elman", units), ("Jordan", outputs))
            if self.network in ("both", tag.lower()) and fed == len(_rows(self.w_h)[0])
        ]

    @property
    def fed_back(self) -> list[str]:
        """The names of the columns of Wₕ, in the first of `networks`."""
        return numbered("a" if self.networks[0] == "Elman" else "y", len(_rows(self.w_h)[0]))


def _rows(weights: Weights) -> Sequence[Sequence[float]]:
    return weights if isinstance(weights, tuple) else [[weights]]


def _text(values: Floats) -> str:
    listed = ", ".join(map(show, values.tolist()))
    return listed if len(values) == 1 else f"({listed})"


@dataclass(frozen=True, eq=False)
class ElmanJordanTrace(Trace[ElmanJordan]):
    histories: list[RnnHistory]

    @cached_property
    def plan(self) -> list[tuple[int, str, list[RnnHistory]]]:
        """Each step's time, layer and networks. Matrices are tall, so then each network has its own steps."""
        groups = [self.histories] if self.problem.is_scalar else [[each] for each in self.histories]
        times = range(1, len(self.problem.inputs) + 1)
        return [(time, layer, group) for time in times for group in groups for layer in "hy"]

    @property
    def steps(self) -> int:
        return len(self.plan)

    @property
    def _steps_per_time(self) -> int:
        return self.steps // len(self.problem.inputs)

    def opening_step(self) -> int:
        return self._steps_per_time % self.steps

    def strides(self) -> Mapping[str, Ints]:
        return {"time step": np.arange(self._steps_per_time - 1, self.steps, self._steps_per_time)}

    def working(self, step: int) -> Working:
        time, layer, group = self.plan[step]
        lines = [line for history in group for line in self.problem.lines(history, time, layer)]
        title = f"Time {time}: {LAYERS[layer].removeprefix('the ')}"
        highlight = [f"{history.tag}{layer}@{time}" for history in group]
        return Working(title, self._sentence(time, layer, group), lines, highlight=highlight)

    def _sentence(self, time: int, layer: str, group: list[RnnHistory]) -> str:
        if layer == "y":
            if len(group) == 2:
                return "Both networks compute y from the hidden state. Only the Jordan network feeds y back."
            use = "feeds it back" if group[0].tag == "Jordan" else "does not feed it back"
            return f"The {group[0].tag} network computes y from the hidden state, and {use}."
        if time == 1 and len(group) == 2:
            return "Both networks start from the same value, so they have the same hidden state."
        return " ".join(
            f"{each.tag} ({each.tag[0]}) uses its {'initial' if time == 1 else 'previous'} "
            f"{LAYERS[FED_BACK[each.tag]].removeprefix('the ')}, {_text(each.vector(FED_BACK[each.tag], time - 1))}."
            for each in group
        )

    def results(self) -> Mapping[str, Any]:
        """A problem that is written in single numbers is answered in them."""
        problem = self.problem
        has_lists = any(isinstance(value, tuple) for value in (*problem.inputs, *problem.weights.values()))
        units: slice | int = slice(None) if has_lists else 0
        return {
            history.tag.lower(): {name: history.values[name][:, units].tolist() for name in "hy"}
            for history in self.histories
        }

    def summary(self) -> str:
        times, first = len(self.problem.inputs), self.histories[0].tag
        y, *other = (_text(history.vector("y", times)) for history in self.histories)
        text = f"After {counted(times, 'time step')}, the output of the {first} network is {y}"
        if other:
            return f"{text}, and that of the Jordan network is {other[0]}."
        if self.problem.network != "both":
            return f"{text}."
        return f"{text}. The {'Jordan' if first == 'Elman' else 'Elman'} network needs a Wₕ of another size."

    def exercise(self) -> Exercise:
        problem, (width, units, outputs) = self.problem, self.problem.sizes
        times, tags = min(len(problem.inputs), 3), problem.networks
        networks = " and ".join(
            {"Elman": "an Elman network (E)", "Jordan": "a Jordan network (J)"}[tag] for tag in tags
        )
        size = "one hidden unit" if units == 1 else f"{units} hidden units"
        have = f"have {size} each and the same weights" if len(tags) == 2 else f"has {size}"
        start = in_full(self.histories[0].vector(FED_BACK[tags[0]], 0).squeeze().tolist())
        text = (
            f"A{networks[1:]} {have}. {problem.in_words()} The value "
            f"that is fed back starts at {start}. Find each weighted "
            f"sum z, hidden state a and output y for {counted(times, 'time step')}."
        )
        steps = range(times * self._steps_per_time)
        if problem.is_scalar:
            return Exercise(
                text, [problem.given_weights(), given_inputs(problem.x[:times, 0].tolist())], steps
            )
        w, x, a, y = problem.arrays(), numbered("x", width), numbered("a", units), numbered("y", outputs)
        fed = problem.fed_back
        if len(tags) == 2:
            fed = [f"{state} or {output}" for state, output in zip(a, y, strict=True)]
        givens = [
            _given("Input weights Wᵢ, and biases b", ["to", *x, "b"], a, np.c_[w["w_i"], w["b"]]),
            _given("Hidden weights Wₕ", ["to", *fed], a, w["w_h"]),
            _given("Output weights Wₒ, and biases bₒ", ["to", *a, "bₒ"], y, np.c_[w["w_o"], w["b_o"]]),
            _given("Inputs", ["time", *x], range(1, times + 1), problem.x[:times]),
        ]
        return Exercise(text, givens, steps)

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        def cells(letter: str, values: Floats) -> dict[str, float]:
            return dict(zip(numbered(letter, len(values)), values.tolist(), strict=True))

        rows = []
        for time in sorted({self.plan[step][0] for step in steps}):
            row = {"time": time} | cells("x", self.problem.x[time - 1])
            for history in self.histories:
                for name, letter in history.letters.items():
                    row |= cells(f"{history.tag} {letter}", history.vector(name, time))
            rows.append(row)
        return rows


def _given(title: str, columns: list[str], names: Sequence[Any], rows: Floats) -> Given:
    return Given(title, columns, [[name, *row] for name, row in zip(names, rows.tolist(), strict=True)])


def solve(problem: ElmanJordan) -> ElmanJordanTrace:
    return ElmanJordanTrace(problem, [problem.forward(problem.weights, tag) for tag in problem.networks])


def question(random: np.random.Generator, difficulty: int) -> ElmanJordan:
    """Half of the hard questions have one network with matrices."""
    if difficulty == 3 and random.integers(2):
        return _matrix_question(random, is_elman=bool(random.integers(2)))
    while True:
        problem = ElmanJordan(
            inputs=random.choice([-1, 1, 2], 3 if difficulty == 3 else 2).tolist(),
            hidden="linear" if difficulty == 1 else "tanh",
            output="linear" if difficulty == 1 else "sigmoid",
            **dict(zip(WEIGHTS, random_weights(random, len(WEIGHTS)), strict=True)),
        )
        trace = solve(problem)
        elman, jordan = trace.histories
        if abs(elman.at("h", 2) - jordan.at("h", 2)) > 0.05 and is_good_question(trace):
            return problem


def _matrix_question(random: np.random.Generator, is_elman: bool) -> ElmanJordan:
    fed = 2 if is_elman else 1
    shapes = {"w_i": (2, 2), "w_h": (2, fed), "b": (2,), "w_o": (1, 2), "b_o": (1,), "h0": (fed,)}
    while True:
        problem = ElmanJordan(
            inputs=random.choice([-1, 0, 1], (3, 2)).tolist(),
            network="elman" if is_elman else "jordan",
            **{name: random_weights(random, *shape) for name, shape in shapes.items()},
        )
        if is_good_question(solve(problem)):
            return problem


_LINEAR = {"hidden": "linear", "output": "linear", "w_h": 1, "w_o": 1}
PRESETS = (
    Preset(
        "One input, then zeros",
        "From time 2 the input is 0, so each recurrent neural network (RNN) changes only through its "
        "feedback.",
        {"inputs": [1, 0, 0, 0], "w_h": 0.6, "w_o": 3},
    ),
    Preset(
        "A running total",
        "With no activation function and weights of 1, y equals a. Both networks then compute the "
        "sum of their inputs.",
        {"inputs": [2, 1, -4, 3], **_LINEAR},
    ),
    Preset(
        "An output weight of 0",
        "With Wₒ = 0 the output is always 0. The Elman network still remembers the first input, but "
        "the Jordan network does not.",
        {"inputs": [1, 0, 0, 0], "w_h": 1.2, "w_o": 0, "output": "linear"},
    ),
    Preset(
        "No feedback",
        "With Wₕ = 0 both networks are feedforward. Equal inputs give equal outputs, whatever the "
        "earlier inputs were.",
        {"inputs": [1, -1, 1, 1], "w_h": 0},
    ),
    Preset(
        "Vectors and matrices",
        "Unit 1 starts at 5, adds x₁ and subtracts x₂. Unit 2 holds the previous value of unit 1. "
        "The output is their mean.",
        {
            **_LINEAR,
            "inputs": [[3, 1], [0, 4], [2, 1]],
            "w_i": [[1, -1], [0, 0]],
            "w_h": [[1, 0], [1, 0]],
            "w_o": [[0.5, 0.5]],
            "h0": [5, 0],
            "network": "elman",
        },
    ),
)

KIND = Kind(ElmanJordan, solve, PRESETS, question)
