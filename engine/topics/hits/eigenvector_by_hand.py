"""HITS by eigenvector on a graph with two or three hubs, where every number can be found by hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations

from engine.graphs.graph import node_id
from engine.graphs.graph_working import line_for, links_table, listed, picked_nodes
from engine.graphs.hand_eigenvector import MAX_ENTRIES, eigenvector_lines
from engine.numbers import Floats, show
from engine.trace import Exercise
from engine.working import Line, Symbol, Working, sqrt, total

from .direct_methods import DecompositionTrace
from .model import AUTHORITY, HUB, NORMS
from .working import EFFECT_OF_NORM, divided

_MAX_NODES = 6
_MAX_NODES_FOR_HUBS_ALONE = 3
_MIN_SHARE = 1e-3  # the equations for a hub with a smaller score lose too many digits


def fits_by_hand(trace: DecompositionTrace) -> bool:
    if trace.graph.n > _MAX_NODES or trace.space.repeats > 1:
        return False
    hubs = trace.lines.linked[HUB]
    return 2 <= len(hubs) <= MAX_ENTRIES and bool(trace.space.u[hubs].min() > _MIN_SHARE)


@dataclass(frozen=True, eq=False)
class HandEigenvectorTrace(DecompositionTrace):
    """The rows and columns of M for nodes with no outgoing links are 0, so only the hubs' part is used."""

    @cached_property
    def hubs(self) -> list[int]:
        return self.lines.linked[HUB].tolist()

    @cached_property
    def y(self) -> Floats:
        return self.space.u / self.space.u[self.hubs[-1]]

    @property
    def is_quadratic(self) -> bool:
        """Whether M has at most two eigenvalues that are not 0."""
        return not self.space.eigenvalues[2:].any()

    @cached_property
    def plan(self) -> dict[str, Callable[[], Working]]:
        return {
            "diagonal": self._diagonal,
            "pairs": self._pairs,
            "λ": self._eigenvalue_working,
            "y": self._equations,
            "h": partial(self._hub_scores, self.hubs),
            "ã": self._authority_sums,
            "a": self._authority_scores,
            "solver": self._solver,
        }

    def step_of(self, name: str) -> int:
        return list(self.plan).index(name)

    @property
    def steps(self) -> int:
        return len(self.plan)

    def working(self, step: int) -> Working:
        return list(self.plan.values())[step]()

    def pick(self, item: str, step: int) -> Working:
        places = picked_nodes(item, self.graph.n)
        if len(places) > 1:
            return super().pick(item, step)
        return self._scaling(AUTHORITY, places[0]) if step > self.step_of("h") else self._hub_scores(places)

    def _ordered(self, i: int, j: int) -> tuple[int, int]:
        """M(i, j) and M(j, i) are one quantity, so they have one name. The best hub comes first in it."""
        best = int(self.scores[HUB].argmax())
        return (i, j) if (i != best, i) < (j != best, j) else (j, i)

    def _entry(self, i: int, j: int) -> Symbol:
        return self._m(*self._ordered(i, j), self.row_of_m(i)[j])

    def _diagonal(self) -> Working:
        sentence = (
            f"Only {listed(self.graph, self.hubs)} have outgoing links, so all other rows of M are 0. "
            "Without weights, M(i, i) is the out-degree of i."
        )
        return Working("M = AAᵀ, the diagonal.", sentence, [self._m_line(i, i) for i in self.hubs])

    def _pairs(self) -> Working:
        sentence = "M is symmetric. Without weights, M(i, j) counts the nodes that both i and j link to."
        lines = [self._m_line(*self._ordered(i, j)) for i, j in combinations(self.hubs, 2)]
        return Working("M = AAᵀ, the other entries.", sentence, lines)

    def _eigenvalue_working(self) -> Working:
        M, (first, second) = self._entry, self.space.eigenvalues[:2].tolist()
        if not self.is_quadratic:
            sentence = "Here det(M − λI) = 0 is a cubic equation. A solver finds its largest root, λ₁."
            return Working("The dominant eigenvalue.", sentence, [Line("λ@", r"\lambda_1", first, first)])
        pairs = list(combinations(self.hubs, 2))
        t = Line("t@", "t", total(M(i, i) for i in self.hubs), first + second)
        q = Line("q@", "q", total(M(i, i) * M(j, j) - M(i, j) ** 2 for i, j in pairs), first * second)
        cause = "Wrong: an entry off the diagonal is subtracted once. Right: its square is subtracted."
        q.mistakes = {cause: total(M(i, i) * M(j, j) - M(i, j) for i, j in pairs)}
        root = sqrt(t**2 - 4 * q)
        mistakes = {
            "Wrong: this is the smaller root. Right: the dominant eigenvalue is the larger root.": (t - root)
            / 2
        }
        largest = Line("λ@", r"\lambda_1", divided(t + root, 2), first, mistakes=mistakes)
        sentence = (
            "Apart from λ = 0, det(M − λI) = 0 gives λ² − tλ + q = 0. "
            "The dominant eigenvalue is the larger root."
        )
        return Working("The dominant eigenvalue.", sentence, [t, q, largest])

    def _equations(self) -> Working:
        eigenvalue = Symbol("λ@", r"\lambda_1", self.eigenvalue)
        lines = eigenvector_lines(self.graph, self._entry, eigenvalue, self.hubs, self.y)
        sentence = (
            "Every multiple of an eigenvector is also an eigenvector, "
            f"so set y({self.graph.label(self.hubs[-1])}) = 1. "
            "The other rows then give the other entries."
        )
        return Working("Solve My = λ₁y.", sentence, lines)

    def _hub_scores(self, nodes: list[int]) -> Working:
        def y(node: int) -> Symbol:
            return self.lines.symbol("y", node, self.y[node])

        head = Symbol("y norm@", r"\text{‖}y\text{‖}", self.problem.norm_of(self.y))
        norm = self.lines.norm_of_terms(head, self.y[self.hubs], lambda place: y(self.hubs[place]))
        scores = [
            line_for(self.lines.symbol("h", i, self.scores[HUB, i]), divided(y(i), norm), [node_id(i)])
            for i in nodes
        ]
        sentence = f"Normalise y: divide it by its norm, so that {EFFECT_OF_NORM[self.problem.norm]}."
        return Working("The hub scores.", sentence, [norm, *scores])

    def _authority_sums(self) -> Working:
        lines = [self._authority_sum(node) for node in self.lines.linked[AUTHORITY].tolist()]
        sentence = "Each node adds up the hub scores of its in-neighbours. In matrix form, ã = Aᵀh."
        return Working("The authority sums.", sentence, lines)

    def _authority_scores(self) -> Working:
        sums, scores = self.unscaled[AUTHORITY], self.scores[AUTHORITY]
        norm = self.lines.norm_line(AUTHORITY, sums, self.problem.norm_of(sums))
        nodes = self.lines.linked[AUTHORITY].tolist()
        lines = [self.lines.scaled_line(AUTHORITY, node, scores[node], norm.value) for node in nodes]
        return Working("The authority scores.", "Normalise the sums in the same way.", [norm, *lines])

    def _solver(self) -> Working:
        sums = self.unscaled[HUB]
        norm = self.lines.norm_line(HUB, sums, self.problem.norm_of(sums))
        sentence = (
            "A solver returns u, the multiple of y that has length 1. The iteration from all ones tends to the "
            "direction h̃ = cu, so normalising h̃ gives the same hub scores."
        )
        return Working("With a solver.", sentence, [*self._projection(int(sums.argmax())), norm])

    def exercise(self) -> Exercise | None:
        graph, norm = self.graph, self.problem.norm
        if not self.is_quadratic:
            eigenvalue = f"The largest eigenvalue of M is λ₁ = {show(self.eigenvalue, 6)}."
        else:
            q = (
                "their determinant"
                if len(self.hubs) == 2
                else "the sum of M(i, i)M(j, j) − M(i, j)² over their three pairs"
            )
            eigenvalue = (
                f"Its largest eigenvalue λ₁ solves λ² − tλ + q = 0, where t is the sum of the diagonal of those "
                f"rows and columns, and q is {q}. Find t, q and λ₁."
            )
        text = (
            f"Find HITS scores by the dominant eigenvector. A is the adjacency matrix, with a row for each source. "
            f"Find the entries of M = AAᵀ in the rows and columns of {listed(graph, self.hubs)}. {eigenvalue} "
            f"Solve My = λ₁y with y({graph.nodes[self.hubs[-1]]}) = 1. To get the hub scores h, divide y by its "
            f"{NORMS[norm]} ‖y‖, so that {EFFECT_OF_NORM[norm]}."
        )
        if graph.n <= _MAX_NODES_FOR_HUBS_ALONE:
            return Exercise(text, [links_table(graph)], range(self.step_of("h") + 1))
        text += (
            " Then find the authority sums ã = Aᵀh, "
            "and normalise them in the same way to get the authority scores a."
        )
        return Exercise(text, [links_table(graph)], range(self.step_of("a") + 1))
