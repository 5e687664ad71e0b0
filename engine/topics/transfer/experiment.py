"""One run of the transfer experiment on the digits, and the working that both kinds share."""

from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from engine import progress
from engine.caching import cached
from engine.data.digit_experiments import Rate
from engine.data.digits import CLASSES, SIDE, Digits, split
from engine.networks.network import Weights
from engine.networks.trainer import train
from engine.numbers import Floats, Ints
from engine.problem import InputError, Problem, Seed
from engine.working import Line, Operator, Symbol

from . import algorithm
from .algorithm import METHODS, classifier, count_correct

MAX_LABELS, MAX_UPDATES, MAX_RUNS = 32, 150, 8

Design = Literal["convolution", "dense"]
Striped = Literal["both", "new", "neither"]
Classes = Annotated[
    tuple[Annotated[int, Field(ge=0, lt=CLASSES)], ...], Field(min_length=2, max_length=CLASSES)
]


class Setting(NamedTuple):
    """All that one run depends on, besides its number of labels."""

    old: tuple[int, ...]
    new: tuple[int, ...]
    network: Design
    striped: Striped
    updates: int
    rate: float
    seed: int


class TransferProblem(Problem):
    old: Classes = (0, 1, 2, 3, 4)
    new: Classes = (5, 6, 7, 8, 9)
    network: Design = "convolution"
    striped: Striped = "both"
    updates: Annotated[int, Field(ge=1, le=MAX_UPDATES)] = 60
    rate: Rate = 0.01
    seed: Seed = 0
    runs: Annotated[int, Field(ge=2, le=MAX_RUNS)] = 5

    @model_validator(mode="after")
    def _classes_differ(self) -> Self:
        for field, classes in (("old", self.old), ("new", self.new)):
            if len(set(classes)) < len(classes):
                raise InputError(field, "lists a digit twice")
        return self

    @property
    def settings(self) -> list[Setting]:
        """One for each run. Their seeds count up from `seed`."""
        shared = self.old, self.new, self.network, self.striped, self.updates, self.rate
        return [Setting(*shared, self.seed + run) for run in range(self.runs)]

    def require_solvable(self) -> None:
        if both := sorted(set(self.old) & set(self.new)):
            raise InputError("new", f"must not include an old digit, but has {both[0]}")


def on_stripes(pixels: Floats, random: np.random.Generator) -> Floats:
    """Half the digit's ink, and half a shade that is drawn at random for each row of each image."""
    shades = random.random((len(pixels), SIDE)).repeat(SIDE, axis=1)
    return (pixels + shades) / 2


def task(classes: tuple[int, ...], striped: bool, seed: int) -> list[Digits]:
    """The training and the held-out digits of these classes, each labelled by its place in `classes`."""
    random, parts = np.random.default_rng([seed, *classes]), []
    for digits in split(seed):
        rows, labels = np.nonzero(digits.labels[:, np.newaxis] == classes)
        pixels = digits.pixels[rows]
        parts.append(Digits(on_stripes(pixels, random) if striped else pixels, labels))
    return parts


class Pretrained(NamedTuple):
    weights: Weights
    accuracy: float  # on held-out digits of the old classes
    cost: int  # multiply-adds


@cached
def pretrained(old: tuple[int, ...], design: Design, striped: bool, seed: int) -> Pretrained:
    net, (training, held_out) = classifier(design, len(old)), task(old, striped, seed)
    weights = algorithm.pretrain(net, training.pixels, training.labels, seed, train)
    weights = {name: w.copy() for name, w in weights.items()}  # a view would keep all epochs in the cache
    snapshot = {name: w[np.newaxis] for name, w in weights.items()}
    accuracy = count_correct(net, snapshot, held_out.pixels, held_out.labels)[0] / len(held_out)
    cost = algorithm.training_cost(net, frozen=False)
    return Pretrained(weights, float(accuracy), algorithm.PRETRAINING_EPOCHS * len(training) * cost)


class TransferRun(NamedTuple):
    """The results of the three methods on the same labelled digits."""

    source: Pretrained
    labelled: Digits
    accuracies: Floats  # (recorded updates, methods), in per cent of the held-out digits
    snapshots: list[Weights]  # for each method, at the recorded updates


def run_methods(setting: Setting, labels: int, recorded: Ints) -> TransferRun:
    old, new, design, striped, updates, rate, seed = setting
    with progress.part(0, 1 + len(METHODS)):
        source, net = pretrained(old, design, striped == "both", seed), classifier(design, len(new))
    pool, held_out = task(new, striped != "neither", seed)
    few = pool.take(np.concatenate([np.flatnonzero(pool.labels == k)[:labels] for k in range(len(new))]))
    snapshots = []
    for place, start in enumerate(algorithm.starting_points(net, source.weights, seed), start=1):
        with progress.part(place, 1 + len(METHODS)):
            history = algorithm.learn_new_classes(net, start, few.pixels, few.labels, rate, updates, train)
        snapshots.append({name: weights[recorded] for name, weights in history.items()})
    correct = np.array([count_correct(net, each, held_out.pixels, held_out.labels) for each in snapshots])
    return TransferRun(source, few, 100 * correct.T / len(held_out), snapshots)


def mean_accuracy_lines(accuracies: Floats, when: int) -> list[Line]:
    """`accuracies` is (runs, methods), in per cent."""
    count = len(accuracies)
    added = " + ".join(f"#{k + 1}" for k in range(count))
    mean = Operator(f"({added})/{count}", lambda *runs: sum(runs) / count)
    found = []
    for method, values in zip(METHODS, accuracies.T, strict=True):
        runs = [Symbol(f"{method} run {k}@{when}", f"a_{k}", a) for k, a in enumerate(values, start=1)]
        tex = rf"\bar{{a}}_\text{{{method}}}"
        found.append(Line(f"{method}@{when}", tex, mean(*runs), values.mean(), highlight=[method], unit="%"))
    return found


def against_scratch(accuracies: Floats) -> str:
    """Both kinds of transfer in a sentence, from (runs, methods) in per cent."""
    gains = accuracies[:, :2] - accuracies[:, 2:]
    frozen, tuned = (f"{'gains' if gain >= 0 else 'loses'} {abs(gain):.1f}" for gain in gains.mean(axis=0))
    first, second = (gains > 0).sum(axis=0)
    return (
        f"Against training from scratch, freezing {frozen} points (better in {first} of {len(gains)} "
        f"runs) and fine-tuning {tuned} (in {second})."
    )
