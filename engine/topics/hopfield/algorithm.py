"""The Hopfield network: store patterns with the Hebbian rule, then recall one from a damaged copy.

Dividing W by the number of patterns or of neurons changes the sign of no net input, so W is left as a sum here.
All numbers are then whole, and a net input of 0 is exactly 0.
W[i, j] is the weight into neuron i from neuron j. The thresholds θ are 0 unless they are given.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Activation = Callable[[float, int], int]


def store(patterns: Array) -> Array:
    """The Hebbian rule W = Σ (xxᵀ − I), with a pattern x of ±1 in each row."""
    W = patterns.T @ patterns  # the sum of the outer products xxᵀ
    np.fill_diagonal(W, 0)  # no neuron is connected to itself
    return W


def activation(off: int = -1, at_zero: str = "fires") -> Activation:
    """F gives a neuron's new state from its net input h. Its old state s is needed only if h = 0."""

    def F(h: float, s: int) -> int:
        if h == 0:
            return {"fires": 1, "silent": off, "keeps": s}[at_zero]
        return 1 if h > 0 else off

    return F


def fields(W: Array, s: Array, theta: Array | int = 0) -> Array:
    """The net inputs, or local fields, h = Ws − θ, for one state or for a state in each column."""
    return ((W @ s).T - theta).T


def energy(W: Array, s: Array, theta: Array | int = 0) -> Any:
    """E = −½ sᵀWs + θ·s = −½ s·(Ws − 2θ), for one state or for a state in each column."""
    terms = s * fields(W, s, 2 * theta)
    return -terms.sum(axis=0, dtype=np.result_type(terms, np.int64)) // 2  # W is scaled to make the sum even


def update(W: Array, s: Array, F: Activation, theta: Array | int = 0) -> Array:
    """s(t + 1) = F(Ws(t) − θ), for one state or a state in each column. A state is stable if this returns it."""
    return np.vectorize(F)(fields(W, s, theta), s)


def synchronous(W: Array, s: Array, F: Activation, theta: Array | int) -> Iterator[Array]:
    """All neurons are updated at the same time."""
    while True:
        s = update(W, s, F, theta)
        yield s


def asynchronous(
    W: Array, start: Array, F: Activation, order: list[int], theta: Array | int
) -> Iterator[Array]:
    """sᵢ′ = F(hᵢ) for one neuron at a time. Yields the state after each sweep through all neurons."""
    h = fields(W, start, theta)
    s, columns = start.tolist(), W.T
    while True:
        for i in order:
            change = F(h.item(i), s[i]) - s[i]
            if change:
                s[i] += change
                h += change * columns[i]  # h is again Ws − θ
        yield np.array(s, start.dtype)


def recall(
    W: Array,
    start: Array,
    F: Activation,
    order: list[int] | None = None,
    theta: Array | int = 0,
    limit: int | None = None,
) -> Array:
    """The states from the start until one repeats, as rows. Updates are asynchronous if an order is given.

    A symmetric W with a zero diagonal ends in a stable state or in a cycle of two. Another W may have a very
    long cycle, so there can be a limit on the number of rounds.
    """
    updates = synchronous(W, start, F, theta) if order is None else asynchronous(W, start, F, order, theta)
    states = [start.tolist()]
    for s in islice(updates, limit):
        states.append(s.tolist())
        if states[-1] in states[:-1]:
            break
    return np.array(states, start.dtype)


def period(states: Array) -> int:
    """1 if a recall ends in a stable state, more if it ends in a cycle, and 0 if no state has repeated."""
    return len(states) - 1 - states.tolist().index(states[-1].tolist())


def overlaps(patterns: Array, s: Array) -> Array:
    """m = x·s / n, with s as ±1. It is 1 if s is the pattern x, and −1 if s is its inverse."""
    return np.where(s > 0, 1.0, -1.0) @ patterns.T / patterns.shape[1]


def outcome(patterns: Array, states: Array) -> tuple[str, int]:
    """How a recall ends, and the number of the pattern that is nearest to its last state."""
    if not len(patterns):
        return "stable" if period(states) == 1 else "cycle", 0
    m = overlaps(patterns, states[-1])
    if period(states) > 1:
        return "cycle", int(m.argmax())
    if m.max() == 1:
        return "stored", int(m.argmax())
    if m.min() == -1:
        return "inverted", int(m.argmin())
    return "spurious", int(m.argmax())


def growing_memory(patterns: Array, counts: Array) -> Iterator[Array]:
    """W for the first P patterns, for each P in `counts`. The Hebbian rule simply adds the new patterns."""
    W = store(patterns[:0])
    for new in np.split(patterns, counts)[:-1]:
        W += store(new)
        yield W
