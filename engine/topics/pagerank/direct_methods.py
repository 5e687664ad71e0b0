"""What inversion and the eigenvector share: steps that prepare a matrix, and then a step for each rank."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.graphs.graph import node_id
from engine.graphs.graph_working import line_for, node_symbol, picked_nodes
from engine.numbers import Floats, exact
from engine.trace import Given
from engine.working import Expression, Working

from .trace import RankTrace
from .working import Entries

NEARLY_ONE = 1 - 1e-9
Step = Callable[[], Working]

as_fractions: Any = np.frompyfunc(exact, 1, 1)


@dataclass(frozen=True, eq=False)
class DirectTrace(RankTrace):
    p: Floats

    @property
    def scores(self) -> Floats:
        return self.p.astype(np.float64)

    @cached_property
    def entries(self) -> Entries:
        return Entries(self.chain)

    @property
    @abstractmethod
    def plan(self) -> Sequence[Step]: ...

    @abstractmethod
    def _node_working(self, node: int) -> Working: ...

    @property
    def steps(self) -> int:
        return len(self.plan)

    def working(self, step: int) -> Working:
        return self.plan[step]()

    def pick(self, item: str, step: int) -> Working:
        return self._node_working(picked_nodes(item, self.chain.n)[0])

    def _rank_working(
        self,
        node: int,
        sentence: str,
        terms: Expression,
        highlight: list[str],
        mistakes: dict[str, Expression],
    ) -> Working:
        graph = self.graph
        line = line_for(node_symbol(graph, "p", node, 0), terms, [node_id(node), *highlight], mistakes)
        line.value = self.p.item(node)  # it may be a fraction
        return Working(f"The rank of {graph.label(node)}.", sentence, [line])

    def _table(self, title: str, matrix: Floats) -> Given:
        nodes = self.graph.nodes
        return Given(title, ["", *nodes], [[name, *row] for name, row in zip(nodes, matrix, strict=True)])

    def _givens(self) -> list[Given]:
        return [
            self._table("Transition matrix W (from a column to a row)", as_fractions(self.entries.W)),
            Given("Teleport vector v", self.graph.nodes, [as_fractions(self.chain.v).tolist()]),
        ]
