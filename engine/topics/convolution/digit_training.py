"""The digit network learning, epoch by epoch, scored on digits that it never trains on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from engine.data.digits import SIDE
from engine.kinds import Kind, Preset
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .digit_model import KERNEL_SIZE, PADDING, SHORT_TRAINING, DigitModel, DigitSettings, trained
from .parameter_count import ParameterCount
from .parameter_count import solve as count


class DigitTraining(DigitSettings):
    kind: Literal["digit_training"] = "digit_training"


@dataclass(frozen=True, eq=False)
class DigitTrainingTrace(Trace[DigitTraining]):
    """Step n is the network after n epochs."""

    model: DigitModel
    dense_parameters: int

    @property
    def steps(self) -> int:
        return self.problem.epochs + 1

    def opening_step(self) -> int:
        return min(1, self.problem.epochs)

    def working(self, step: int) -> Working:
        model = self.model
        right = Symbol(f"right@{step}", r"n_{\text{correct}}", int(model.correct[step]))
        held_out = Symbol("held out", r"n_{\text{test}}", len(model.held_out))
        lines = [Line(f"accuracy@{step}", r"\text{accuracy}", right / held_out, model.accuracy[step])]
        if step == 0:
            return Working(
                "Before training", "The weights are random, so the predictions are mostly wrong.", lines
            )
        mean = model.run.losses[step - 1]
        summed = Symbol(f"summed loss@{step}", r"\sum (-\ln \hat{y}_{\text{true}})", mean * model.samples)
        samples = Symbol("samples", r"n_{\text{train}}", model.samples)
        return Working(
            f"Epoch {step}",
            f"One more pass over the {model.samples:,} training images has adjusted the kernels and the output layer.",
            [*lines, Line(f"loss@{step}", "L", summed / samples, mean)],
        )

    def results(self) -> Mapping[str, Any]:
        return {
            "accuracy": float(self.model.accuracy[-1]),
            "accuracies": self.model.accuracy,
            "losses": self.model.run.losses,
            "parameters": self.model.net.size,
            "dense_parameters": self.dense_parameters,
        }

    def summary(self) -> str:
        return (
            f"Classifies {self.model.accuracy[-1]:.1%} of the test digits correctly, with "
            f"{self.model.net.size:,} parameters. "
            f"Dense layers of the same sizes would need {self.dense_parameters:,}."
        )


def solve(problem: DigitTraining) -> DigitTrainingTrace:
    sizes = ParameterCount(side=SIDE, filters=problem.filters, size=KERNEL_SIZE, padding=PADDING)
    return DigitTrainingTrace(problem, trained(problem), count(sizes).answer["dense_parameters"])


PRESETS = (
    Preset(
        "A small LeNet",
        "The kernels start as random numbers and are learnt by backpropagation. The test accuracy ends above 95%.",
        SHORT_TRAINING,
    ),
    Preset(
        "One layer is enough",
        "For such small images, one layer of eight kernels also gives an accuracy above 95%.",
        {"filters": (8,), "epochs": 10},
    ),
    Preset(
        "Too few kernels",
        "With one kernel in each layer, the output layer has only four inputs. The accuracy stays below 80%.",
        SHORT_TRAINING | {"filters": (1, 1)},
    ),
    Preset(
        "Learning rate too large",
        "After very large updates the ReLU neurons always output 0 (dying ReLU), so most predictions are wrong.",
        SHORT_TRAINING | {"rate": 1},
    ),
)

KIND = Kind(DigitTraining, solve, PRESETS)
