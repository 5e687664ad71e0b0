"""The symbols and terms of PageRank's working, and the line for one entry of each matrix."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine.graphs.graph import Graph, cell_id, edge_id, node_id
from engine.graphs.graph_working import MAX_HIGHLIGHTED, line_for, node_symbol, pair_symbol, written_sum
from engine.numbers import Floats, exact
from engine.working import Expression, Line, Operand, Symbol

from .markov_chain import MarkovChain

MAX_SHOWN = 12


def source_id(row: int, column: int) -> str:
    """Highlights an entry of the matrix from which the current one is made."""
    return f"source{row}-{column}"


def damping_symbol(chain: MarkovChain) -> Symbol:
    return Symbol("c", "c", chain.c)


def size_symbol(chain: MarkovChain) -> Symbol:
    return Symbol("n", "n", chain.n)


def links_symbol(chain: MarkovChain) -> Symbol:
    return Symbol("m", r"\text{|}E\text{|}", chain.graph.link_count)


def teleport_symbol(chain: MarkovChain, node: int) -> Symbol:
    return node_symbol(chain.graph, "v", node, chain.v[node])


def degree_symbol(chain: MarkovChain, node: int) -> Symbol:
    symbol = node_symbol(chain.graph, "d", node, chain.graph.out_weight[node])
    if not chain.graph.weighted:
        symbol.tex = r"\text{|}O(#)\text{|}"
    return symbol


def degree_name(graph: Graph) -> str:
    """The number of links out, or their total weight."""
    return "d" if graph.weighted else "|O|"


def jump_share(chain: MarkovChain, node: int) -> Expression:
    """What a node gets from jumps: (1 − c)/n or (1 − c)v(i), and n times that if the ranks add up to n."""
    jumping = 1 - damping_symbol(chain)
    if chain.total > 1:
        return jumping if chain.uniform else jumping * size_symbol(chain) * teleport_symbol(chain, node)
    return jumping / size_symbol(chain) if chain.uniform else jumping * teleport_symbol(chain, node)


def dangling_share(chain: MarkovChain, node: int, rank: Operand) -> Expression:
    """What a node gets of the dangling rank s: s/n, or s·v(i)."""
    if not chain.spreads_by_v:
        return rank / size_symbol(chain)
    v = teleport_symbol(chain, node)
    return rank * v if isinstance(rank, Expression) else v


def dangling_rule(chain: MarkovChain) -> str:
    """Finishes a sentence about the rank of a node with no links out."""
    if chain.dangling in ("self", "leak"):
        return "lost" if chain.dangling == "leak" else "kept, as if the node linked to itself"
    return (
        "shared in proportion to the teleport vector v"
        if chain.spreads_by_v
        else "shared equally among all nodes"
    )


@dataclass(frozen=True, eq=False)
class Entries:
    """The matrices of a large graph are made and shown for its first nodes only."""

    chain: MarkovChain

    @property
    def size(self) -> int:
        return min(self.chain.n, MAX_SHOWN)

    @cached_property
    def A(self) -> Floats:
        return self.chain.graph.dense(self.size)

    @cached_property
    def W(self) -> Floats:
        return self.chain.dense_w(self.size)

    @cached_property
    def G(self) -> Floats:
        return self.chain.dense_g(self.size)

    def _a(self, i: int, j: int) -> Symbol:
        return pair_symbol(self.chain.graph, "A", i, j, self.A.item(i, j))

    def w(self, i: int, j: int) -> Symbol:
        value = self.W.item(i, j)
        return pair_symbol(
            self.chain.graph, "W", i, j, exact(value) if exact(value).denominator < 100 else value
        )

    def g(self, i: int, j: int) -> Symbol:
        return pair_symbol(self.chain.graph, "G", i, j, self.G.item(i, j))

    def adjacency(self, i: int, j: int) -> Line:
        return line_for(self._a(i, j), self.A.item(i, j), [cell_id(i, j), edge_id(i, j)])

    def degree(self, j: int) -> Line:
        graph, d = self.chain.graph, degree_symbol(self.chain, j)
        targets, weights = graph.links_from(j)
        terms = written_sum(
            d.name, weights, lambda t: pair_symbol(graph, "A", j, targets[t], weights.item(t))
        )
        edges = [edge_id(j, target) for target in targets[:MAX_HIGHLIGHTED]]
        return line_for(d, terms, [cell_id(j, j), node_id(j), *edges])

    def transition(self, i: int, j: int) -> Line:
        d = degree_symbol(self.chain, j)
        if d.value == 0:
            spread = (
                dangling_share(self.chain, i, 1) if len(self.chain.spreading_nodes) else int(self.W[i, j])
            )
            return line_for(self.w(i, j), spread, [cell_id(i, j), node_id(j)])
        mistakes = {
            "Wrong: W(i, j) is for the link from i to j. Right: it is for the link from j to i.": self._a(
                i, j
            )
            / d,
            "Wrong: the entry of A is copied. Right: it is divided by the out-degree of the link's source.": self._a(
                j, i
            ),
        }
        return line_for(self.w(i, j), self._a(j, i) / d, [cell_id(i, j), edge_id(j, i)], mistakes)

    def google(self, i: int, j: int) -> Line:
        c, w = damping_symbol(self.chain), self.w(i, j)
        jump = jump_share(replace(self.chain, total=1), i)  # G holds probabilities, whatever the total
        mistakes = {
            "Wrong: each entry gets the whole of 1 − c. Right: 1 − c is shared among the nodes.": c * w
            + (1 - c),
            "Wrong: W is not damped. Right: W is multiplied by the damping factor c.": w + jump,
        }
        return line_for(self.g(i, j), c * w + jump, [cell_id(i, j), edge_id(j, i)], mistakes)

    def example_rows(self, j: int) -> list[int]:
        """In column j, the first row with a link and the first without."""
        linked = ((self.W[:, j] if self.chain.keeps_rank(j) else self.A[j]) > 0).tolist()
        return [linked.index(has_link) for has_link in (True, False) if has_link in linked]
