"""Backpropagation repeated: each update takes the next sample, and a step shows the network after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.divergence import blows_up, record_until_overflow
from engine.networks.notation import name, notation, sample_loss, vector_symbols
from engine.networks.small_network import SmallNetwork, plain_layers
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError
from engine.trace import Trace
from engine.working import Constant, Line, Symbol, Working, total

from .algorithm import Layer, backpropagate, changes, forward_batch, gradient_descent
from .examples import EXAMPLES, MAZUR, layer
from .lines import Update


class BackpropTraining(SmallNetwork):
    kind: Literal["backprop_training"] = "backprop_training"
    updates: Annotated[int, Field(ge=1, le=10_000)] = 500


class State(NamedTuple):
    """The forward pass of all samples, with a column for each."""

    z: list[Floats]
    a: list[Floats]
    losses: Floats


@dataclass(frozen=True, eq=False)
class ManyUpdatesTrace(Trace[BackpropTraining]):
    first: Update
    x: Floats  # (samples, inputs)
    y: Floats  # (samples, outputs)
    weights: list[Floats]  # for each layer, (steps, units, senders)
    biases: list[Floats]  # for each layer, (steps, units)

    @property
    def diverged_at(self) -> int | None:
        return self.steps if self.steps <= self.problem.updates else None

    @property
    def steps(self) -> int:
        return len(self.weights[0])

    def opening_step(self) -> int:
        return min(1, self.steps - 1)

    def strides(self) -> Mapping[str, Ints]:
        return {"epoch": np.arange(0, self.steps, len(self.x))} if len(self.x) > 1 else {}

    def layers(self, step: int) -> list[Layer]:
        parts = zip(self.weights, self.biases, self.first.layers, strict=True)
        return [Layer(weights[step], biases[step], layer.activation) for weights, biases, layer in parts]

    def state(self, step: int) -> State:
        z, a = forward_batch(self.layers(step), self.x.T)
        return State(z, a, self.first.loss.terms(a[-1], self.y.T, z[-1]).sum(axis=0))

    def sample(self, step: Any) -> Any:
        """The sample that the update before this step used."""
        return np.maximum(step - 1, 0) % len(self.x)

    @cached_property
    def first_and_last_loss(self) -> tuple[float, float]:
        return float(self.state(0).losses.mean()), float(self.state(-1).losses.mean())

    def working(self, step: int) -> Working:
        loss = self._loss_line(step)
        if not step:
            return Working(
                "Initialisation.",
                "Step 1 of training sets the first weights and biases. Each update then does steps 2 to 4: "
                "forward propagation, the loss, and backpropagation with gradient descent.",
                [loss],
            )
        source = f", on sample {self.sample(step) + 1}" if len(self.x) > 1 else ""
        change = self._largest_change(step)
        sentence = (
            "Steps 2 to 4 are repeated: forward propagation, loss, backpropagation. This weight changes most."
        )
        if step + 1 == self.diverged_at:
            sentence = (
                "The next update makes the weights too large, so training stops. Reduce the learning rate."
            )
        elif all(np.array_equal(weights[step], weights[step - 1]) for weights in self.weights):
            sentence = "The weights' gradients are 0, or too small to change them."
            if any((biases[step] != biases[step - 1]).any() for biases in self.biases):
                sentence += " Only the biases change."
        return Working(
            f"Update {step:,}{source}.", sentence, [change, loss], highlight=[f"sample{self.sample(step)}"]
        )

    def _loss_line(self, step: int) -> Line:
        state, when = self.state(step), f"@{step}"
        if len(self.x) == 1:
            formula = sample_loss(self.first.loss, state.a[-1][:, 0], self.y[0], state.z[-1][:, 0], when)
            return Line(f"L{when}", "L", formula, state.losses[0])
        mean = Constant(1) / len(self.x) * total(vector_symbols("L", state.losses, when))
        return Line(f"mean L{when}", r"\bar{L}", mean, state.losses.mean())

    def _largest_change(self, step: int) -> Line:
        sample, depth = self.sample(step), len(self.weights)
        result = backpropagate(self.layers(step - 1), self.x[sample], self.y[sample], self.first.loss)
        previous = self.first.previous
        if step > 1:
            pairs = zip(self.layers(step - 1), self.layers(step - 2), strict=True)
            previous = [(now.weights - then.weights, now.biases - then.biases) for now, then in pairs]
        sizes = [abs(dW) for dW, _ in changes(result, self.problem.rate, self.problem.momentum, previous)]
        k = max(range(depth), key=lambda k: sizes[k].max())
        j, i = divmod(int(sizes[k].argmax()), sizes[k].shape[1])

        def symbol(quantity: str, layer: int, index: tuple[int, ...], value: float) -> Symbol:
            tex, labels = notation(quantity, layer, index, depth)
            return Symbol(f"{name(quantity, layer, index)}@{step - 1}", tex, value, labels)

        old, new = self.weights[k][step - 1 : step + 1, j, i].tolist()
        rate, w = Symbol("rate", r"\eta", self.problem.rate), symbol("w", k + 1, (j, i), old)
        delta, a = symbol("delta", k + 1, (j,), result.delta[k][j]), symbol("a", k, (i,), result.x[k][i])
        tex, labels = notation("new w", k + 1, (j, i), depth)
        link = name("w", k + 1, (j, i))
        formula = w - rate * (delta * a)
        if self.problem.momentum:
            formula += self.first.momentum * symbol(
                "previous change of w", k + 1, (j, i), previous[k][0][j, i]
            )
        return Line(f"{link}@{step}", tex, formula, new, labels, highlight=[link])

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        rows = []
        for step in steps:
            row = {"update": step, "mean loss": self.state(step).losses.mean()}
            for k, (weights, biases, _) in enumerate(self.layers(step), 1):
                for quantity, values in (("w", weights), ("b", biases)):
                    row |= {name(quantity, k, index): value for index, value in np.ndenumerate(values)}
            rows.append(row)
        return rows

    def results(self) -> Mapping[str, Any]:
        return {
            "loss": self.first_and_last_loss[1],
            "losses": lambda: np.array([self.state(step).losses.mean() for step in range(self.steps)]),
            "layers": plain_layers(self.layers(-1)),
            "outputs": lambda: self.state(-1).a[-1].T.tolist(),
            "diverged_at": self.diverged_at,
        }

    def summary(self) -> str:
        first, last = map(show, self.first_and_last_loss)
        loss = "mean loss" if len(self.x) > 1 else "loss"
        if self.diverged_at:
            return f"Diverges at update {self.diverged_at:,}. Before it, the {loss} has gone from {first} to {last}."
        opening = "Diverges: in" if blows_up(*self.first_and_last_loss) else "In"
        return f"{opening} {counted(self.steps - 1, 'update')} the {loss} goes from {first} to {last}."


def solve(problem: BackpropTraining) -> ManyUpdatesTrace:
    if problem.loss == "log" and problem.layers[-1].activation not in ("sigmoid", "softmax"):
        raise InputError("loss", "over many updates, log loss needs a sigmoid or softmax in the last layer")
    first = Update(problem)
    x, y = np.array([s.inputs for s in problem.samples]), np.array([s.targets for s in problem.samples])
    samples = cycle(zip(x, y, strict=True))
    descent = gradient_descent(
        first.layers,
        samples,
        first.loss,
        problem.rate,
        problem.biases_frozen,
        problem.momentum,
        first.previous,
    )
    states = ([part for W, b, _ in layers for part in (W, b)] for layers, _ in descent)
    history = record_until_overflow(states, problem.updates)
    return ManyUpdatesTrace(problem, first, x, y, history[::2], history[1::2])


KIND = Kind(
    BackpropTraining,
    solve,
    [
        *EXAMPLES,
        Preset(
            "Mazur, 10,000 updates",
            "The outputs slowly approach 0.01 and 0.99, and the loss ends at 0.0000351.",
            {**MAZUR, "updates": 10_000},
        ),
        Preset(
            "Momentum",
            "Changes in the same direction add up. After 100 updates the loss is far lower than it is with μ = 0.",
            {**MAZUR, "updates": 100, "momentum": 0.9},
        ),
        Preset(
            "Learning rate too large",
            "Each update passes the minimum by more than the one before, so the loss diverges. Try η = 0.05.",
            {"inputs": [1, 2], "targets": [1], "layers": [layer([[0.5, -0.5]], [0], "linear")], "rate": 0.25},
        ),
    ],
)
