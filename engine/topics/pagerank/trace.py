"""What the three ways of finding PageRank have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.graphs.graph import GraphTrace
from engine.graphs.graph_working import top_three
from engine.graphs.subgraphs import best_first, places
from engine.numbers import Floats, Ints, show

from .markov_chain import MarkovChain
from .model import IteratedProblem


@dataclass(frozen=True, eq=False)
class RankTrace(GraphTrace[IteratedProblem]):
    chain: MarkovChain

    @property
    @abstractmethod
    def scores(self) -> Floats: ...

    @property
    def ranks(self) -> Floats:
        """The scores to full accuracy, whatever the tolerance."""
        return self.scores

    @cached_property
    def order(self) -> Ints:
        return best_first(self.ranks)

    @cached_property
    def places(self) -> Ints:
        return places(self.ranks)

    def results(self) -> Mapping[str, Any]:
        return {
            "scores": self.scores,
            "ranking": lambda: [self.graph.nodes[node] for node in self.order.tolist()],
        }

    def summary(self) -> str:
        top = f"Highest PageRank: {top_three(self.graph, self.ranks)}."
        total = float(self.ranks.sum())
        if total == 0:
            return "All the rank is lost at dangling nodes, so every node ends with 0."
        if self.chain.leaks and total < self.chain.total * (1 - 1e-9):
            return f"{top} Rank is lost at dangling nodes, so the total is {show(total)}."
        return top
