"""Numbers and pictures for the questions on ideas."""

import numpy as np

from engine.topics.hopfield.recall import RecallTrace
from ui.scene import Panel

from .recall import network_graph


def symmetric_weights(rng: np.random.Generator, neurons: int) -> list[list[int]]:
    upper = np.triu(rng.choice([-2, -1, 1, 2], (neurons, neurons)), 1)
    return (upper + upper.T).tolist()


def network(trace: RecallTrace) -> Panel:
    """The weights and the initial state, without the net inputs."""
    return network_graph("", trace.network.scaled(trace.network.W[np.newaxis]), trace.states[:1])
