"""The Haar heuristic step by step, up to the point where the boundaries are known."""

import numpy as np

from engine.numbers import Floats, counted
from engine.working import Constant, Expression, Line, Symbol, Working, sqrt, total

from .algorithms.haar import (
    Staircase,
    block,
    haar_transform,
    largest_first,
    level,
    merge_neighbours,
    reconstruct,
)
from .algorithms.paa import segment_means
from .best_cuts import MAX_SEGMENTS
from .segment_working import indexed_line, over, summed

_MAX_WRITTEN_OUT = 4


class Wavelets:
    def __init__(self, x: Floats, padding: str) -> None:
        size = 1 << (len(x) - 1).bit_length()
        self.x, self.padded = x, np.pad(x, (0, size - len(x)), "constant" if padding == "zeros" else "edge")
        self.d, self.normalised = haar_transform(self.padded)
        self.ranking: list[int] = largest_first(self.normalised)[: 3 * MAX_SEGMENTS].tolist()

    def block_mean(self, start: int, end: int) -> tuple[Expression, float]:
        values = self.padded[start:end]
        if len(values) <= _MAX_WRITTEN_OUT:
            top = total(Symbol(f"x@{t}", "x_{#}", value, [t]) for t, value in enumerate(values, start + 1))
        else:
            top = summed(f"sum@{start + 1}:{end}", "x_t", range(start + 1, end + 1), values.sum())
        return top / len(values) if len(values) > 1 else top, values.mean()


class HaarSearch:
    """It has a step for each coefficient that is kept, one for the true means, and one for each merge."""

    def __init__(self, wavelets: Wavelets, segments: int) -> None:
        self.wavelets, self.segments = wavelets, segments
        self.rebuilt = list(reconstruct(wavelets.d, wavelets.ranking, len(wavelets.x), segments))
        cuts = self.rebuilt[-1].cuts
        # With too few segments the fit is already exact, so any further cuts will do.
        spare = np.setdiff1d(np.arange(1, segments), cuts)[: max(segments + 1 - len(cuts), 0)]
        cuts = np.union1d(cuts, spare)
        true_means = Staircase(cuts, segment_means(wavelets.x, cuts))
        self.merges = list(merge_neighbours(true_means, segments))
        self.stages = [true_means, *(merged for _, _, merged in self.merges)]
        self.cuts = self.stages[-1].cuts
        self.steps = len(self.rebuilt) + len(self.stages)

    def working(self, step: int) -> Working:
        if step < len(self.rebuilt):
            return self._coefficient(step)
        if step > len(self.rebuilt):
            return self._merge(step - len(self.rebuilt))
        found = len(self.rebuilt[-1].levels)
        sentence = f"The kept coefficients make {counted(found, 'segment')}."
        sentence += " Each is given the exact mean of its points."
        if found > self.segments:
            sentence += f" Only {self.segments} are allowed, so adjacent segments must be merged."
        elif found < self.segments:
            sentence += f" That is already exact, so single points become segments, to make {self.segments}."
        return Working("Exact means.", sentence, highlight=["fit"])

    def _coefficient(self, rank: int) -> Working:
        wavelets, n, index = self.wavelets, len(self.wavelets.x), self.wavelets.ranking[rank]
        start, middle, end = block(index, len(wavelets.d))
        halves = []
        if index == 0:
            formula = wavelets.block_mean(start, end)[0]
            sentence = f"It is the mean of the whole series{', including its padding' if end > n else ''}."
        else:
            halves = [
                Line(f"{side}@{index}", rf"m_{{\mathrm{{{side}}}}}", *wavelets.block_mean(*span))
                for side, span in (("left", (start, middle)), ("right", (middle, end)))
            ]
            formula = over(halves[0] - halves[1], 2)
            times = f"t = {start + 1:,} to {end:,}"
            sentence = f"It is added to the left half of {times}, and subtracted from the right half."
        if end > n:
            sentence += f" After t = {n:,} the series is padded with extra values."
        if rank >= self.segments:
            sentence += " It is an extra coefficient, because there were too few segments."
        d = indexed_line("d", index, formula, wavelets.d[index], highlight=["coefficient"])
        weight = over(abs(d), sqrt(Constant(2) ** level(index)))
        size = indexed_line("w", index, weight, abs(wavelets.normalised[index]), highlight=["coefficient"])
        return Working(f"Coefficient {rank + 1} by weight.", sentence, [*halves, d, size])

    def _merge(self, number: int) -> Working:
        (cuts, means), (k, rise, _) = self.stages[number - 1], self.merges[number - 1]
        before, middle, after = cuts[k : k + 3].tolist()
        p, q = Symbol(f"p@{number}", "p", middle - before), Symbol(f"q@{number}", "q", after - middle)
        left = Symbol(f"left@merge{number}", r"m_{\mathrm{left}}", means[k])
        right = Symbol(f"right@merge{number}", r"m_{\mathrm{right}}", means[k + 1])
        line = Line(f"rise@{number}", r"\Delta E", p * q / (p + q) * (left - right) ** 2, rise)
        sentence = (
            f"The segments of p = {p.value:,} and q = {q.value:,} points that meet after t = {middle:,} are merged, "
            "because that increases the error least."
        )
        return Working(f"Merge {number} of {len(self.merges)}.", sentence, [line])
