"""The trace of one update. The neuron-by-neuron form and the matrix form differ only in their steps."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from engine.networks.activation_functions import S_SHAPED
from engine.networks.notation import Index, name, sample_loss
from engine.networks.small_network import ACTIVATION_NAMES, SmallNetwork, plain_layers, sample_fields
from engine.numbers import Ints, show, subscript
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Working

from .lines import Update

_MAX_BY_HAND = 60
_MAX_ROOMY_UNITS = 3  # with more units in a layer, the working takes a more compact form


@dataclass(frozen=True, eq=False)
class OneUpdate(Trace[Any]):
    problem: SmallNetwork
    update: Update

    @classmethod
    def solve(cls, problem: SmallNetwork) -> Self:
        return cls(problem, Update(problem, inline=max(problem.sizes) > _MAX_ROOMY_UNITS))

    @abstractmethod
    def stages(self) -> Mapping[str, Iterator[Working]]:
        """The steps of "forward", "loss", "deltas", "gradients" and "updates"."""

    @cached_property
    def staged_steps(self) -> list[tuple[str, Working]]:
        steps = [(stage, working) for stage, workings in self.stages().items() for working in workings]
        return [*steps, ("result", self._result())]

    @cached_property
    def _first_steps(self) -> dict[str, int]:
        return {line.name: step for step in reversed(range(self.steps)) for line in self.working(step).lines}

    def found_at(self, quantity: str, layer: int | str, index: Index = ()) -> int:
        """The step that works out this value, alone or with its whole layer."""
        steps = self._first_steps
        return steps.get(name(quantity, layer, index), steps.get(name(quantity, layer), self.steps))

    @property
    def steps(self) -> int:
        return len(self.staged_steps)

    def working(self, step: int) -> Working:
        return self.staged_steps[step][1]

    def strides(self) -> Mapping[str, Ints]:
        ends = {stage: step for step, (stage, _) in enumerate(self.staged_steps)}
        return {"stage": np.array(list(ends.values()))}

    @property
    def loss_after(self) -> float | None:
        """None if the loss is not defined for the outputs after the update."""
        _, z, a, loss, *_ = self.update.after
        is_defined = math.isfinite(loss) and bool(np.isfinite(z[-1]).all())
        if self.update.loss.form == "binary_log":
            is_defined &= bool(np.all((a[-1] >= 0) & (a[-1] <= 1)))
        return loss if is_defined else None

    def _result(self) -> Working:
        title = "After the update."
        if self.loss_after is None:
            return Working(
                title, "The update was so large that the loss is undefined. Reduce the learning rate."
            )
        after = self.update.after
        formula = sample_loss(self.update.loss, after.a[-1], self.update.y, after.z[-1], "@after")
        loss = Line("new L", r"L^{\text{new}}", formula, self.loss_after, highlight=["L"])
        old = self.update.loss_line([()])
        change = Line("change in L", r"\Delta L", loss - old, loss.value - old.value)
        smaller = "learning rate or momentum" if self.problem.momentum else "learning rate"
        verdict = f"has risen: try a smaller {smaller}" if change.value > 0 else "has fallen"
        verdict = verdict if change.value else "is unchanged"
        sentence = f"Forward propagation is repeated with the new weights. The loss {verdict}."
        return Working(title, sentence, [loss, change])

    def derivative_remark(self, k: int, index: Index) -> str:
        """A sentence if the derivative of these units is 0 or nearly 0."""
        f = self.update.layers[k - 1].activation.name
        if f == "softmax" or (k == len(self.update.layers) and self.update.derivatives_cancel):
            return ""
        slope = np.max(abs(self.update.values["slope", k][index]))
        if f in S_SHAPED and slope < 0.01:
            return f" Here the {ACTIVATION_NAMES[f]} is saturated, so δ is almost 0."
        return "" if slope else " Here the derivative is 0, so δ is 0."

    def next_update(self) -> dict[str, Any]:
        """The fields that set up the next update: the new weights, their changes, and the next sample first."""
        rows = [[*sample.inputs, *sample.targets] for sample in self.problem.samples]
        samples = sample_fields(rows[1:] + rows[:1], self.problem.sizes[0])
        learns = not self.problem.biases_frozen
        changes = [np.column_stack([dW, db * learns]).tolist() for dW, db in self.update.changes]
        return {"layers": plain_layers(self.update.updated), "previous_changes": changes, **samples}

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if sum(layer.weights.size for layer in self.update.layers) > _MAX_BY_HAND:
            return None
        x, y = (", ".join(show(value, 8) for value in row) for row in (problem.inputs, problem.targets))
        loss, *conventions = problem.conventions_in_force()
        text = (
            f"A {'-'.join(map(str, problem.sizes))} network has input x = ({x}) and target y = ({y}). Use the "
            f"{loss} ({', '.join(conventions)}) and learning rate η = {show(problem.rate, 8)}. Do the "
            "forward propagation. Find the loss L, each δ = ∂L/∂z and each gradient, and make one update. "
            "A superscript in brackets is the "
            "layer, and wⱼᵢ is the weight to neuron j from neuron i. "
            "A neuron has the weighted sum z and the output a = f(z), "
            "f′ is the derivative of f, and ŷ is the network's output."
        )
        if problem.momentum:
            text += (
                f" Use momentum μ = {show(problem.momentum, 8)}: each update also adds μ times the previous change "
                f"of that weight or bias, which is {'given below' if problem.previous_changes else '0 here'}."
            )
        givens = []
        for k, (layer, (_, _, f)) in enumerate(zip(problem.layers, self.update.layers, strict=True), 1):
            senders = [f"from {'a' if k > 1 else 'x'}{subscript(i + 1)}" for i in range(problem.sizes[k - 1])]
            rows = [[f"neuron {j + 1}", *row, layer.biases[j]] for j, row in enumerate(layer.weights)]
            alpha = f", α = {show(f.parameter)}" if f.name in ("leaky_relu", "prelu", "elu") else ""
            formula = ", f(z) = 2σ(z) − 1" if f.name == "bipolar_sigmoid" else ""
            columns = ["to", *senders, "bias"]
            givens.append(Given(f"Layer {k}: {ACTIVATION_NAMES[f.name]}{alpha}{formula}", columns, rows))
            if problem.momentum and problem.previous_changes:
                rows = [[f"neuron {j}", *row] for j, row in enumerate(problem.previous_changes[k - 1], 1)]
                givens.append(Given(f"Layer {k}: previous changes", columns, rows))
        return Exercise(text, givens, range(self.steps - 1))

    def results(self) -> Mapping[str, Any]:
        before = self.update.before
        return {
            "loss": before.loss,
            "layers": [{"weights": w.tolist(), "biases": b.tolist()} for w, b, _ in self.update.updated],
            "outputs": before.a[-1].tolist(),
            "activations": [a.tolist() for a in before.a],
            "deltas": [delta.tolist() for delta in before.delta],
            "gradients": [gradient.tolist() for gradient in before.weight_gradients],
            "loss_after": self.loss_after,
        }

    def summary(self) -> str:
        update = f"One update{' on the first sample' if self.problem.more_samples else ''}"
        if self.loss_after is None:
            return (
                f"{update} makes the loss undefined. Before it, the loss was {show(self.update.before.loss)}."
            )
        before, after = self.update.before.loss, self.loss_after
        if before == after:
            return f"{update} leaves the loss at {show(before)}."
        digits = next((count for count in range(4, 17) if show(before, count) != show(after, count)), 17)
        return f"{update} changes the loss from {show(before, digits)} to {show(after, digits)}."
