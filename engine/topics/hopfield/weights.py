"""Storing patterns, one outer product at a time, and then checking which of them are stable."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import Ints, counted, subscript
from engine.problem import InputError
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Symbol, Working, total

from .algorithm import Array, store, update
from .lines import fields_line, neuron_list, next_state_line, self_loop_mistake, state_vector
from .network import Network
from .problem import HAND_NEURONS, HopfieldProblem
from .recall import THREE_PATTERNS

MAX_BY_HAND = 8
_MAX_PAIRED_NEURONS = 4

Stage = Literal["outer", "add", "scale", "check", "pairs", "fields"]


class HopfieldWeights(HopfieldProblem):
    kind: Literal["hopfield_weights"] = "hopfield_weights"
    short_question: bool = False
    """A question asks for each weight and field by itself, and for no matrix."""


@dataclass(frozen=True, eq=False)
class WeightsTrace(Trace[HopfieldWeights]):
    network: Network
    outers: Ints
    """xxᵀ − I for each pattern."""
    checked: Array
    """The patterns and then the probe, as states."""
    updated: Array
    """Each of those after one update."""

    @cached_property
    def stages(self) -> list[tuple[Stage, int]]:
        """What each step does, and to which pattern."""
        stages: list[tuple[Stage, int]] = [("outer", 0)]
        for mu in range(1, len(self.outers)):
            stages += [("outer", mu), ("add", mu)]
        stages.append(("scale", len(self.outers) - 1))
        stages += [("check", mu) for mu in range(len(self.checked))]
        return [*stages, ("pairs", 0), ("fields", 0)] if self.by_pairs else stages

    @property
    def by_pairs(self) -> bool:
        """Whether two more steps work without matrices. A larger network has too many pairs for one step."""
        return self.problem.short_question and self.problem.neurons <= _MAX_PAIRED_NEURONS

    @cached_property
    def sums(self) -> Ints:
        return self.outers.cumsum(axis=0)

    @cached_property
    def unstable(self) -> list[Ints]:
        """For each checked state, the neurons that an update would change."""
        return [np.flatnonzero(row) for row in self.updated != self.checked]

    @property
    def steps(self) -> int:
        return len(self.stages)

    def matrix(self, step: int) -> Any:
        """The matrix that a step makes or uses."""
        stage, mu = self.stages[step]
        if stage not in ("outer", "add"):
            return self.network.scaled(self.sums[-1])
        return (self.outers if stage == "outer" else self.sums)[mu].astype(object)

    def _outer(self, mu: int) -> Symbol:
        return Symbol(f"W{mu + 1}", "W^{#}", self.outers[mu].astype(object), [mu + 1])

    def _sum(self, mu: int) -> Symbol:
        return Symbol(f"S{mu + 1}", "S^{#}", self.sums[mu].astype(object), [mu + 1]) if mu else self._outer(0)

    def working(self, step: int) -> Working:
        (stage, mu), result = self.stages[step], self.matrix(step)
        highlight = [f"pattern{mu}"]
        if stage == "check":
            return self._check(mu)
        if stage == "pairs":
            lines = [self._weight(*pair) for pair in combinations(range(self.problem.neurons), 2)]
            sentence = (
                "Each weight can also be computed separately. W is symmetric, so each pair is needed only "
                "once."
            )
            return Working("The weights, pair by pair.", sentence, lines)
        if stage == "fields":
            lines = [self._field(i) for i in range(self.problem.neurons)]
            sentence = "The net input of a neuron is the weighted sum of the states of the other neurons."
            return Working("The net inputs for pattern 1.", sentence, lines, highlight=highlight)
        if stage == "outer":
            x = Symbol(f"x{mu + 1}", r"\mathbf{x}", self.problem.x[mu].astype(object))
            outer = x @ Symbol(f"x{mu + 1}ᵀ", r"\mathbf{x}^{\top}", x.value[np.newaxis])
            identity = Symbol("I", "I", np.eye(self.problem.neurons, dtype=int).astype(object))
            mistakes = {"Wrong: the diagonal is kept. Right: subtract I to remove the self-loops.": outer}
            line = Line(f"W{mu + 1}", "W^{#}", outer - identity, result, [mu + 1], mistakes=mistakes)
            sentence = (
                "By the Hebbian rule, two equal states give +1 and two different states give −1. Subtracting "
                "I removes the self-loops."
            )
            return Working(f"Pattern {mu + 1}.", sentence, [line], highlight=highlight)
        if stage == "add":
            line = Line(f"S{mu + 1}", "S^{#}", self._sum(mu - 1) + self._outer(mu), result, [mu + 1])
            sentence = (
                "A weight rises by 1 if its two neurons have equal states in this pattern. Otherwise it "
                "falls by 1."
            )
            return Working(f"Add pattern {mu + 1}.", sentence, [line], highlight=highlight)
        if self.problem.scaling == "sum":
            return Working(
                "The weight matrix.",
                "With this convention, the sum is not divided.",
                [Line("W", "W", self._sum(mu), result)],
            )
        name, tex, noun = ("P", "P", "patterns") if self.problem.scaling == "mean" else ("N", "n", "neurons")
        line = Line("W", "W", 1 / Symbol(name, tex, self.problem.divisor) * self._sum(mu), result)
        return Working(
            "The weight matrix.", f"The sum is divided by the number of {noun}. This changes no sign.", [line]
        )

    def _check(self, mu: int) -> Working:
        state, wrong = self.checked[mu], self.unstable[mu]
        s = state_vector(f"s@{mu + 1}", state, 0)
        h = fields_line(self.problem, self.network, f"h@{mu + 1}", s)
        after = next_state_line(self.problem, f"s'@{mu + 1}", h, s, self.updated[mu])
        title = f"Is {f'pattern {mu + 1}' if mu < len(self.outers) else 'the initial state'} stable?"
        sentence = (
            f"No. An update would change {neuron_list(wrong)}."
            if len(wrong)
            else "Yes. An update changes no neuron, so this state is a fixed point."
        )
        return Working(
            title, sentence, [h, after], highlight=[f"pattern{mu}", *(f"neuron{i}" for i in wrong)]
        )

    def _weight(self, i: int, j: int) -> Line:
        terms = []
        for mu, x in enumerate(self.problem.patterns, 1):
            left, right = (Symbol(f"x{mu}[{k + 1}]", "x^{#}_{#}", x[k], [mu, k + 1]) for k in (i, j))
            terms.append(left * right)
        divisor, (low, high) = self.problem.divisor, sorted((i, j))
        weight = total(terms) / divisor if divisor > 1 else total(terms)
        result, pair = self.network.scaled(self.sums[-1, i, j]), [f"pair{low}-{high}"]
        return Line(f"w{low + 1}{high + 1}", "W_{#}", weight, result, [f"{i + 1}{j + 1}"], highlight=pair)

    def _field(self, i: int) -> Line:
        """With pattern 1 as the state."""
        state = self.checked[0]
        s = [Symbol(f"s{j + 1}@1", "s_{#}", value, [j + 1]) for j, value in enumerate(state.tolist())]
        field = total(self._weight(i, j) * s[j] for j in range(len(s)) if j != i)
        result = self.network.scaled(self.sums[-1, i] @ state)
        mistakes = self_loop_mistake(self.problem, field, s[i])
        return Line(f"h{i + 1}@1", "h_{#}", field, result, [i + 1], highlight=[f"into{i}"], mistakes=mistakes)

    def pick(self, item: str, step: int) -> Working:
        """An item is weight:i:j, counting from 0."""
        neurons = range(self.problem.neurons)
        pair = {f"weight:{i}:{j}": (i, j) for i in neurons for j in neurons if i != j}.get(item)
        if pair is None:
            raise InputError("pick", "must be “weight:i:j” for two different neurons")
        (i, j), patterns = pair, self.problem.patterns
        sentence = (
            f"The two neurons have equal states in {sum(x[i] == x[j] for x in patterns)} "
            f"of {counted(len(patterns), 'pattern')}."
        )
        title, line = f"The final weight between neurons {i + 1} and {j + 1}.", self._weight(i, j)
        return Working(title, sentence, [line], highlight=line.highlight)

    def exercise(self) -> Exercise:
        columns = ["pattern", *(f"x{subscript(i + 1)}" for i in range(self.problem.neurons))]
        patterns = Given("Patterns", columns, [[mu, *x] for mu, x in enumerate(self.problem.patterns, 1)])
        scalings = {"mean": "divided by P", "sum": "not divided", "neurons": "divided by n"}
        scaled = scalings[self.problem.scaling]
        text = (
            f"Use the Hebbian rule to store P = {counted(len(self.outers), 'pattern')} in a Hopfield "
            f"network of n = {self.problem.neurons} neurons. "
        )
        if self.by_pairs:
            text += (
                f"Find the weight Wᵢⱼ of each pair: the sum of xᵢxⱼ over the patterns, {scaled}. Then take pattern 1 "
                "as the state s, and find each net input h: the weighted sum of the other neurons’ states."
            )
            return Exercise(text, [patterns], range(self.steps - 2, self.steps))
        text += (
            "Find each pattern’s matrix xxᵀ − I (called W¹, W², …), the running sum S of these, and the weights W: "
            f"the last sum, {scaled}. Then take pattern 1 as the state s(0), and find the net inputs h(0) = Ws(0) and "
            "the state s(1) after an update."
        )
        return Exercise(text, [patterns], range(self.stages.index(("check", 0)) + 1))

    def results(self) -> Mapping[str, Any]:
        *stable, start_stable = (not len(wrong) for wrong in self.unstable)
        return {
            "weights": self.sums[-1] / self.problem.divisor,
            "stable": stable,
            "start_stable": start_stable,
        }

    def summary(self) -> str:
        lost = [str(mu) for mu, stable in enumerate(self.answer["stable"], 1) if not stable]
        if not lost:
            return "Every stored pattern is stable."
        return (
            f"Not every stored pattern is stable. Recall can never end in pattern{'s' * (len(lost) > 1)} "
            f"{', '.join(lost)}."
        )


def solve(problem: HopfieldWeights) -> WeightsTrace:
    if problem.neurons > HAND_NEURONS or len(problem.patterns) > MAX_BY_HAND:
        limits = f"{MAX_BY_HAND} patterns of {HAND_NEURONS} neurons"
        raise InputError(
            "patterns", f"the matrices are shown for at most {limits}; the recall views accept more"
        )
    outers = np.array([store(np.array([x])) for x in problem.patterns])
    checked = problem.as_states([*problem.patterns, problem.start])
    network = problem.network()
    return WeightsTrace(problem, network, outers, checked, update(network.W, checked.T, problem.activation).T)


def question(rng: np.random.Generator, difficulty: int) -> HopfieldWeights:
    """No pattern repeats another or is its inverse."""
    neurons, count = ((3, 2), (4, 2), (3, 3))[difficulty - 1]
    while True:
        x = rng.choice([-1, 1], (count, neurons))
        if np.count_nonzero(abs(x @ x.T) == neurons) == count:
            return HopfieldWeights(patterns=x.tolist(), short_question=difficulty < 3)


KIND = Kind(
    HopfieldWeights,
    solve,
    [
        Preset(
            "Three patterns",
            "Each pattern adds +1 or −1 to each weight. The sum is divided by 3, so the weights are thirds.",
            THREE_PATTERNS,
        ),
        Preset(
            "One pattern",
            "A single stored bipolar pattern is always stable. Its inverse, the initial state here, is "
            "also stable.",
            {"patterns": [[1, -1, 1, -1]], "start": [-1, 1, -1, 1]},
        ),
        Preset(
            "Stored but not stable",
            "Patterns 1 and 2 each differ from pattern 3 in one neuron. Only pattern 3 is stable.",
            {"patterns": [[1, 1, -1, -1, 1], [-1, 1, 1, -1, 1], [1, 1, 1, -1, 1]], "start": [1, 1, 1, 1, 1]},
        ),
        Preset(
            "All weights cancel",
            "Four orthogonal patterns of four neurons make every weight 0, so no pattern is stored.",
            {
                "patterns": [[1, 1, 1, -1], [1, 1, -1, 1], [1, -1, 1, 1], [-1, 1, 1, 1]],
                "start": [1, -1, -1, 1],
            },
        ),
    ],
    question,
)
