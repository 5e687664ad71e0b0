"""Linear layers collapse into one:  W₂(W₁x + b₁) + b₂ = (W₂W₁)x + (W₂b₁ + b₂)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.numbers import Floats, show, without_rounding_error
from engine.problem import Model, Problem
from engine.topics.backprop.algorithm import Layer, forward_batch
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Symbol, Working, function

from .algorithm import merge_linear_layers
from .shapes import TITLES

Entry = Annotated[float, Field(ge=-100, le=100)]
Pair = tuple[Entry, Entry]
MAX_LAYERS = 5
_TICKS, _ALONG = np.linspace(-1, 1, 7), np.linspace(-1, 1, 25)
_ROWS = np.array(np.meshgrid(_ALONG, _TICKS))
GRID = np.stack([_ROWS, _ROWS[::-1]], axis=1)
"""Lines over the square from −1 to 1: (coordinate, horizontal or vertical, line, point)."""


class PlaneLayer(Model):
    weights: tuple[Pair, Pair]
    biases: Pair = (0, 0)


class LinearCollapse(Problem):
    kind: Literal["linear_collapse"] = "linear_collapse"
    layers: Annotated[tuple[PlaneLayer, ...], Field(min_length=2, max_length=MAX_LAYERS)]
    short_question: bool = False
    """Its practice question covers only the second layer."""
    activation: Literal["linear", "relu", "tanh", "sigmoid"] = "linear"
    x: Pair = (1, 1)


@dataclass(frozen=True, eq=False)
class CollapseTrace(Trace[LinearCollapse]):
    """Step k has passed k layers. Outputs have a column for x and then one for each point of the grid."""

    weights: Floats
    biases: Floats
    stacked: Floats
    merged: Floats

    @property
    def steps(self) -> int:
        return len(self.weights)

    def opening_step(self) -> int:
        return 2

    def gap(self, step: int) -> float:
        """The largest difference between the two outputs over the grid, with rounding error taken as 0."""
        gap = abs(self.stacked[step] - self.merged[step]).max()
        return float(without_rounding_error(gap, abs(self.merged[: step + 1]).max(), 1e-12))

    def working(self, k: int) -> Working:
        x = Symbol("x", r"\mathbf{x}", np.array(self.problem.x))
        if k == 0:
            return Working(
                "The input.",
                "A grid of inputs will pass through the layers. The working follows the point x.",
            )
        layer, name = self.problem.layers[k - 1], self.problem.activation
        w = Symbol(f"W@{k}", f"W_{k}", np.array(layer.weights))
        b = Symbol(f"b@{k}", rf"\mathbf{{b}}_{k}", np.array(layer.biases))
        received = Symbol(f"h@{k - 1}", rf"\mathbf{{h}}_{k - 1}", self.stacked[k - 1, :, 0]) if k > 1 else x
        z = w @ received + b
        if name != "linear":
            z = function(rf"\operatorname{{{TITLES[name]}}}", activation(name).value)(z)
        h = Line(f"h@{k}", rf"\mathbf{{h}}_{k}", z, self.stacked[k, :, 0], highlight=["stacked"])
        if k == 1:
            return Working("Layer 1.", "This is the first layer, so there is nothing to merge yet.", [h])
        old_w, old_b = self._merged(k - 1)
        new_w, new_b = self._merged(k)
        order = {
            "Wrong: the earlier matrix is on the left. Right: the later layer's matrix is on the left.": old_w
            @ w
        }
        added = {
            "Wrong: the biases are only added. Right: the later weights multiply the earlier bias.": old_b + b
        }
        m = Line(new_w.name, new_w.tex, w @ old_w, new_w.value, mistakes=order)
        c = Line(new_b.name, new_b.tex, w @ old_b + b, new_b.value, mistakes=added)
        y = Line(f"y@{k}", rf"\mathbf{{y}}_{k}", m @ x + c, self.merged[k, :, 0], highlight=["merged"])
        sentence = f"The single layer (M, c) gives the same output as these {k} layers, for every input."
        if self.gap(k):
            sentence = (
                f"With {TITLES[name]} after each layer, one merged layer no longer gives the same output."
            )
        return Working(f"Layer {k}.", sentence, [h, m, c, y])

    def _merged(self, k: int) -> tuple[Symbol, Symbol]:
        w, b = ("W", "b") if k == 1 else ("M", "c")
        return (
            Symbol(f"{w}@{k}", f"{w}_{k}", self.weights[k]),
            Symbol(f"{b}@{k}", rf"\mathbf{{{b}}}_{k}", self.biases[k]),
        )

    def exercise(self) -> Exercise | None:
        if self.problem.activation != "linear":
            return None
        givens = [
            Given(
                f"Layer {k}", ["W, column 1", "W, column 2", "b"], np.c_[each.weights, each.biases].tolist()
            )
            for k, each in enumerate(self.problem.layers, 1)
        ]
        x, h = (", ".join(map(show, values)) for values in (self.problem.x, self.stacked[1, :, 0].tolist()))
        short = self.problem.short_question
        task = "Find each one's output h."
        if short:
            task = f"Layer 1 gives h₁ = ({h}). Find the next layer's output h₂."
        text = (
            f"The input x = ({x}) passes through these linear layers, each with weights W and biases b. {task} "
            "Then merge the layers, one at a time, into a single layer with weights M and biases c, and find its "
            "output y = Mx + c."
        )
        return Exercise(text, givens, [2] if short else range(1, self.steps))

    def results(self) -> Mapping[str, Any]:
        return {
            "weights": self.weights[-1].tolist(),
            "biases": self.biases[-1].tolist(),
            "output": self.stacked[-1, :, 0].tolist(),
            "gap": self.gap(self.steps - 1),
        }

    def summary(self) -> str:
        count = self.steps - 1
        if gap := self.gap(count):
            return f"The {count} layers and the merged layer differ by up to {show(gap, 3)} on the grid."
        return f"The {count} layers and the merged layer agree on the whole grid."


def solve(problem: LinearCollapse) -> CollapseTrace:
    f, x = activation(problem.activation), np.c_[problem.x, GRID.reshape(2, -1)]
    layers = [Layer(np.array(each.weights), np.array(each.biases), f) for each in problem.layers]
    M, c = map(np.array, zip(*merge_linear_layers(layers), strict=True))
    stacked = np.array([x, *forward_batch(layers, x)[1]])
    return CollapseTrace(problem, M, c, stacked, M @ x + c[..., np.newaxis])


def question(random: np.random.Generator, difficulty: int) -> LinearCollapse:
    def draw(*shape: int) -> Any:
        return random.choice([-1, 1, 2] if difficulty == 1 else [-3, -2, -1, 1, 2, 3], shape).tolist()

    layers = [{"weights": draw(2, 2), "biases": draw(2)} for _ in range(max(2, difficulty))]
    return LinearCollapse.checked(layers=layers, x=draw(2), short_question=difficulty == 1)


_LAYERS = [
    {"weights": [[1, 0.5], [-0.5, 1]], "biases": [0.5, 0]},
    {"weights": [[1, -1], [0.5, 0.5]], "biases": [0, 0.5]},
    {"weights": [[0.5, 1], [-0.5, 1]], "biases": [-1, 0]},
]
KIND = Kind(
    LinearCollapse,
    solve,
    [
        Preset(
            "Three linear layers",
            "The grid lines stay straight and parallel. One merged layer gives the same outputs.",
            {"layers": _LAYERS},
        ),
        Preset(
            "The same with tanh",
            "The grid lines become curves, which no single linear layer can do.",
            {"layers": _LAYERS, "activation": "tanh"},
        ),
        Preset(
            "The same with ReLU",
            "Every negative coordinate becomes 0, so the grid lines get corners.",
            {"layers": _LAYERS, "activation": "relu", "x": [-1, 1]},
        ),
        Preset(
            "A bottleneck",
            "Layer 2 maps the whole plane to one line. No later layer can restore the lost information.",
            {"layers": [_LAYERS[0], {"weights": [[1, 0.5], [1, 0.5]]}, _LAYERS[2]]},
        ),
    ],
    question,
)
