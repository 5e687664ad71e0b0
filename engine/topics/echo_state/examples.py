"""Series to forecast, all generated, and the examples made of them."""

import numpy as np

from engine.data.signals import generate
from engine.kinds import Preset
from engine.numbers import Floats

LENGTH = 500


def mackey_glass(seed: int) -> Floats:
    """dx/dt = 0.2 x(t − 17) / (1 + x(t − 17)¹⁰) − 0.1 x(t), by Euler steps of ½, sampled every 3 time units."""
    lag, every, transient = 34, 6, 100
    x = np.random.default_rng(seed).uniform(0.5, 1.3, lag + 1).tolist()
    for _ in range(every * (transient + LENGTH)):
        delayed = x[-1 - lag]
        x.append(x[-1] + 0.5 * (0.2 * delayed / (1 + delayed**10) - 0.1 * x[-1]))
    return np.round(x[::every][-LENGTH:], 4)


def noisy_mackey_glass(seed: int) -> Floats:
    return (mackey_glass(seed) + np.random.default_rng([seed, 1]).normal(0, 0.05, LENGTH)).round(3)


def forecast_presets(seed: int = 0) -> list[Preset]:
    """The seed draws both the series and the networks."""
    chaos = {"series": mackey_glass(seed), "quantity": "Mackey–Glass", "horizon": 5, "seed": seed}
    noisy = chaos | {"series": noisy_mackey_glass(seed), "size": 300}
    return [
        Preset(
            "A chaotic series",
            "The series is noisy. Five steps ahead, both networks have less than a third of the error of "
            "repeating the last value.",
            noisy | {"size": 100, "ridge": 0.1},
        ),
        Preset(
            "No noise",
            "Both networks now have less than a twentieth of the error of repeating the last value.",
            chaos,
        ),
        Preset(
            "A window too short",
            "One value does not show whether the series is rising or falling. The reservoir needs no "
            "window, so its error is much lower.",
            chaos | {"window": 1},
        ),
        Preset(
            "Radius 1.8, weak input",
            "The state no longer depends only on the inputs, and the error is many times larger than in "
            "“No noise”.",
            chaos | {"radius": 1.8, "input_scale": 0.02, "bias_scale": 0.0},
        ),
        Preset(
            "Radius 1.8, strong input",
            "With a strong input, the same W has a much lower error than repeating the last value.",
            chaos | {"radius": 1.8, "input_scale": 5.0, "bias_scale": 0.0, "ridge": 0.01},
        ),
        Preset(
            "Noise, very small penalty",
            "The 300 weights overfit the noise: the test error is several times the training error.",
            noisy | {"ridge": 1e-10},
        ),
        Preset(
            "Noise, larger penalty",
            "The ridge penalty makes the weights smaller. The training error rises, and the test error "
            "falls.",
            noisy | {"ridge": 1.0},
        ),
        Preset(
            "A random walk",
            "The changes of this series are independent, so there is nothing to learn. Repeating the "
            "last value is usually best.",
            {"series": generate("Random walk", LENGTH, 0, seed), "seed": seed},
        ),
        Preset(
            "A trend",
            "The series rises above the range of the training data, and the time-delay network forecasts "
            "values that are too low.",
            {"series": generate("Trend and season", LENGTH, 0.05, seed), "seed": seed},
        ),
    ]
