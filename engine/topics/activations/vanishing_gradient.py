"""The size of a gradient as it passes back through many layers. A vector's size is its root mean square."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.numbers import Floats, counted, show
from engine.problem import Problem, Seed
from engine.topics.backprop.algorithm import Layer
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithm import gradient_sizes
from .shapes import TITLES

DeepFunction = Literal["sigmoid", "tanh", "relu", "leaky_relu", "elu", "linear"]


class VanishingGradient(Problem):
    kind: Literal["vanishing_gradient"] = "vanishing_gradient"
    function: DeepFunction = "sigmoid"
    others: Annotated[tuple[DeepFunction, ...], Field(max_length=6)] = ()
    depth: Annotated[int, Field(ge=1, le=100)] = 12
    width: Annotated[int, Field(ge=1, le=100)] = 48
    """A width of 1 is a chain whose input is 1 and whose weights all equal `gain`."""
    gain: Annotated[float, Field(ge=0.05, le=10)] = 1
    seed: Seed = 0


class BackwardPass(NamedTuple):
    z: Floats  # (depth, width)
    delta: Floats  # the size of δ in layers 1, 2, …
    g: Floats  # the size of g at the input, then in layers 1, 2, …


def network(problem: VanishingGradient, name: str) -> tuple[list[Layer], Floats]:
    """The layers and the input. Every function gets the same draws; the ReLU family has He's factor √2."""
    n, random = problem.width, np.random.default_rng(problem.seed)
    x, weights = np.ones(1), np.ones((problem.depth, 1, 1))
    if n > 1:
        x = random.standard_normal(n)
        variance = (2 if name.endswith("elu") else 1) / n
        weights = random.standard_normal((problem.depth, n, n)) * math.sqrt(variance)
    return [Layer(problem.gain * w, np.zeros(n), activation(name)) for w in weights], x


@dataclass(frozen=True, eq=False)
class VanishingTrace(Trace[VanishingGradient]):
    passes: dict[str, BackwardPass]

    @property
    def steps(self) -> int:
        return self.problem.depth

    def opening_step(self) -> int:
        return min(3, self.steps - 1)

    def working(self, step: int) -> Working:
        name, k = self.problem.function, self.steps - step
        _, deltas, sizes = self.passes[name]
        title = f"{TITLES[name]}, back through layer {k}."
        g = Symbol(f"g@{k}", "g_{#}", sizes[k], [k])
        delta = Symbol(f"δ@{k}", r"\delta_{#}", deltas[k - 1], [k])
        if delta.value == 0:
            sentence = (
                "A derivative is 0, exactly or after rounding, so no gradient reaches the earlier layers."
            )
            line = Line(f"g@{k - 1}", "g_{#}", 0, sizes[k - 1], [k - 1], highlight=["front"])
            return Working(title, sentence, [line])
        sent = Symbol(f"sent@{k}", r"(W^{\top}\delta)_{#}", sizes[k - 1], [k])
        s = Line(f"s@{k}", "s", delta / g, deltas[k - 1] / sizes[k])
        w = Line(f"w@{k}", "w", sent / delta, sizes[k - 1] / deltas[k - 1])
        new = Line(f"g@{k - 1}", "g_{#}", w * s * g, sizes[k - 1], [k - 1], highlight=["front"])
        factor = sizes[k - 1] / sizes[k]
        change = "keeps its size" if math.isclose(factor, 1) else "decreases" if factor < 1 else "increases"
        sentence = f"The derivatives multiply the gradient by s, and the weights multiply it by w, so here it {change}."
        return Working(title, sentence, [s, w, new])

    def results(self) -> Mapping[str, Any]:
        return {"sizes": {name: each.g.tolist() for name, each in self.passes.items()}}

    def summary(self) -> str:
        ends = ", ".join(f"{show(each.g[0], 3)} with {TITLES[name]}" for name, each in self.passes.items())
        return f"Through {counted(self.steps, 'layer')}, a gradient of size 1 becomes {ends}."


def solve(problem: VanishingGradient) -> VanishingTrace:
    names = [name for name in TITLES if name == problem.function or name in problem.others]
    return VanishingTrace(
        problem, {name: BackwardPass(*gradient_sizes(*network(problem, name))) for name in names}
    )


KIND = Kind(
    VanishingGradient,
    solve,
    [
        Preset(
            "Twelve layers",
            "Each sigmoid layer multiplies the gradient by about ¼. With tanh or ReLU, it ends millions of "
            "times larger.",
            {"others": ["tanh", "relu"]},
        ),
        Preset(
            "Small weights",
            "ReLU alone is not enough: with weights of half the size, its gradient vanishes too.",
            {"function": "relu", "others": ["sigmoid", "tanh"], "gain": 0.5, "depth": 20},
        ),
        Preset(
            "Large weights",
            "With ReLU, the gradient explodes. With the sigmoid it still vanishes, because 3 × ¼ is below 1.",
            {"function": "relu", "others": ["sigmoid"], "gain": 3, "depth": 20},
        ),
        Preset(
            "0.9, a hundred times",
            "Each of 100 linear neurons has the weight 0.9, so the gradient is multiplied by 0.9¹⁰⁰ ≈ 0.0000266.",
            {"function": "linear", "width": 1, "gain": 0.9, "depth": 100},
        ),
    ],
)
