"""Frozen, fine-tuned and from scratch, with more and more labelled digits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine.caching import cached
from engine.kinds import Kind, Preset
from engine.networks.in_turn import in_turn
from engine.numbers import Floats, counted
from engine.trace import Trace
from engine.working import Working

from . import experiment
from .algorithm import METHODS

COUNTS = (1, 2, 4, 8, 16, experiment.MAX_LABELS)


class TransferLabels(experiment.TransferProblem):
    kind: Literal["transfer_labels"] = "transfer_labels"


@cached
def _final_accuracies(setting: experiment.Setting) -> Floats:
    """(counts, methods). A larger set of labelled digits includes each smaller one."""
    runs = in_turn(lambda count: experiment.run_methods(setting, count, np.array([setting.updates])), COUNTS)
    return np.array([run.accuracies[0] for run in runs])


@dataclass(frozen=True, eq=False)
class LabelsTrace(Trace[TransferLabels]):
    accuracies: Floats  # (counts, runs, methods), in per cent

    @property
    def steps(self) -> int:
        return len(COUNTS)

    def working(self, step: int) -> Working:
        return Working(
            f"{counted(COUNTS[step], 'label')} for each new class",
            experiment.against_scratch(self.accuracies[step]),
            experiment.mean_accuracy_lines(self.accuracies[step], step),
        )

    def results(self) -> Mapping[str, Any]:
        by_method = dict(zip(METHODS, self.accuracies.transpose(2, 0, 1), strict=True))
        return {"labels": list(COUNTS), "accuracies": by_method}

    def summary(self) -> str:
        few, many = (
            "{:.0f}%, {:.0f}% and {:.0f}%".format(*self.accuracies[step].mean(axis=0)) for step in (0, -1)
        )
        return (
            f"The frozen, fine-tuned and from-scratch networks reach {few} with one label per class, and "
            f"{many} with {COUNTS[-1]}."
        )


def solve(problem: TransferLabels) -> LabelsTrace:
    problem.require_solvable()
    return LabelsTrace(problem, np.stack(in_turn(_final_accuracies, problem.settings), axis=1))


_SHORT = {"runs": 2, "updates": 30, "rate": 0.02}  # so that an example appears quickly

PRESETS = (
    Preset(
        "Striped background",
        "Transfer helps most when there are few labels. With 32 labels per class, training from "
        "scratch is almost as accurate.",
        _SHORT,
    ),
    Preset(
        "Clean background",
        "The three accuracies differ by only a few percentage points, so transfer helps little here.",
        {"runs": 4, "updates": 40, "striped": "neither"},
    ),
    Preset(
        "Negative transfer",
        "Frozen dense features, pre-trained only on 0 and 1, are worse than training from scratch "
        "with any number of labels.",
        {"network": "dense", "striped": "neither", "old": (0, 1)},
    ),
)

KIND = Kind(TransferLabels, solve, PRESETS)
