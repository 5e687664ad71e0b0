"""An autoencoder against PCA, for each size of code."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine.data.digit_experiments import Rate, note_if_empty
from engine.data.digits import split
from engine.kinds import Kind, Preset
from engine.networks.in_turn import in_turn
from engine.numbers import Floats, counted
from engine.trace import Trace
from engine.working import Line, Working

from .algorithm import mean_error, reconstruct
from .lines import mean_error_line
from .problem import DrawingProblem, Epochs, fitted_pca, trained

SIZES = (1, 2, 4, 8, 16, 32)


class AutoencoderSizes(DrawingProblem):
    kind: Literal["autoencoder_sizes"] = "autoencoder_sizes"
    epochs: Epochs = 30
    rate: Rate = 0.01


@dataclass(frozen=True, eq=False)
class SizesTrace(Trace[AutoencoderSizes]):
    errors: Floats  # (sizes, autoencoder or PCA)
    clean: Floats  # the user's digit, then a held-out digit of each class
    rebuilt: Floats  # (sizes, autoencoder or PCA, images, pixels)

    @property
    def steps(self) -> int:
        return len(SIZES)

    def opening_step(self) -> int:
        return 1

    def working(self, step: int) -> Working:
        network = mean_error_line("autoencoder", self.errors[step, 0], self.problem.seed, step)
        pca = mean_error_line("PCA", self.errors[step, 1], self.problem.seed, step)
        ratio = network.value / pca.value
        return Working(
            f"A code of {counted(SIZES[step], 'number')}",
            f"On the test digits, the error of the autoencoder is {abs(ratio - 1):.1%} "
            f"{'below' if ratio < 1 else 'above'} that of PCA.",
            [network, pca, Line(f"ratio@{step}", r"\text{ratio}", network / pca, ratio)],
        )

    def results(self) -> Mapping[str, Any]:
        return {
            "sizes": list(SIZES),
            "autoencoder_errors": self.errors[:, 0],
            "pca_errors": self.errors[:, 1],
        }

    def summary(self) -> str:
        wins = [str(size) for size, (network, pca) in zip(SIZES, self.errors, strict=True) if network < pca]
        note = note_if_empty(self.problem.image)
        if not wins:
            return f"{note}PCA has the lower test error at every code size."
        return f"{note}The autoencoder has the lower test error at these code sizes: {', '.join(wins)}."


def solve(problem: AutoencoderSizes) -> SizesTrace:
    pairs = in_turn(lambda size: (trained(problem.settings(size))[-1], fitted_pca(size, problem.seed)), SIZES)
    held_out, clean = split(problem.seed)[1].pixels, problem.shown_digits()
    errors = np.array([[mean_error(model, held_out) for model in pair] for pair in pairs])
    rebuilt = np.array([[reconstruct(model, clean) for model in pair] for pair in pairs])
    return SizesTrace(problem, errors, clean, rebuilt)


PRESETS = (
    Preset(
        "Non-linear against linear",
        "The autoencoder has the lower error with 2, 4 or 8 numbers. With 32 numbers, PCA has the lower "
        "error.",
        {"epochs": 6, "rate": 0.02},
    ),
    Preset(
        "A linear autoencoder",
        "The curves are almost equal, because a linear autoencoder can compute only what PCA computes.",
        {"network": "linear", "rate": 0.005},
    ),
    Preset(
        "Stopped early",
        "After only two epochs, PCA is better at every size. PCA needs no gradient descent.",
        {"epochs": 2},
    ),
)

KIND = Kind(AutoencoderSizes, solve, PRESETS)
