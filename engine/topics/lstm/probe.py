"""The trained LSTM reading the user's row, a letter at each step."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats
from engine.recurrent.recall_task import LETTERS, MAX_UNITS, encode
from engine.trace import Trace
from engine.working import Working

from .algorithm import read_out
from .history import STAGES, Forces, LstmHistory
from .training import QUICK, RecallProblem, trained_lstm
from .unit_working import UnitWorking, picked_square


class LstmProbe(RecallProblem):
    """The row and the network can change in the training view too, so a force past the row's end is ignored,
    and a `unit` past the last means the last."""

    kind: Literal["lstm_probe"] = "lstm_probe"
    forced: Forces = ()
    unit: Annotated[int, Field(ge=1, le=MAX_UNITS)] = 1


@dataclass(frozen=True, eq=False)
class ProbeTrace(Trace[LstmProbe]):
    history: LstmHistory
    probabilities: Floats  # (times, letters): the answer if the row ended there

    @property
    def steps(self) -> int:
        return self.history.times

    @property
    def unit(self) -> int:
        return min(self.problem.unit, self.history.units) - 1

    def opening_step(self) -> int:
        return next((step for step, letter in enumerate(self.problem.probe) if letter.isupper()), 0)

    def working(self, step: int) -> Working:
        unit = UnitWorking(self.history, step + 1, self.unit)
        letter, now = self.problem.probe[step], self.probabilities[step]
        lines = [*(unit.gate(gate, short=True) for gate in "fia"), unit.cell_state()]
        lines += [unit.gate("o", short=True), unit.hidden_state()]
        sentence = (
            f"Unit {self.unit + 1}: {unit.sentence('c')} If the sequence ended here, the answer would be "
            f"{LETTERS[int(now.argmax())]} ({now.max():.0%})."
        )
        return Working(f"Time {step + 1}: reading “{letter}”", sentence, lines)

    def pick(self, item: str, step: int) -> Working:
        return picked_square(self.history, item)

    def results(self) -> Mapping[str, Any]:
        recalled = LETTERS[int(self.probabilities[-1].argmax())]
        values = {name: self.history.values[name] for name in STAGES}
        return {"recalled": recalled, "probabilities": self.probabilities, **values}

    def summary(self) -> str:
        return f"At the end of the sequence the network {self.problem.verdict(self.probabilities[-1])}."


def solve(problem: LstmProbe) -> ProbeTrace:
    weights = trained_lstm(problem.settings).weights()
    forced = [force for force in problem.forced if force.time <= len(problem.probe)]
    history = LstmHistory(weights["lstm.W"], weights["lstm.b"], encode(problem.probe), forced)
    probabilities = [read_out(weights["readout.W"], weights["readout.b"], h)[1] for h in history.values["h"]]
    return ProbeTrace(problem, history, np.array(probabilities))


PRESETS = (
    Preset(
        "One capital letter",
        "The answer changes to C, and the small letters that follow do not change it again.",
        QUICK,
    ),
    Preset(
        "A sequence twice as long",
        "The network was trained on sequences of 15 letters, but it still answers B after 30 letters.",
        QUICK | {"probe": "dcBadacdaacddcaadcacdadccadcda"},
    ),
    Preset(
        "Cell state erased",
        "The gates f and i are forced to 0 at time 8, so c and h become 0. The capital letter no "
        "longer affects the answer.",
        QUICK | {"forced": [{"gate": gate, "time": 8, "value": 0} for gate in "fi"]},
    ),
    Preset(
        "A late capital letter",
        "In training, the capital letter was always among the first five. The network misses a D at time 15.",
        QUICK | {"probe": "adbbadbbdadbdaD"},
    ),
)

KIND = Kind(LstmProbe, solve, PRESETS)
