"""XOR with weights set by hand: a hidden layer, or one unit that fires in a band. Each step is one input."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from pydantic import model_validator

from engine.data.points import InThePlane
from engine.data.toy_data import CORNERS, XOR
from engine.kinds import Kind, Preset
from engine.numbers import exact, show
from engine.problem import InputError, Number, require_length
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Operator, Symbol, Working

from .algorithms.threshold_networks import ForwardPass, Vector, xor_network
from .unit_lines import THRESHOLDS, AtZero, bracketed, indexed, sum_line, unit_symbols

MAX_POINTS = 400

Unit = tuple[Number, Number, Number]

_GATES: dict[tuple[int, ...], str] = {
    (0, 0, 0, 1): "AND", (0, 1, 1, 1): "OR", (0, 1, 1, 0): "XOR",
    (1, 1, 1, 0): "NAND", (1, 0, 0, 0): "NOR", (1, 0, 0, 1): "XNOR",
}  # fmt: skip
_within = Operator(r"\left[#1 \le #2 \le #3\right]", lambda low, z, high: int(low <= z <= high))


class XorNetwork(InThePlane):
    kind: Literal["xor_network"] = "xor_network"
    hidden: tuple[Unit, ...] = ()
    """(w₁, w₂, b) of two units, or none, and then the output unit reads x."""
    output: Unit
    band: tuple[Number, Number] | None = None
    """The output unit fires between these sums, ends included, and not from 0 upwards."""
    at_zero: AtZero = "fires"

    @model_validator(mode="after")
    def _check_layers(self) -> Self:
        if self.hidden:
            require_length("hidden", self.hidden, 2, "or none at all")
        if self.band and self.band[0] > self.band[1]:
            raise InputError("band", "the low end is above the high end")
        return self

    def forward(self, x: Vector, *, skip_hidden: bool = False) -> ForwardPass:
        """With `skip_hidden`, x goes directly to the output unit."""
        hidden = [] if skip_hidden else [[*map(exact, unit)] for unit in self.hidden]
        output, band = [*map(exact, self.output)], [*map(exact, self.band or ())]
        return xor_network(hidden, output, band, x, self.at_zero == "fires")

    def gates(self) -> list[str]:
        """The logic gate that each unit computes, with the output unit last; "" if the gate has no name."""
        outputs = [[*self.forward(x).h, self.forward(x, skip_hidden=True).output] for x in CORNERS]
        return [_GATES.get(truth_table, "") for truth_table in zip(*outputs, strict=True)]


@dataclass(frozen=True, eq=False)
class XorTrace(Trace[XorNetwork]):
    passes: list[ForwardPass]

    @property
    def steps(self) -> int:
        return len(self.passes)

    def opening_step(self) -> int:
        return min(1, self.steps - 1)

    def working(self, step: int) -> Working:
        problem, result, point = self.problem, self.passes[step], f"point{step}"
        x, threshold = indexed("x", step, problem.exact_point(step)), THRESHOLDS["binary", problem.at_zero]
        sums, h = [], []
        for k, unit in enumerate(problem.hidden):
            w, b = unit_symbols("hidden", [*map(exact, unit)], k + 1)
            sums.append(sum_line(step, w, x, b, result.hidden_sums[k], [point], k + 1))
            h.append(Line(f"h{k + 1}@{step}", f"h_{k + 1}", threshold(sums[k]), result.h[k]))
        output = [*map(exact, problem.output)]
        w, b = unit_symbols("output", output)
        if h:
            w, b = indexed("v", "output", output[:2]), Symbol("c@output", "c", output[2])
        z = sum_line(step, w, h or x, b, result.z, [point])
        decision = threshold(z)
        if problem.band:
            low, high = map(exact, problem.band)
            decision = _within(Symbol("low", r"\ell", low), z, Symbol("high", "u", high))
        y_hat = Line(f"y@{step}", r"\hat{y}", decision, result.output, highlight=["output"])
        if h:
            how = f"The hidden layer maps this input to h = {bracketed(result.h)}"
        elif problem.band:
            how = f"The sum is {'inside' if result.output else 'outside'} the interval"
        else:
            how = f"The sum is {show(result.z)}"
        y = problem.labels[step]
        verdict = "which equals the target" if result.output == y else f"but the target is {y}"
        sentence = f"{how}, so the output is {result.output}, {verdict}."
        lines = [*(line for pair in zip(sums, h, strict=True) for line in pair), z, y_hat]
        return Working(f"Input {bracketed(problem.points[step])}.", sentence, lines)

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if self.steps > 5:
            return None
        rows = [[f"hidden {k}", *w] for k, w in enumerate(problem.hidden, 1)] + [["output", *problem.output]]
        units = Given("Neurons", ["neuron", "first weight", "second weight", "bias"], rows)
        text = "For each input, find every neuron's weighted sum z and its output, 0 or 1."
        if problem.hidden:
            text += " The hidden neurons take x and give h. The output neuron takes h and gives ŷ."
        if problem.band:
            text += f" The output ŷ is 1 when ℓ ≤ z ≤ u, with (ℓ, u) = {bracketed(problem.band)}."
        inputs = Given("Inputs", ["x₁", "x₂"], problem.points)  # the targets would show the answers
        return Exercise(text, [units, inputs], range(self.steps))

    def results(self) -> Mapping[str, Any]:
        outputs = [result.output for result in self.passes]
        wrong = int((self.problem.y != outputs).sum())
        return {"hidden": [result.h for result in self.passes], "outputs": outputs, "misclassified": wrong}

    def summary(self) -> str:
        wrong = self.answer["misclassified"]
        table = tuple(self.problem.forward(x).output for x in CORNERS)
        verdict = f"{wrong} of {self.steps} outputs are wrong." if wrong else "Every output is right."
        gate = f": {_GATES[table]}" if table in _GATES else ""
        return f"{verdict} On 00, 01, 10, 11 it gives {', '.join(map(str, table))}{gate}."


def solve(problem: XorNetwork) -> XorTrace:
    if not 1 <= len(problem.points) <= MAX_POINTS:
        raise InputError("points", f"needs 1 to {MAX_POINTS}, but has {len(problem.points):,}")
    return XorTrace(problem, [problem.forward(problem.exact_point(i)) for i in range(len(problem.points))])


def question(rng: np.random.Generator, difficulty: int) -> XorNetwork:
    """Weights that compute XOR or its opposite."""
    while True:
        *hidden, output = (rng.choice([-2, -1, 1, 2], (3, 3)) - [0, 0, 0.5 * (difficulty < 3)]).tolist()
        if difficulty == 1:
            problem = XorNetwork.checked(**XOR, output=output, band=[-1, 1])
        else:
            problem = XorNetwork.checked(**XOR, hidden=hidden, output=output)
        outputs = [problem.forward(x).output for x in CORNERS]
        if outputs in ([0, 1, 1, 0], [1, 0, 0, 1]):
            asked = slice(2 if difficulty == 2 else 0, None)
            return problem.replace(points=CORNERS[asked], labels=outputs[asked])


OR_AND_NAND = {"hidden": [[1, 1, -0.5], [-1, -1, 1.5]], "output": [1, 1, -1.5], "band": None}
BAND = {"hidden": [], "output": [1, 1, 0], "band": [0.5, 1.5]}

KIND = Kind(
    XorNetwork,
    solve,
    [
        Preset(
            "OR, NAND and AND",
            "The hidden layer maps both blue points to h = (1, 1). There the classes are linearly separable.",
            {**XOR, **OR_AND_NAND},
        ),
        Preset(
            "Another threshold function",
            "The sum is the number of inputs that are 1. The neuron fires only if that sum is between 0.5 and 1.5.",
            {**XOR, **BAND},
        ),
        Preset(
            "One or the other",
            "Each hidden neuron separates one blue point from the rest, and an OR neuron combines them.",
            {**XOR, "hidden": [[1, -1, -0.5], [-1, 1, -0.5]], "output": [1, 1, -0.5]},
        ),
        Preset(
            "A poor hidden layer",
            "These hidden neurons only copy the inputs, so the classes are still not linearly separable.",
            {**XOR, "hidden": [[1, 0, -0.5], [0, 1, -0.5]], "output": [1, 1, -0.5]},
        ),
    ],
    question,
)
