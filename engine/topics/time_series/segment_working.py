"""What PAA, PLA and APCA share: their problem, and the working of one segment after another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import Field

from engine.data.series import MAX_POINTS, SeriesProblem
from engine.numbers import Floats, Ints, counted, show, without_rounding_error
from engine.problem import InputError
from engine.trace import Exercise, Given, Trace
from engine.working import POWER, PRODUCT, Expression, Line, Operator, Symbol, Working, total

from .algorithms.apca import ConstantCost, least_errors
from .fits import Fit

MAX_WRITTEN_OUT = 6
MAX_BY_HAND = 16
MAX_TABULATED = 10

over = Operator("#1 / #2", lambda top, bottom: top / bottom, binds=PRODUCT, needs=(POWER, POWER))
"""Division on one line, where a step has too many lines for stacked fractions."""


class SegmentProblem(SeriesProblem):
    segments: Annotated[int, Field(ge=1, le=MAX_POINTS)]

    def require_enough_points(self) -> None:
        if self.segments > len(self.x):
            cause = f"{self.segments:,} is more than the {counted(len(self.x), 'point')} in the series"
            raise InputError("segments", cause)

    def changes_for(self, values: Floats | Sequence[float], quantity: str = "") -> dict[str, Any]:
        return super().changes_for(values, quantity) | {"segments": min(self.segments, max(len(values), 1))}


S = TypeVar("S", bound=SegmentProblem)


def indexed(letter: str, k: int, value: Any) -> Symbol:
    return Symbol(f"{letter}@{k}", f"{letter}_{{#}}", value, [k])


def indexed_line(letter: str, k: int, expression: Expression, value: Any, **options: Any) -> Line:
    return Line(f"{letter}@{k}", f"{letter}_{{#}}", expression, value, [k], **options)


def summed(name: str, term: str, times: range, value: Any, labels: Sequence[int] = ()) -> Symbol:
    """A sum with too many terms to write out."""
    return Symbol(name, rf"{{\sum}}_{{t=#}}^{{#}} {term}", value, [times[0], times[-1], *labels])


@dataclass(frozen=True, eq=False)
class SegmentTrace(Trace[S]):
    """Segments count from 1 in the working and from 0 in `fit`."""

    fit: Fit
    cost: ConstantCost | None
    """The cost that the cuts minimise, or None if they were chosen another way."""

    @property
    def steps(self) -> int:
        return len(self.fit)

    def segment_at(self, step: int) -> int:
        return step + 1

    def times(self, k: int) -> range:
        return range(self.fit.cuts[k - 1] + 1, self.fit.cuts[k] + 1)

    def is_written_out(self, k: int) -> bool:
        """A long series needs a tall picture, so it writes out only short sums."""
        return len(self.times(k)) <= (MAX_WRITTEN_OUT if len(self.problem.x) <= MAX_BY_HAND else 4)

    def point(self, t: int) -> Symbol:
        return indexed("x", t, self.problem.x[t - 1])

    def title(self, k: int) -> str:
        return f"Segment {k:,} of {len(self.fit):,}."

    def extent(self, k: int) -> str:
        times = self.times(k)
        return f"t = {times[0]:,}" + (f" to {times[-1]:,}" if len(times) > 1 else " alone")

    def mean_line(self, k: int, highlight: str = "fit") -> Line:
        times, mean = self.times(k), self.fit.means[k - 1]
        if self.is_written_out(k):
            top = total(map(self.point, times))
        else:
            top = summed(f"sum@{k}", "x_t", times, mean * len(times))
        mistakes = (
            {"Wrong: the mean is the sum. Right: the sum is divided by the number of points.": top}
            if len(times) > 1
            else {}
        )
        return indexed_line("m", k, top / len(times), mean, highlight=[highlight], mistakes=mistakes)

    def error_line(
        self, k: int, residuals: Sequence[Expression] | None, term: str, labels: list[int]
    ) -> Line:
        """Without `residuals` it is shown as the sum of `term`."""
        error = self.fit.errors[k - 1]
        if residuals is None:
            return indexed_line("e", k, summed(f"squares@{k}", term, self.times(k), error, labels), error)
        squares = total(residual**2 for residual in residuals)
        mistakes = {
            "Wrong: the absolute residuals are added. Right: each residual is squared.": total(
                map(abs, residuals)
            ),
            "Wrong: the squared residuals are averaged. Right: they are added up.": squares / len(residuals),
        }
        return indexed_line("e", k, squares, error, mistakes=mistakes)

    def total_line(self, k: int, error: Line) -> Line:
        totals = self.fit.totals
        added = indexed("E", k - 1, totals[k - 2]) + error if k > 1 else error
        return indexed_line("E", k, added, totals[k - 1])

    def constant_lines(self, k: int) -> list[Line]:
        mean, times = self.mean_line(k), self.times(k)
        residuals = [self.point(t) - mean for t in times] if self.is_written_out(k) else None
        error = self.error_line(k, residuals, "(x_t - m_{#})^2", [k])
        return [mean, error, self.total_line(k, error)]

    def _unscaled(self, costs: Floats) -> Floats:
        """An impossible cell stays infinite, also for a series so small that `unit` underflows to 0."""
        assert self.cost is not None
        costs = without_rounding_error(costs, self.cost.squares[-1], 1e-12)
        return np.where(np.isinf(costs), 1, self.cost.unit) * costs

    def errors_if_moved(self, k: int) -> Floats:
        """The whole error if segment k ended at each time that leaves it and the next a point."""
        assert self.cost is not None
        before, end, after = self.fit.cuts[k - 1 : k + 2]
        places = np.arange(before + 1, after)
        pair = self.cost(before, places) + self.cost(places, after)
        return self.fit.sse + self._unscaled(pair - pair[end - before - 1])

    def why_this_end(self, k: int) -> str:
        if k == len(self.fit):
            return f"No other way to split the series into {counted(k, 'segment')} has a smaller error."
        others = np.delete(self.errors_if_moved(k), len(self.times(k)) - 1)
        if not len(others):
            return "Its end cannot move without leaving a segment empty."
        if (rise := others.min() - self.fit.sse) <= 0:
            return "Another position for its end gives the same error."
        return f"Moving only its end would add at least {show(rise)} to the error."

    @cached_property
    def error_table(self) -> Floats:
        """E(k, j) for a short series: the least error of the first j points in k segments."""
        assert self.cost is not None
        return self._unscaled(least_errors(self.cost, self.cost.n, len(self.fit))[0])

    def last_segments(self, k: int, j: int) -> tuple[Ints, Floats]:
        """Each start i that E(k, j) tries, and cost(i, j)."""
        assert self.cost is not None
        starts = np.arange(k - 1, j if k > 1 else 1)
        return starts, self._unscaled(self.cost(starts, j))

    def pick(self, item: str, step: int) -> Working:
        """A cell "k:j" of the table of least errors."""
        if self.cost is None or self.cost.n > MAX_TABULATED:
            raise LookupError(item)
        k, j = map(int, item.split(":"))
        E, (starts, costs) = self.error_table, self.last_segments(k, j)
        if not np.isfinite(E[k, j]):
            raise LookupError(item)
        options: list[Expression] = []
        for i, cost in zip(starts.tolist(), costs, strict=True):
            last = Symbol(f"cost@{i + 1}:{j}", r"e_{#\ldots#}", cost, [i + 1, j])
            earlier = Symbol(f"E@{k - 1}:{i}", "E(#,#)", E[k - 1, i], [k - 1, i])
            options.append(earlier + last if i else last)
        slots = [f"#{place + 1}" for place in range(len(options))]
        brief = [slots[0], r"\ldots", slots[-1]] if len(slots) > 4 else slots
        formula, filled = (r"\min\left(" + r",\ ".join(listed) + r"\right)" for listed in (brief, slots))
        smallest = Operator(formula, lambda *values: min(values), filled=filled)
        line = Line(f"E@{k}:{j}", "E(#,#)", smallest(*options), E[k, j], [k, j])
        first = starts[np.argmin(E[k - 1, starts] + costs)] + 1
        sentence = f"Try every start for the last segment. The start t = {first} gives the least error."
        highlight = [f"cell{k}:{j}", *(f"cell{k - 1}:{i}" for i in starts)]
        title = f"The first {counted(j, 'point')} in {counted(k, 'segment')}."
        return Working(title, sentence, [line], highlight=highlight)

    def exercise_for(self, task: str) -> Exercise | None:
        x = self.problem.x
        if len(x) > MAX_BY_HAND or self.fit.lengths.max() > MAX_WRITTEN_OUT:
            return None
        given = Given("Series", ["t", *map(str, range(1, len(x) + 1))], [["x", *x.tolist()]])
        errors = "its sum of squared residuals e, and the running total E of the values e."
        if len(self.fit) == 1:
            errors = "and its sum of squared residuals e."
        return Exercise(f"{task} {errors}", [given], range(self.steps))

    def chosen_ends(self) -> str:
        return f"The segments end at t = {', '.join(map(str, self.fit.cuts[1:][:MAX_BY_HAND]))}."

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        return self.fit.rows(np.unique(np.array([self.segment_at(step) - 1 for step in steps], int)))

    def storage_summary(self, numbers_each: int) -> str:
        n, sse = len(self.problem.x), self.fit.sse
        return (
            f"The series of {counted(n, 'point')} is stored as "
            f"{counted(numbers_each * len(self.fit), 'number')}, with squared "
            f"error {show(sse)} (root mean square {show((sse / n) ** 0.5)})."
        )

    def results(self) -> Mapping[str, Any]:
        return {"approximation": self.fit.approximation, "sse": lambda: self.fit.sse}
