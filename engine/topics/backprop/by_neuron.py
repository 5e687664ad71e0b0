"""Backpropagation, neuron by neuron:  δⱼ = f′(zⱼ) Σₘ wₘⱼ δₘ,  ∂L/∂wⱼᵢ = δⱼ aᵢ,  w ← w − η ∂L/∂w."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal

from engine.kinds import Kind
from engine.networks.notation import needs_logits
from engine.networks.small_network import ACTIVATION_NAMES, SmallNetwork
from engine.working import Line, Working, total

from .examples import EXAMPLES, question
from .one_update import OneUpdate


class Backprop(SmallNetwork):
    kind: Literal["backprop"] = "backprop"


class BackpropTrace(OneUpdate):
    def stages(self) -> Mapping[str, Iterator[Working]]:
        return {
            "forward": self._forward(),
            "loss": self._loss(),
            "deltas": self._deltas(),
            "gradients": self._gradients(),
            "updates": self._updates(),
        }

    def _units_backwards(self) -> list[tuple[int, int]]:
        return [(k, j) for k in range(self.update.depth, 0, -1) for j in range(self.update.sizes[k])]

    def _title(self, stage: str, k: int, j: int) -> str:
        return f"{stage}: {'output' if k == self.update.depth else f'layer {k}, neuron'} {j + 1}."

    def _forward(self) -> Iterator[Working]:
        update = self.update
        for k, layer in enumerate(self.problem.layers, 1):
            units, is_softmax = range(update.sizes[k]), layer.activation == "softmax"
            then = "Softmax needs the sums of all the outputs first"
            if not is_softmax:
                then = f"The {ACTIVATION_NAMES[layer.activation]} function of z is its output"
            for j in units:
                lines = [update.weighted_sum(k, (j,)), *([] if is_softmax else update.output(k, (j,)))]
                sentence = f"The neuron adds its weighted inputs and its bias. {then}."
                yield Working(self._title("Forward propagation", k, j), sentence, lines)
            for j in units if is_softmax else ():
                sentence = (
                    "Each exponential is divided by the sum S of all of them, so the outputs add up to 1."
                )
                yield Working(self._title("Softmax", k, j), sentence, update.output(k, (j,)))

    def _loss(self) -> Iterator[Working]:
        update = self.update
        outputs = [(j,) for j in range(update.sizes[-1])]
        whole = update.loss_line(outputs)
        lines = [whole]
        if 1 < len(outputs) <= 3 and not needs_logits(update.loss, update.symbols("a", update.depth)):
            terms = [update.loss_line([index]) for index in outputs]
            lines = [*terms, Line("L", "L", total(terms), whole.value, highlight=whole.highlight)]
        yield Working(
            "Loss function.", "The loss measures the error between the output ŷ and the target y.", lines
        )

    def _deltas(self) -> Iterator[Working]:
        update = self.update
        is_coupled = self.problem.layers[-1].activation == "softmax" and not update.derivatives_cancel
        for j in range(update.sizes[-1]) if is_coupled else ():
            sentence = "With softmax, each z changes every output, so all of these derivatives are needed."
            line = update.loss_derivative(update.depth, (j,))
            yield Working(self._title("Derivative of the loss", update.depth, j), sentence, [line])
        for k, j in self._units_backwards():
            if k < update.depth:
                sentence = "δ is the derivative f′(z) times the weighted sum of the next layer's δ values."
            elif update.derivatives_cancel:
                sentence = f"δ = ∂L/∂z. {update.cancelling_sentence}"
            elif is_coupled:
                sentence = "δ = ∂L/∂z. A larger z increases its own output and decreases all the others."
            else:
                sentence = "δ = ∂L/∂z is the derivative of the activation function times that of the loss."
            sentence += self.derivative_remark(k, (j,))
            yield Working(self._title("Backpropagation", k, j), sentence, update.delta(k, (j,)))

    def _gradients(self) -> Iterator[Working]:
        """A step for each weight, or in a wide network for several of one unit's."""
        update = self.update
        sentence = (
            "By the chain rule, the gradient is the neuron's δ times the input that this weight multiplies."
        )
        for k, j in self._units_backwards():
            weights = [update.weight_gradient(k, (j, i)) for i in range(update.sizes[k - 1])]
            groups = _in_groups(weights) if update.inline else [[line] for line in weights]
            if not self.problem.biases_frozen:
                groups[-1].append(update.bias_gradient(k, (j,)))
            for lines in groups:
                yield Working(self._title("Gradient", k, j), sentence, lines)

    def _updates(self) -> Iterator[Working]:
        update, descent = (
            self.update,
            f"Subtract η times the gradient from each weight{self.update.momentum_clause}.",
        )
        bias = "is fixed" if self.problem.biases_frozen else "has the gradient δ"
        for k, j in self._units_backwards():
            title = self._title("Gradient descent", k, j)
            *earlier, last = _in_groups(
                [update.new_value("w", k, (j, i)) for i in range(update.sizes[k - 1])]
            )
            yield from (Working(title, descent, group) for group in earlier)
            yield Working(title, f"{descent} The bias {bias}.", [*last, update.new_value("b", k, (j,))])


def _in_groups(lines: list[Line]) -> list[list[Line]]:
    """Groups of at most three lines, so that a step has room for the bias too."""
    return [lines] if len(lines) <= 3 else [lines[:3], lines[3:]]


KIND = Kind(Backprop, BackpropTrace.solve, EXAMPLES, partial(question, Backprop))
