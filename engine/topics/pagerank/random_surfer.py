"""A surfer who follows a random link with probability c, and otherwise jumps. Visit shares tend to PageRank."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.graphs.examples import DANGLING_NODE, ELEVEN, TRAP, WEB, example
from engine.graphs.graph import GraphTrace, edge_id, node_id
from engine.graphs.graph_working import line_for, node_symbol, picked_nodes
from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted, show
from engine.problem import Convention, Seed
from engine.working import Line, Symbol, Working

from .algorithm import Distribution, surf
from .markov_chain import UNDAMPED_ITERATIONS, MarkovChain
from .model import DANGLING, DANGLING_TITLE, MIN_TOLERANCE, PageRankProblem


class RandomSurfer(PageRankProblem):
    kind: Literal["random_surfer"] = "random_surfer"
    dangling: Annotated[
        Literal["teleport", "spread", "self"],
        Convention(DANGLING_TITLE, {rule: DANGLING[rule] for rule in ("teleport", "spread", "self")}),
    ] = "teleport"
    moves: Annotated[int, Field(ge=1, le=1_000_000)] = 5_000
    seed: Seed = 1


@dataclass(frozen=True, eq=False)
class SurferTrace(GraphTrace[RandomSurfer]):
    """Step t is move t. The starting node counts as a visit."""

    chain: MarkovChain
    path: Ints
    draws: Floats
    """The surfer follows a link at move t if draws[t] < c."""
    ranks: Floats
    converged: bool
    """Whether the iteration that gave `ranks` converged, which only c = 1 can prevent."""

    @property
    def steps(self) -> int:
        return len(self.path)

    def opening_step(self) -> int:
        return 1

    def followed_link(self, t: int) -> bool:
        return bool(t and self.draws[t] < self.chain.c and self.graph.out_weight[self.path[t - 1]] > 0)

    def stayed(self, t: int) -> bool:
        return bool(t and self.draws[t] < self.chain.c and self.chain.keeps_rank(self.path[t - 1]))

    def shares(self, steps: Ints, nodes: Ints) -> tuple[Floats, Floats]:
        """At each of these increasing steps: the visit shares of `nodes`, and ‖shares − ranks‖₁ over all nodes."""
        visits, counted_to = np.zeros(self.chain.n), 0
        shares, errors = np.empty((len(steps), len(nodes))), np.empty(len(steps))
        for row, step in enumerate(steps.tolist()):
            np.add.at(visits, self.path[counted_to : step + 1], 1)
            counted_to = step + 1
            shares[row], errors[row] = visits[nodes] / counted_to, abs(visits / counted_to - self.ranks).sum()
        return shares, errors

    def _lines(self, t: int, node: int) -> list[Line]:
        name, count = self.graph.nodes[node], int(np.count_nonzero(self.path[: t + 1] == node))
        labels = [self.graph.label(node)]
        visits = Symbol(f"visits({name})@{t}", r"\text{visits}(#)", count, labels)
        share = Symbol(f"share({name})@{t}", r"\text{share}(#)", count / (t + 1), labels)
        rank = node_symbol(self.graph, "p", node, self.ranks[node])
        return [
            line_for(share, visits / Symbol(f"all visits@{t}", r"\text{all visits}", t + 1), [node_id(node)]),
            Line(f"gap({name})@{t}", r"\text{difference}", share - rank, share.value - rank.value),
        ]

    def working(self, step: int) -> Working:
        graph, here, before = self.graph, int(self.path[step]), int(self.path[step - 1])
        name, origin = graph.label(here), graph.label(before)
        lines = self._lines(step, here)
        if step == 0:
            return Working(
                "Start.",
                f"The surfer starts at a random node, {name}. "
                "Each move depends only on the current node, so the moves form a Markov chain.",
                lines,
            )
        drew, c = f"The random number {self.draws[step]:.4f}", f"c = {show(self.chain.c)}"
        if self.followed_link(step):
            sentence = f"{drew} is below {c}, so the surfer follows a link from {origin} to {name}."
            return Working(f"Move {step:,}.", sentence, lines, highlight=[edge_id(before, here)])
        if self.stayed(step):
            sentence = f"{drew} is below {c}, but {origin} has no outgoing links, so the surfer stays there."
        elif self.draws[step] < self.chain.c:
            how = "to a node chosen by the teleport vector" if self.chain.spreads_by_v else "to a random node"
            sentence = (
                f"{drew} is below {c}, but {origin} has no outgoing links. The surfer jumps {how}: {name}."
            )
        else:
            sentence = f"{drew} is not below {c}, so the surfer jumps to a random node: {name}."
        return Working(f"Move {step:,}.", sentence, lines)

    def pick(self, item: str, step: int) -> Working:
        node, step = picked_nodes(item, self.chain.n)[0], min(step, self.steps - 1)
        sentence = f"Its share of the visits after {counted(step, 'move')} is compared with its PageRank."
        return Working(f"Node {self.graph.label(node)}.", sentence, self._lines(step, node))

    def results(self) -> Mapping[str, Any]:
        visits = np.bincount(self.path, minlength=self.chain.n)
        return {"visits": visits, "shares": visits / self.steps, "scores": self.ranks}

    def summary(self) -> str:
        error = show(abs(self.answer["shares"] - self.ranks).sum(), 2)
        ranks = (
            "PageRank" if self.converged else "the average ranks of the iteration, which does not converge,"
        )
        return f"After {counted(self.problem.moves, 'move')} the visit shares differ from {ranks} by {error} in total."


def _columns_of_w(chain: MarkovChain) -> list[Distribution]:
    source, target, weight = chain.graph.arcs
    order = np.lexsort((target, source))
    order = order[weight[order] > 0]
    targets, weights = target[order].tolist(), weight[order].tolist()
    offsets = np.searchsorted(source[order], np.arange(chain.n + 1)).tolist()
    dangling = range(chain.n), chain.u.cumsum().tolist()

    def column(node: int, a: int, b: int) -> Distribution:
        if a < b:
            return targets[a:b], [*accumulate(weights[a:b])]
        return ([node], [1]) if chain.dangling == "self" else dangling

    return [column(node, a, b) for node, (a, b) in enumerate(pairwise(offsets))]


def solve(problem: RandomSurfer) -> SurferTrace:
    chain = problem.chain()
    history = chain.converge(MIN_TOLERANCE)
    ranks = history.last
    if not history.converged:  # the iterates oscillate, and the visit shares tend to their average
        ranks = sum(islice(chain.iterates(), UNDAMPED_ITERATIONS), np.zeros(chain.n)) / UNDAMPED_ITERATIONS
    draws, choices = np.random.default_rng(problem.seed).random((problem.moves + 1, 2)).T
    if round(chain.c, 4) == chain.c:  # then the four decimals that are shown decide each move
        draws = np.floor(draws * 10_000) / 10_000
    v, start = (range(chain.n), chain.v.cumsum().tolist()), int(choices[0] * chain.n)
    path = surf(_columns_of_w(chain), chain.c, v, start, zip(draws[1:], choices[1:], strict=True))
    return SurferTrace(problem, chain, np.fromiter(path, np.int64), draws, ranks, history.converged)


KIND = Kind(
    RandomSurfer,
    solve,
    [
        example("Small web", "The surfer moves at random, and the visit shares approach the ranks.", WEB),
        example("Dangling node", "At D there is no link to follow, so the surfer jumps.", DANGLING_NODE),
        example("Trap", "The surfer can leave D and E only by a jump.", TRAP),
        example(
            "Trap, no jumps",
            "With c = 1 there are no jumps, so the surfer never leaves D and E after entering them.",
            TRAP,
            damping=1,
            seed=3,
        ),
        example(
            "Eleven pages",
            "G to K have no incoming links, so the surfer reaches them only by a jump.",
            ELEVEN,
        ),
    ],
)
