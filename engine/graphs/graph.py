"""The graph that every graph problem holds."""

from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Self

import numpy as np
from pydantic import Field, GetPydanticSchema, model_validator
from pydantic_core import core_schema

from engine.numbers import Floats, Ints
from engine.problem import LARGEST, InputError, Model, Number, require_length

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_NODES = 100_000
MOST_EDGES = 500_000
MOST_DENSE_NODES = 2_000

_NAME = core_schema.str_schema(min_length=1, max_length=200, coerce_numbers_to_str=True)
_WEIGHT = core_schema.float_schema(ge=0, le=LARGEST, allow_inf_nan=False)
# One schema for both lengths, so that an error names the entry and not each arm of a union.
_EDGE = core_schema.tuple_schema([_NAME, _NAME, _WEIGHT], variadic_item_index=2, max_length=3)

Name = Annotated[str, GetPydanticSchema(lambda *_: _NAME)]
Edge = Annotated[tuple[Any, ...], GetPydanticSchema(lambda *_: _EDGE)]


class Graph(Model):
    """An edge is (from, to) or (from, to, weight). An undirected edge is listed once; repeats add up."""

    nodes: Annotated[tuple[Name, ...], Field(max_length=MOST_NODES, fail_fast=True)] = ()
    edges: Annotated[tuple[Edge, ...], Field(max_length=MOST_EDGES, fail_fast=True)] = ()
    directed: bool = True
    positions: tuple[tuple[Number, Number], ...] | None = None
    """Where each node was drawn: x to the right and y down, both from 0 to 100."""

    @model_validator(mode="after")
    def _complete_nodes(self) -> Self:
        named = dict.fromkeys(chain.from_iterable(edge[:2] for edge in self.edges))
        if not self.nodes:
            if len(named) > MOST_NODES:
                raise InputError("nodes", f"there are {len(named):,}; the limit is {MOST_NODES:,}")
            object.__setattr__(self, "nodes", tuple(named))
        if len(self.index) < len(self.nodes):
            twice = next(name for place, name in enumerate(self.nodes) if self.index[name] != place)
            raise InputError("nodes", f"two nodes are called “{twice}”")
        for name in named:
            if name not in self.index:
                raise InputError("edges", f"“{name}” is not one of the nodes")
        if self.positions is not None:
            require_length("positions", self.positions, len(self.nodes), "one per node")
        return self

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.nodes)}

    @cached_property
    def arcs(self) -> tuple[Ints, Ints, Floats]:
        """Sources, targets and weights. An undirected edge gives an arc each way, and a loop gives one."""
        index = self.index
        source = np.array([index[edge[0]] for edge in self.edges], np.int64)
        target = np.array([index[edge[1]] for edge in self.edges], np.int64)
        weight = np.array([edge[2] if len(edge) == 3 else 1.0 for edge in self.edges], np.float64)
        if self.directed:
            return source, target, weight
        back = source != target
        return np.r_[source, target[back]], np.r_[target, source[back]], np.r_[weight, weight[back]]

    @cached_property
    def adjacency(self) -> "csr_array[np.float64, tuple[int, int]]":
        """A[i, j] is the weight of the edge from i to j."""
        from scipy.sparse import csr_array

        source, target, weight = self.arcs
        matrix = csr_array((weight, (source, target)), shape=(len(self.nodes), len(self.nodes)))
        matrix.eliminate_zeros()
        return matrix
