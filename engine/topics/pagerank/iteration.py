"""The working of the PageRank iteration, node by node."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from engine.graphs.graph import edge_id, node_id
from engine.graphs.graph_working import (
    MAX_STEPPED_NODES,
    fixed_count_sentence,
    line_for,
    links_table,
    listed,
    node_ids,
    node_symbol,
    pair_symbol,
    picked_nodes,
    top_three,
    written_sum,
)
from engine.graphs.history import History
from engine.numbers import Floats, Ints, counted, show, without_rounding_error
from engine.problem import InputError
from engine.trace import Exercise
from engine.working import Expression, Line, Symbol, Working

from .markov_chain import MarkovChain
from .model import MIN_TOLERANCE, IteratedProblem
from .trace import RankTrace
from .working import (
    damping_symbol,
    dangling_rule,
    dangling_share,
    degree_name,
    degree_symbol,
    jump_share,
    size_symbol,
)

_MAX_EXERCISE_NODES, _MAX_EXERCISE_ITERATIONS = 6, 4
_MAX_LINKS = 8


class LinksIn:
    """The links into one node, and the parts of its working that are the same in every iteration."""

    def __init__(self, chain: MarkovChain, node: int) -> None:
        self.chain, self.node, self.name = chain, node, chain.graph.label(node)
        self.sources, self.weights = chain.graph.links_into(node)
        self.shares = self.weights / chain.graph.out_weight[self.sources]
        self.jumps = jump_share(chain, node)
        self.highlight = [edge_id(end, node) for end in self.sources] if chain.n <= MAX_STEPPED_NODES else []
        if chain.keeps_rank(node):
            self.sources, self.shares = np.r_[self.sources, node], np.r_[self.shares, 1]

    def share(self, i: int, rank: Symbol) -> Expression:
        """The part of its source's rank that link i carries."""
        if i == len(self.weights):  # a dangling node's own rank
            return rank
        source, weight = self.sources.item(i), self.weights.item(i)
        d = degree_symbol(self.chain, source)
        if weight == 1:
            return rank / d
        return rank * (pair_symbol(self.chain.graph, "A", source, self.node, weight) / d)

    @cached_property
    def sentence(self) -> str:
        chain, name = self.chain, self.name
        extras = ["the dangling rank s"] * bool(len(chain.spreading_nodes) and chain.u[self.node])
        extras += ["the jumps"] * bool(chain.c < 1 and chain.v[self.node])
        extra = f"its share of {' and of '.join(extras)}" if extras else ""
        keeps = " It is a dangling node, so it also keeps its own rank." * chain.keeps_rank(self.node)
        if not len(self.weights):
            return (
                f"{name} has no in-neighbours, so it gets {'only ' + extra if extra else 'no rank'}.{keeps}"
            )
        sources = listed(chain.graph, self.sources[: len(self.weights)])
        neighbours = "its in-neighbour" + "s" * (len(self.weights) > 1)
        return f"{name} receives rank from {neighbours} {sources}{extra and ', plus '}{extra}.{keeps}"


@dataclass(frozen=True, eq=False)
class IterationTrace(RankTrace):
    """Step 0 is the start. An iteration has a step for each node and one for its change; on a large graph,
    a single step."""

    history: History

    @property
    def scores(self) -> Floats:
        return self.history.last

    @cached_property
    def ranks(self) -> Floats:
        ranks = self.scores
        if self.problem.tolerance > MIN_TOLERANCE and self.history.converged:
            with suppress(InputError):  # full accuracy would take too long
                ranks = self.chain.converge(MIN_TOLERANCE).last
        # Without jumps a rank can tend to 0, and what is left of it must not decide a place.
        return ranks if self.chain.c < 1 else without_rounding_error(ranks, self.chain.total, 1e-10)

    @property
    def by_node(self) -> bool:
        return self.chain.n <= MAX_STEPPED_NODES

    @property
    def _stride(self) -> int:
        return self.chain.n + 1 if self.by_node else 1

    @property
    def steps(self) -> int:
        return 1 + len(self.history.shown) * self._stride

    def position(self, step: int) -> tuple[int, int]:
        """The iteration, and the node being summed, which is n once all are done."""
        if step == 0:
            return 0, self.chain.n
        index, node = divmod(step - 1, self._stride)
        return self.history.shown[index], node if self.by_node else self.chain.n

    def opening_step(self) -> int:
        """In the first iteration, the node with the most links in."""
        return 1 + int(np.bincount(self.graph.arcs[1], minlength=1).argmax()) if self.by_node else 1

    def strides(self) -> Mapping[str, Ints]:
        return {"iteration": np.arange(0, self.steps, self._stride)} if self.by_node else {}

    @cached_property
    def _links_in(self) -> Callable[[int], LinksIn]:
        return cache(partial(LinksIn, self.chain))

    def _rank(self, k: int, node: int) -> Symbol:
        symbol = node_symbol(self.graph, "p", node, self.history[k][node], k)
        if k == 0:
            symbol.name = "p@0"  # one line gives the start for all nodes
        return symbol

    def _dangling_rank(self, k: int) -> list[Line]:
        """The rank on dangling nodes after iteration k, if there are any and it is spread."""
        nodes = self.chain.spreading_nodes
        if not len(nodes):
            return []
        values, name = self.history[k][nodes], f"s@{k}"
        terms = written_sum(name, values, lambda i: self._rank(k, nodes[i]))
        return [Line(name, "s_{#}", terms, float(values.sum()), [k], highlight=node_ids(nodes))]

    def _node_working(self, k: int, node: int) -> Working:
        chain, links, dangling = self.chain, self._links_in(node), self._dangling_rank(k - 1)
        sources, name = links.sources.tolist(), f"in({chain.graph.nodes[node]})@{k}"
        carried = self.history[k - 1][links.sources] * links.shares

        def summed(term: Callable[[int], Expression]) -> Expression:
            along_links = written_sum(name, carried, term, _MAX_LINKS if chain.n <= 14 else 4)
            if not dangling:
                return along_links
            share = dangling_share(chain, node, dangling[0])
            return along_links + share if sources else share

        terms = summed(lambda i: links.share(i, self._rank(k - 1, sources[i])))
        value = float(carried.sum()) + (dangling[0].value * chain.u[node] if dangling else 0)
        inflow = Line(name, r"\mathrm{in}(#)", terms, value, [links.name], highlight=links.highlight)
        c = damping_symbol(chain)
        rank = line_for(self._rank(k, node), c * inflow + links.jumps, [node_id(node)])
        if k <= _MAX_EXERCISE_ITERATIONS and chain.n <= _MAX_EXERCISE_NODES:  # only exercises are marked
            jumps: dict[str, Expression] = {
                "Wrong: each node gets the whole of 1 − c. Right: 1 − c is shared among the nodes.": c
                * inflow
                + (1 - c)
            }
            if chain.total > 1:
                jumps = {
                    "Wrong: the jump term is for ranks that add up to 1. Right: here it is n times as large.": c
                    * inflow
                    + links.jumps / size_symbol(chain)
                }
            rank.mistakes = jumps | {
                "Wrong: the incoming rank is not damped. Right: it is multiplied by the damping factor c.": inflow
                + links.jumps
            }
            inflow.mistakes = mistakes = {}
            if sources:
                mistakes[
                    "Wrong: each in-neighbour passes on its whole rank. Right: its rank is divided by its out-degree."
                ] = summed(lambda i: self._rank(k - 1, sources[i]))
            if sources and sources[0] < node:
                mistakes[
                    "Wrong: ranks from this iteration are used. Right: every sum uses the previous iteration."
                ] = summed(
                    lambda i: links.share(i, self._rank(k if sources[i] < node else k - 1, sources[i]))
                )
        return Working(f"Iteration {k:,}, node {links.name}.", links.sentence, [inflow, rank])

    def _change(self, k: int) -> Line:
        name, moves = f"change@{k}", abs(self.history[k] - self.history[k - 1])
        terms = written_sum(name, moves, lambda i: abs(self._rank(k, i) - self._rank(k - 1, i)))
        return Line(name, r"\Delta", terms, float(self.history.changes[k - 1]))

    def _stopping_sentence(self, k: int) -> str:
        if fixed := self.problem.iterations:
            return fixed_count_sentence(k, fixed)
        tolerance = show(self.problem.tolerance)
        if self.history.changes[k - 1] < self.problem.tolerance:
            return f"The total change Δ is below the tolerance of {tolerance}, so the iteration stops."
        if k < self.history.iterations:
            return f"The total change Δ is not yet below the tolerance of {tolerance}, so another iteration follows."
        if self.history.converged:
            return "The iteration bound is reached. The change that remains is rounding error."
        return "The ranks are still changing. With c = 1 there are no jumps, so they need not converge."

    def working(self, step: int) -> Working:
        k, node = self.position(step)
        if k == 0:
            chain, from_ones = self.chain, self.chain.total > 1
            start = Line("p@0", "p_0", 1 if from_ones else 1 / size_symbol(chain), chain.total / chain.n)
            dangling = self._dangling_rank(0)
            sentence = f"Every node begins with {'a rank of 1' if from_ones else 'the same rank, 1/n'}."
            if dangling:
                sentence += (
                    " Dangling nodes have no outgoing links. "
                    f"Their total rank s is {dangling_rule(self.chain)}."
                )
            return Working("Start.", sentence, [start, *dangling])
        if node < self.chain.n:
            return self._node_working(k, node)
        if self.by_node:
            lines = [self._change(k), *self._dangling_rank(k)]
            return Working(f"Iteration {k:,} is done.", self._stopping_sentence(k), lines)
        top = self._node_working(k, int(self.order[0]))
        change = f"The total change in the ranks is Δ = {show(self.history.changes[k - 1])}."
        return Working(
            top.title, f"{change} This sum is for the best node. Click a row to see another.", top.lines
        )

    def pick(self, item: str, step: int) -> Working:
        k = self.position(min(max(step, 1), self.steps - 1))[0]
        return self._node_working(k, picked_nodes(item, self.chain.n)[0])

    def exercise(self) -> Exercise | None:
        chain, graph = self.chain, self.graph
        if chain.n > _MAX_EXERCISE_NODES:
            return None
        wanted = self.problem.iterations or (2 if chain.n <= 5 else 1)
        iterations = min(wanted, _MAX_EXERCISE_ITERATIONS, self.history.iterations)
        start = "start at 1 and add up to n" if chain.total > 1 else "start equal"
        text = (
            f"Work out {counted(iterations, 'iteration')} of PageRank on these n = {chain.n} nodes, "
            "with the damping factor "
            f"c = {show(chain.c)}. The ranks p {start}, a subscript gives the iteration, and "
            f"{degree_name(graph)} is the "
            f"{'total weight of the outgoing links' if graph.weighted else 'out-degree'}."
        )
        if not chain.uniform:
            text += " Jumps follow the teleport vector v."
        if len(graph.dangling):
            rank = "rank s" if len(chain.spreading_nodes) else "rank"
            text += f" The {rank} of dangling nodes, which have no outgoing links, is {dangling_rule(chain)}."
        spread = ", plus its share of s" if len(chain.spreading_nodes) else ""
        text += (
            f" For each node i, first find in(i): the rank that it receives from its in-neighbours{spread}, "
            "before damping."
        )
        if iterations > 1:
            when = "the first iteration" if iterations == 2 else "each iteration but the last"
            text += f" After {when}, also find Δ: the sum of the absolute changes in the ranks."
        columns = {degree_name(graph): graph.out_weight} | ({} if chain.uniform else {"v": chain.v})
        done = iterations * self._stride
        return Exercise(text, [links_table(graph, columns)], range(done), figure_step=done)

    def results(self) -> Mapping[str, Any]:
        return {**super().results(), **self.history.results()}

    def summary(self) -> str:
        iterations = counted(self.history.iterations, "iteration")
        if self.problem.iterations:
            return f"Highest ranks after {iterations}: {top_three(self.graph, self.scores)}."
        if not self.history.converged:
            change = show(self.history.changes[-1])
            return f"Not converged after {iterations}: the last one changed the ranks by {change}."
        return f"{super().summary()} The iteration converges after {iterations}."


def solve_by_iteration(problem: IteratedProblem) -> IterationTrace:
    chain = problem.chain()
    if problem.iterations:
        return IterationTrace(problem, chain, chain.repeat(problem.iterations, problem.tolerance))
    return IterationTrace(problem, chain, chain.converge(problem.tolerance))
