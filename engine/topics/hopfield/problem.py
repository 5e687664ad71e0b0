"""What every Hopfield problem states: the patterns to store, a probe, and the conventions."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, PrivateAttr, model_validator

from engine.numbers import Floats, Ints, show
from engine.problem import Convention, InputError, Problem, require_length

from .algorithm import Activation, Array, activation, store
from .factored_weights import FactoredWeights
from .network import Network

MAX_NEURONS = 1_024
MAX_PATTERNS = 300
HAND_NEURONS = 8
_MAX_MATRIX_NEURONS = 200

State = Annotated[tuple[int, ...], Field(max_length=MAX_NEURONS, fail_fast=True)]


class HopfieldProblem(Problem):
    patterns: Annotated[tuple[State, ...], Field(max_length=MAX_PATTERNS, fail_fast=True)]
    """Saved as ±1. With binary states, 0 is read as −1."""
    start: State = ()
    """The initial state; the first pattern if left out."""
    order: State | None = None
    """Of asynchronous updates, counting from 0."""
    scaling: Annotated[
        Literal["mean", "sum", "neurons"],
        Convention("Weights", {"mean": "W averaged", "sum": "W summed", "neurons": "W divided by n"}),
    ] = "mean"
    states: Annotated[
        Literal["bipolar", "binary"],
        Convention("States", {"bipolar": "bipolar states ±1", "binary": "binary states 0/1"}),
    ] = "bipolar"
    at_zero: Annotated[
        Literal["fires", "silent", "keeps"],
        Convention(
            "When the net input is 0",
            {"fires": "h = 0 fires", "silent": "h = 0 does not fire", "keeps": "h = 0 keeps the state"},
        ),
    ] = "fires"
    _packed: bytes = PrivateAttr()
    """The patterns as bytes. Reading them from tuples takes about as long as a recall."""

    @model_validator(mode="after")
    def _checked(self) -> Self:
        self._check_states()
        return self

    def _check_states(self) -> None:
        if self.neurons < 2:
            raise InputError("patterns[0]", f"needs at least 2 neurons, but has {self.neurons}")
        patterns = tuple(self._signs(f"patterns[{mu}]", x) for mu, x in enumerate(self.patterns))
        object.__setattr__(self, "patterns", patterns)
        object.__setattr__(
            self, "start", self._signs("start", self.start or (patterns[0] if patterns else ()))
        )
        self._packed = np.array(patterns, np.int8).tobytes()
        if self.order is not None and sorted(self.order) != list(range(self.neurons)):
            raise InputError("order", f"must name each neuron from 0 to {self.neurons - 1} once")

    def _signs(self, field: str, state: tuple[int, ...]) -> tuple[int, ...]:
        require_length(field, state, self.neurons, "one per neuron")
        others = set(state) - {1, -1}
        if refused := others - {self.off}:
            place = min(map(state.index, refused))
            cause = (
                "must be 1 or 0" if self.off == 0 else "must be 1 or −1 (for 1 and 0, choose binary states)"
            )
            raise InputError(f"{field}[{place}]", cause)
        return tuple(value or -1 for value in state) if others else state

    @property
    def neurons(self) -> int:
        if not self.patterns:
            raise InputError(
                "patterns", "needs at least 1 pattern, because the weights are computed from the patterns"
            )
        return len(self.patterns[0])

    @property
    def off(self) -> int:
        return 0 if self.states == "binary" else -1

    @property
    def x(self) -> Array:
        """A row of ±1 for each pattern."""
        return np.frombuffer(self._packed, np.int8).reshape(-1, self.neurons)

    @property
    def activation(self) -> Activation:
        return activation(self.off, self.at_zero)

    @property
    def divisor(self) -> int:
        return {"mean": len(self.patterns), "sum": 1, "neurons": self.neurons}[self.scaling]

    def weight_values(self) -> Floats:
        return store(self.x.astype(np.float64)) / self.divisor

    def network(self) -> Network:
        """Whole numbers of this size are exact in float32, which multiplies fastest."""
        x = self.x.astype(np.float32)
        return Network(store(x) if self.neurons <= _MAX_MATRIX_NEURONS else FactoredWeights(x), self.divisor)

    def as_states(self, signs: Any) -> Array:
        """±1 as they are, or as 1 and 0 if states are binary."""
        return np.maximum(np.array(signs, np.int8), self.off)

    def sequence(self) -> Ints:
        return np.arange(self.neurons) if self.order is None else np.array(self.order)


def written(state: Sequence[int] | Ints) -> str:
    return f"({', '.join(map(show, state))})"
