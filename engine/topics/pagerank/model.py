"""The fields that every PageRank problem has."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator

from engine.graphs.graph import MAX_NODES, Graph, GraphProblem, Name
from engine.graphs.short_names import short
from engine.numbers import Floats
from engine.problem import LARGEST, Convention

from .markov_chain import MarkovChain

Weight = Annotated[float, Field(ge=0, le=LARGEST)]

MIN_TOLERANCE = 1e-12
DANGLING = {
    "teleport": "a dangling node's rank follows the teleport vector",
    "spread": "a dangling node's rank is shared equally",
    "self": "a dangling node keeps its rank",
    "leak": "a dangling node's rank is lost",
}
DANGLING_TITLE = "Dangling node (no outgoing links)"
_LATER_FIELDS = {"dangling", "total", "iterations"}


class PageRankProblem(GraphProblem):
    damping: Annotated[float, Field(ge=0, le=1)] = 0.85
    teleport: Annotated[dict[Name, Weight], Field(max_length=MAX_NODES)] = {}  # noqa: RUF012
    """How likely a jump is to go to each node, by name or as a list in the nodes' order. Uniform if empty."""
    dangling: Annotated[
        Literal["teleport", "spread", "self", "leak"], Convention(DANGLING_TITLE, DANGLING)
    ] = "teleport"

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, fields: Any) -> Any:
        """A problem that was saved before the rule "teleport" existed keeps its answer.

        Saving wrote out every field of that time. Such a file may name erased nodes.
        """
        if not isinstance(fields, dict) or cls.model_fields.keys() - fields.keys() - _LATER_FIELDS:
            return fields
        graph, teleport, rule = fields["graph"], fields["teleport"], fields.get("dangling")
        earlier_rules = (None,) if fields["kind"] == "random_surfer" else ("spread", "leak")
        if not (isinstance(teleport, dict) and teleport and rule in earlier_rules):
            return fields
        if not (isinstance(graph, dict) and graph.keys() == Graph.model_fields.keys()):
            return fields
        if isinstance(nodes := graph["nodes"], list) and (nodes or not graph["edges"]):
            erased = set(map(str, teleport)) - set(map(str, nodes))
            teleport = _without(teleport, erased) if erased else teleport
        return {**fields, "teleport": teleport, "dangling": rule or "spread"}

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
    def _names_existing_nodes(cls, teleport: dict[str, float], info: ValidationInfo) -> dict[str, float]:
        for name in teleport if "graph" in info.data else ():
            if name not in info.data["graph"].index:
                raise ValueError(f"no node is called “{short(name, 40)}”")
        if teleport and not any(teleport.values()):
            raise ValueError("every entry is 0, but at least one must be positive")
        return teleport

    def teleport_weights(self) -> Floats:
        """One for each node."""
        if not self.teleport:
            return np.ones(self.graph.n)
        return np.array([self.teleport.get(name, 0.0) for name in self.graph.nodes])

    def chain(self) -> MarkovChain:
        self.graph.require_nodes()
        weights = self.teleport_weights()
        return MarkovChain(
            self.graph, self.damping, weights / weights.sum(), not self.teleport, self.dangling
        )

    def after_rename(self, old: str, new: str) -> Mapping[str, Any]:
        return {"teleport": {new if name == old else name: w for name, w in self.teleport.items()}}

    def after_erase(self, name: str) -> Mapping[str, Any]:
        return {"teleport": _without(self.teleport, {name})}

    def conventions_in_force(self) -> list[str]:
        jumps = "personalised teleport vector" if self.teleport else "uniform teleportation"
        return [*super().conventions_in_force(), jumps]


def _without(teleport: dict[str, float], erased: set[str]) -> dict[str, float]:
    """Teleportation is uniform again if no weight remains."""
    remaining = {name: weight for name, weight in teleport.items() if name not in erased}
    return remaining if any(remaining.values()) else {}


class IteratedProblem(PageRankProblem):
    tolerance: Annotated[float, Field(gt=0, le=1)] = MIN_TOLERANCE
    iterations: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """Make exactly this many, whatever the tolerance."""
    total: Annotated[
        Literal["one", "n"],
        Convention("The ranks add up to", {"one": "ranks sum to 1", "n": "ranks start at 1 and sum to n"}),
    ] = "one"

    def chain(self) -> MarkovChain:
        return replace(super().chain(), total=self.graph.n if self.total == "n" else 1)
