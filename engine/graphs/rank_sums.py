"""The iteration told node by node, with each sum spelled out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from engine.graphs.graph import edge_id, node_id
from engine.graphs.graph_working import listed, picked_places, short, spelled_sum
from engine.graphs.rank_iteration import Run, iterate
from engine.graphs.rank_model import FINEST
from engine.graphs.rank_trace import RankTrace, damping_symbol, jump_share, node_symbol, size_symbol
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError
from engine.trace import Exercise, Given
from engine.working import Expression, Line, Symbol, Working

MOST_STEPPED_NODES = 40
_MOST_EXERCISE_NODES = 6
_MOST_LINKS = 8


@dataclass(frozen=True, eq=False)
class IterationTrace(RankTrace):
    """Step 0 is the start. An iteration has a step for each node and one for its change; on a large graph,
    a single step."""

    run: Run

    @property
    def scores(self) -> Floats:
        return self.run.last

    @cached_property
    def ranks(self) -> Floats:
        if self.problem.tolerance <= FINEST or not self.run.converged:
            return self.scores
        try:
            return iterate(self.walk, FINEST).last
        except InputError:  # full accuracy would take too long
            return self.scores

    @property
    def by_node(self) -> bool:
        return self.walk.n <= MOST_STEPPED_NODES

    @cached_property
    def _kept(self) -> list[int]:
        return self.run.kept.tolist()

    @property
    def _stride(self) -> int:
        return self.walk.n + 1 if self.by_node else 1

    @property
    def steps(self) -> int:
        return 1 + len(self._kept) * self._stride

    def place(self, step: int) -> tuple[int, int]:
        """The iteration, and the node being summed, which is n once all are done."""
        if step == 0:
            return 0, self.walk.n
        index, node = divmod(step - 1, self._stride)
        return self._kept[index], node if self.by_node else self.walk.n

    def opening_step(self) -> int:
        """In the first iteration, the node with the most links in."""
        return 1 + int(np.bincount(self.walk.graph.arcs[1], minlength=1).argmax()) if self.by_node else 1

    def strides(self) -> Mapping[str, Ints]:
        return {"iteration": np.arange(0, self.steps, self._stride)} if self.by_node else {}

    @cached_property
    def links_into(self) -> Callable[[int], tuple[Ints, Floats]]:
        return cache(self.walk.graph.links_into)

    def carried(self, k: int, node: int) -> Floats:
        """The rank that each link into a node carries in iteration k."""
        sources, weights = self.links_into(node)
        return self.run.p(k - 1)[sources] * (weights / self.walk.graph.out_weight[sources])

    def _rank(self, k: int, node: int) -> Symbol:
        name = self.walk.graph.nodes[node]
        value = float(self.run.p(k)[node])
        return Symbol(f"p({name})@{k}" if k else "p@0", "p_{#}(#)", value, [k, short(name)])

    def _stranded(self, k: int) -> list[Line]:
        """The rank that sits on dangling nodes after iteration k, if any is to be spread."""
        nodes = self.walk.spreaders
        if not len(nodes):
            return []
        values, name = self.run.p(k)[nodes], f"s@{k}"
        terms = spelled_sum(name, values, lambda i: self._rank(k, nodes[i]))
        return [
            Line(name, "s_{#}", terms, float(values.sum()), [k], lit=[*map(node_id, nodes[:40].tolist())])
        ]

    def _inflow(self, k: int, node: int) -> Line:
        walk, graph, name = self.walk, self.walk.graph, self.walk.graph.nodes[node]
        sources, weights = self.links_into(node)
        most = _MOST_LINKS if walk.n <= 14 else 4
        carried, line = self.carried(k, node), f"in({name})@{k}"

        def share(i: int, rank: Symbol) -> Expression:
            source = int(sources[i])
            d = node_symbol(walk, "d", source, float(graph.out_weight[source]))
            if weights[i] == 1:
                return rank / d
            ends = [graph.nodes[source], name]
            return rank * (Symbol(f"A{ends}@", "A(#, #)", float(weights[i]), [*map(short, ends)]) / d)

        def summed(term: Callable[[int], Expression]) -> Expression:
            links = spelled_sum(line, carried, term, most)
            if not spread:
                return links
            return links + spread[0] / size_symbol(walk) if len(sources) else spread[0] / size_symbol(walk)

        spread, slips = self._stranded(k - 1), {}
        if 0 < len(sources) <= most:
            slips["Each rank must be shared among its node's links out."] = summed(
                lambda i: self._rank(k - 1, sources[i])
            )
            if sources[0] < node:
                slips["Use the ranks of the iteration before, not those just worked out."] = summed(
                    lambda i: share(i, self._rank(k if sources[i] < node else k - 1, sources[i]))
                )
        return Line(
            line,
            r"\mathrm{in}(#)",
            summed(lambda i: share(i, self._rank(k - 1, sources[i]))),
            float(carried.sum()) + sum(s.value for s in spread) / walk.n,
            [short(name)],
            lit=[edge_id(source, node) for source in sources.tolist()] if self.by_node else [],
            slips=slips,
        )

    def _node_working(self, k: int, node: int) -> Working:
        walk, inflow, rank = self.walk, self._inflow(k, node), self._rank(k, node)
        c, name = damping_symbol(walk), short(walk.graph.nodes[node])
        slips = {
            "The jumping rank, 1 − c, must be shared among the nodes.": c * inflow + (1 - c),
            "What comes along the links must be multiplied by c.": inflow + jump_share(walk, node),
        }
        new = Line(
            rank.name, rank.tex, c * inflow + jump_share(walk, node), rank.value, rank.labels,
            lit=[node_id(node)], slips=slips,
        )  # fmt: skip
        sources = self.links_into(node)[0].tolist()
        extras = (["the dangling rank s"] if len(walk.spreaders) else []) + (
            ["the jumps"] if walk.c < 1 else []
        )
        extra = f"its share of {' and of '.join(extras)}" if extras else ""
        if sources:
            sentence = f"{name} collects rank from {listed(walk.graph, sources)}{extra and ', plus '}{extra}."
        else:
            sentence = f"Nothing links to {name}, so it gets {'only ' + extra if extra else 'no rank'}."
        return Working(f"Iteration {k:,}, node {name}.", sentence, [inflow, new])

    def _change(self, k: int) -> Line:
        name, moves = f"change@{k}", abs(self.run.p(k) - self.run.p(k - 1))
        terms = spelled_sum(name, moves, lambda i: abs(self._rank(k, i) - self._rank(k - 1, i)))
        return Line(name, r"\Delta", terms, float(self.run.changes[k - 1]))

    def _verdict(self, k: int) -> str:
        tolerance = show(self.problem.tolerance)
        if self.run.changes[k - 1] < self.problem.tolerance:
            return f"The total change Δ is below the tolerance of {tolerance}, so the iteration stops."
        if k < self.run.iterations:
            return f"The total change Δ is not yet below the tolerance of {tolerance}, so we go round again."
        if self.run.converged:
            return "The bound on the iterations is reached; the change that remains is rounding error."
        return "The ranks are still changing. Without damping, nothing makes them settle."

    def working(self, step: int) -> Working:
        k, node = self.place(step)
        if k == 0:
            start = Line("p@0", "p_0", 1 / size_symbol(self.walk), 1 / self.walk.n)
            stranded = self._stranded(0)
            more = " s is the rank on dangling nodes, which is spread over all nodes." if stranded else ""
            return Working("Start.", f"Every node begins with an equal share.{more}", [start, *stranded])
        if node < self.walk.n:
            return self._node_working(k, node)
        if self.by_node:
            return Working(
                f"Iteration {k:,} is done.", self._verdict(k), [self._change(k), *self._stranded(k)]
            )
        top = self._node_working(k, int(self.order[0]))
        change = f"All ranks together changed by Δ = {show(self.run.changes[k - 1])}."
        return Working(top.title, f"{change} This is the top node's sum; click a row for another.", top.lines)

    def pick(self, item: str, step: int) -> Working:
        k = self.place(min(max(step, 1), self.steps - 1))[0]
        return self._node_working(k, picked_places(item, self.walk.n)[0])

    def exercise(self) -> Exercise | None:
        walk, graph = self.walk, self.walk.graph
        if walk.n > _MOST_EXERCISE_NODES:
            return None
        iterations = min(2 if walk.n <= 5 else 1, self.run.iterations)
        text = (
            f"Work out {counted(iterations, 'iteration')} of PageRank on these {walk.n} nodes, from equal ranks, "
            f"with damping c = {show(walk.c)}."
        )
        if len(graph.dangling):
            text += f" The rank of a node with no links out is {'spread evenly' if walk.spreads else 'lost'}."
        spread = ", plus its share of the spread rank s" if len(walk.spreaders) else ""
        text += f" For each node, first find in(i): the rank that its links bring in{spread}, before damping."
        columns = ["node", "links to", "d", *([] if walk.even else ["v"])]
        rows = []
        for node, name in enumerate(graph.nodes):
            links = [
                graph.nodes[target] + (f" (weight {show(weight)})" if weight != 1 else "")
                for target, weight in zip(*graph.links_from(node), strict=True)
            ]
            row = [name, ", ".join(links) or "nothing", float(graph.out_weight[node]), float(walk.v[node])]
            rows.append(row[: len(columns)])
        return Exercise(text, [Given("Links", columns, rows)], range(iterations * self._stride))

    def results(self) -> Mapping[str, Any]:
        run = self.run
        return {
            **super().results(),
            "iterations": run.iterations,
            "converged": run.converged,
            "changes": run.changes,
        }

    def summary(self) -> str:
        iterations = counted(self.run.iterations, "iteration")
        if not self.run.converged:
            return f"Not settled after {iterations}: the ranks still change by {show(self.run.changes[-1])} each time."
        return f"{super().summary()} Stops after {iterations}."
