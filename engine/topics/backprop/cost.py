"""The multiplications that the weight gradients take: by backpropagation, and by the chain rule on each path."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from engine.kinds import Kind, Preset
from engine.networks.notation import name, paths_to_loss
from engine.networks.small_network import SmallNetwork
from engine.numbers import counted, show
from engine.trace import Trace
from engine.working import Line, Symbol, Working, total

from .algorithm import backprop_cost, naive_cost, paths
from .examples import DEEP, MAZUR, layer


class BackpropCost(SmallNetwork):
    kind: Literal["backprop_cost"] = "backprop_cost"

    def conventions_in_force(self) -> list[str]:
        """Only the shape affects the counts."""
        return []


class Cost(NamedTuple):
    naive: int
    backprop: int


def network_cost(sizes: Sequence[int]) -> Cost:
    layers = range(1, len(sizes))
    return Cost(sum(naive_cost(sizes, k) for k in layers), sum(backprop_cost(sizes, k) for k in layers))


@dataclass(frozen=True, eq=False)
class CostTrace(Trace[BackpropCost]):
    """A step for each layer from the output back, and one for the totals."""

    @property
    def steps(self) -> int:
        return len(self.problem.sizes)

    def opening_step(self) -> int:
        return min(1, self.steps - 2)

    @property
    def widest(self) -> int:
        return max(self.problem.sizes[1:-1] or self.problem.sizes)

    def by_depth(self, deepest: int) -> dict[int, Cost]:
        """This network, and deeper ones with more layers of `widest` units before the output."""
        *front, outputs = self.problem.sizes
        depths = range(len(front), deepest + 1)
        return {d: network_cost([*front, *[self.widest] * (d - len(front)), outputs]) for d in depths}

    def _lines(self, k: int) -> tuple[Line, Line]:
        sizes = self.problem.sizes
        n = [Symbol(f"units{place}", "n_{#}", size, [place]) for place, size in enumerate(sizes)]
        later = len(sizes) - 1 - k
        naive = shared = n[k] * n[k - 1]
        if later:
            count = math.prod(n[k + 2 :], start=n[k + 1])
            naive = naive * count * (2 * Symbol(f"later layers{k}", "m", later) + 1)
            shared = shared + n[k] * (n[k + 1] + 1)
        return (
            Line(f"naive{k}", r"\text{naive}_{#}", naive, naive_cost(sizes, k), [k]),
            Line(f"backprop{k}", r"\text{backprop}_{#}", shared, backprop_cost(sizes, k), [k]),
        )

    def working(self, step: int) -> Working:
        sizes = self.problem.sizes
        if k := len(sizes) - 1 - step:
            sentence = "Each weight of the output layer needs one multiplication in both methods."
            if step:
                sentence = (
                    f"The highlighted weight affects the loss along {counted(paths(sizes, k), 'path')} through "
                    f"m = {counted(step, 'later layer')}. Backpropagation reuses their sum, δ."
                )
            highlight = [name("a", k - 1, (0,)), name("w", k, (0, 0)), *paths_to_loss(sizes, k, (0,))]
            return Working(f"Layer {k}.", sentence, self._lines(k), highlight=highlight)
        by_method = zip(*map(self._lines, range(1, len(sizes))), strict=True)
        totals = zip(Cost._fields, by_method, network_cost(sizes), strict=True)
        lines = [Line(method, rf"\text{{{method}}}", total(terms), count) for method, terms, count in totals]
        return Working(
            "Total.", "Both methods give the same gradients.", lines, highlight=paths_to_loss(sizes, 0)
        )

    def results(self) -> Mapping[str, Any]:
        return network_cost(self.problem.sizes)._asdict()

    def summary(self) -> str:
        naive, backprop = network_cost(self.problem.sizes)
        ratio = f" ({show(round(naive / backprop, 1))} times as many)" if naive != backprop else " too"
        multiplications = counted(backprop, "multiplication")
        return (
            f"Backpropagation takes {multiplications}. "
            f"The naive method, a separate chain rule for each weight, takes {naive:,}{ratio}."
        )


KIND = Kind(
    BackpropCost,
    CostTrace,
    [
        Preset(
            "Mazur's example",
            "The naive method computes the same two paths for both weights of a hidden neuron.",
            MAZUR,
        ),
        Preset(
            "Four layers of six", "Each weight of the first layer affects the loss along 216 paths.", DEEP
        ),
        Preset(
            "A single chain",
            "There is one path, but the naive method computes it again for each weight.",
            {"inputs": [1], "targets": [0], "layers": [layer([[0.8]], [0])] * 4},
        ),
    ],
)
