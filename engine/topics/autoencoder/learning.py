"""An autoencoder as it learns to rebuild the digits from a short code."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine.caching import cached
from engine.data.digit_experiments import checkpoints, note_if_empty, parse_digit
from engine.data.digits import split
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from . import lines
from .algorithm import EncoderDecoder, mean_error, output, reconstruct, squared_error
from .problem import QUICK, CodeSize, DrawingProblem, Settings, fitted_pca, trained


class Autoencoder(DrawingProblem):
    kind: Literal["autoencoder"] = "autoencoder"
    code: CodeSize = 8


@dataclass(frozen=True, eq=False)
class LearningTrace(Trace[Autoencoder]):
    """A step is a recorded epoch. All but the last two fields have an entry for each step."""

    epochs: Ints
    models: list[EncoderDecoder]
    train_errors: Floats
    held_out_errors: Floats
    codes: Floats  # of the user's digit
    rebuilt: Floats  # (steps, digits, pixels)
    digits: Floats  # the user's digit, then a held-out digit of each class
    pca_error: float

    @property
    def steps(self) -> int:
        return len(self.epochs)

    def opening_step(self) -> int:
        """Late enough that a painted digit comes back as a digit."""
        return 3 * (self.steps - 1) // 4 or 1

    @property
    def own_errors(self) -> Floats:
        return squared_error(self.rebuilt[:, 0], self.digits[0])

    def _pixel(self, pixel: int, step: int) -> list[Line]:
        x, (encoder, decoder) = self.digits[0], self.models[step]
        z, rebuilt = lines.pixel_lines(encoder + decoder, x, pixel, step)
        error, squared = rebuilt - Symbol(f"x[{pixel + 1}]", "x", x[pixel]), (rebuilt.value - x[pixel]) ** 2
        line = Line(f"e[{pixel + 1}]@{step}", r"E_\text{pixel}", error**2, squared, highlight=z.highlight)
        return [z, rebuilt, line]

    def working(self, step: int) -> Working:
        epoch, error = self.epochs[step], self.own_errors[step]
        pixel = int(abs(self.rebuilt[step, 0] - self.digits[0]).argmax())
        z, rebuilt, worst = self._pixel(pixel, step)
        others = Symbol(f"other pixels@{step}", r"E_\text{rest}", error - worst.value)
        own = Line(f"your error@{step}", "E", worst + others, error)
        held_out = lines.mean_error_line("held out", self.held_out_errors[step], self.problem.seed, step)
        sentence = (
            f"The largest error of your digit is in {lines.pixel_name(pixel)}. Click any reconstructed "
            "pixel to see its working."
            if any(self.problem.image)
            else "Your digit is empty, so the code and the reconstruction depend only on the biases."
        )
        title = f"After {counted(epoch, 'epoch')}" if epoch else "Before training"
        return Working(title, sentence, [z, rebuilt, worst, own, held_out])

    def pick(self, item: str, step: int) -> Working:
        pixel = lines.picked_pixel(item)
        sentence = "The output unit of this pixel multiplies the previous layer h by its weights v."
        return Working(f"The pixel in {lines.pixel_name(pixel)}", sentence, self._pixel(pixel, step))

    def results(self) -> Mapping[str, Any]:
        return {
            "epochs": self.epochs,
            "train_errors": self.train_errors,
            "held_out_errors": self.held_out_errors,
            "pca_error": self.pca_error,
            "code": self.codes[-1],
            "rebuilt": self.rebuilt[-1, 0],
            "error": float(self.own_errors[-1]),
        }

    def summary(self) -> str:
        return (
            f"{note_if_empty(self.problem.image)}With a code of {counted(self.problem.code, 'number')}, "
            f"the final test error is {show(self.held_out_errors[-1], 3)}. Principal component analysis "
            f"(PCA) has {show(self.pca_error, 3)}."
        )


@cached
def _learning_curves(settings: Settings) -> tuple[Floats, Floats]:
    """The mean error at each recorded epoch, on the training digits and on the held-out ones."""
    models = trained(settings)
    training, held_out = (
        np.array([mean_error(m, part.pixels) for m in models]) for part in split(settings.seed)
    )
    return training, held_out


def solve(problem: Autoencoder) -> LearningTrace:
    settings, digits = problem.settings(problem.code), problem.shown_digits()
    models, epochs = trained(settings), checkpoints(problem.epochs)
    codes = np.array([output(model.encoder, digits[:1])[0] for model in models])
    rebuilt = np.array([reconstruct(model, digits) for model in models])
    pca_error = mean_error(fitted_pca(problem.code, problem.seed), split(problem.seed)[1].pixels)
    return LearningTrace(
        problem, epochs, models, *_learning_curves(settings), codes, rebuilt, digits, pca_error
    )


PRESETS = (
    Preset(
        "Eight numbers",
        "The encoder reduces 64 pixels to 8 numbers. The reconstructions start as noise, and the "
        "final error is below that of PCA.",
        QUICK,
    ),
    Preset(
        "One number",
        "The code is too small. The error is more than twice the error with eight numbers.",
        QUICK | {"code": 1},
    ),
    Preset(
        "A linear autoencoder",
        "Without activation functions, the error falls to that of PCA and no further.",
        {"network": "linear"},
    ),
    Preset(
        "Not a digit",
        "The network was trained only on digits. After training, the error for this square is over "
        "five times that for a digit.",
        QUICK | {"image": parse_digit("88888888" + "80000008" * 6 + "88888888")},
    ),
    Preset(
        "Learning rate too high",
        "The updates are too large, and the final error is higher than that of PCA with one number.",
        QUICK | {"rate": 0.5},
    ),
)

KIND = Kind(Autoencoder, solve, PRESETS)
