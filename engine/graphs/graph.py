"""The graph that every graph problem holds."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

import numpy as np
from pydantic import Field, GetPydanticSchema, model_validator
from pydantic_core import core_schema

from engine.graphs.short_names import NAME_CHARACTERS, distinct_labels, short
from engine.numbers import Floats, Ints
from engine.problem import LARGEST, InputError, Model, Number, Problem, require_length
from engine.trace import Trace

if TYPE_CHECKING:
    from scipy.sparse import coo_array

MAX_NODES = 100_000
MAX_EDGES = 500_000
MAX_DENSE_NODES = 2_000
MAX_DECOMPOSED_NODES = 300  # all eigenvectors are found up to here, and above it only the dominant one
MAX_SMALL_NODES = 100  # products use a dense matrix up to here, so that scipy is not loaded

_NAME = core_schema.str_schema(min_length=1, max_length=200, coerce_numbers_to_str=True)
_WEIGHT = core_schema.float_schema(ge=0, le=LARGEST, allow_inf_nan=False)
# One schema for both lengths, so that an error names the entry and not each arm of a union.
_EDGE = core_schema.tuple_schema([_NAME, _NAME, _WEIGHT], variadic_item_index=2, max_length=3)

Name = Annotated[str, GetPydanticSchema(lambda *_: _NAME)]
Edge = Annotated[tuple[Any, ...], GetPydanticSchema(lambda *_: _EDGE)]


class Graph(Model):
    """An edge is (from, to) or (from, to, weight). An undirected edge is listed once; repeats add up."""

    nodes: Annotated[tuple[Name, ...], Field(max_length=MAX_NODES, fail_fast=True)] = ()
    edges: Annotated[tuple[Edge, ...], Field(max_length=MAX_EDGES, fail_fast=True)] = ()
    directed: bool = True
    positions: tuple[tuple[Number, Number], ...] | None = None
    """Where each node was drawn: x to the right and y down, both from 0 to 100."""

    @model_validator(mode="after")
    def _complete_nodes(self) -> Self:
        if "index" in self.__dict__:  # pydantic asks again whenever a checked graph is put in a problem
            return self
        named = dict.fromkeys(chain.from_iterable(edge[:2] for edge in self.edges))
        if not self.nodes:
            if len(named) > MAX_NODES:
                raise InputError("nodes", f"there are {len(named):,}; the limit is {MAX_NODES:,}")
            object.__setattr__(self, "nodes", tuple(named))
        if len(self.index) < len(self.nodes):
            twice = next(name for place, name in enumerate(self.nodes) if self.index[name] != place)
            raise InputError("nodes", f"two nodes are called “{twice}”")
        for name in named:
            if name not in self.index:
                raise InputError("edges", f"“{name}” is not one of the nodes")
        if len(self.edges) > MAX_DENSE_NODES:  # JSON gives each edge its own copy of both names
            nodes, index = self.nodes, self.index
            edges = tuple((nodes[index[edge[0]]], nodes[index[edge[1]]], *edge[2:]) for edge in self.edges)
            object.__setattr__(self, "edges", edges)
        if self.positions is not None:
            require_length("positions", self.positions, len(self.nodes), "one per node")
        return self

    def __eq__(self, other: object) -> bool:
        """By the fields alone: pydantic would compare the cached arrays too."""
        return isinstance(other, Graph) and all(
            getattr(self, name) == getattr(other, name) for name in Graph.model_fields
        )

    def __hash__(self) -> int:
        return hash((self.nodes, self.edges, self.directed))

    @property
    def n(self) -> int:
        return len(self.nodes)

    def require_nodes(self) -> None:
        if not self.nodes:
            raise InputError("graph", "has no nodes; add one to begin")

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.nodes)}

    def require_name(self, field: str, name: str) -> None:
        if name not in self.index:
            raise InputError(field, f"no node is called “{short(name, 40)}”")

    @cached_property
    def _labels(self) -> dict[int, Sequence[str]]:
        return {}

    def label(self, node: int, max_length: int = NAME_CHARACTERS) -> str:
        """The node's name in at most `max_length` characters. No two nodes have the same label."""
        if max_length not in self._labels:
            self._labels[max_length] = distinct_labels(self.nodes, max_length)
        return self._labels[max_length][node]

    @cached_property
    def arcs(self) -> tuple[Ints, Ints, Floats]:
        """Sources, targets and weights. An undirected edge gives an arc each way, and a loop gives one."""
        source, target = (
            np.array([self.index[edge[end]] for edge in self.edges], np.int64) for end in (0, 1)
        )
        weight = np.array([edge[2] if len(edge) == 3 else 1.0 for edge in self.edges], np.float64)
        return self._arcs(source, target, weight)

    def with_checked_edges(self, ends: Ints, weights: Floats) -> Self:
        """A row of `ends` has the places of an edge's nodes, and NaN stands for no weight. Nothing is checked again."""
        triples = zip(*np.array(self.nodes, object)[ends.T], map(float, weights), strict=True)
        edges = tuple(edge[:2] if math.isnan(edge[2]) else edge for edge in triples)
        graph = self.model_copy(update={"edges": edges})
        # Looking up the names again would take longer than PageRank itself.
        source, target = ends.T.copy()
        graph.__dict__["arcs"] = self._arcs(source, target, np.nan_to_num(weights, nan=1))
        return graph

    def _arcs(self, source: Ints, target: Ints, weight: Floats) -> tuple[Ints, Ints, Floats]:
        if self.directed:
            return source, target, weight
        back = source != target
        return np.r_[source, target[back]], np.r_[target, source[back]], np.r_[weight, weight[back]]

    @cached_property
    def adjacency(self) -> "coo_array[np.float64, tuple[int, int]]":
        """A[i, j] is the weight of the edge from i to j.

        With a few links in each row, a sorted coordinate list multiplies twice as fast as CSR.
        """
        from scipy.sparse import csr_array

        source, target, weight = self.arcs
        matrix = csr_array((weight, (source.astype(np.int32), target.astype(np.int32))), (self.n, self.n))
        matrix.eliminate_zeros()
        return matrix.tocoo()

    @cached_property
    def A(self) -> Any:
        """The adjacency matrix to multiply by: dense for a small graph, and sparse for a large one."""
        return self.dense(self.n) if self.n <= MAX_SMALL_NODES else self.adjacency

    @property
    def unweighted(self) -> Any:
        """A with 1 for every link."""
        return (self.A > 0).astype(np.float64)

    @cached_property
    def link_count(self) -> int:
        return int(np.count_nonzero(self.arcs[2] > 0))

    def dense(self, size: int) -> Floats:
        """The adjacency matrix of the first `size` nodes."""
        source, target, weight = self.arcs
        inside = (source < size) & (target < size)
        matrix = np.zeros((size, size))
        np.add.at(matrix, (source[inside], target[inside]), weight[inside])
        return matrix

    @cached_property
    def weighted(self) -> bool:
        return bool((self.arcs[2] != 1).any())

    @cached_property
    def out_weight(self) -> Floats:
        """The weight that leaves each node: its out-degree, if no edge has a weight."""
        source, _, weight = self.arcs
        return np.bincount(source, weight, len(self.nodes)).astype(np.float64, copy=False)

    @cached_property
    def dangling(self) -> Ints:
        """The nodes with no links out."""
        return (self.out_weight == 0).nonzero()[0]

    def links_into(self, node: int) -> tuple[Ints, Floats]:
        """The in-neighbours in order, and the weight from each. An edge of weight 0 is no link."""
        return self._links(node, end=1)

    def links_from(self, node: int) -> tuple[Ints, Floats]:
        return self._links(node, end=0)

    def joined_to(self, node: int) -> Ints:
        """The other nodes that have a link to it or from it."""
        return np.setdiff1d(np.r_[self.links_into(node)[0], self.links_from(node)[0]], [node])

    def _links(self, node: int, end: int) -> tuple[Ints, Floats]:
        if (node, end) not in self._found_links:
            *ends, weight = self.arcs
            chosen = (ends[end] == node) & (weight > 0)
            others, link_of_arc = np.unique(ends[1 - end][chosen], return_inverse=True)
            self._found_links[node, end] = others, np.bincount(link_of_arc, weight[chosen]).astype(np.float64)
        return self._found_links[node, end]

    @cached_property
    def _found_links(self) -> dict[tuple[int, int], tuple[Any, Floats]]:
        return {}


class GraphProblem(Problem):
    """Pages pass the graph to one another, so the other fields' defaults must suit any graph."""

    graph: Graph

    def after_rename(self, old: str, new: str) -> Mapping[str, Any]:
        """The changes to other fields that mention a node by name."""
        return {}

    def after_erase(self, name: str) -> Mapping[str, Any]:
        """The changes to other fields that would be invalid without this node."""
        return {}


G = TypeVar("G", bound=GraphProblem)


class GraphTrace(Trace[G]):
    @property
    def graph(self) -> Graph:
        return self.problem.graph


def node_id(node: int) -> str:
    """The name by which a line of working highlights a node."""
    return f"node{node}"


def edge_id(source: int, target: int) -> str:
    return f"edge{source}-{target}"


def cell_id(row: int, column: int) -> str:
    return f"cell{row}-{column}"
