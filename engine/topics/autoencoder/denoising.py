"""Two autoencoders under more and more noise: one trained on clean digits, and one trained to remove noise."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import progress
from engine.caching import cached
from engine.data.digit_experiments import note_if_empty
from engine.data.digits import split
from engine.kinds import Kind, Preset
from engine.numbers import Floats, show
from engine.trace import Trace
from engine.working import Working

from . import lines
from .algorithm import add_noise, reconstruct, squared_error
from .problem import QUICK, CodeSize, DrawingProblem, Epochs, Settings, trained, trained_on_noise

LEVELS = np.arange(13) / 20
VERSIONS = ("noisy", "plain", "denoising")


class AutoencoderDenoising(DrawingProblem):
    kind: Literal["autoencoder_denoising"] = "autoencoder_denoising"
    epochs: Epochs = 50
    code: CodeSize = 16
    noise: Annotated[float, Field(ge=0, le=1)] = 0.3


def _versions(x: Floats, settings: Settings, sigma: float) -> Floats:
    """(levels, versions, images, pixels). Every level scales the same random ε."""
    with progress.part(0, 2):
        plain = trained(settings)[-1]
    with progress.part(1, 2):
        denoising = trained_on_noise(settings, sigma) if sigma else plain
    levels = (add_noise(x, level, np.random.default_rng([settings.seed, 2])) for level in LEVELS)
    return np.array([[noisy, reconstruct(plain, noisy), reconstruct(denoising, noisy)] for noisy in levels])


@cached
def _held_out_errors(settings: Settings, sigma: float) -> Floats:
    clean = split(settings.seed)[1].pixels
    return squared_error(_versions(clean, settings, sigma), clean).mean(axis=2)


@dataclass(frozen=True, eq=False)
class NoiseTrace(Trace[AutoencoderDenoising]):
    errors: Floats  # (levels, versions), against the clean held-out digits
    clean: Floats  # the user's digit, then a held-out digit of each class
    versions: Floats

    @property
    def steps(self) -> int:
        return len(LEVELS)

    def opening_step(self) -> int:
        return int(abs(LEVELS - self.problem.noise).argmin())

    def _verdict(self, step: int) -> str:
        noisy, plain, denoising = self.errors[step]
        if noisy <= min(plain, denoising):
            return "neither network has a lower error than its noisy input"
        if plain == denoising:
            return "the two networks do equally well"
        return f"the {'denoising' if denoising < plain else 'standard'} autoencoder has the lowest error"

    def working(self, step: int) -> Working:
        errors = zip(VERSIONS, self.errors[step], strict=True)
        means = [lines.mean_error_line(name, error, self.problem.seed, step) for name, error in errors]
        return Working(f"Test noise σ = {show(LEVELS[step])}", f"On average {self._verdict(step)}.", means)

    def results(self) -> Mapping[str, Any]:
        errors = {f"{name}_errors": self.errors[:, k] for k, name in enumerate(VERSIONS)}
        return {"levels": LEVELS, **errors, "denoised": self.versions[:, -1, 0]}

    def summary(self) -> str:
        step = self.opening_step()
        noisy, plain, denoising = (show(error, 3) for error in self.errors[step])
        return (
            f"{note_if_empty(self.problem.image)}On the test digits, noise of σ = {show(LEVELS[step])} "
            f"causes an error of {noisy}. The error is {plain} after the standard autoencoder, and "
            f"{denoising} after the denoising autoencoder."
        )


def solve(problem: AutoencoderDenoising) -> NoiseTrace:
    settings, clean, sigma = problem.settings(problem.code), problem.shown_digits(), problem.noise
    return NoiseTrace(problem, _held_out_errors(settings, sigma), clean, _versions(clean, settings, sigma))


PRESETS = (
    Preset(
        "Trained on noise",
        "At σ = 0.3 the denoising autoencoder removes over half of the error. At σ = 0 the standard "
        "autoencoder is better.",
        QUICK,
    ),
    Preset(
        "Too much noise in training",
        "Step back to σ = 0. The network learnt to ignore the details of its input, so it blurs even "
        "clean digits.",
        QUICK | {"noise": 0.8},
    ),
    Preset(
        "A linear autoencoder",
        "Even a linear autoencoder trained on clean digits removes some noise, because its code "
        "cannot represent most of it.",
        {"network": "linear"},
    ),
)

KIND = Kind(AutoencoderDenoising, solve, PRESETS)
