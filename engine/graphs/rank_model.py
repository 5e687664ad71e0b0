"""The surfer's rules, which every PageRank problem shares:  p = cWp + (1 − c)v.

W[i, j] is the chance of following a link from j to i, c the damping, and v where a jump lands.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, ValidationInfo, field_validator

from engine.graphs.graph import MOST_NODES, Graph, GraphProblem, Name
from engine.graphs.sparse_matrix import SparseMatrix
from engine.numbers import Floats, Ints
from engine.problem import LARGEST, Convention

FINEST = 1e-12
_NONE = np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Walk:
    graph: Graph
    c: float
    v: Floats
    even: bool
    """Whether a jump lands on every node alike."""
    spreads: bool
    """Whether a dangling node passes its rank to all nodes. If not, that rank is lost."""

    @property
    def n(self) -> int:
        return len(self.v)

    @property
    def spreaders(self) -> Ints:
        return self.graph.dangling if self.spreads else _NONE

    @property
    def leaks(self) -> bool:
        return not self.spreads and len(self.graph.dangling) > 0

    def along_links(self) -> SparseMatrix:
        """W = AᵀD⁻¹, with the dangling nodes' columns left empty."""
        return self.graph.incoming.columns_divided_by(self.graph.out_weight)

    def transition_matrix(self, size: int) -> Floats:
        """W = AᵀD⁻¹, for the first `size` nodes."""
        A, d = self.graph.dense(size), self.graph.out_weight[:size]
        return np.where(d > 0, A.T / np.where(d > 0, d, 1), self.spreads / self.n)

    def google_matrix(self, size: int) -> Floats:
        """G = cW + (1 − c)v1ᵀ, for the first `size` nodes."""
        return self.c * self.transition_matrix(size) + (1 - self.c) * self.v[:size, np.newaxis]


class Surfing(GraphProblem):
    damping: Annotated[float, Field(ge=0, le=1)] = 0.85
    teleport: Annotated[
        dict[Name, Annotated[float, Field(ge=0, le=LARGEST)]], Field(max_length=MOST_NODES)
    ] = {}  # noqa: RUF012
    """How likely a jump is to land on each node, by name or as a list in the nodes' order. Even if empty.

    A name that the graph lacks is passed over, so that the graph can change freely.
    """

    @field_validator("teleport", mode="before")
    @classmethod
    def _by_name(cls, teleport: Any, info: ValidationInfo) -> Any:
        if not isinstance(teleport, list | tuple | np.ndarray) or "graph" not in info.data:
            return {} if teleport is None else teleport
        nodes = info.data["graph"].nodes
        if len(teleport) not in (0, len(nodes)):
            raise ValueError(f"needs {len(nodes)} (one per node), but has {len(teleport)}")
        return dict(zip(nodes, teleport, strict=False))

    @field_validator("teleport")
    @classmethod
    def _lands_somewhere(cls, teleport: dict[str, float]) -> dict[str, float]:
        if teleport and not any(teleport.values()):
            raise ValueError("every entry is 0, so a jump has nowhere to land")
        return teleport

    def teleport_weights(self) -> Floats | None:
        """One for each node, or None if jumps land evenly."""
        if not self.teleport:
            return None
        weights = np.array([self.teleport.get(name, 0.0) for name in self.graph.nodes])
        return weights if weights.any() else None

    def walk(self) -> Walk:
        self.graph.require_nodes()
        n, weights = len(self.graph.nodes), self.teleport_weights()
        v = np.full(n, 1 / n) if weights is None else weights / weights.sum()
        return Walk(self.graph, self.damping, v, weights is None, self._spreads())

    def _spreads(self) -> bool:
        return True

    def after_rename(self, old: str, new: str) -> Mapping[str, Any]:
        kept = {
            new if name == old else name: w for name, w in self.teleport.items() if name in self.graph.index
        }
        return {"teleport": kept if any(kept.values()) else {}}

    def conventions_in_force(self) -> list[str]:
        if self.teleport_weights() is not None:
            jumps = "own teleport vector"
        else:
            jumps = "even jumps" + (
                " (no node of the teleport vector is in this graph)" if self.teleport else ""
            )
        return [*super().conventions_in_force(), jumps]


class Linking(Surfing):
    dangling: Annotated[
        Literal["spread", "leak"],
        Convention(
            "A node with no links out", {"spread": "dangling rank is spread", "leak": "dangling rank leaks"}
        ),
    ] = "spread"

    def _spreads(self) -> bool:
        return self.dangling == "spread"


class Ranking(Linking):
    tolerance: Annotated[float, Field(gt=0, le=1)] = FINEST
