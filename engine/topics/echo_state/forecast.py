"""Forecasting with a reservoir, beside a time-delay network and the last value.

Times count from 1. Whatever is fitted, the scaling included, sees only x₁ … x_split, and the first forecast
that is scored is made at `split`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.data.series import SeriesProblem
from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError
from engine.trace import Trace
from engine.working import PRODUCT, Line, Operator, Symbol, Working, sqrt, total

from .algorithm import ridge_regression, time_delay_forecasts
from .examples import forecast_presets
from .reservoir import ReservoirProblem, Scale

METHODS = {"reservoir": "reservoir", "time_delay": "time-delay network", "last_value": "last value"}
POWERS = np.arange(-10, 4.1, 0.5)
"""The ridge curve tries the penalties 10 to these powers."""
FIRST_FORECAST = 2
MAX_VALUES, MAX_STATES = 50_000, 3_000_000
_MIN_PAIRS, _MAX_WASHOUT = 10, 50
# A stacked fraction under a root would take its height from the charts.
_per = Operator("#1 / #2", np.divide, binds=PRODUCT)


class EchoForecast(SeriesProblem, ReservoirProblem):
    kind: Literal["echo_forecast"] = "echo_forecast"
    input_scale: Scale = 0.5
    bias_scale: Scale = 0.5
    ridge: Annotated[float, Field(ge=1e-10, le=1e4)] = 1e-4
    horizon: Annotated[int, Field(ge=1, le=1_000)] = 1
    window: Annotated[int, Field(ge=1, le=100)] = 10
    held_out: Annotated[float, Field(ge=0.05, le=0.5)] = 0.2

    @property
    def split(self) -> int:
        """The last time that training may see."""
        return len(self.x) - round(self.held_out * len(self.x))

    @property
    def training_times(self) -> Ints:
        """The times of the training pairs of both networks: after the washout, and with a full window."""
        washout = min(_MAX_WASHOUT, self.split // 5)
        return np.arange(max(washout + 1, self.window), self.split - self.horizon + 1)

    @property
    def testing_times(self) -> Ints:
        return np.arange(self.split, len(self.x) - self.horizon + 1)


@dataclass(frozen=True, eq=False)
class EchoForecastTrace(Trace[EchoForecast]):
    mean: float
    spread: float
    states: Floats
    """A row for each held-out forecast."""
    v: Floats
    c: float
    forecasts: Mapping[str, Floats]
    training_rmse: float
    ridge_curve: Floats
    """The training and the held-out RMSE, a row for each of `POWERS`."""

    @property
    def times(self) -> Ints:
        """The times that the forecasts are for."""
        return self.problem.testing_times + self.problem.horizon

    @property
    def actual(self) -> Floats:
        return self.problem.x[self.times - 1]

    @property
    def steps(self) -> int:
        return FIRST_FORECAST + len(self.times) + 1

    def opening_step(self) -> int:
        return FIRST_FORECAST + 2 * len(self.times) // 3

    def running_rmse(self, method: str) -> Floats:
        """After each forecast."""
        squares = (self.forecasts[method] - self.actual) ** 2
        return np.sqrt(squares.cumsum() / np.arange(1, len(squares) + 1))

    def working(self, step: int) -> Working:
        if step < FIRST_FORECAST:
            return self._fitting() if step else self._scaling()
        return self._forecast(step - FIRST_FORECAST) if step < self.steps - 1 else self._scores()

    def _scaling(self) -> Working:
        n, seen = self.problem.split, self.problem.x[: self.problem.split]
        count = Symbol("training length", "n", n)
        squares = Symbol("squares", r"\Sigma\,(x_t - m)^2", ((seen - self.mean) ** 2).sum())
        return Working(
            "Standardise the series",
            f"Both networks receive (x − m)/s. Only times 1 to {n:,} are used for m and s. The rest is "
            "the test set.",
            [
                Line("mean@0", "m", Symbol("sum", r"\Sigma\,x_t", seen.sum()) / count, self.mean),
                Line("spread@0", "s", sqrt(_per(squares, count)), self.spread),
            ],
            highlight=["training"],
        )

    def _fitting(self) -> Working:
        pairs, ridge = len(self.problem.training_times), self.problem.ridge
        errors = Symbol("training errors", r"\Sigma\,e_t^2", pairs * (self.training_rmse / self.spread) ** 2)
        size = Symbol("weight size", r"\Sigma\,v_i^2", self.v @ self.v)
        cost = errors + Symbol("ridge", r"\lambda", ridge) * size
        rmse = Symbol("spread@0", "s", self.spread) * sqrt(_per(errors, Symbol("pairs", "p", pairs)))
        return Working(
            "Fit the readout",
            f"Ridge regression finds the {self.problem.size} weights v and the bias c that minimise the "
            f"cost J on {pairs:,} training pairs. W does not change.",
            [
                Line("cost@1", "J", cost, errors.value + ridge * size.value),
                Line("training RMSE@1", r"\text{training RMSE}", rmse, self.training_rmse),
            ],
            highlight=["training"],
        )

    def _forecast(self, index: int) -> Working:
        t, h, v = int(self.times[index]), self.states[index], self.v
        forecast, time_delay, last = (self.forecasts[method][index] for method in METHODS)
        first = Symbol("v1", "v_1", v[0]) * Symbol(f"h1@{t}", "h_1", h[0])
        rest = Symbol(f"rest@{t}", r"\text{other units}", v[1:] @ h[1:])
        y = Line(f"readout@{t}", r"\hat{y}", total([first, rest, Symbol("c", "c", self.c)]), v @ h + self.c)
        unscaled = Symbol("mean@0", "m", self.mean) + Symbol("spread@0", "s", self.spread) * y
        return Working(
            f"Forecast for time {t:,}",
            f"It is made at time {t - self.problem.horizon:,}. The time-delay network gives "
            f"{show(time_delay)}, the last value is {show(last)}, and the true value is "
            f"{show(self.problem.x[t - 1])}.",
            [y, Line(f"forecast@{t}", r"\hat{x}_{#}", unscaled, forecast, [t], highlight=["reservoir"])],
        )

    def _scores(self) -> Working:
        count, lines = Symbol("forecasts", "q", len(self.times)), []
        for method, name in METHODS.items():
            errors = self.forecasts[method] - self.actual
            squares = Symbol(f"squares of {method}", r"\text{SSE}", errors @ errors)
            rmse = self.running_rmse(method)[-1]
            lines.append(Line(f"RMSE of the {name}@end", "#", sqrt(_per(squares, count)), rmse, [name]))
        scored = counted(len(self.times), "test time")
        sentence = (
            "Each root mean square error (RMSE) is computed from the sum of squared errors (SSE) at the "
            f"same {scored}."
        )
        return Working("Test errors", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {
            "times": self.times,
            "forecasts": dict(self.forecasts),
            "rmse": {method: float(self.running_rmse(method)[-1]) for method in METHODS},
            "training_rmse": self.training_rmse,
            "readout": self.v,
            "bias": self.c,
        }

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        places = [step - FIRST_FORECAST for step in steps if FIRST_FORECAST <= step < self.steps - 1]
        columns = {"time": self.times, "actual": self.actual, **self.forecasts}
        return [{name: column[place] for name, column in columns.items()} for place in places]

    def summary(self) -> str:
        scores = ", ".join(f"{name} {show(self.answer['rmse'][key], 3)}" for key, name in METHODS.items())
        return (
            f"The root mean square error (RMSE) on the test set, {counted(self.problem.horizon, 'step')} "
            f"ahead, is: {scores}."
        )


def solve(problem: EchoForecast) -> EchoForecastTrace:
    _require_usable_length(problem)
    x, ahead, training, testing = problem.x, problem.horizon, problem.training_times, problem.testing_times
    mean, spread = float(x[: problem.split].mean()), float(x[: problem.split].std())
    if spread <= max(1e-12 * abs(mean), 1e-100):
        raise InputError("series", "is constant in its training part; draw, type or load one that varies")
    scaled = (x - mean) / spread
    h = problem.reservoir().states(scaled)
    y = scaled[training + ahead - 1]
    readouts = list(ridge_regression(h[training], y, [problem.ridge, *10**POWERS]))

    def rmse(v: Floats, c: float) -> list[float]:
        errors = h[1:-ahead] @ v + c - scaled[ahead:]
        return [spread * float(np.sqrt(np.mean(errors[times - 1] ** 2))) for times in (training, testing)]

    v, c = readouts[0]
    time_delay = time_delay_forecasts(scaled, problem.window, training, y, testing, problem.seed)
    forecasts = {
        "reservoir": mean + spread * (h[testing] @ v + c),
        "time_delay": mean + spread * time_delay,
        "last_value": x[testing - 1],
    }
    training_rmse, curve = rmse(v, c)[0], np.array([rmse(*readout) for readout in readouts[1:]])
    return EchoForecastTrace(problem, mean, spread, h[testing], v, float(c), forecasts, training_rmse, curve)


def _require_usable_length(problem: EchoForecast) -> None:
    length, limit = len(problem.x), min(MAX_VALUES, MAX_STATES // problem.size)
    if length > limit:
        raise InputError("series", f"has {length:,} values; at most {limit:,} fit with {problem.size} units")
    if (pairs := len(problem.training_times)) < _MIN_PAIRS:
        raise InputError(
            "series",
            f"gives {counted(pairs, 'training pair')}, and {_MIN_PAIRS} are needed; lengthen it, or shorten "
            "the window or the horizon",
        )
    if not len(problem.testing_times):
        raise InputError("horizon", f"must be at most {length - problem.split:,}, the number of test values")


KIND = Kind(EchoForecast, solve, forecast_presets())
