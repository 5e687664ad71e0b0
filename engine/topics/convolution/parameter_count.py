"""The parameters of a LeNet-style network, beside those of dense layers with the same numbers of units."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import counted
from engine.problem import InputError, Problem
from engine.trace import Exercise, Trace
from engine.working import Line, Symbol, Working, times, total

from .algorithm import convolution_parameters, dense_parameters, output_side
from .sliding import floor, require_fit

_Count = Annotated[int, Field(ge=1, le=4096)]


class ParameterCount(Problem):
    """Each convolution has stride 1 and is followed by 2 × 2 pooling. Dense layers come after them all."""

    kind: Literal["parameter_count"] = "parameter_count"
    side: int = Field(ge=1, le=1024)
    channels: int = Field(default=1, ge=1, le=16)
    filters: tuple[Annotated[int, Field(ge=1, le=512)], ...] = Field(min_length=1, max_length=4)
    size: int = Field(default=3, ge=1, le=11)
    padding: int = Field(default=0, ge=0, le=5)
    hidden: tuple[_Count, ...] = Field(default=(), max_length=2)
    classes: _Count = 10


class LayerSize(NamedTuple):
    name: str
    before: tuple[int, int]  # channels and side; a dense layer's units are channels of side 1
    after: tuple[int, int]
    parameters: int

    @property
    def is_convolution(self) -> bool:
        return self.name.startswith("Convolution")

    @property
    def if_dense(self) -> int:
        units, inputs = (channels * side**2 for channels, side in (self.after, self.before))
        return dense_parameters(units, inputs)


@dataclass(frozen=True, eq=False)
class ParameterCountTrace(Trace[ParameterCount]):
    """A step for each layer that has weights, and one for the totals."""

    layers: list[LayerSize]

    @property
    def steps(self) -> int:
        return len(self.layers) + 1

    def working(self, step: int) -> Working:
        if step == len(self.layers):
            return self._totals()
        layer, number = self.layers[step], step + 1
        c = Symbol(f"channels into layer {number}", "C", layer.before[0])
        f = Symbol(f"width of layer {number}", "F" if layer.is_convolution else "U", layer.after[0])
        n = Symbol(f"pooled side@{step}" if step else "side", "n", layer.before[1])
        name, highlight = f"parameters@{number}", [f"layer{step}"]
        if not layer.is_convolution:
            flattens = self.layers[step - 1].is_convolution
            inputs = c * n**2 if flattens else Symbol(c.name, "I", c.value)
            mistakes = {"Wrong: the biases are left out. Right: each neuron also has one bias.": f * inputs}
            line = Line(name, "P_{#}", f * (inputs + 1), layer.parameters, [number], mistakes=mistakes)
            return Working(
                layer.name,
                "Each neuron has a weight for every input, and a bias.",
                [line],
                highlight=highlight,
            )
        k, p = Symbol("size", "k", self.problem.size), Symbol("padding", "p", self.problem.padding)
        m = Line(f"map side@{number}", "m", n + 2 * p - k + 1, layer.after[1])
        mistakes = {
            "Wrong: the biases are left out. Right: each kernel also has one bias.": f * k**2 * c,
            "Wrong: the channels are left out. Right: a kernel has weights for every input channel.": f
            * (k**2 + 1),
            "Wrong: each position is given its own kernel. Right: all positions share one kernel.": f
            * (k**2 * c + 1)
            * m**2,
        }
        return Working(
            layer.name,
            "The cells of a map share one kernel. "
            "In a dense (fully connected) layer, each cell would have its own weight for "
            "every input.",
            [
                m,
                Line(name, "P_{#}", f * (k**2 * c + 1), layer.parameters, [number], mistakes=mistakes),
                Line(f"if dense@{number}", "D_{#}", times(f * m**2, c * n**2 + 1), layer.if_dense, [number]),
                Line(f"pooled side@{number}", r"n_{\text{pooled}}", floor(m / 2), layer.after[1] // 2),
            ],
            highlight=highlight,
        )

    def _totals(self) -> Working:
        numbered = list(enumerate(self.layers, start=1))
        own = [Symbol(f"parameters@{n}", "P_{#}", layer.parameters, [n]) for n, layer in numbered]
        dense = [
            Symbol(f"if dense@{n}", "D_{#}", layer.if_dense, [n]) if layer.is_convolution else own[n - 1]
            for n, layer in numbered
        ]
        lines = [
            Line("total", "P", total(own), self.answer["parameters"]),
            Line("total if dense", "D", total(dense), self.answer["dense_parameters"]),
        ]
        return Working("Total", "Pooling has no parameters, so it adds nothing.", lines, highlight=["total"])

    def results(self) -> Mapping[str, Any]:
        return {
            "layers": [layer.parameters for layer in self.layers],
            "parameters": sum(layer.parameters for layer in self.layers),
            "dense_parameters": sum(layer.if_dense for layer in self.layers),
        }

    def summary(self) -> str:
        own, dense = self.answer["parameters"], self.answer["dense_parameters"]
        return f"{own:,} parameters. Dense layers this size would need {dense:,}, or {dense / own:,.1f} times as many."

    def exercise(self) -> Exercise:
        problem = self.problem
        layers = [
            *(f"a convolution with F = {counted(count, 'kernel')}" for count in problem.filters),
            *(f"a dense layer of U = {counted(n, 'neuron')}" for n in (*problem.hidden, problem.classes)),
        ]
        return Exercise(
            f"An n × n image with n = {problem.side} and C = {counted(problem.channels, 'channel')} goes through "
            f"{', then '.join(layers)}. A convolution has square kernels of width k = {problem.size}, "
            "stride 1 and padding "
            f"p = {problem.padding}, and is followed by 2 × 2 pooling at stride 2. Every kernel and neuron has a bias. "
            "Find the width m of each feature map, its width after pooling, each layer’s parameters P, and the number "
            "D that a dense layer would need to make the same maps before pooling. "
            "Then find the total P, and the total D if every convolution is replaced by a dense layer. "
            "In each layer, C and n describe its own input, and I counts a dense layer’s inputs.",
            [],
            range(self.steps),
        )


def solve(problem: ParameterCount) -> ParameterCountTrace:
    layers, k = [], problem.size
    channels, side = problem.channels, problem.side
    for number, count in enumerate(problem.filters, start=1):
        require_fit("size", k, (side, side), problem.padding)
        after = output_side(side, k, padding=problem.padding)
        if after < 2:
            raise InputError(
                "filters", f"convolution {number} leaves a 1 × 1 map, which is too small to pool"
            )
        parameters = convolution_parameters(count, k, channels)
        layers.append(LayerSize(f"Convolution {number}", (channels, side), (count, after), parameters))
        channels, side = count, after // 2
    for number, units in enumerate((*problem.hidden, problem.classes), start=1):
        name = f"Dense {number}" if number <= len(problem.hidden) else "Output layer"
        layers.append(
            LayerSize(name, (channels, side), (units, 1), dense_parameters(units, channels * side**2))
        )
        channels, side = units, 1
    return ParameterCountTrace(problem, layers)


def question(random: np.random.Generator, level: int) -> ParameterCount:
    return ParameterCount(
        side=2 * int(random.integers(4, 8) if level == 1 else random.integers(8, 17)),
        channels=1 if level == 1 else 3,
        filters=tuple(sorted(random.integers(2, 9, 2 if level == 3 else 1).tolist())),
        size=int(random.choice([3, 5])),
        padding=int(random.integers(level)),
        classes=int(random.integers(2, 11)),
        hidden=(10 * int(random.integers(1, 6)),) if level == 2 else (),
    )


PRESETS = (
    Preset(
        "The digit network",
        "The network that this page trains. Its first layer needs only 60 parameters.",
        {"side": 8, "filters": (6, 12), "padding": 1},
    ),
    Preset(
        "LeNet-5’s sizes",
        "With every map connected to the next layer, over 95% of the parameters are in the dense layers.",
        {"side": 32, "filters": (6, 16), "size": 5, "hidden": (120, 84)},
    ),
    Preset(
        "A colour photograph",
        "The first convolution needs 448 parameters at any image size. As a dense layer it needs over 10¹¹.",
        {"side": 224, "channels": 3, "filters": (16, 32, 64), "padding": 1},
    ),
)

KIND = Kind(ParameterCount, solve, PRESETS, question)
