"""What the three ways of finding PageRank have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.graphs.graph_working import podium, short
from engine.graphs.rank_model import Ranking, Walk
from engine.graphs.subgraphs import best_first
from engine.numbers import Floats, Ints, show
from engine.trace import Trace
from engine.working import Expression, Symbol


def damping_symbol(walk: Walk) -> Symbol:
    return Symbol("c", "c", walk.c)


def size_symbol(walk: Walk) -> Symbol:
    return Symbol("n", "n", walk.n)


def node_symbol(walk: Walk, letter: str, node: int, value: Any) -> Symbol:
    """Such as d(A)."""
    name = walk.graph.nodes[node]
    return Symbol(f"{letter}({name})@", f"{letter}(#)", value, [short(name)])


def jump_share(walk: Walk, node: int) -> Expression:
    """What a node gets from jumps: (1 − c)/n, or (1 − c)v(i)."""
    jumping = 1 - damping_symbol(walk)
    return jumping / size_symbol(walk) if walk.even else jumping * node_symbol(walk, "v", node, walk.v[node])


@dataclass(frozen=True, eq=False)
class RankTrace(Trace[Ranking]):
    walk: Walk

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

    def results(self) -> Mapping[str, Any]:
        return {
            "scores": self.scores,
            "ranking": lambda: [self.walk.graph.nodes[node] for node in self.order.tolist()],
        }

    def summary(self) -> str:
        top = f"Highest PageRank: {podium(self.walk.graph, self.ranks)}."
        total = float(self.ranks.sum())
        return top if total > 1 - 1e-9 else f"{top} Rank leaks, so the total is {show(total)}."
