"""The shapes of a recurrent network, stacked and in both directions, computed one unit at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, subscript
from engine.problem import Problem, Seed
from engine.recurrent.notation import line_for, sigma
from engine.trace import Trace
from engine.working import Symbol, Working, tanh, total

from .algorithms.layers import output, stack
from .by_hand import Inputs

SHAPES = {
    "one_to_one": "One to one",
    "one_to_many": "One to many",
    "many_to_one": "Many to one",
    "many_to_many": "Many to many (aligned)",
    "encoder_decoder": "Many to many (translation)",
}
TWO_WAY_SHAPES = ("many_to_one", "many_to_many")
MAX_LAYERS = 3


class RnnShapes(Problem):
    """The shapes with one input use the first. `both_ways` applies only to the TWO_WAY_SHAPES."""

    kind: Literal["rnn_shapes"] = "rnn_shapes"
    shape: Literal["one_to_one", "one_to_many", "many_to_one", "many_to_many", "encoder_decoder"] = (
        "many_to_many"
    )
    inputs: Inputs = (1, -1, 0.5, 1)
    layers: Annotated[int, Field(ge=1, le=MAX_LAYERS)] = 1
    both_ways: bool = False
    seed: Seed = 0

    @property
    def two_way(self) -> bool:
        return self.both_ways and self.shape in TWO_WAY_SHAPES

    @property
    def given(self) -> tuple[float, ...]:
        return self.inputs[:1] if self.shape.startswith("one") else self.inputs

    @property
    def output_times(self) -> range:
        n = len(self.inputs)
        first, last = {"one_to_one": (1, 1), "many_to_one": (n, n), "encoder_decoder": (n, 2 * n - 1)}.get(
            self.shape, (1, n)
        )
        return range(first, last + 1)


class Place(NamedTuple):
    """`row` is "x", "y" or the name of a layer, such as "1" or "2.backward"."""

    row: str
    time: int

    @property
    def name(self) -> str:
        return f"{self.row if self.row in ('x', 'y') else 'h' + self.row}@{self.time}"


class UnitAtTime(NamedTuple):
    place: Place
    sources: Mapping[Place, tuple[str, float]]  # each with the letter and the value of its weight
    bias: float


@dataclass(frozen=True, eq=False)
class ShapesTrace(Trace[RnnShapes]):
    """A step for each unit at each time, in an order in which its sources come first."""

    units: list[UnitAtTime]
    values: dict[Place, float]

    @property
    def steps(self) -> int:
        return len(self.units)

    def opening_step(self) -> int:
        outputs = [step for step, unit in enumerate(self.units) if unit.place.row == "y"]
        return outputs[min(1, len(outputs) - 1)]

    def ancestors(self, step: int) -> set[Place]:
        """The step's unit and everything that has a path to it."""
        found = {self.units[step].place}
        for unit in reversed(self.units[: step + 1]):
            if unit.place in found:
                found |= set(unit.sources)
        return found

    def input_times(self, step: int) -> list[int]:
        return sorted(place.time for place in self.ancestors(step) if place.row == "x")

    def _symbol(self, place: Place) -> Symbol:
        if place.row in ("x", "y"):
            return Symbol(place.name, f"{place.row}_{{#}}", self.values[place], [place.time])
        arrow = {"": "", "forward": "→", "backward": "←"}[place.row[2:]]
        return Symbol(place.name, "a_{#}^{#}", self.values[place], [place.time, f"({place.row[0]}{arrow})"])

    def working(self, step: int) -> Working:
        unit = self.units[step]
        place, symbol = unit.place, self._symbol(unit.place)
        terms = [
            Symbol(f"{letter} of {place.row}", letter.capitalize(), weight) * self._symbol(source)
            for source, (letter, weight) in unit.sources.items()
        ]
        z = total([*terms, Symbol(f"b of {place.row}", "b", unit.bias)])
        line = line_for(symbol, (sigma if place.row == "y" else tanh)(z), symbol.name)
        inputs = ", ".join(f"x{subscript(time)}" for time in self.input_times(step))
        what = "output" if place.row == "y" else f"layer {place.row.replace('.', ', ')}"
        return Working(
            f"Time {place.time}: {what}", f"This value depends on {inputs}.", [line], highlight=[symbol.name]
        )

    def results(self) -> Mapping[str, Any]:
        steps = [step for step, unit in enumerate(self.units) if unit.place.row == "y"]
        return {
            "outputs": [self.values[self.units[k].place] for k in steps],
            "depends_on": [self.input_times(k) for k in steps],
        }

    def summary(self) -> str:
        problem = self.problem
        return (
            f"The network has {counted(len(problem.given), 'input')}, "
            f"{counted(len(problem.output_times), 'output')} and "
            f"{counted(problem.layers, 'bidirectional layer' if problem.two_way else 'hidden layer')}. "
            "The weights are random."
        )


def _random_weights(problem: RnnShapes, layers: list[list[str]]) -> dict[str, Floats]:
    """For each row: a weight for its own previous state, one for each row below it, and its bias."""
    sizes = {row: len(below) + 2 for below, rows in pairwise([["x"], *layers]) for row in rows}
    sizes["y"] = len(layers[-1]) + 1
    random, count = np.random.default_rng(problem.seed), sum(sizes.values())
    drawn = random.choice([-1, 1], count) * random.integers(5, 13, count) / 10
    ends = np.cumsum(list(sizes.values()))
    drawn[ends - 1] /= 2  # the biases
    return dict(zip(sizes, np.split(drawn, ends[:-1]), strict=True))


def solve(problem: RnnShapes) -> ShapesTrace:
    times, suffixes = problem.output_times[-1], (".forward", ".backward") if problem.two_way else ("",)
    layers = [[f"{k + 1}{suffix}" for suffix in suffixes] for k in range(problem.layers)]
    weights, x = _random_weights(problem, layers), np.pad(problem.given, (0, times - len(problem.given)))
    states = stack([[weights[row] for row in rows] for rows in layers], x[:, np.newaxis])
    values = {Place("x", time): value for time, value in enumerate(problem.given, start=1)}
    units = []

    def add(place: Place, value: float, sources: list[Place], names: list[str]) -> None:
        """A source that does not exist, such as the state before the start, is 0 and is left out."""
        *w, bias = weights[place.row].tolist()
        inputs = {source: (names[k], w[k]) for k, source in enumerate(sources) if source in values}
        values[place] = value
        units.append(UnitAtTime(place, inputs, bias))

    for (below, rows), h in zip(pairwise([["x"], *layers]), states, strict=True):
        for column, (row, direction) in enumerate(zip(rows, (1, -1), strict=False)):
            for t in range(1, times + 1)[::direction]:
                sources = [Place(row, t - direction), *(Place(lower, t) for lower in below)]
                add(Place(row, t), float(h[t - 1, column]), sources, ["w_h", "w_i", "v_i"])
    for t in problem.output_times:
        sources = [Place(row, t) for row in layers[-1]]
        if problem.two_way and problem.shape == "many_to_one":
            sources[1] = Place(
                sources[1].row, 1
            )  # a backward layer has read everything when it reaches time 1
        add(
            Place("y", t), output(weights["y"], [values[place] for place in sources]), sources, ["w_o", "v_o"]
        )
    if not problem.two_way:
        units.sort(key=lambda unit: unit.place.time)
    return ShapesTrace(problem, units, values)


PRESETS = (
    Preset(
        "Many to many",
        "There is an output for each input, as in named entity recognition. It depends only on the "
        "inputs up to that time.",
        {},
    ),
    Preset(
        "Many to one",
        "One output depends on every input, as in sentiment analysis.",
        {"shape": "many_to_one"},
    ),
    Preset(
        "One to many",
        "One input produces a sequence, as in image captioning. Later outputs come only from the "
        "hidden state.",
        {"shape": "one_to_many"},
    ),
    Preset(
        "One to one",
        "With one time step nothing is fed back, so this is a feedforward network.",
        {"shape": "one_to_one"},
    ),
    Preset(
        "Machine translation",
        "The outputs start at the last input, so each output depends on all inputs.",
        {"shape": "encoder_decoder"},
    ),
    Preset(
        "Deep (stacked) network",
        "Each hidden state goes to the next time step and to the next layer. No output depends on a "
        "later input.",
        {"layers": 3},
    ),
    Preset(
        "Bidirectional",
        "A second layer processes the sequence backwards, so every output depends on every input.",
        {"both_ways": True},
    ),
)

KIND = Kind(RnnShapes, solve, PRESETS)
