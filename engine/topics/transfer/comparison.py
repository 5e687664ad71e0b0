"""Frozen, fine-tuned and from scratch, update by update, on the same few labelled digits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.caching import cached
from engine.data.digit_experiments import OwnDigit, checkpoints, parse_digit
from engine.kinds import Kind, Preset
from engine.networks.evaluation import replay
from engine.networks.in_turn import in_turn
from engine.numbers import Floats, Ints, counted
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from . import experiment
from .algorithm import METHODS, classifier, training_cost

SEVEN = parse_digit("00577760 00544850 00001710 00246850 00478420 00037000 00064000 00071000")


class Transfer(experiment.TransferProblem):
    kind: Literal["transfer"] = "transfer"
    labels: Annotated[int, Field(ge=1, le=experiment.MAX_LABELS)] = 2
    image: OwnDigit = SEVEN


class Study(NamedTuple):
    updates: Ints
    accuracies: Floats  # (recorded updates, runs, methods), in per cent
    first: experiment.TransferRun  # the run that is drawn
    pretraining_cost: float  # the mean over the runs


@cached
def study(settings: tuple[experiment.Setting, ...], labels: int) -> Study:
    updates = checkpoints(settings[0].updates)
    runs = in_turn(lambda setting: experiment.run_methods(setting, labels, updates), settings)
    accuracies = np.stack([run.accuracies for run in runs], axis=1)
    return Study(updates, accuracies, runs[0], float(np.mean([run.source.cost for run in runs])))


@dataclass(frozen=True, eq=False)
class TransferTrace(Trace[Transfer]):
    study: Study
    products: Sequence[int]  # F and R
    costs: Ints  # (steps, methods): multiply-adds so far
    image: Floats  # the user's digit, on the same kind of paper as the new digits
    probabilities: Floats  # (steps, methods, new classes), for that digit in the first run

    @property
    def steps(self) -> int:
        return len(self.study.updates)

    def opening_step(self) -> int:
        return min(3, self.steps - 1)

    def _cost_lines(self, step: int) -> list[Line]:
        t = Symbol(f"updates@{step}", "t", int(self.study.updates[step]))
        n = Symbol("labelled", "n", len(self.study.first.labelled))
        f, r = (Symbol(name, name, count) for name, count in zip("FR", self.products, strict=True))
        frozen, others, _ = self.costs[step].tolist()
        return [
            Line(f"frozen cost@{step}", r"C_\text{frozen}", t * n * (f + 2 * r), frozen),
            Line(f"full cost@{step}", r"C_\text{others}", t * n * (2 * f + 3 * r), others),
        ]

    def working(self, step: int) -> Working:
        accuracies = self.study.accuracies[step]
        lines = [*experiment.mean_accuracy_lines(accuracies, step), *self._cost_lines(step)]
        if step == 0:
            sentence = (
                "The new output layer starts with weights of 0, so all classes are equally probable and the "
                "first is chosen."
            )
            return Working("Before any update", sentence, lines)
        title = f"After {counted(self.study.updates[step], 'update')}"
        return Working(title, experiment.against_scratch(accuracies), lines)

    def results(self) -> Mapping[str, Any]:
        def by_method(values: Any) -> dict[str, Any]:
            return dict(zip(METHODS, values, strict=True))

        return {
            "updates": self.study.updates,
            "accuracies": by_method(self.study.accuracies.transpose(2, 0, 1)),
            "costs": by_method(self.costs.T),
            "pretraining_cost": self.study.pretraining_cost,
            "old_accuracy": 100 * self.study.first.source.accuracy,
            "probabilities": by_method(self.probabilities[-1]),
        }

    def summary(self) -> str:
        means = self.study.accuracies.mean(axis=1)
        frozen, tuned, scratch = means[-1]
        ending = (
            f"The final mean test accuracy is {frozen:.0f}% frozen, {tuned:.0f}% fine-tuned and "
            f"{scratch:.0f}% from scratch."
        )
        if means[0, -1] >= scratch:
            return ending
        first, second = (
            f"by update {self.study.updates[there.argmax()]}" if there.any() else "never"
            for there in (means[:, :2] >= scratch).T
        )
        return f"{ending} Time to reach {scratch:.0f}%: frozen {first}, fine-tuned {second}."


def solve(problem: Transfer) -> TransferTrace:
    problem.require_solvable()
    runs, net = study(tuple(problem.settings), problem.labels), classifier(problem.network, len(problem.new))
    per_image = [training_cost(net, frozen=method == "frozen") for method in METHODS]
    costs, image = np.outer(runs.updates * len(runs.first.labelled), per_image), np.array([problem.image])
    if problem.striped != "neither":
        image = experiment.on_stripes(image, np.random.default_rng(problem.seed))
    outputs = [replay(net, each, image, names=["output"]).values["output"] for each in runs.first.snapshots]
    return TransferTrace(problem, runs, net.products, costs, image[0], np.hstack(outputs).astype(float))


_SHORT = {"runs": 4}  # so that an example appears quickly

PRESETS = (
    Preset(
        "Striped background",
        "Pre-training produced kernels that ignore the stripes. Both kinds of transfer are more "
        "accurate, early and at the end.",
        _SHORT,
    ),
    Preset(
        "Clean background",
        "Without stripes, training from scratch (from random weights) ends with about the same accuracy.",
        _SHORT | {"striped": "neither"},
    ),
    Preset(
        "Pre-trained without stripes",
        "The kernels were pre-trained on images without stripes, so transfer gives much less improvement.",
        _SHORT | {"striped": "new"},
    ),
    Preset(
        "Negative transfer",
        "Dense features pre-trained only on 0 and 1 lower the accuracy when they are frozen. "
        "Fine-tuning removes much of this loss.",
        {"network": "dense", "striped": "neither", "old": (0, 1), "labels": 8},
    ),
)

KIND = Kind(Transfer, solve, PRESETS)
