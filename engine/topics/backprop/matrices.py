"""Backpropagation in matrix form:  z = Wa + b,  δ = f′(z) ⊙ (Wᵀδ of the next layer),  ∂L/∂W = δaᵀ."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Literal

from engine.kinds import Kind
from engine.networks.small_network import SmallNetwork
from engine.working import Line, Working

from .examples import EXAMPLES, question
from .one_update import OneUpdate

Sentences = dict[Line, str]  # lines of working, each with its sentence


class BackpropMatrices(SmallNetwork):
    kind: Literal["backprop_matrices"] = "backprop_matrices"


class MatrixTrace(OneUpdate):
    def stages(self) -> Mapping[str, Iterator[Working]]:
        loss = {self.update.loss_line([()]): "The loss is a sum with one term for each output."}
        backwards = range(self.update.depth, 0, -1)

        def by_layer(
            title: str, lines: Callable[[int], Sentences], order: Iterable[int]
        ) -> Iterator[Working]:
            return (step for k in order for step in self._steps(f"{title}: layer {k}.", lines(k)))

        return {
            "forward": by_layer("Forward propagation", self._forward, reversed(backwards)),
            "loss": self._steps("Loss function.", loss),
            "deltas": by_layer("Backpropagation", self._deltas, backwards),
            "gradients": by_layer("Gradient", self._gradients, backwards),
            "updates": by_layer("Gradient descent", self._updates, backwards),
        }

    def _steps(self, title: str, sentences: Sentences) -> Iterator[Working]:
        """Tall matrices get a step each."""
        is_tall = max(self.problem.sizes) > 2
        for lines in [[line] for line in sentences] if is_tall else [list(sentences)]:
            yield Working(title, " ".join(sentences[line] for line in lines), lines)

    def _shape(self, k: int) -> str:
        return f"{self.update.sizes[k]} × {self.update.sizes[k - 1]}"

    def _forward(self, k: int) -> Sentences:
        return {
            self.update.weighted_sum(
                k, ()
            ): f"W is {self._shape(k)}, with a row for each neuron of this layer.",
            self.update.output(k, ())[0]: "The activation function of z gives the layer's outputs.",
        }

    def _deltas(self, k: int) -> Sentences:
        lines = self.update.delta(k, ())
        start = (
            "Multiply the next layer's δ by Wᵀ."
            if k < self.update.depth
            else "Start from the derivative of the loss."
        )
        if len(lines) == 1:
            sentences = [self.update.cancelling_sentence]
        elif self.problem.layers[k - 1].activation == "softmax":
            sentences = [
                start,
                "The derivative of softmax is a matrix.",
                "δ = ∂L/∂z is a matrix product here.",
            ]
        else:
            product = "⊙ multiplies entry by entry." + self.derivative_remark(k, ())
            sentences = [start, "Each neuron has its own derivative f′(z).", product]
        return dict(zip(lines, sentences, strict=True))

    def _gradients(self, k: int) -> Sentences:
        weights, biases = self.update.weight_gradient(k, ()), self.update.bias_gradient(k, ())
        return {
            weights: f"A column times a row gives a {self._shape(k)} matrix, like W.",
            biases: "The gradient of the biases is δ itself.",
        }

    def _updates(self, k: int) -> Sentences:
        weights, biases = self.update.new_value("w", k, ()), self.update.new_value("b", k, ())
        momentum = " Momentum adds μ times each previous change." if self.problem.momentum else ""
        return {
            weights: f"Subtract η times the gradient from the whole matrix W.{momentum}",
            biases: "The biases are fixed." if self.problem.biases_frozen else "Subtract ηδ from the biases.",
        }


KIND = Kind(BackpropMatrices, MatrixTrace.solve, EXAMPLES, partial(question, BackpropMatrices))
