"""The graphs that the Jaccard and SimRank examples share."""

import numpy as np

from engine.graphs.examples import drawn
from engine.graphs.graph import Graph

# The SimRank examples have no node called C, which is the damping factor.
SITE = drawn("VW VX WY XY XZ VZ ZV", V=(4, 52), W=(42, 4), X=(48, 40), Y=(94, 18), Z=(74, 98))
READERS = drawn("CA DA EA DB EB FB", A=(28, 92), B=(72, 92), C=(4, 12), D=(36, 12), E=(64, 12), F=(96, 12))
TWINS = drawn("XA YA ZA XB YB ZB", A=(30, 90), B=(70, 90), X=(10, 12), Y=(50, 12), Z=(90, 12))
CHAINS = drawn(
    "RU UW WY RV VX XZ", R=(2, 50), U=(30, 12), V=(30, 88), W=(63, 12), X=(63, 88), Y=(96, 12), Z=(96, 88)
)
PATH = drawn("WX XY YZ", directed=False, W=(4, 70), X=(35, 30), Y=(65, 70), Z=(96, 30))
TRIANGLE = drawn("XY YZ ZX", directed=False, X=(50, 6), Y=(80, 88), Z=(20, 88))
THREE_PAGES = drawn("XY XZ YZ ZX", X=(50, 6), Y=(80, 88), Z=(20, 88))
# The example of Jeh and Widom's SimRank paper (2002): a university, two professors and their students.
UNIVERSITY = {
    "nodes": ["Uni", "PrA", "PrB", "StA", "StB"],
    "edges": [["Uni", "PrA"], ["Uni", "PrB"], ["PrA", "StA"], ["PrB", "StB"], ["StB", "PrB"], ["StA", "Uni"]],
    "positions": [(4, 56), (42, 4), (46, 92), (94, 26), (94, 92)],
}


def random_links(rng: np.random.Generator, n: int, max_in_degree: int) -> Graph:
    """Each node has from 1 to `max_in_degree` in-neighbours, and none links to itself."""
    names = "UVWXYZ"[-n:]
    edges = [
        (str(source), target)
        for target in names
        for source in rng.choice(
            [*names.replace(target, "")], rng.integers(1, max_in_degree + 1), replace=False
        )
    ]
    return Graph(nodes=tuple(names), edges=tuple(sorted(edges)))
