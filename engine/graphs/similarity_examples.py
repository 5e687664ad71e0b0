"""The graphs that the Jaccard and SimRank examples share."""

import numpy as np

from engine.graphs.graph import Graph
from engine.graphs.rank_examples import _drawn as drawn

SITE = drawn("AB AC BD CD CE AE EA", A=(4, 52), B=(42, 4), C=(48, 48), D=(94, 18), E=(84, 94))
READERS = drawn("CA DA EA DB EB FB", A=(28, 92), B=(72, 92), C=(4, 12), D=(36, 12), E=(64, 12), F=(96, 12))
TWINS = drawn("CA DA EA CB DB EB", A=(30, 90), B=(70, 90), C=(10, 12), D=(50, 12), E=(90, 12))
CHAINS = drawn(
    "RA AC CE RB BD DF", R=(2, 50), A=(30, 12), B=(30, 88), C=(63, 12), D=(63, 88), E=(96, 12), F=(96, 88)
)
PATH = {**drawn("AB BC CD", A=(4, 70), B=(35, 30), C=(65, 70), D=(96, 30)), "directed": False}
TRIANGLE = {**drawn("AB BC CA", A=(50, 6), B=(80, 88), C=(20, 88)), "directed": False}
# The example of Jeh and Widom's SimRank paper (2002): a university, two professors and their students.
UNIVERSITY = {
    "nodes": ["Uni", "PrA", "PrB", "StA", "StB"],
    "edges": [["Uni", "PrA"], ["Uni", "PrB"], ["PrA", "StA"], ["PrB", "StB"], ["StB", "PrB"], ["StA", "Uni"]],
    "positions": [(4, 56), (42, 4), (46, 92), (94, 26), (94, 92)],
}


def random_links(rng: np.random.Generator, n: int, most_in: int) -> Graph:
    """Each node has from 1 to `most_in` in-neighbours, and none links to itself."""
    names = "ABCDEFGH"[:n]
    edges = [
        (str(source), target)
        for target in names
        for source in rng.choice([*names.replace(target, "")], rng.integers(1, most_in + 1), replace=False)
    ]
    return Graph(nodes=tuple(names), edges=tuple(sorted(edges)))
