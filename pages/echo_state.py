"""Forecasting with a random reservoir, of which only the readout is trained."""

from functools import partial
from typing import Any

from engine.topics.echo_state import algorithm
from engine.topics.echo_state.by_hand import MAX_UNITS, EchoByHand
from engine.topics.echo_state.forecast import EchoForecast
from ui.editors.controls import numerals, resized, type_numbers, zeros
from ui.editors.matrix import matrix, vector
from ui.editors.series import series_controls, sketch
from ui.form import Form
from ui.scene import Changes
from ui.topics.echo_state.by_hand import wiring_and_table
from ui.topics.echo_state.forecast import readout, three_forecasts
from ui.topics.echo_state.reservoir import memory_curve, two_starts
from ui.views import View

SCALES = (0.0, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0)


def dynamics(form: Form[Any]) -> None:
    form.slider("radius", "Spectral radius ρ", 0, 3, 0.05)
    form.slider("leak", "Leak rate ℓ", 0.05, 1, 0.05)
    form.scale("input_scale", "Input scale", SCALES)
    form.scale("size", "Units", (3, 5, 10, 20, 50, 100, 200, 300))


def bias_and_seed(form: Form[Any]) -> None:
    form.scale("bias_scale", "Bias scale", SCALES[:8])
    form.number("seed", "Seed")


def reservoir_controls(fold: str, field: str, label: str, step: int, form: Form[Any]) -> None:
    def more(form: Form[Any]) -> None:
        form.number(field, label, step)
        bias_and_seed(form)

    dynamics(form)
    form.fold(fold, more)


def reservoir_and_series(form: Form[EchoForecast]) -> None:
    def reservoir(form: Form[EchoForecast]) -> None:
        dynamics(form)
        bias_and_seed(form)

    form.fold("The reservoir", reservoir)
    series_controls(form)


def horizon_and_window(form: Form[EchoForecast]) -> None:
    form.slider("horizon", "Steps ahead", 1, 30)
    form.slider("window", "Window size", 1, 30)


def ridge_and_split(form: Form[EchoForecast]) -> None:
    form.scale("ridge", "Ridge penalty λ", [10.0**power for power in range(-10, 5)])
    form.slider("held_out", "Fraction used for testing", 0.05, 0.5, 0.05)


def forecast_controls(form: Form[EchoForecast]) -> None:
    horizon_and_window(form)
    form.fold("The readout", ridge_and_split)
    reservoir_and_series(form)


def readout_controls(form: Form[EchoForecast]) -> None:
    ridge_and_split(form)
    form.fold("Steps ahead and window size", horizon_and_window)
    reservoir_and_series(form)


def with_units(problem: EchoByHand, units: int) -> Changes:
    return {
        "weights": resized(problem.weights, units, units),
        "input_weights": resized([problem.input_weights], 1, units, 1)[0],
    }


def hand_weights(form: Form[EchoByHand]) -> None:
    counts = numerals(range(1, MAX_UNITS + 1))
    form.choice("units", "Units", counts, value=len(form.problem.weights), writer=with_units, reversible=True)
    matrix(form, "weights", "W: a row for the weights into each unit")
    vector(form, "input_weights", "Input weights U")


def hand_controls(form: Form[EchoByHand]) -> None:
    type_numbers(form, "series", "Series")
    form.choice("activation", "Activation function", {"tanh": "tanh", "linear": "Linear"})
    form.slider("leak", "Leak rate ℓ", 0.05, 1, 0.05)
    form.scale("ridge", "Ridge penalty λ", (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10))
    form.fold("Units and weights", hand_weights)


VIEWS = [
    View(
        name="echoes",
        title="Echo state property",
        question="Does the reservoir, a random recurrent layer, forget its initial state?",
        kind="echo_property",
        scene=two_starts,
        code=[algorithm.reservoir_states],
        controls=partial(reservoir_controls, "Length, bias and seed", "length", "Time steps", 20),
        main=["radius", "input_scale"],
    ),
    View(
        name="hand",
        title="By hand",
        question="How is a forecast computed from the states?",
        kind="echo_by_hand",
        scene=wiring_and_table,
        code=[algorithm.reservoir_states, algorithm.ridge_sums],
        controls=hand_controls,
        main=["leak", "ridge"],
        extra=True,
        empty={"series": [0] * 4, "weights": zeros(2, 2), "input_weights": [0, 0]},
        separate={"series": "a few values, to follow by hand"},
    ),
    View(
        name="forecast",
        title="Forecast",
        question="Does the reservoir forecast better than a time-delay network?",
        kind="echo_forecast",
        scene=three_forecasts,
        code=[algorithm.reservoir_states, algorithm.ridge_regression, algorithm.time_delay_forecasts],
        controls=forecast_controls,
        main=["horizon", "window"],
        sketch=sketch,
        empty={"series": [0] * 200},
    ),
    View(
        name="readout",
        title="Ridge readout",
        question="Why are large output weights penalised?",
        kind="echo_forecast",
        scene=readout,
        code=[algorithm.reservoir_states, algorithm.ridge_regression],
        controls=readout_controls,
        main=["ridge"],
        extra=True,
        sketch=sketch,
    ),
    View(
        name="memory",
        title="Memory curve",
        question="For how many time steps does the reservoir remember an input?",
        kind="echo_memory",
        scene=memory_curve,
        code=[algorithm.reservoir_states, algorithm.ridge_regression, algorithm.squared_correlation],
        controls=partial(reservoir_controls, "Delays, bias and seed", "delays", "Longest delay", 10),
        main=["radius", "size"],
        extra=True,
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
