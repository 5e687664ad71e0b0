"""From the nodes and edges that a file lists to a Graph: checking them, and merging repeated edges."""

import math
from array import array
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from engine.files.messages import fault, lookalike_notes, quoted, require_within
from engine.graphs.graph import MAX_EDGES, MAX_NODES, Graph
from engine.numbers import Floats, Ints, counted
from engine.problem import LARGEST
from engine.typed_numbers import read_number

MAX_LISTED = 2 * MAX_EDGES  # each edge may be listed in both directions


class Listing:
    """What a file lists, in arrays. NaN stands for no weight, and `two_way` marks the undirected edges."""

    def __init__(self, notes: list[str]) -> None:
        self.notes = notes
        self.places: dict[str, int] = {}
        self.labels: dict[str, str] = {}
        self.ends, self.weights, self.two_way = array("q"), array("d"), array("b")
        self.directed = True
        """The file's direction, for the edges that have none of their own."""
        self.adds_repeats = True

    def place(self, key: str) -> int:
        require_within(len(self.places) + (key not in self.places), MAX_NODES, "nodes")
        return self.places.setdefault(key, len(self.places))

    def declare(self, key: str, label: str | None = None) -> None:
        if key in self.labels:
            raise fault(f"two nodes have the id {quoted(key)}")
        self.place(key)
        self.labels[key] = label or key

    def require_declared(self) -> None:
        for key in sorted(self.places.keys() - self.labels.keys())[:1]:
            raise fault(f"an edge names the node {quoted(key)}, which is not declared in the list of nodes")

    def add(self, source: str, target: str, weight: Any = None, two_way: bool = False) -> None:
        require_within(len(self.weights) + 1, MAX_LISTED, "listed edges")
        self.ends.extend((self.place(source), self.place(target)))
        self.weights.append(math.nan if weight in (None, "") else _weight(weight, source, target))
        self.two_way.append(two_way)

    def add_all(self, nodes: Sequence[str], ends: Any, weights: Floats, two_way: Any = False) -> None:
        """`ends` has a row for each edge, with the places of its source and its target in `nodes`."""
        require_within(len(self.weights) + len(weights), MAX_LISTED, "listed edges")
        self.ends.frombytes(np.array([*map(self.place, nodes)], np.int64)[ends].tobytes())
        self.weights.frombytes(weights.tobytes())
        self.two_way.frombytes(np.broadcast_to(two_way, len(weights)).tobytes())

    def add_matrix(self, nodes: Sequence[str], matrix: Floats) -> None:
        require_within(int(np.count_nonzero(matrix)), MAX_LISTED, "listed edges")
        weights = matrix[matrix != 0]
        self.add_all(nodes, np.argwhere(matrix), weights * (np.nan if (weights == 1).all() else 1))
        self.notes.append("This is an adjacency matrix: each row is a source, and each column is a target.")

    def graph(self, directed: bool | None) -> Graph:
        names, size, notes = self._names(), len(self.places), self.notes
        ends, weight = np.array(self.ends).reshape(-1, 2), np.array(self.weights)
        two_way = np.array(self.two_way, bool)
        _check_weights(names, ends, weight)
        if 0 < (blank := int(np.isnan(weight).sum())) < len(weight):
            notes.append(f"The weight 1 is used for {counted(blank, 'edge')} without a weight.")
        if directed is None:
            directed = self.directed and not (len(two_way) and two_way.all())
            notes.append(f"The edges are read as {'directed' if directed else 'undirected'}.")
        if directed and (back := two_way & (ends[:, 0] != ends[:, 1])).any():
            notes.append(f"Replaced {counted(int(back.sum()), 'undirected edge')} by one edge each way.")
            ends, weight = np.r_[ends, ends[back, ::-1]], np.r_[weight, weight[back]]
        elif not directed and not two_way.any() and _is_mirrored(ends, weight, size):
            notes.append("Every edge is listed in both directions, and is counted once.")
            ends, weight = ends[once := ends[:, 0] <= ends[:, 1]], weight[once]
        pairs = (ends if directed else np.sort(ends)) @ (size, 1)
        _, first, group = np.unique(pairs, return_index=True, return_inverse=True)
        require_within(len(first), MAX_EDGES, "edges")
        if repeats := len(ends) - len(first):
            how = "adding up the weights" if self.adds_repeats else "keeping the first weight"
            notes.append(f"Merged {counted(repeats, 'repeated edge')}, {how}.")
            is_sum = (np.bincount(group) > 1) & self.adds_repeats
            weight = np.where(is_sum, np.bincount(group, np.nan_to_num(weight, nan=1)), weight[first])
            as_listed = np.argsort(first)
            _check_weights(names, ends := ends[first[as_listed]], weight := weight[as_listed])
        notes += lookalike_notes(names, "nodes")
        return Graph.checked(nodes=names, directed=directed).with_checked_edges(ends, weight)

    def _names(self) -> list[str]:
        """Labels where there are any, told apart by the id where they repeat."""
        names = {key: self.labels.get(key, key) for key in self.places}
        uses = Counter(names.values())
        if not names:
            raise fault("it has no nodes")
        for name in uses:
            if not 0 < len(name) <= 200:
                raise fault(f"a name needs 1 to 200 characters, but {quoted(name)} has {len(name):,}")
        if len(uses) < len(names):
            example = quoted(uses.most_common(1)[0][0])
            self.notes.append(f"Some nodes share a name, such as {example}, so their ids are added.")
        return [f"{name} ({key})" if uses[name] > 1 else name for key, name in names.items()]


def _weight(weight: Any, source: str, target: str) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(value := float(weight)):
            return value
    return read_number(str(weight), f"the weight of the edge from {quoted(source)} to {quoted(target)}")


def _check_weights(names: list[str], ends: Ints, weight: Floats) -> None:
    for at in np.flatnonzero((weight < 0) | (weight > LARGEST))[:1]:
        source, target = (quoted(names[end]) for end in ends[at])
        cause = "must not be negative" if weight[at] < 0 else f"must be at most {LARGEST:g}"
        raise fault(f"the edge from {source} to {target} has weight {weight[at]:g}; weights {cause}")


def _is_mirrored(ends: Ints, weight: Floats, size: int) -> bool:
    there, back = ends @ (size, 1), ends @ (1, size)
    one, other = np.argsort(there), np.argsort(back)
    same = np.array_equal(there[one], back[other]) and np.array_equal(weight[one], weight[other], True)
    return same and bool((there != back).any())
