"""The fields that every HITS problem has, and the iteration within the limits of work."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.graphs.graph import GraphProblem
from engine.graphs.history import History, distance, record
from engine.numbers import Floats
from engine.problem import Convention, InputError

from .algorithm import iterate

AUTHORITY, HUB = SIDES = 0, 1
"""The rows of a pair of score vectors."""
LETTERS, NOUNS = "ah", ("authority", "hub")
NORM_POWERS = {"l1": 1.0, "l2": 2.0, "max": np.inf}
NORMS = {"l2": "L2 norm", "l1": "L1 norm", "max": "max norm"}
ORDERS = {
    "authorities_first": "authorities first",
    "hubs_first": "hubs first",
    "simultaneous": "simultaneous updates",
}
STARTING_SIDES = {"authorities_first": [HUB], "hubs_first": [AUTHORITY], "simultaneous": [AUTHORITY, HUB]}
"""The scores that start at 1. They decide all later ones, so their change tells when to stop."""
_MIN_WEIGHT = 1e-100
_MAX_ITERATIONS = 20_000
_MAX_VISITS = 600_000_000
_MAX_STORED_NUMBERS = 2_000_000
_ROUNDING = 4e-15


class HitsProblem(GraphProblem):
    norm: Annotated[Literal["l2", "l1", "max"], Convention("Normalise the scores by", NORMS)] = "l2"
    order: Annotated[
        Literal["authorities_first", "hubs_first", "simultaneous"], Convention("Order of updates", ORDERS)
    ] = "authorities_first"
    iterations: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """Make exactly this many, whatever the tolerance."""

    @property
    def starting_scores(self) -> str:
        return " and ".join(NOUNS[side] for side in STARTING_SIDES[self.order]) + " scores"

    def require_links(self) -> None:
        self.graph.require_nodes()
        heaviest = self.graph.arcs[2].max(initial=0)
        if heaviest == 0:
            raise InputError("graph", "has no links, so no node is a hub or an authority; add an edge")
        if heaviest < _MIN_WEIGHT:
            raise InputError(
                "graph", "every weight is below 10⁻¹⁰⁰, which is too small to square; use larger weights"
            )

    def norm_of(self, scores: Floats) -> float:
        return float(np.linalg.norm(scores, NORM_POWERS[self.norm]))

    def conventions_in_force(self) -> list[str]:
        return [NORMS[self.norm], f"{self.starting_scores} start at 1", ORDERS[self.order]]


class IteratedHitsProblem(HitsProblem):
    tolerance: Annotated[float, Field(gt=0, le=1)] = 1e-12

    def converge(self) -> History:
        """No bound on the iterations is known beforehand, so the iteration ends at the limit of work."""
        self.require_links()
        order, iterations = self.order, self.iterations
        limit = min(_MAX_ITERATIONS, _MAX_VISITS // (self.graph.link_count + self.graph.n))
        if iterations and iterations > limit:
            raise InputError("iterations", f"the limit for this graph is {limit:,}")
        sides = STARTING_SIDES[order]
        history = record(
            iterate(self.graph.A, NORM_POWERS[self.norm], order),
            iterations or limit,
            _MAX_STORED_NUMBERS,
            tolerance=lambda scores: (
                0 if iterations else max(self.tolerance, _ROUNDING * scores[sides[0]].sum())
            ),
            change=lambda new, old: sum(distance(new[side], old[side]) for side in sides),
        )
        return (
            replace(history, converged=bool(history.changes[-1] < self.tolerance)) if iterations else history
        )


class Hits(IteratedHitsProblem):
    kind: Literal["hits"] = "hits"
    method: Literal["iteration", "eigenvector", "svd"] = "iteration"

    def conventions_in_force(self) -> list[str]:
        if self.method == "iteration":
            return super().conventions_in_force()
        return [NORMS[self.norm], "hub scores start at 1", "authorities first"]
