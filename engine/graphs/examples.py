"""Graphs for the examples and questions of several topics."""

from typing import Any

import numpy as np

from engine.graphs.graph import Graph
from engine.kinds import Preset


def drawn(links: str, *, directed: bool = True, **positions: tuple[int, int]) -> dict[str, Any]:
    """A graph whose links are written as pairs of one-letter names."""
    edges = [list(link) for link in links.split()]
    return {"nodes": [*positions], "edges": edges, "directed": directed, "positions": [*positions.values()]}


def example(name: str, watch: str, graph: dict[str, Any], **fields: Any) -> Preset:
    return Preset(name, watch, {"graph": graph, **fields})


WEB = drawn(
    "AB AC BC CA DC DE EB EF FE FB", A=(2, 10), B=(46, 2), C=(22, 84), D=(58, 98), E=(76, 48), F=(98, 4)
)
DANGLING_NODE = drawn("AB AC BC CA CD", A=(8, 10), B=(8, 90), C=(50, 50), D=(92, 50))
TRAP = drawn("AB BA AC BC CD DE ED", A=(5, 10), B=(5, 90), C=(38, 50), D=(68, 50), E=(98, 50))
PERIODIC = drawn("AB BA BC CB", A=(10, 50), B=(50, 50), C=(90, 50))
SELF_LOOPS = drawn("yy ya ay am mm", y=(12, 60), a=(50, 60), m=(88, 60))
ELEVEN = drawn(
    "BC CB DA DB EB ED EF FB FE GB GE HB HE IB IE JE KE",
    A=(2, 4), B=(44, 6), C=(88, 4), D=(4, 44), E=(62, 62), F=(90, 40),
    G=(8, 84), H=(26, 100), I=(44, 100), J=(80, 100), K=(98, 82),
)  # fmt: skip
WEIGHTED = {
    "edges": [["A", "B", 3], ["A", "C"], ["B", "A"], ["C", "A"]],
    "positions": [(50, 50), (10, 50), (90, 50)],
}


def question_names(n: int) -> str:
    """Up to five letters. A, D and W are left out, because they name matrices in the questions."""
    return "UVXYZ"[-n:]


def two_nodes(rng: np.random.Generator) -> Graph:
    """A loop makes the two columns of the transition matrix differ."""
    a, b = map(str, rng.permutation(["X", "Y"]))
    return Graph(nodes=("X", "Y"), edges=((a, a), (a, b), (b, str(rng.choice([a, b])))))


def random_web(rng: np.random.Generator, difficulty: int) -> Graph:
    """Three to five connected nodes whose PageRanks are not all equal. Only the hardest has a dangling node."""
    return random_graph(rng, 2 + difficulty, dangling=difficulty == 3)


def random_graph(rng: np.random.Generator, n: int, *, dangling: bool) -> Graph:
    while True:
        links = (rng.random((n, n)) < 1.7 / n) & ~np.eye(n, dtype=bool)
        out = links.sum(axis=1)
        connected = np.linalg.matrix_power(np.eye(n) + links + links.T, n).all()
        uneven = np.ptp((links / np.maximum(out, 1)[:, np.newaxis]).sum(axis=0)) > 0.1
        if connected and uneven and (out == 0).sum() == dangling and 2 <= out.max() <= 3:
            names = question_names(n)
            return Graph(nodes=tuple(names), edges=tuple((names[a], names[b]) for a, b in np.argwhere(links)))
