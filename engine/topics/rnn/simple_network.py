"""What the forward and the backward pass of a simple recurrent network share.

The hidden state has the symbol a, and the name h in fields, answers and the names of lines.
"""

from collections.abc import Mapping
from operator import matmul, mul
from typing import Any, ClassVar

import numpy as np

from engine.networks.activation_functions import activation
from engine.numbers import Floats
from engine.problem import Problem
from engine.trace import Given
from engine.working import Expression, Line, Symbol, total

from .algorithms.elman_jordan import elman, jordan
from .by_hand import FUNCTIONS, RnnHistory

WEIGHTS = {"w_i": "W_i", "w_h": "W_h", "b": "b", "w_o": "W_o", "b_o": "b_o"}
"""The symbol of each field."""
LAYERS = {"h": "the hidden state", "y": "the output"}


class SimpleNetwork(Problem):
    """A subclass gives these fields their types, and has one more for each of WEIGHTS."""

    output_tex: ClassVar[str] = "y"
    inputs: Any
    hidden: Any
    output: Any
    h0: Any

    @property
    def weights(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in WEIGHTS}

    @property
    def x(self) -> Floats:
        """A row for each time."""
        return np.vstack(self.inputs)

    @property
    def sizes(self) -> tuple[int, int, int]:
        """How many inputs, hidden units and outputs there are."""
        units, outputs = (
            len(w) if isinstance(w, tuple) else 1 for w in map(self.weights.get, ("w_i", "w_o"))
        )
        return np.size(self.inputs[0]), units, outputs

    @property
    def is_scalar(self) -> bool:
        return self.sizes == (1, 1, 1)

    def arrays(self, weights: Mapping[str, Any] | None = None) -> dict[str, Floats]:
        """The weights as matrices and the biases as vectors."""
        _, units, outputs = self.sizes
        lengths = {"b": units, "b_o": outputs}
        return {
            name: np.full(lengths[name], value) if name in lengths else np.atleast_2d(value)
            for name, value in (weights or self.weights).items()
        }

    def weight(self, name: str) -> Symbol:
        value = self.arrays()[name]
        return Symbol(name, WEIGHTS[name], value.item() if self.is_scalar else value)

    def forward(self, weights: Mapping[str, Any], tag: str = "") -> RnnHistory:
        network, fed_back = (jordan, "y") if tag == "Jordan" else (elman, "h")
        f, g, arrays = activation(self.hidden).value, activation(self.output).value, self.arrays(weights)
        start = np.full(arrays["w_h"].shape[1], self.h0)
        steps = (
            {name.replace("a", "h"): value for name, value in step.items()}
            for step in network(self.x, f, g, list(arrays.values()), start)
        )
        inputs = self.x[:, 0].tolist() if self.is_scalar else self.x
        history = RnnHistory(inputs, steps, tag, **{fed_back: start})
        history.letters = {"h": "a", "y": self.output_tex}
        return history

    def lines(self, history: RnnHistory, time: int, layer: str) -> list[Line]:
        """The weighted sum and the value of h or y."""
        w_i, w_h, b, w_o, b_o = map(self.weight, WEIGHTS)
        unit, product = (0, mul) if self.is_scalar else (None, matmul)
        if layer == "y":
            z_y = product(w_o, history.symbol("h", time, unit)) + b_o
            return history.layer_lines("y", time, unit, z_y, self.output)

        def weighted_sum(fed_back: str, w_h: Expression = w_h) -> Expression:
            previous = history.symbol(fed_back, time - 1, unit)
            return total([product(w_i, history.x(time)), product(w_h, previous), b])

        name, right, wrong = ("Jordan", "y", "h") if history.tag == "Jordan" else ("Elman", "h", "y")
        _, units, outputs = self.sizes
        mistakes = {}
        if time > 1 and units == outputs:
            mistakes[
                f"Wrong: {LAYERS[wrong]} is fed back. Right: the {name} network feeds back {LAYERS[right]}."
            ] = weighted_sum(wrong)
        if time == 1 and np.any(self.h0):
            mistakes["Wrong: the initial state is left out. Right: add Wₕ times the initial state."] = (
                product(w_i, history.x(time)) + b
            )
        if np.shape(w_h.value) == (units, units):
            mistakes["Wrong: Wₕ is transposed. Right: row i holds the weights into unit i."] = weighted_sum(
                right, w_h.T
            )
        z, h = history.layer_lines("h", time, unit, weighted_sum(right), self.hidden)
        z.mistakes = mistakes
        return [z, h]

    def in_words(self, output: str = "y") -> str:
        a, y = (
            "is its weighted sum z, with no activation function"
            if name == "linear"
            else f"uses {FUNCTIONS[name]}"
            for name in (self.hidden, self.output)
        )
        return f"The hidden state a {a}. The output {output} {y}."

    def given_weights(self) -> Given:
        names = ["Wᵢ (input)", "Wₕ (hidden)", "b", "Wₒ (output)", "bₒ"]
        return Given("Weights and biases", names, [[value.item() for value in self.arrays().values()]])
