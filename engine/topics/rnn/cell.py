"""A GRU, a leaky unit, a deep unit or Elman's cell with typed weights, stepped layer by layer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import mul
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.numbers import Ints, counted, show
from engine.problem import InputError, Problem, require_length
from engine.recurrent.fields import PerUnit, Small, require_per_unit
from engine.recurrent.notation import in_full, line_for, numbered, percent
from engine.trace import Exercise, Given, Trace
from engine.working import Expression, Line, Symbol, Working, total

from .algorithms import cells
from .by_hand import Inputs, RnnHistory, given_inputs, is_good_question, random_weights

MAX_UNITS = 2
NAMES = {
    "gru": "Gated recurrent unit (GRU)",
    "leaky": "Leaky unit",
    "deep": "Deep unit",
    "elman": "Elman cell",
}
LAYERS = {"gru": ("r", "u", "a"), "leaky": ("a",), "deep": ("a", "h"), "elman": ("h",)}
_TITLES = {"r": "reset gate", "u": "update gate", "a": "candidate", "h": "hidden state"}
_RULES = {
    "gru": "A gated recurrent unit (GRU) has a reset gate r and an update gate u, "
    "which use the sigmoid. Its candidate a uses tanh "
    "and has the input r × h in place of h. "
    "The new h is u × h + (1 − u) × a.",
    "leaky": "A leaky unit with the state h has a candidate a that uses tanh. The new h is α × h + (1 − "
    "α) × a, with α = {alpha}.",
    "deep": "A deep unit has an inner layer a with the inputs h and x. The only input of the new h is a. "
    "Both use tanh.",
    "elman": "In an Elman cell the new h is the tanh of a weighted sum of the old h and the input x.",
}


class RnnCell(Problem):
    kind: Literal["rnn_cell"] = "rnn_cell"
    cell: Literal["gru", "leaky", "deep", "elman"] = "gru"
    inputs: Inputs
    rows: Annotated[tuple[tuple[Small, ...], ...], Field(min_length=1, max_length=3 * MAX_UNITS)]
    """For each of the cell's LAYERS, a row for each unit: its weights on [h; x], then its bias."""
    alpha: Annotated[float, Field(ge=0, le=1)] = 0.8
    h0: PerUnit = 0.0

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        layers = LAYERS[self.cell]
        if len(self.rows) % len(layers) or self.units > MAX_UNITS:
            cause = f"needs {len(layers)} for each of 1 or 2 units, but has {len(self.rows)}"
            raise InputError("rows", cause)
        for index, row in enumerate(self.rows):
            length = len(self.sources(layers[index // self.units])) + 1
            require_length(f"rows[{index}]", row, length, "the weights, then the bias")
        require_per_unit("h0", self.h0, self.units)
        return self

    @property
    def units(self) -> int:
        return len(self.rows) // len(LAYERS[self.cell])

    @property
    def layers(self) -> dict[str, Sequence[Sequence[float]]]:
        n = self.units
        return {name: self.rows[k * n : (k + 1) * n] for k, name in enumerate(LAYERS[self.cell])}

    def title(self, layer: str) -> str:
        return "inner layer" if (self.cell, layer) == ("deep", "a") else _TITLES[layer]

    def sources(self, layer: str) -> list[str]:
        """The names of the values that a layer's weights multiply."""
        if (self.cell, layer) == ("deep", "h"):
            return numbered("a", self.units)
        return [*numbered("h", self.units), "x"]


@dataclass(frozen=True, eq=False)
class CellTrace(Trace[RnnCell]):
    """Each time step has a step for each of `stages`."""

    history: RnnHistory

    @property
    def stages(self) -> list[str]:
        return list(dict.fromkeys([*LAYERS[self.problem.cell], "h"]))

    @property
    def steps(self) -> int:
        return len(self.stages) * len(self.problem.inputs)

    def opening_step(self) -> int:
        return min(2 * len(self.stages), self.steps) - 1

    def strides(self) -> Mapping[str, Ints]:
        count = len(self.stages)
        return {"time step": np.arange(count - 1, self.steps, count)} if count > 1 else {}

    def working(self, step: int) -> Working:
        time, stage = step // len(self.stages) + 1, self.stages[step % len(self.stages)]
        lines = [line for unit in range(self.history.units) for line in self._lines(stage, time, unit)]
        sentence = ("" if self.history.units == 1 else "Unit 1: ") + self._sentence(stage, time)
        return Working(
            f"Time {time}: {self.problem.title(stage)}", sentence, lines, highlight=[f"{stage}@{time}"]
        )

    def _lines(self, stage: str, time: int, unit: int) -> list[Line]:
        history, cell = self.history, self.problem.cell

        def symbols(name: str, t: int = time) -> list[Symbol]:
            return [history.symbol(name, t, k) for k in range(history.units)]

        h, x = symbols("h", time - 1), history.x(time)
        if stage not in LAYERS[cell]:
            u = symbols("u")[unit] if cell == "gru" else Symbol("alpha", r"\alpha", self.problem.alpha)
            a, old = symbols("a")[unit], h[unit]
            swapped = (
                "Wrong: the two fractions are swapped. Right: the candidate is multiplied by 1 minus the "
                "fraction that is kept."
            )
            mistakes = {swapped: (1 - u) * old + u * a}
            return [line_for(symbols("h")[unit], u * old + (1 - u) * a, f"h@{time}", mistakes)]
        weighted_sum = partial(self._weighted_sum, stage, unit)
        if (cell, stage) == ("gru", "a"):
            gated, ungated = weighted_sum([*map(mul, symbols("r"), h), x]), weighted_sum([*h, x])
            z, value = history.layer_lines(stage, time, unit, gated, "tanh")
            z.mistakes = {
                "Wrong: the candidate uses h directly. Right: first multiply h by the reset gate.": ungated
            }
            return [z, value]
        sources = symbols("a") if (cell, stage) == ("deep", "h") else [*h, x]
        f = "sigmoid" if stage in ("r", "u") else "tanh"
        return history.layer_lines(stage, time, unit, weighted_sum(sources), f)

    def _weighted_sum(self, layer: str, unit: int, sources: Sequence[Expression]) -> Expression:
        *weights, bias = self.problem.layers[layer][unit]
        row = numbered(layer, self.problem.units)[unit]
        terms = [
            Symbol(f"w_{row},{column}", "w_{#}", weight, [f"{row},{column}"]) * source
            for column, weight, source in zip(self.problem.sources(layer), weights, sources, strict=True)
        ]
        return total([*terms, Symbol(f"b_{row}", "b_{#}", bias, [row])])

    def _sentence(self, stage: str, time: int) -> str:
        value, cell = self.history.at(stage, time), self.problem.cell
        if stage == "r":
            return f"The reset gate passes {percent(value)} of the previous state to the candidate."
        if stage == "u":
            return f"The update gate keeps {percent(value)} of the previous state."
        if stage != "h":
            return f"The {self.problem.title(stage)} has the value {show(value, 3)}."
        if cell in ("deep", "elman"):
            before = self.history.at("h", time - 1)
            return f"The state is replaced: {show(before, 3)} becomes {show(value, 3)}."
        u = self.history.at("u", time) if cell == "gru" else self.problem.alpha
        return f"The new state is {percent(u)} of the previous state plus {percent(1 - u)} of the candidate."

    def results(self) -> Mapping[str, Any]:
        return {stage: self.history.values[stage].tolist() for stage in self.stages}

    def summary(self) -> str:
        last = " and ".join(map(show, self.history.values["h"][-1].tolist()))
        return f"After {counted(len(self.problem.inputs), 'time step')}, the hidden state h is {last}."

    def exercise(self) -> Exercise:
        problem = self.problem
        inputs = problem.inputs[: 4 // problem.units]
        start = in_full(self.history.vector("h", 0).squeeze().tolist())
        text = (
            f"{_RULES[problem.cell].format(alpha=show(problem.alpha))} "
            f"The cell has {counted(problem.units, 'unit')} and "
            f"starts from h₀ = {start}. Find each weighted sum z and each value "
            f"for {counted(len(inputs), 'time step')}."
        )
        givens = [
            Given(
                f"Weights of the {problem.title(layer)}",
                ["to", *problem.sources(layer), "b"],
                [[name, *row] for name, row in zip(numbered(layer, problem.units), rows, strict=True)],
            )
            for layer, rows in problem.layers.items()
        ]
        return Exercise(text, [*givens, given_inputs(inputs)], range(len(inputs) * len(self.stages)))


def solve(problem: RnnCell) -> CellTrace:
    W = {name: np.array(rows) for name, rows in problem.layers.items()}
    cell = getattr(cells, problem.cell)
    if problem.cell == "leaky":
        cell = partial(cell, alpha=problem.alpha)
    steps = cells.unroll(cell, W, problem.inputs, np.full(problem.units, problem.h0))
    return CellTrace(problem, RnnHistory(problem.inputs, steps, h=problem.h0))


def question(random: np.random.Generator, difficulty: int) -> RnnCell:
    cell, units = {1: ("leaky", 1), 2: ("elman", 2), 3: ("gru", 1)}[difficulty]
    while True:
        problem = RnnCell.checked(
            cell=cell,
            inputs=random.choice([-1, 0.5, 1], 2).tolist(),
            rows=random_weights(random, units * len(LAYERS[cell]), units + 2),
            alpha=float(random.choice([0.2, 0.6, 0.75, 0.9])),
            h0=random.choice([-0.5, 0, 0.5], units).squeeze().tolist(),
        )
        trace = solve(problem)
        if abs(trace.history.values["h"]).max() < 0.99 and is_good_question(trace):
            return problem


_PULSE = [1, 0, 0, 0, 0]
PRESETS = (
    Preset(
        "GRU: store, then keep",
        "The first input makes u small, so the candidate is stored. Then u is 0.98, and over 90% of "
        "h remains at the end.",
        {"inputs": _PULSE, "rows": [[0, 0, 1], [0, -7, 4], [0.5, 2, 0]]},
    ),
    Preset(
        "GRU: reset",
        "The input −1 closes the reset gate r, so the candidate ignores the previous state and h "
        "changes sign. With r open, h would stay positive.",
        {"inputs": [1, 0, -1, 0], "rows": [[0, 8, 4], [0, 0, -3], [3, 1, 0]]},
    ),
    Preset(
        "Leaky: slow",
        "With α = 0.9 the unit keeps 90% at each time step, so its memory is long. It adds only 10% "
        "of each candidate.",
        {"cell": "leaky", "inputs": _PULSE, "rows": [[0, 2, 0]], "alpha": 0.9},
    ),
    Preset(
        "Leaky: fast",
        "With α = 0.2 the unit adds 80% of each candidate, but its memory is short. One fixed α "
        "cannot give both.",
        {"cell": "leaky", "inputs": _PULSE, "rows": [[0, 2, 0]], "alpha": 0.2},
    ),
    Preset(
        "Deep unit: parity",
        "Two layers compute h XOR x in one time step. Unit 1 is near 1 after an odd number of ones, "
        "and near 0 otherwise.",
        {
            "cell": "deep",
            "inputs": [1, 0, 1, 1, 0],
            "rows": [[6, 0, 6, -3], [6, 0, 6, -9], [2, -2, 0], [0, 0, 0]],
        },
    ),
    Preset(
        "Elman: two units",
        "Each unit is an input of the other, so the state vector rotates by 90° at each time step.",
        {"cell": "elman", "inputs": _PULSE, "rows": [[0, -1.5, 1, 0], [1.5, 0, 0, 0]]},
    ),
)

KIND = Kind(RnnCell, solve, PRESETS, question)
