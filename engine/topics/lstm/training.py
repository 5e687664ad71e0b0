"""The LSTM that is trained on the recall task, which two views share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, Field

from engine import progress
from engine.caching import cached
from engine.networks.evaluation import replay
from engine.networks.training import TrainingResult
from engine.numbers import Floats, Ints
from engine.problem import Problem, Seed
from engine.recurrent import recall_task
from engine.recurrent.recall_task import LETTERS, MAX_UNITS, RecallSettings

MAX_PROBE_LETTERS = 100
QUICK = {"epochs": 20}
"""For the examples, which then appear sooner."""


def _letters_only(text: str) -> str:
    letters = "".join(text.split())
    for letter in letters:
        if letter not in LETTERS + LETTERS.lower():
            raise ValueError(f"may contain only the letters a to d and A to D, but has “{letter}”")
    if not 1 <= len(letters) <= MAX_PROBE_LETTERS:
        raise ValueError(f"needs 1 to {MAX_PROBE_LETTERS} letters, but has {len(letters):,}")
    return letters


class RecallProblem(Problem):
    length: Annotated[int, Field(ge=6, le=60)] = 15
    units: Annotated[int, Field(ge=1, le=MAX_UNITS)] = 6
    forget_bias: Annotated[float, Field(ge=-10, le=10)] = 2.0
    rate: Annotated[float, Field(gt=0, le=10)] = 0.02
    epochs: Annotated[int, Field(ge=1, le=100)] = 30
    seed: Seed = 0
    probe: Annotated[str, AfterValidator(_letters_only)] = "adCbadbbdacdbab"

    @property
    def settings(self) -> RecallSettings:
        """The probe is not among them, so typing a new one does not train again."""
        return RecallSettings(self.length, self.units, self.forget_bias, self.rate, self.epochs, self.seed)

    @property
    def capitals(self) -> str:
        return "".join(filter(str.isupper, self.probe))

    def verdict(self, probabilities: Floats) -> str:
        """The network's answer for the probe, as the end of a sentence."""
        answer = LETTERS[int(probabilities.argmax())]
        text = f"answers {answer} ({probabilities.max():.0%})"
        if len(self.capitals) != 1:
            return f"{text}, but every training sequence had exactly one capital letter"
        return f"{text}, which is {'correct' if answer == self.capitals else 'wrong'}"


@dataclass(frozen=True, eq=False)
class TrainedLstm:
    settings: RecallSettings
    result: TrainingResult

    def weights(self, epoch: int = -1) -> dict[str, Floats]:
        return {name.replace("1.", "lstm."): value for name, value in self.result.weights(epoch).items()}

    @cached_property
    def held_out_scores(self) -> tuple[Ints, Floats]:
        """How many rows are right, and the mean loss: at the start and after each epoch."""
        net = recall_task.recall_network("lstm", self.settings)
        x, answers = recall_task.held_out_rows(self.settings)
        losses, values = replay(net, self.result.snapshots, x, recall_task.one_hot(answers), ["readout.z"])
        return (values["readout.z"].argmax(axis=2) == answers).sum(axis=1), losses


@cached
def trained_lstm(settings: RecallSettings) -> TrainedLstm:
    return TrainedLstm(settings, recall_task.train_to_recall("lstm", settings, progress.report))
