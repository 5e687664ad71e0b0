"""Recall in a Hopfield network."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError, Matrix, Vector, require_length
from engine.trace import Exercise, Given
from engine.working import Working

from . import algorithm, working
from .history import RecallHistory, RecallProblem
from .network import Network
from .problem import written

MAX_GIVEN_NEURONS = 64
_MAX_ROUNDS = 100


class Hopfield(RecallProblem):
    kind: Literal["hopfield"] = "hopfield"
    weights: Annotated[Matrix, Field(min_length=2, max_length=MAX_GIVEN_NEURONS)] | None = None
    """In place of `patterns`. Row i holds the weights into neuron i, and `scaling` does not apply."""
    thresholds: Annotated[Vector, Field(max_length=MAX_GIVEN_NEURONS)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_patterns(cls, fields: Any) -> Any:
        """`patterns` has no default, because it is the data that the page's views share."""
        has_weights = isinstance(fields, dict) and fields.get("weights") is not None
        return {"patterns": (), **fields} if has_weights else fields

    def _check_states(self) -> None:
        if self.weights and self.patterns:
            raise InputError("weights", "give either weights or patterns, not both")
        for i, row in enumerate(self.weights or ()):
            require_length(f"weights[{i}]", row, self.neurons, "one per neuron")
        super()._check_states()
        if self.thresholds is not None:
            require_length("thresholds", self.thresholds, self.neurons, "one per neuron")

    @property
    def neurons(self) -> int:
        return len(self.weights) if self.weights else super().neurons

    def weight_values(self) -> Floats:
        return np.array(self.weights) if self.weights else super().weight_values()

    def network(self) -> Network:
        if self.weights or any(self.thresholds or ()):
            return Network.given(self.weight_values(), np.array(self.thresholds or [0.0] * self.neurons))
        return super().network()

    def conventions_in_force(self) -> list[str]:
        scaling, *others = super().conventions_in_force()
        return ["W given" if self.weights else scaling, *others]


class RecallTrace(RecallHistory):
    @cached_property
    def outcome(self) -> tuple[str, int]:
        return algorithm.outcome(self.problem.x, self.states)

    @cached_property
    def unstable(self) -> Ints:
        """For each pattern, how many of its neurons an update would change."""
        s = self.problem.as_states(self.problem.x).T
        if not s.size:
            return np.zeros(0, np.int64)
        updated = algorithm.update(self.network.W, s, self.problem.activation, self.network.theta)
        return (updated != s).sum(axis=0)

    def opening_step(self) -> int:
        return int(self.changes[0]) if len(self.changes) and self.order else 0

    def strides(self) -> Mapping[str, Ints]:
        sweeps = np.arange(0, self.steps, self.problem.neurons)
        return {"change": np.r_[0, self.changes, self.steps - 1], "sweep": sweeps} if self.order else {}

    def working(self, step: int) -> Working:
        return working.one_neuron(self, step) if self.order else working.all_neurons(self, step)

    def pick(self, item: str, step: int) -> Working:
        """An item is neuron:i or pixel:row:column, counting from 0."""
        what, *place = item.split(":")
        if (what, len(place)) not in (("neuron", 1), ("pixel", 2)) or not all(map(str.isdecimal, place)):
            raise InputError("pick", "must be “neuron:i” or “pixel:row:column”")
        i = int(place[-1]) + (int(place[0]) * self.problem.shape[1] if what == "pixel" else 0)
        if i >= self.problem.neurons:
            raise InputError("pick", f"there are only {self.problem.neurons} neurons")
        return working.field_of(self, i, step)

    def exercise(self) -> Exercise | None:
        if not self.by_hand:
            return None
        numbers = [str(i + 1) for i in range(self.problem.neurons)]
        network, text = self.network, "A Hopfield network with these weights "
        rows = zip(numbers, network.scaled(network.W), strict=True)
        givens = [Given("Weights W", ["neuron", *numbers], [[i, *row] for i, row in rows])]
        notes = " Row i of W holds the weights into neuron i." * bool(network.irregularity)
        if network.has_thresholds:
            givens.append(Given("Thresholds θ", numbers, [network.scaled(network.theta).tolist()]))
            text += "and thresholds "
            notes += " The net inputs are h = Ws − θ, and the energy is E = −½ sᵀWs + θ·s."
        text += f"starts in the state {'s' if self.order else 's(0)'} = {written(self.states[0])}"
        if not self.order:
            text += (
                ". Find the net inputs h and the energy E. Then update all neurons at once (synchronously), "
                "and find h and E again."
            )
            return Exercise(text + notes, givens, range(2))
        text += (
            f", where its energy is E = {show(self.energy(0))}. Update the neurons one at a time "
            f"(asynchronously) in the order {written(self.problem.sequence() + 1)}. For each neuron, find "
            "its net input h, its new state s′ and the new energy E′."
        )
        return Exercise(text + notes, givens, range(1, len(numbers) + 1))

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        rows = []
        for step in steps:
            row: dict[str, Any] = {"step": step}
            if self.order:
                i = self.neuron(step)
                field = self.network.scaled(self.fields(step - 1)[i])
                row |= {"neuron": i + 1 if step else None, "field": field if step else None}
            if self.by_hand:
                row |= {f"s{j}": value for j, value in enumerate(self.state(step).tolist(), 1)}
            rows.append(row | {"energy": self.energy(step)})
        return rows

    def results(self) -> Mapping[str, Any]:
        problem, final = self.problem, self.states[-1]
        return {
            "final": final.tolist(),
            "energies": lambda: (self.energies / self.network.divisor + 0.0).tolist(),
            "verdict": self.outcome[0],
            "overlaps": lambda: algorithm.overlaps(problem.x, final),
            "stable": lambda: (self.unstable == 0).tolist(),
            "weights": problem.weight_values,
            "period": self.period,
        }

    def summary(self) -> str:
        (verdict, nearest), final = self.outcome, self.states[-1]
        if verdict == "cycle" and (self.order or self.period > 2):
            rounds = counted(self.period, "sweep" if self.order else "update")
            cause = f" That is possible because {self.network.irregularity}." * bool(
                self.network.irregularity
            )
            return (
                f"The network is in a cycle: its state repeats every {rounds}, so it never converges.{cause}"
            )
        if verdict == "cycle":
            pair = " and ".join(map(written, self.states[-2:])) if self.by_hand else "two states"
            return f"The network is in a two-cycle: it alternates between {pair} and never converges."
        wrong = counted(
            int((final != self.problem.as_states(self.problem.x[nearest : nearest + 1])).sum()), "neuron"
        )
        ending = {
            "stable": "The network ends in a stable state",
            "stored": f"The network recalls pattern {nearest + 1}",
            "inverted": f"The network ends in the inverse of pattern {nearest + 1}",
            "spurious": f"The network ends in a spurious state that differs from pattern {nearest + 1} in {wrong}",
        }[verdict]
        state = f": {written(final)}" if self.by_hand else ""
        warning = f" {self.network.irregularity}, so the energy can rise." * bool(self.network.irregularity)
        return f"{ending}{state}, with E = {show(self.energy(self.steps - 1))}.{warning}"


def solve(problem: RecallProblem) -> RecallTrace:
    start, order = problem.as_states(problem.start), problem.update_order()
    network = problem.network()
    limit = None if network.is_hebbian else _MAX_ROUNDS
    states = algorithm.recall(network.W, start, problem.activation, order, network.theta, limit)
    if not algorithm.period(states):
        cause = f", which is possible because {network.irregularity}" * bool(network.irregularity)
        raise InputError(
            "weights", f"no state repeats within {limit} {'sweeps' if order else 'updates'}{cause}"
        )
    return RecallTrace(problem, network, order, states)


def question(rng: np.random.Generator, difficulty: int) -> Hopfield:
    """The probe reaches a stored pattern in the first sweep. Above difficulty 1, several neurons change."""
    neurons, count = ((3, 1), (5, 2), (6, 3))[difficulty - 1]
    while True:
        *patterns, start = rng.choice([-1, 1], (count + 1, neurons)).tolist()
        order = rng.permutation(neurons).tolist() if difficulty > 1 else None
        problem = Hopfield(patterns=patterns, start=start, order=order)
        trace = solve(problem)
        if (
            len(set(problem.patterns)) == count
            and trace.outcome[0] == "stored"
            and len(trace.changes) > (difficulty > 1)
            and trace.energies[-1] < trace.energies[0]
            and len(trace.states) == 3
        ):
            return _given_question(rng) if difficulty == 3 and rng.random() < 0.5 else problem


def _given_question(rng: np.random.Generator) -> Hopfield:
    """Whole weights, and thresholds that end in a half, so that no field is 0."""
    while True:
        upper = np.triu(rng.integers(-3, 4, (5, 5)), 1)
        problem = Hopfield(
            patterns=(),
            weights=(upper + upper.T).tolist(),
            thresholds=(rng.integers(-2, 2, 5) + 0.5).tolist(),
            start=rng.choice([-1, 1], 5).tolist(),
            order=rng.permutation(5).tolist(),
        )
        trace = solve(problem)
        if len(trace.changes) > 1 and len(trace.states) == 3:
            return problem


THREE_PATTERNS = {
    "patterns": [[1, -1, 1, -1, -1], [-1, 1, 1, 1, 1], [-1, 1, -1, -1, -1]],
    "start": [1, -1, -1, 1, -1],
}

PRESETS = [
    Preset(
        "Three patterns",
        "Two neurons of the initial state are wrong. Each correction lowers the energy.",
        THREE_PATTERNS,
    ),
    Preset(
        "Order matters, with 0/1 states",
        "This update order recalls pattern 2. With the order 3 1 5 2 4, the same initial state "
        "recalls pattern 1.",
        {
            "patterns": [[0, 1, 1, 0, 1], [1, 0, 1, 0, 1]],
            "start": [1, 1, 1, 1, 1],
            "order": [1, 3, 2, 4, 0],
            "states": "binary",
            "scaling": "sum",
        },
    ),
    Preset(
        "Inverted memory",
        "Reversing every sign does not change the energy, so the inverse of the pattern is also a minimum.",
        {"patterns": [[1, -1, 1, -1]], "start": [1, 1, -1, 1]},
    ),
    Preset(
        "Two-cycle",
        "Both neurons change at every synchronous update. With asynchronous updates the network converges.",
        {"patterns": [[1, -1]], "start": [-1, -1], "update": "synchronous"},
    ),
    Preset(
        "Energy rises",
        "The first synchronous update raises the energy from 0 to 2. An asynchronous update could "
        "not raise it.",
        {
            "patterns": [[-1, -1, 1, 1], [-1, 1, -1, 1], [-1, -1, -1, -1]],
            "start": [1, 1, -1, 1],
            "update": "synchronous",
        },
    ),
    Preset(
        "Net inputs of 0",
        "Four of the five net inputs are exactly 0, so the convention for h = 0 decides the next state.",
        {
            "patterns": [[1, 1, 1, -1, -1], [-1, -1, 1, -1, 1], [-1, 1, 1, -1, 1]],
            "start": [1, -1, 1, -1, -1],
            "update": "synchronous",
        },
    ),
    Preset(
        "Given weights and thresholds",
        "Neuron 1 has a positive weighted sum, but it is below the threshold, so the neuron turns off.",
        {
            "weights": [[0, 2, -1, 0], [2, 0, 1, -2], [-1, 1, 0, 3], [0, -2, 3, 0]],
            "thresholds": [1.5, 0.5, -0.5, 0.5],
            "start": [1, 1, 1, -1],
        },
    ),
    Preset(
        "Asymmetric weights",
        "Neuron 1 takes the state of neuron 2, and neuron 2 takes the opposite state to neuron 1. No "
        "state is stable.",
        {"weights": [[0, 1], [-1, 0]], "start": [1, 1]},
    ),
]

KIND: Kind[RecallProblem] = Kind(Hopfield, solve, PRESETS, question)
