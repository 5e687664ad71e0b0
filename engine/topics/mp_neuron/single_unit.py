"""Whether one McCulloch–Pitts unit, with at most one wire from each input, computes a Boolean function."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import Ints, counted, show
from engine.trace import Exercise, Trace
from engine.working import Expression, Line, Operator, Symbol, Working, evaluate, function, total

from .algorithm import best_unit, changes, first_wrong_row, input_rows, row_pairs, smallest_weights
from .boolean_function import BooleanFunction
from .unit import Circuit, Unit, output_name
from .working import (
    as_line,
    listed,
    node_id,
    pattern,
    pretty,
    reason,
    row_id,
    signal,
    slots,
    threshold,
    unit_lines,
)

_MAX_LISTED_SUMS = 8
_AT_MOST = Operator(r"\left[#1 \le #2\right]", lambda value, limit: int(value <= limit))


class MpSingleUnit(BooleanFunction):
    kind: Literal["mp_single_unit"] = "mp_single_unit"


@dataclass(frozen=True, eq=False)
class MpSingleUnitTrace(Trace[MpSingleUnit]):
    """A step for each input's wire, one for θ, and one for each row, until something fails. Then the verdict."""

    delta: Ints
    """The changes in f for each input, up to the first input that turns f both on and off."""
    circuit: Circuit
    wrong_row: int | None

    @property
    def unit(self) -> Unit:
        return self.circuit.units[0]

    @property
    def conflict(self) -> bool:
        return bool(np.ptp(self.delta[-1]) == 2)

    @property
    def possible(self) -> bool:
        return not self.conflict and self.wrong_row is None

    @cached_property
    def weighted(self) -> tuple[list[int], int] | None:
        return None if self.conflict else smallest_weights(self.delta, self.problem.outputs)

    @property
    def first_check(self) -> int:
        return len(self.delta) + 1

    @property
    def steps(self) -> int:
        if self.conflict:
            return len(self.delta) + 1
        return self.first_check + (self.circuit.rows if self.wrong_row is None else self.wrong_row + 1) + 1

    def working(self, step: int) -> Working:
        if step == self.steps - 1:
            return self._verdict()
        if step < len(self.delta):
            return self._wire(step)
        return self._threshold() if step < self.first_check else self._check(step - self.first_check)

    def _wire(self, index: int) -> Working:
        circuit, delta, name = self.circuit, self.delta[index].tolist(), self.problem.inputs[index]
        pairs = row_pairs(len(circuit.inputs), index)
        differences = [self._f(on) - self._f(off) for off, on in pairs]
        largest, smallest = (_extreme(which, len(pairs), True)(*differences) for which in ("max", "min"))
        lines = [
            Line(f"largest change@{name}", r"\Delta_{\max}", largest, max(delta)),
            Line(f"smallest change@{name}", r"\Delta_{\min}", smallest, min(delta)),
        ]
        examples = [pairs[delta.index(change)] for change in (1, -1) if change in delta]
        moves = [f"{pattern(circuit, off)} → {pattern(circuit, on)}" for off, on in examples]
        if len(moves) == 2:
            sentence = f"It changes f to 1 at {moves[0]}, but to 0 at {moves[1]}. No connection can do both."
        elif moves:
            way, role = ("raise", "excitatory") if 1 in delta else ("lower", "inhibitory")
            sentence = f"Changing it to 1 can {way} f, as at {moves[0]}, and never does the opposite, so it is {role}."
        else:
            sentence = "Changing it never changes f, so it needs no connection."
        highlight = [node_id(name), *(row_id(row) for pair in examples for row in pair)]
        return Working(f"Input {pretty(name)}.", sentence, lines, highlight=highlight)

    def _f(self, row: int) -> Symbol:
        return Symbol(f"f@{row}", "f#", self.problem.outputs[row], [pattern(self.circuit, row)])

    def _threshold(self) -> Working:
        theta, highlight = threshold(self.unit), [node_id(self.unit.name)]
        if not self.unit.sources:
            sentence = f"f is always {self.problem.outputs[0]}, so the neuron needs no connections."
            return Working("Threshold.", sentence, [as_line(theta, theta.value)], highlight=highlight)
        firing = np.flatnonzero(self.problem.outputs).tolist()
        sums = {row: evaluate(self._sum(row)) for row in firing}
        if len(firing) > _MAX_LISTED_SUMS:  # one row stands for all that share its sum
            firing = list({sums[row]: row for row in firing}.values())
        terms = [self._sum(row) for row in firing]
        mistakes = {
            "Wrong: θ is the largest sum among the rows with f = 1. Right: it is the smallest.": _extreme(
                "max", len(terms)
            )(*terms)
        }
        line = as_line(theta, _extreme("min", len(terms))(*terms), highlight=highlight, mistakes=mistakes)
        sentence = "Every row with f = 1 must reach θ, so θ is the smallest of their sums. A lower θ corrects no row."
        lowest = [row_id(row) for row in firing if sums[row] == self.unit.threshold]
        return Working("Threshold.", sentence, [line], highlight=lowest)

    def _sum(self, row: int) -> Expression:
        z = total(signal(self.circuit, name, row) for name in self.unit.excite)
        for name in self.unit.inhibit if self.circuit.subtractive else ():
            z -= signal(self.circuit, name, row)
        return z

    def _check(self, row: int) -> Working:
        wanted = self.problem.outputs[row]
        verdict = (
            f"But f = {wanted}, so this neuron is wrong." if row == self.wrong_row else "That matches f."
        )
        sentence = f"{reason(self.circuit, self.unit, row)} {verdict}"
        lines = unit_lines(self.circuit, self.unit, row)
        return Working(f"Check {pattern(self.circuit, row)}.", sentence, lines, highlight=[row_id(row)])

    def _wrong_rows(self, theta: float) -> int:
        """For any θ, since marking carries a student's wrong value forward."""
        circuit = replace(self.circuit, units=[self.unit.model_copy(update={"threshold": theta})])
        return int((circuit.signal[self.unit.name] != self.problem.outputs).sum())

    def _verdict(self) -> Working:
        if self.conflict:
            last = self._wire(len(self.delta) - 1)
            largest, smallest = last.lines
            line = Line("possible", r"\text{possible}", _AT_MOST(largest - smallest, 1), 0)
            sentence = (
                "One input would have to be both excitatory and inhibitory, so no single neuron computes f."
            )
            return Working("Conclusion.", sentence, [line], highlight=last.highlight)
        (theta,) = self._threshold().lines
        count = function(r"\text{wrong rows}", self._wrong_rows)(theta)
        wrong = Line("wrong rows", "m", count, self._wrong_rows(theta.value))
        possible = Line("possible", r"\text{possible}", _AT_MOST(wrong, 0), int(self.possible))
        sentence = "The output equals f on every row, so one neuron computes f."
        if not self.possible:
            sentence = (
                f"The best neuron is wrong on {counted(wrong.value, 'row')}, so no single neuron computes f."
            )
        return Working("Conclusion.", sentence, [wrong, possible])

    def exercise(self) -> Exercise | None:
        if len(self.problem.inputs) > 4:
            return None
        text = (
            "Can one McCulloch–Pitts neuron, with at most one connection from each input, compute f? For "
            "each input, find the largest and the smallest change Δ in f when only that input goes from 0 "
            "to 1. If no input has both Δ = 1 and Δ = −1, connect each input as excitatory or inhibitory. "
            "Then find the largest whole threshold θ that every row with f = 1 reaches, and the number m "
            "of rows on which the output is not f. For “possible”, write 1 for yes or 0 for no."
        )
        steps = [*range(min(self.steps - 1, self.first_check)), self.steps - 1]
        return Exercise(text, [self.problem.given()], steps)

    def results(self) -> Mapping[str, Any]:
        return {
            "possible": self.possible,
            "unit": self.unit.model_dump(mode="json", exclude={"at"}) if self.possible else None,
            "separable": lambda: self.weighted is not None,
            "weights": lambda: self.weighted and self.weighted[0],
            "weighted_threshold": lambda: self.weighted and self.weighted[1],
        }

    def summary(self) -> str:
        unit = self.unit
        if self.possible:
            wires = f"excitatory inputs: {listed(unit.excite)}; inhibitory inputs: {listed(unit.inhibit)}"
            return f"One neuron computes f: θ = {show(unit.threshold)}; {wires}."
        if self.weighted is None:
            return "No single neuron computes f, even with weights: f is not linearly separable."
        w, theta = self.weighted
        return (
            "No MP neuron with one connection per input computes f, but a perceptron does: "
            f"w = ({', '.join(map(show, w))}), θ = {show(theta)}."
        )


@cache
def _extreme(which: str, count: int, over_pairs: bool = False) -> Operator:
    """The formula shows only the first operand, as the others have the same form."""
    name = rf"\mathrm{{{which}}}"
    first = r"\left(#1,\, \ldots\right)" if count > 1 else r"\left(#1\right)"
    tex = name + (first if over_pairs else r"_{f = 1}\left(#1\right)")
    filled = rf"{name}\left(" + slots(count, r",\; ") + r"\right)"
    return Operator(tex, lambda *values: (max if which == "max" else min)(values), filled=filled)


def solve(problem: MpSingleUnit) -> MpSingleUnitTrace:
    inputs, f, subtractive = problem.inputs, problem.outputs, problem.inhibition == "subtractive"
    delta = changes(len(inputs), f)
    conflicts = np.flatnonzero(np.ptp(delta, axis=1) == 2)
    if len(conflicts):
        delta = delta[: conflicts[0] + 1]
    exciting, inhibiting, theta = best_unit(delta, f, subtractive)
    excite, inhibit = tuple(inputs[i] for i in exciting), tuple(inputs[i] for i in inhibiting)
    unit = Unit(name=output_name(inputs), threshold=theta, excite=excite, inhibit=inhibit)
    circuit = Circuit(inputs, [unit], subtractive)
    wrong_row = None if len(conflicts) else first_wrong_row(circuit.signal[unit.name], f)
    return MpSingleUnitTrace(problem, delta, circuit, wrong_row)


def question(rng: np.random.Generator, difficulty: int) -> MpSingleUnit:
    """Yes and no are equally likely. No input works both ways, or the missing blank for θ would give the answer."""
    inputs = min(4, difficulty + int(rng.integers(1, 3)))
    possible, x = rng.random() < 0.5, input_rows(inputs)
    while True:
        literals = x ^ (rng.random(inputs) < 0.5)
        terms = rng.random((rng.integers(1, 5), inputs)) < 0.6
        f = np.any([literals[:, term].all(axis=1) for term in terms], axis=0).astype(int).tolist()
        if changes(inputs, f).any(axis=1).all():
            problem = MpSingleUnit(outputs=f)
            if solve(problem).possible == possible:
                return problem


KIND = Kind(
    MpSingleUnit,
    solve,
    [
        Preset(
            "OR with an inhibitory input",
            "x₁ and x₂ can only raise f, so they are excitatory. x₃ can only lower f, so it is inhibitory.",
            {"expression": "(x1 or x2) and not x3"},
        ),
        Preset(
            "Majority",
            "f depends only on how many inputs are 1, and an MP neuron computes exactly that sum.",
            {"expression": "majority(x1, x2, x3)"},
        ),
        Preset(
            "XOR",
            "Changing x₁ to 1 raises f on one edge and lowers f on the opposite edge. Weights would not help.",
            {"expression": "x1 xor x2"},
        ),
        Preset(
            "NAND",
            "Absolute inhibition cannot give NAND. Under Conventions, choose subtractive inhibition: then "
            "θ = −1 does.",
            {"expression": "x1 nand x2"},
        ),
        Preset(
            "One input counts double",
            "(1, 0, 1) must fire and (0, 1, 1) must not, but their sums are equal. x₁ needs a weight of 2.",
            {"expression": "x1 and (x2 or x3)"},
        ),
        Preset(
            "Two pairs",
            "Every input can only raise f, but f is still not linearly separable.",
            {"expression": "x1 x2 + x3 x4"},
        ),
    ],
    question,
)
