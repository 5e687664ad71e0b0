"""The settings that the autoencoders of digits share, and their cached training."""

from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine import progress
from engine.caching import cached
from engine.data.digit_experiments import PIXELS, OwnDigit, Rate, checkpoints, parse_digit
from engine.data.digits import CLASSES, split
from engine.networks.trainer import train
from engine.networks.training import Schedule
from engine.numbers import Floats
from engine.problem import Problem, Seed

from .algorithm import HIDDEN, EncoderDecoder, architecture, learn, learn_to_denoise, pca, split_layers

BATCH = 32
MAX_EPOCHS = 200
QUICK = {"epochs": 15, "rate": 0.01}
"""For the examples, which then appear quickly and need no numba."""
THREE = parse_digit("00577200 01647600 00006500 00048200 00004720 00000650 00534850 00577500")

CodeSize = Annotated[int, Field(ge=1, le=HIDDEN)]
Epochs = Annotated[int, Field(ge=1, le=MAX_EPOCHS)]


class Settings(NamedTuple):
    """All that training depends on. A new drawing has the same settings, so it needs no new training."""

    deep: bool
    code: int
    schedule: Schedule
    seed: int


class AutoencoderProblem(Problem):
    network: Literal["deep", "linear"] = "deep"
    epochs: Epochs = 80
    rate: Rate = 0.005
    seed: Seed = 0

    def settings(self, code: int) -> Settings:
        schedule = Schedule(self.rate, self.epochs, BATCH, self.seed, "adam")
        return Settings(self.network == "deep", code, schedule, self.seed)


class DrawingProblem(AutoencoderProblem):
    image: OwnDigit = THREE

    def shown_digits(self) -> Floats:
        """The user's digit, and then the first held-out digit of each class."""
        held_out = split(self.seed)[1]
        firsts = [np.argmax(held_out.labels == label) for label in range(CLASSES)]
        return np.vstack([self.image, held_out.pixels[firsts]])


@cached
def trained(settings: Settings) -> list[EncoderDecoder]:
    """The autoencoder at each of the `checkpoints`."""
    layers, x = architecture(PIXELS, settings.code, settings.deep), split(settings.seed)[0].pixels
    snapshots = learn(layers, x, settings.schedule, train)
    return [
        split_layers(layers, {name: history[epoch].copy() for name, history in snapshots.items()})
        for epoch in checkpoints(settings.schedule.epochs)
    ]


@cached
def trained_on_noise(settings: Settings, sigma: float) -> EncoderDecoder:
    layers, x = architecture(PIXELS, settings.code, settings.deep), split(settings.seed)[0].pixels
    for epoch, weights in enumerate(learn_to_denoise(layers, x, settings.schedule, sigma), start=1):
        progress.report(epoch / settings.schedule.epochs)
        model = split_layers(layers, weights)
    return model


@cached
def fitted_pca(size: int, seed: int) -> EncoderDecoder:
    return pca(split(seed)[0].pixels, size)
