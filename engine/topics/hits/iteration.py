"""The working of the HITS iteration, sum by sum."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from engine.graphs.graph import MAX_DECOMPOSED_NODES, GraphTrace
from engine.graphs.graph_working import (
    MAX_STEPPED_NODES,
    fixed_count_sentence,
    line_for,
    links_table,
    listed,
    picked_nodes,
    written_sum,
)
from engine.graphs.history import History
from engine.numbers import Ints, counted, show
from engine.trace import Exercise
from engine.working import Expression, Line, Working

from .eigenspace import eigenspace, split_into_groups
from .model import AUTHORITY, HUB, LETTERS, NORMS, NOUNS, SIDES, STARTING_SIDES, Hits
from .working import EFFECT_OF_NORM, WRONG_WAY, HitsLines, best_of_each, link_sums, not_unique

_MAX_EXERCISE_NODES, _MAX_EXERCISE_ITERATIONS = 6, 3
_DIVISIONS_PER_STEP = 3
_INSTRUCTIONS = {
    "authorities_first": "Find the authority sums ã first, and then the hub sums h̃ from the new authority scores a.",
    "hubs_first": "Find the hub sums h̃ first, and then the authority sums ã from the new hub scores h.",
    "simultaneous": "Find both the authority sums ã and the hub sums h̃ from the scores of the previous iteration.",
}


class Task(NamedTuple):
    """One step of an iteration. On a large graph, "whole" does all of a side at once."""

    side: int
    action: Literal["sum", "norm", "divide", "whole", "change"]
    nodes: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class HitsIterationTrace(GraphTrace[Hits]):
    """Step 0 is the start, and then each iteration goes through the `plan`."""

    history: History

    @cached_property
    def lines(self) -> HitsLines:
        return HitsLines(self.problem)

    @property
    def sides(self) -> tuple[int, int]:
        """In the order in which they are worked out."""
        return (HUB, AUTHORITY) if self.problem.order == "hubs_first" else SIDES

    @property
    def starting_sides(self) -> list[int]:
        return STARTING_SIDES[self.problem.order]

    def source(self, k: int, side: int) -> int:
        """The iteration whose scores of the other side go into this side's sums in iteration k."""
        return k - 1 if 1 - side in self.starting_sides else k

    @cached_property
    def plan(self) -> list[Task]:
        tasks = []
        for side in self.sides:
            if self.graph.n > MAX_STEPPED_NODES:
                tasks.append(Task(side, "whole", (int(self.history.last[side].argmax()),)))
                continue
            nodes = tuple(self.lines.linked[side].tolist())
            tasks += [*(Task(side, "sum", (node,)) for node in nodes), Task(side, "norm")]
            firsts = range(0, len(nodes), _DIVISIONS_PER_STEP)
            tasks += [Task(side, "divide", nodes[first : first + _DIVISIONS_PER_STEP]) for first in firsts]
        return [*tasks, Task(self.sides[1], "change")]

    @cached_property
    def norm(self) -> Callable[[int, int], float]:
        """Given k and a side, the norm by which iteration k divided the sums of that side."""
        problem, history = self.problem, self.history
        return cache(
            lambda k, side: problem.norm_of(
                link_sums(problem.graph, side, history[self.source(k, side)][1 - side])
            )
        )

    @property
    def steps(self) -> int:
        return 1 + len(self.history.shown) * len(self.plan)

    def position(self, step: int) -> tuple[int, int]:
        """The iteration, and the place in the plan. The start counts as the end of iteration 0."""
        index, task = divmod(step - 1, len(self.plan))
        return self.history.shown[index] if step else 0, task

    def opening_step(self) -> int:
        """The longest of the first side's sums."""
        terms = [
            len(self.lines.links(task.side, task.nodes[0])[0])
            for task in self.plan
            if task[:2] == (self.sides[0], "sum")
        ]
        return 1 + int(np.argmax(terms or [0]))

    def strides(self) -> Mapping[str, Ints]:
        return {"iteration": np.arange(0, self.steps, len(self.plan))}

    def _sum(self, k: int, side: int, node: int) -> Line:
        lines, history, when = self.lines, self.history, self.source(k, side)
        given, letter = history[when][1 - side], LETTERS[1 - side]
        head = lines.unscaled(side, node, history[k][side, node] * self.norm(k, side), k)
        mistakes: dict[str, Expression] = {}
        if len(given) <= _MAX_EXERCISE_NODES:
            mistakes[WRONG_WAY[side]] = lines.link_sum(1 - side, node, given, letter, when)
            if when == k > 1:
                cause = f"Wrong: the previous {NOUNS[1 - side]} scores are used. Right: use those of this iteration."
                mistakes[cause] = lines.link_sum(side, node, history[k - 1][1 - side], letter, k - 1)
        return line_for(
            head, lines.link_sum(side, node, given, letter, when), lines.highlight(side, node), mistakes
        )

    def _norm(self, k: int, side: int) -> Line:
        return self.lines.norm_line(side, self.history[k][side] * self.norm(k, side), self.norm(k, side), k)

    def _scaled(self, k: int, side: int, node: int) -> Line:
        return self.lines.scaled_line(side, node, self.history[k][side, node], self.norm(k, side), k)

    def _about_sum(self, side: int, node: int) -> str:
        graph = self.graph
        name, ends = graph.label(node), listed(graph, self.lines.links(side, node)[0].tolist())
        weighted = ", each times its link's weight" if graph.weighted else ""
        if not ends:
            return f"{name} has no {('in', 'out')[side]}-neighbours, so its {NOUNS[side]} score is 0."
        age = "old " if self.problem.order == "simultaneous" else "new " * (side == self.sides[1])
        neighbours = f"{('in', 'out')[side]}-neighbours"
        return f"Add up the {age}{NOUNS[1 - side]} scores of the {neighbours} of {name} ({ends}){weighted}."

    def _change(self, k: int) -> Working:
        sides, change = self.starting_sides, float(self.history.changes[k - 1])
        new, old = self.history[k][sides], self.history[k - 1][sides]
        symbol, name, tolerance = self.lines.symbol, f"change@{k}", show(self.problem.tolerance)

        def term(place: int) -> Expression:
            row, i = divmod(place, self.graph.n)
            letter = LETTERS[sides[row]]
            return abs(symbol(letter, i, new[row, i], k) - symbol(letter, i, old[row, i], k - 1))

        line = Line(name, r"\Delta", written_sum(name, abs(new - old).ravel(), term, 4), change)
        if fixed := self.problem.iterations:
            return Working(f"Iteration {k:,} is done.", fixed_count_sentence(k, fixed), [line])
        if change < self.problem.tolerance:
            outcome = f"is below the tolerance of {tolerance}, so the iteration stops"
        elif k < self.history.iterations:
            outcome = f"is not yet below the tolerance of {tolerance}, so another iteration follows"
        elif self.history.converged:
            outcome = "is only rounding error, so the iteration stops"
        else:
            outcome = "is still above the tolerance, but the largest allowed number of iterations is reached"
        sentence = f"The total change Δ in the {self.problem.starting_scores} {outcome}."
        return Working(f"Iteration {k:,} is done.", sentence, [line])

    def working(self, step: int) -> Working:
        k, place = self.position(step)
        if k == 0:
            ones = [Line(f"{LETTERS[side]}@0", f"{LETTERS[side]}_0", 1, 1.0) for side in self.starting_sides]
            return Working("Start.", f"All {self.problem.starting_scores} start at 1.", ones)
        (side, action, nodes), graph = self.plan[place], self.graph
        title = f"Iteration {k:,}, {NOUNS[side]} scores."
        match action:
            case "sum":
                return Working(title, self._about_sum(side, nodes[0]), [self._sum(k, side, nodes[0])])
            case "norm":
                unlinked = listed(graph, sorted({*range(graph.n)} - {*self.lines.linked[side].tolist()}))
                zeros = (
                    unlinked
                    and f" The sum is 0 for nodes with no {('in', 'out')[side]}-neighbours: {unlinked}."
                )
                sentence = f"The {NORMS[self.problem.norm]} is the length of the vector of sums.{zeros}"
                return Working(title, sentence, [self._norm(k, side)])
            case "divide":
                sentence = f"Normalise the sums: divide each by the norm, so that {EFFECT_OF_NORM[self.problem.norm]}."
                return Working(title, sentence, [self._scaled(k, side, node) for node in nodes])
            case "whole":
                lines = [self._sum(k, side, nodes[0]), self._norm(k, side), self._scaled(k, side, nodes[0])]
                sentence = f"This sum is for the best {NOUNS[side]}. Click a row to see another."
                return Working(title, sentence, lines)
        return self._change(k)

    def pick(self, item: str, step: int) -> Working:
        k, place = self.position(min(max(step, 1), self.steps - 1))
        side, node = self.plan[place].side, picked_nodes(item, self.graph.n)[0]
        lines = [self._sum(k, side, node), self._scaled(k, side, node)]
        return Working(f"Iteration {k:,}, {NOUNS[side]} scores.", self._about_sum(side, node), lines)

    def exercise(self) -> Exercise | None:
        graph, norm = self.graph, self.problem.norm
        if graph.n > _MAX_EXERCISE_NODES:
            return None
        wanted = self.problem.iterations or (2 if graph.n <= 4 else 1)
        iterations = min(wanted, _MAX_EXERCISE_ITERATIONS, self.history.iterations)
        scores = " and ".join(f"{NOUNS[side]} score {LETTERS[side]}" for side in self.starting_sides)
        text = (
            f"Work out {counted(iterations, 'iteration')} of HITS on these {graph.n} nodes. Every "
            f"{scores} starts at 1. {_INSTRUCTIONS[self.problem.order]} "
            f"To get the scores, normalise: divide each set of sums by its {NORMS[norm]} ‖·‖, so that "
            f"{EFFECT_OF_NORM[norm]}. A subscript gives the iteration. Only some of the sums are asked for."
        )
        steps = [step for step in range(iterations * len(self.plan)) if step == 0 or step % len(self.plan)]
        return Exercise(text, [links_table(graph)], steps)

    @cached_property
    def repeats(self) -> int:
        graph = self.graph
        if graph.n <= MAX_DECOMPOSED_NODES or self.problem.iterations:
            return eigenspace(graph, "eigenvector").repeats
        return split_into_groups(graph, self.history.last[HUB]).repeats

    def results(self) -> Mapping[str, Any]:
        return {
            "hubs": self.history.last[HUB],
            "authorities": self.history.last[AUTHORITY],
            "unique": lambda: self.repeats == 1,
            **self.history.results(),
        }

    def summary(self) -> str:
        iterations = counted(self.history.iterations, "iteration")
        if not self.history.converged and not self.problem.iterations:
            change = f"changed the {self.problem.starting_scores} by {show(self.history.changes[-1])}"
            return f"Not converged after {iterations}: the last one {change}."
        best = best_of_each(self.graph, self.history.last)
        return f"{best} These are the scores after {iterations}." + not_unique(
            1 if self.problem.iterations else self.repeats
        )
