"""Training an LSTM to remember a capital letter, an epoch at each step. Every step also reads the probe."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, show
from engine.recurrent.notation import accuracy_formula
from engine.recurrent.recall_task import HELD_OUT_ROWS, LETTERS, encode
from engine.trace import Trace
from engine.working import Line, Symbol, Working, exp, total

from .algorithm import read_out
from .history import LstmHistory
from .training import QUICK, RecallProblem, TrainedLstm, trained_lstm


class LstmRecall(RecallProblem):
    kind: Literal["lstm_recall"] = "lstm_recall"


@dataclass(frozen=True, eq=False)
class RecallTrace(Trace[LstmRecall]):
    """Step k is the network after k epochs."""

    training: TrainedLstm
    gates: dict[str, Floats]  # f, i, o and c on the probe: (steps, units, times)
    scores: Floats  # at the probe's end: (steps, letters)
    probabilities: Floats

    @property
    def steps(self) -> int:
        return len(self.scores)

    @property
    def accuracy(self) -> Floats:
        return self.training.held_out_scores[0] / HELD_OUT_ROWS

    def working(self, step: int) -> Working:
        right, loss = (scores[step] for scores in self.training.held_out_scores)
        share = accuracy_formula(f"right@{step}", right)
        accuracy = Line(
            f"accuracy@{step}", r"\text{accuracy}", share, self.accuracy[step], highlight=["accuracy"]
        )
        sentence = (
            f"{right} of {HELD_OUT_ROWS} test sequences are correct (mean loss {show(loss, 3)}). For "
            f"yours, the network {self.problem.verdict(self.probabilities[step])}."
        )
        title = f"After {counted(step, 'epoch')}" if step else "Before training"
        return Working(title, sentence, [accuracy, self._probability(step)])

    def _probability(self, step: int) -> Line:
        """Of the probe's capital, or of the most probable letter if it has no single capital."""
        capitals, scores = self.problem.capitals, self.scores[step]
        k = LETTERS.index(capitals) if len(capitals) == 1 else int(scores.argmax())
        if abs(scores).max() > 500:  # e to this power would overflow, and a shift changes no probability
            scores = scores - scores.max()
        powers = [
            exp(Symbol(f"s_{letter}@{step}", "s_{#}", score, [letter]))
            for letter, score in zip(LETTERS, scores.tolist(), strict=True)
        ]
        name, result = f"p_{LETTERS[k]}@{step}", self.probabilities[step, k]
        return Line(name, "p_{#}", powers[k] / total(powers), result, [LETTERS[k]], highlight=["answer"])

    def results(self) -> Mapping[str, Any]:
        return {
            "held_out_accuracy": float(self.accuracy[-1]),
            "held_out_losses": self.training.held_out_scores[1],
            "training_losses": self.training.result.losses,
            "probabilities": self.probabilities[-1],
            "weights": self.training.weights(),
        }

    def summary(self) -> str:
        right = self.training.held_out_scores[0][-1]
        return (
            f"After {counted(self.steps - 1, 'epoch')}, the network finds the capital letter in {right} "
            f"of {HELD_OUT_ROWS} test sequences. Random guessing finds about "
            f"{HELD_OUT_ROWS // len(LETTERS)}."
        )


def solve(problem: LstmRecall) -> RecallTrace:
    training, x = trained_lstm(problem.settings), encode(problem.probe)
    by_epoch, outputs = [], []
    for weights in map(training.weights, range(len(training.result.epochs))):
        by_epoch.append(LstmHistory(weights["lstm.W"], weights["lstm.b"], x).values)
        outputs.append(read_out(weights["readout.W"], weights["readout.b"], by_epoch[-1]["h"][-1]))
    gates = {name: np.array([values[name].T for values in by_epoch]) for name in "fioc"}
    return RecallTrace(problem, training, gates, *np.swapaxes(outputs, 0, 1))


_LONG_ROWS = {"length": 30, "epochs": 24, "probe": "adbCbadbbdacdbabcdaabdcbbadcad"}
PRESETS = (
    Preset(
        "Remember the capital letter",
        "A long short-term memory (LSTM) network reads 15 letters, and must then output the one that "
        "was a capital.",
        QUICK,
    ),
    Preset(
        "Long sequences, forget gate closed",
        "With a bias of −3, each time step keeps about 5% of the cell state. The gradient vanishes "
        "before it reaches the capital letter, so nothing is learnt.",
        _LONG_ROWS | {"forget_bias": -3},
    ),
    Preset(
        "Long sequences, forget gate open",
        "With a bias of 4, each time step keeps about 98%. With most seeds, the network now learns "
        "the long-term dependency.",
        _LONG_ROWS | {"forget_bias": 4},
    ),
    Preset(
        "Only one unit",
        "One number must represent four letters. The network is usually better than guessing, but "
        "confuses some letters.",
        {"units": 1},
    ),
)

KIND = Kind(LstmRecall, solve, PRESETS)
