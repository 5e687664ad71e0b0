"""From a graph to its Google matrix:  A,  D = diag(A1),  W = AᵀD⁻¹,  G = cW + (1 − c)v1ᵀ."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine.graphs.examples import DANGLING_NODE, TRAP, WEB, WEIGHTED, example, random_web, two_nodes
from engine.graphs.graph import MAX_DENSE_NODES, GraphTrace, cell_id, edge_id, node_id
from engine.graphs.graph_working import MAX_HIGHLIGHTED, listed, picked_nodes
from engine.kinds import Kind
from engine.numbers import Floats, Ints, show
from engine.trace import Exercise, Given
from engine.working import Working

from .model import PageRankProblem
from .working import Entries, dangling_rule, degree_name, source_id

MATRICES = "ADWG"


class GoogleMatrix(PageRankProblem):
    kind: Literal["google_matrix"] = "google_matrix"


@dataclass(frozen=True, eq=False)
class GoogleMatrixTrace(GraphTrace[GoogleMatrix]):
    """Each of the four matrices has a step for each node."""

    entries: Entries

    @property
    def steps(self) -> int:
        return len(MATRICES) * self.entries.size

    def opening_step(self) -> int:
        """The first column of W, which shows the most."""
        return MATRICES.index("W") * self.entries.size

    def strides(self) -> Mapping[str, Ints]:
        return {"matrix": np.arange(0, self.steps, self.entries.size)}

    def matrices(self) -> list[Floats]:
        entries = self.entries
        return [entries.A, np.diag(self.graph.out_weight[: entries.size]), entries.W, entries.G]

    def working(self, step: int) -> Working:
        stage, j = divmod(step, self.entries.size)
        return self._working(MATRICES[stage], j, self.entries.example_rows(j))

    def pick(self, item: str, step: int) -> Working:
        matrix = MATRICES[min(step, self.steps - 1) // self.entries.size]
        row, column = (picked_nodes(item, self.entries.size) * 2)[:2]
        j, i = (row, column) if matrix in "AD" else (column, row)
        return self._working(matrix, j, [i])

    def _working(self, matrix: str, j: int, others: list[int]) -> Working:
        """About the links that leave node j, with the entries for `others` worked out."""
        entries, chain, graph = self.entries, self.entries.chain, self.graph
        name, targets = graph.label(j), graph.links_from(j)[0].tolist()
        highlight = [node_id(j), *(edge_id(j, target) for target in targets[:MAX_HIGHLIGHTED])]
        shown = range(entries.size)
        if matrix == "A":
            title = f"Adjacency matrix, row {name}."
            sentence = (
                f"Node {name} links to {listed(graph, targets) or 'no node'}. "
                "Each row holds one node's outgoing links."
            )
            lines = [entries.adjacency(j, i) for i in others]
            highlight += [cell_id(j, i) for i in shown]
        elif matrix == "D":
            title, lines = f"Out-degree of node {name}.", [entries.degree(j)]
            sentence = f"Add up row {name} of the adjacency matrix."
            if not targets:
                sentence = f"{name} is a dangling node: it has no outgoing links, so its row is all zeros."
            highlight += [source_id(j, i) for i in shown]
        elif matrix == "W":
            title, lines = f"Transition matrix, column {name}.", [entries.transition(i, j) for i in others]
            if targets:
                sentence = (
                    f"Row {name} of the adjacency matrix, divided by its sum, "
                    f"gives the probability of each move from {name} in the Markov chain."
                )
            elif chain.keeps_rank(j):
                sentence = (
                    f"{name} is a dangling node that keeps its rank, so its column has 1 on the diagonal."
                )
            elif not chain.leaks:
                column = "the teleport vector v" if chain.spreads_by_v else "filled with 1/n"
                sentence = f"{name} is a dangling node, with no outgoing links, so its column is {column}."
            else:
                sentence = f"{name} is a dangling node and its column stays 0, so W is not column-stochastic."
            highlight += [source_id(j, i) for i in shown] + [cell_id(i, j) for i in shown]
        else:
            title, lines = f"Google matrix, column {name}.", [entries.google(i, j) for i in others]
            sentence = (
                f"From {name}, a random surfer follows a link with probability c, "
                "and jumps with probability 1 − c."
            )
            highlight += [source_id(i, j) for i in shown] + [cell_id(i, j) for i in shown]
        return Working(title, sentence, lines, highlight=highlight)

    def exercise(self) -> Exercise | None:
        entries, chain, nodes = self.entries, self.entries.chain, self.graph.nodes
        if chain.n > 5:
            return None
        text = (
            f"These n = {chain.n} nodes have the adjacency matrix A, with a row for each source. Find the values asked "
            f"for: out-degrees {degree_name(self.graph)}, entries of the transition matrix W, "
            "and entries of the Google matrix G with "
            f"the damping factor c = {show(chain.c)}. W(i, j) and G(i, j) are for a move from node j to node i."
        )
        if len(chain.graph.dangling):
            text += f" The rank of a dangling node, which has no outgoing links, is {dangling_rule(chain)}."
        rows = [[name, *row] for name, row in zip(nodes, entries.A.tolist(), strict=True)]
        givens = [Given("Adjacency matrix", ["from", *nodes], rows)]
        if not chain.uniform:
            givens.append(Given("Teleport vector v", nodes, [chain.v.tolist()]))
        return Exercise(text, givens, range(chain.n, self.steps))

    def results(self) -> Mapping[str, Any]:
        chain = self.entries.chain
        if chain.n > MAX_DENSE_NODES:
            return {"degrees": chain.graph.out_weight}
        return {
            "degrees": chain.graph.out_weight,
            "adjacency": lambda: chain.graph.dense(chain.n),
            "transition": lambda: chain.dense_w(chain.n),
            "google": lambda: chain.dense_g(chain.n),
        }

    def summary(self) -> str:
        chain = self.entries.chain
        if chain.leaks:
            dangling = listed(chain.graph, chain.graph.dangling.tolist())
            return f"Rank is lost at {dangling}: the column of W for a dangling node adds up to 0, not 1."
        return "W and G are column-stochastic: no entry is negative, and every column adds up to 1."


def solve(problem: GoogleMatrix) -> GoogleMatrixTrace:
    return GoogleMatrixTrace(problem, Entries(problem.chain()))


def question(rng: np.random.Generator, difficulty: int) -> GoogleMatrix:

    if difficulty > 1:
        return GoogleMatrix(graph=random_web(rng, difficulty), damping=0.8 if difficulty == 2 else 0.85)
    return GoogleMatrix(graph=two_nodes(rng), damping=int(rng.integers(4, 10)) / 10)


KIND = Kind(
    GoogleMatrix,
    solve,
    [
        example(
            "Small web",
            "Each row of A becomes a column of W. The damping factor changes only the last matrix, G.",
            WEB,
        ),
        example(
            "Dangling node",
            "Node D has no outgoing links, so its column of W is filled with 1/4.",
            DANGLING_NODE,
            dangling="teleport",
        ),
        example(
            "Dangling node, rank lost",
            "The column of node D is all zeros, so W is not column-stochastic.",
            DANGLING_NODE,
            dangling="leak",
        ),
        example("Trap", "No link leaves the trap formed by D and E, but no entry of G is 0.", TRAP),
        example(
            "Weighted links",
            "The out-degree d is a sum of weights, so the column of W for node A holds 3/4 and 1/4.",
            WEIGHTED,
        ),
    ],
    question,
)
