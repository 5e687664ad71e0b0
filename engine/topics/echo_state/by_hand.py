"""An echo state network small enough for paper: run the reservoir, fit the readout, forecast the next value."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.numbers import Floats, show
from engine.problem import InputError, Problem, require_length
from engine.recurrent.notation import line_for
from engine.trace import Exercise, Given, Trace
from engine.working import ATOM, POWER, Expression, Line, Operator, Symbol, Working, dot, evaluate, tanh

from .algorithm import reservoir_states, ridge_sums
from .reservoir import Leak, leaky

MAX_UNITS = 3
Small = Annotated[float, Field(ge=-1_000, le=1_000)]
PerUnit = Annotated[tuple[Small, ...], Field(min_length=1, max_length=MAX_UNITS)]

# The pseudo-inverse also gives a result if a student's G has no inverse.
_inverse = Operator("{#1}^{-1}", np.linalg.pinv, binds=POWER, needs=(ATOM,))


class EchoByHand(Problem):
    kind: Literal["echo_by_hand"] = "echo_by_hand"
    series: Annotated[tuple[Small, ...], Field(min_length=2, max_length=12)]
    weights: Annotated[tuple[PerUnit, ...], Field(min_length=1, max_length=MAX_UNITS)]
    """Row i holds the weights into unit i."""
    input_weights: PerUnit
    activation: Literal["tanh", "linear"] = "tanh"
    leak: Leak = 1.0
    ridge: Annotated[float, Field(ge=0, le=1e6)] = 0.1


@dataclass(frozen=True, eq=False)
class EchoByHandTrace(Trace[EchoByHand]):
    h: Floats  # a row for each time, from 0
    sums: list[tuple[Floats, Floats]]  # G and p after each training pair
    v: Floats

    @property
    def length(self) -> int:
        return len(self.problem.series)

    @property
    def steps(self) -> int:
        """An update for each value, a pair for each but the last, the readout and the forecast."""
        return 2 * self.length + 1

    def opening_step(self) -> int:
        return 1

    def working(self, step: int) -> Working:
        if step < self.length:
            return self._update(step + 1)
        if step < self.steps - 2:
            return self._pair(step - self.length + 1)
        return self._readout() if step == self.steps - 2 else self._forecast()

    def _x(self, t: int) -> Symbol:
        return Symbol(f"x@{t}", "x_{#}", self.problem.series[t - 1], [t])

    def _h(self, t: int) -> Symbol:
        return Symbol(f"h@{t}", r"\mathbf{h}_{#}", self.h[t], [t])

    def _sums(self, t: int) -> tuple[Symbol, Symbol]:
        G, p = self.sums[t - 1]
        return Symbol(f"G@{t}", "G_{#}", G, [t]), Symbol(f"p@{t}", r"\mathbf{p}_{#}", p, [t])

    def _update(self, t: int) -> Working:
        problem, old = self.problem, self._h(t - 1)
        w = Symbol("W", "W", np.array(problem.weights))
        from_input = Symbol("u", "U", np.array(problem.input_weights)) * self._x(t)
        mistakes = {
            "Wrong: W is transposed. Right: row i holds the weights into unit i.": w.T @ old + from_input
        }
        formula = w @ old + from_input
        z = line_for(Symbol(f"z@{t}", r"\mathbf{z}_{#}", evaluate(formula), [t]), formula, "input", mistakes)
        new: Expression = tanh(z) if problem.activation == "tanh" else z
        mistakes = (
            {"Wrong: tanh is left out. Right: apply tanh to z.": leaky(problem.leak, old, z)}
            if problem.activation == "tanh"
            else {}
        )
        if problem.leak < 1:
            mistakes[
                "Wrong: the leak rate is left out. Right: keep 1 − ℓ of the previous state and add ℓ of the "
                "new value."
            ] = new
            mistakes["Wrong: ℓ multiplies the previous state. Right: ℓ multiplies the new value."] = leaky(
                problem.leak, new, old
            )
        h = line_for(self._h(t), leaky(problem.leak, old, new), "units", mistakes)
        sentence = "The new state depends on this input and on the previous state. No weight is trained yet."
        if t == 1:
            sentence = "The state starts at zero, so the new state depends only on the first input."
        return Working(f"Update {t}", sentence, [z, h], highlight=[f"time{t}"])

    def _pair(self, t: int) -> Working:
        h, (G, p) = self._h(t), self._sums(t)
        right, wrong = self._x(t + 1) * h, self._x(t) * h
        if t == 1:
            old_G = Symbol("ridge", r"\lambda", self.problem.ridge) * Symbol("I", "I", np.eye(len(self.v)))
        else:
            old_G, old_p = self._sums(t - 1)
            right, wrong = old_p + right, old_p + wrong
        mistakes = {
            "Wrong: the target is the current input. Right: the target is the next value of the series.": wrong
        }
        lines = [line_for(G, old_G + h @ h.T), line_for(p, right, mistakes=mistakes)]
        sentence = (
            f"The target for the state at time {t} is the value at time {t + 1}. This pair is added to "
            "the sums G and p."
        )
        return Working(f"Training pair {t}", sentence, lines, highlight=[f"time{t}"])

    def _readout(self) -> Working:
        G, p = self._sums(self.length - 1)
        v = line_for(
            Symbol("v@end", r"\mathbf{v}", self.v),
            _inverse(G) @ p,
            "readout",
            {"Wrong: p is multiplied by G. Right: multiply p by the inverse of G.": G @ p},
        )
        sentence = "Training only solves Gv = p for the readout (output) weights v. W and U do not change."
        return Working("Readout", sentence, [v])

    def _forecast(self) -> Working:
        t, v = self.length, Symbol("v@end", r"\mathbf{v}", self.v)
        mistakes = {
            "Wrong: an earlier state is used. Right: the forecast uses the last state.": dot(
                v, self._h(t - 1)
            )
        }
        value = self.answer["forecast"]
        line = Line("forecast@end", r"\hat{x}_{#}", dot(v, self._h(t)), value, [t + 1], mistakes=mistakes)
        sentence = "The last state has no target, so it was not used in training. Its output is the forecast."
        return Working("Forecast", sentence, [line], highlight=[f"time{t}", "output"])

    def exercise(self) -> Exercise | None:
        problem, units = self.problem, [f"unit {i + 1}" for i in range(len(self.v))]
        if self.length > 6:
            return None
        f = "tanh(zₜ)" if problem.activation == "tanh" else "zₜ"
        update = f if problem.leak == 1 else f"(1 − ℓ)hₜ₋₁ + ℓ {f}, with ℓ = {show(problem.leak, 12)}"
        text = (
            "A reservoir with the weights W and U reads the series x. Its state starts at h₀ = 0 and follows "
            f"zₜ = Whₜ₋₁ + Uxₜ and hₜ = {update}. Find each state. Then "
            f"fit a readout v, with no bias and λ = {show(problem.ridge, 12)}, so that v·hₜ forecasts xₜ₊₁: add hₜhₜᵀ "
            "to G, which starts at λI, and xₜ₊₁hₜ to p, which starts at 0, and solve Gv = p. Forecast the next value."
        )
        rows = zip(units, problem.weights, problem.input_weights, strict=True)
        columns = ["into", *(f"W from {unit}" for unit in units), "U"]
        givens = [
            Given("Weights", columns, [[unit, *row, u] for unit, row, u in rows]),
            Given("Series", ["t", "x"], list(enumerate(problem.series, 1))),
        ]
        return Exercise(text, givens, range(self.steps))

    def results(self) -> Mapping[str, Any]:
        outputs = self.h[1:] @ self.v
        return {
            "states": self.h[1:],
            "readout": self.v,
            "fitted": outputs[:-1],
            "forecast": float(outputs[-1]),
        }

    def summary(self) -> str:
        readout = ", ".join(map(show, self.v.tolist()))
        return f"The readout v = ({readout}) forecasts {show(self.answer['forecast'])} for time {self.length + 1}."


def solve(problem: EchoByHand) -> EchoByHandTrace:
    n, x = len(problem.weights), np.array(problem.series)
    for place, row in enumerate(problem.weights):
        require_length(f"weights[{place}]", row, n, "one per unit")
    require_length("input_weights", problem.input_weights, n, "one per unit")
    f = activation(problem.activation).value
    h = reservoir_states(np.array(problem.weights), np.array(problem.input_weights), 0, problem.leak, x, f=f)
    sums = list(ridge_sums(h[1:-1], x[1:], problem.ridge))
    G, p = sums[-1]
    eigenvalues = np.linalg.eigvalsh(G)
    if eigenvalues.min() <= max(1e-9 * eigenvalues.max(), 1e-100):
        raise InputError("ridge", "is too small for these states: G has no reliable inverse")
    return EchoByHandTrace(problem, h, sums, np.asarray(np.linalg.solve(G, p), float))


def question(rng: np.random.Generator, difficulty: int) -> EchoByHand:
    """One linear unit, then two, then tanh with a leak and a longer series."""
    there, back = rng.choice([-0.5, -0.2, 0.2, 0.5], 2, replace=False).tolist()
    units = min(difficulty, 2)
    weights = [[there]] if units == 1 else [[rng.choice([0, 0.5]), there], [back, 0]]
    return EchoByHand.checked(
        series=rng.choice([-2, -1, 1, 2], difficulty + 1, replace=False).tolist(),
        weights=weights,
        input_weights=[1, rng.choice([-1, -0.5, 0.5])][-units:],
        activation="tanh" if difficulty == 3 else "linear",
        leak=rng.choice([0.6, 0.8]) if difficulty == 3 else 1,
        ridge=rng.choice([0.5, 1]),
    )


_TWO_UNITS = {"series": [1, 0, -1, 0, 1], "weights": [[0.2, -0.5], [0.8, 0]], "input_weights": [1, 0.5]}
_DELAY_LINE = {
    "series": [1, 1, 2, 3, 5],
    "weights": [[0, 0], [1, 0]],
    "input_weights": [1, 0],
    "activation": "linear",
}

KIND = Kind(
    EchoByHand,
    solve,
    [
        Preset(
            "Two units",
            "The input is 0 at times 2 and 4, but the states differ, because they depend on the earlier "
            "inputs.",
            _TWO_UNITS,
        ),
        Preset(
            "Leaky units",
            "With a leak rate of 0.25, each state moves only a quarter of the way to its new value.",
            _TWO_UNITS | {"leak": 0.25},
        ),
        Preset(
            "Fibonacci",
            "Unit 2 holds the previous input. The readout learns to add the two, and forecasts 8.",
            _DELAY_LINE | {"ridge": 0},
        ),
        Preset(
            "A large ridge penalty",
            "The states are the same, but λ = 10 makes the weights smaller, so the forecast is below 8.",
            _DELAY_LINE | {"ridge": 10},
        ),
    ],
    question,
)
