"""Elman's cell, the GRU and the LSTM, each trained to recall a capital letter over a growing delay."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import AfterValidator, Field

from engine import progress
from engine.caching import cached
from engine.kinds import Kind, Preset, validate
from engine.networks.costs import MAX_SECONDS, TOO_LONG, seconds
from engine.networks.in_turn import in_turn
from engine.networks.recurrent_layers import CellName
from engine.numbers import Floats, show
from engine.problem import InputError, Problem, Seed
from engine.recurrent import recall_task
from engine.recurrent.notation import accuracy_formula
from engine.recurrent.recall_task import BATCH, HELD_OUT_ROWS, MAX_UNITS, TRAINING_ROWS, RecallSettings
from engine.trace import Trace
from engine.working import Line, Working

from .algorithms.memory import score_recall

CELLS: dict[CellName, str] = {"elman": "Elman", "gru": "GRU", "lstm": "LSTM"}
Length = Annotated[int, Field(ge=6, le=60)]
Lengths = Annotated[tuple[Length, ...], Field(min_length=1, max_length=8)]
SortedLengths = Annotated[Lengths, AfterValidator(lambda lengths: tuple(sorted(set(lengths))))]


class MemoryRace(Problem):
    kind: Literal["memory_race"] = "memory_race"
    lengths: SortedLengths = (6, 9, 12, 20, 30)
    units: Annotated[int, Field(ge=1, le=MAX_UNITS)] = 6
    forget_bias: Annotated[float, Field(ge=-10, le=10)] = 4.0
    """Where the LSTM's forget gate and the GRU's update gate start."""
    rate: Annotated[float, Field(gt=0, le=10)] = 0.02
    epochs: Annotated[int, Field(ge=1, le=100)] = 30
    seed: Seed = 0
    gradient: Literal["before", "after"] = "before"
    """Whether the gradient is shown before or after training."""

    def settings(self, length: int) -> RecallSettings:
        return RecallSettings(length, self.units, self.forget_bias, self.rate, self.epochs, self.seed)

    def lstm_probe(self) -> Problem:
        """The LSTM of the longest rows, reading one that it was not trained on."""
        settings = self.settings(self.lengths[-1])
        probe = recall_task.decode(recall_task.held_out_rows(settings)[0][0])
        return validate({"kind": "lstm_probe", "probe": probe, **settings._asdict()})


class CellScore(NamedTuple):
    right: int  # of the held-out rows
    parameters: int
    gradients: dict[str, Floats]  # "before" and "after" training


@cached
def compare_cells(settings: RecallSettings) -> dict[str, CellScore]:
    """All three are trained on the same rows, with the same schedule."""
    x, answers = recall_task.held_out_rows(settings)

    def score(cell: CellName) -> CellScore:
        net = recall_task.recall_network(cell, settings)
        result = recall_task.train_to_recall(cell, settings, progress.report)
        _, before = score_recall(net, result.weights(0), x, answers)
        right, after = score_recall(net, result.weights(), x, answers)
        return CellScore(right, net.size, {"before": before, "after": after})

    return dict(zip(CELLS, in_turn(score, CELLS), strict=True))


@dataclass(frozen=True, eq=False)
class MemoryTrace(Trace[MemoryRace]):
    """A step for each length of row."""

    scores: list[dict[str, CellScore]]

    @property
    def steps(self) -> int:
        return len(self.scores)

    def opening_step(self) -> int:
        return self.steps - 1

    def accuracy(self, cell: str) -> Floats:
        return np.array([by_cell[cell].right for by_cell in self.scores]) / HELD_OUT_ROWS

    def gradients(self, cell: str, step: int) -> Floats:
        return self.scores[step][cell].gradients[self.problem.gradient]

    def working(self, step: int) -> Working:
        length, lines = self.problem.lengths[step], []
        for cell, name in CELLS.items():
            share = accuracy_formula(f"{name} right@{length}", self.scores[step][cell].right)
            lines.append(
                Line(f"{name} accuracy@{length}", rf"\text{{{name}}}", share, self.accuracy(cell)[step])
            )
        first = ", ".join(f"{name} {show(self.gradients(cell, step)[0], 2)}" for cell, name in CELLS.items())
        title = f"Sequences of {length} letters: a delay of {length - length // 3} to {length - 1} time steps"
        sentence = (
            f"These are the test accuracies. The gradient at the first letter, {self.problem.gradient} "
            f"training, is: {first}."
        )
        return Working(title, sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {
            "accuracy": {cell: self.accuracy(cell) for cell in CELLS},
            "gradients": {cell: [self.gradients(cell, step) for step in range(self.steps)] for cell in CELLS},
            "parameters": {cell: self.scores[0][cell].parameters for cell in CELLS},
        }

    def summary(self) -> str:
        scores = ", ".join(f"{name} {self.accuracy(cell)[-1]:.0%}" for cell, name in CELLS.items())
        return (
            f"The test accuracy on sequences of {self.problem.lengths[-1]} letters is: {scores}. Random "
            "guessing gives 25%."
        )


def solve(problem: MemoryRace) -> MemoryTrace:
    longest = problem.settings(problem.lengths[-1])
    epoch = sum(seconds(recall_task.recall_network(cell, longest), TRAINING_ROWS, BATCH, 1) for cell in CELLS)
    max_epochs = int(MAX_SECONDS / (epoch * sum(problem.lengths) / longest.length))
    if problem.epochs > max_epochs:
        raise InputError("epochs", f"{TOO_LONG}; at most {max_epochs} would fit")
    return MemoryTrace(problem, in_turn(compare_cells, map(problem.settings, problem.lengths)))


_QUICK = {"lengths": [6, 16], "epochs": 9}  # the defaults take over a second
PRESETS = (
    Preset(
        "A short and a long delay",
        "Each network must remember a capital letter. The Elman network fails on long sequences. The "
        "gated recurrent unit (GRU) and long short-term memory (LSTM) succeed.",
        _QUICK,
    ),
    Preset(
        "Gates that start closed",
        "Gates help only while they are open. With a bias of −3, the gradient also vanishes in the "
        "GRU and the LSTM.",
        _QUICK | {"forget_bias": -3},
    ),
    Preset(
        "More units",
        "With 16 units, the Elman network has more weights than the 6-unit LSTM that succeeded. It "
        "still fails on 16 letters.",
        _QUICK | {"units": 16},
    ),
)

KIND = Kind(MemoryRace, solve, PRESETS)
