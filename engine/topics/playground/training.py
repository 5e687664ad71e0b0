"""Training a network on points in the plane, an epoch at a step:  w ← w − η ∂(E + R)/∂w  for each batch."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from engine import progress
from engine.kinds import Kind, validate
from engine.networks import small_network
from engine.networks.costs import MAX_SECONDS
from engine.networks.small_network import plain_layers, sample_fields
from engine.numbers import Floats
from engine.problem import InputError, Problem
from engine.trace import Trace
from engine.working import Working

from .examples import EXAMPLES
from .lines import epoch_working, outcome, picked_working, scores
from .setup import Epoch, Setup
from .trained_network import TrainedNetwork

_DATA = ("data", "points", "labels", "count", "noise", "data_seed", "test_share")


class Training(Setup, Problem):
    kind: Literal["training"] = "training"
    pinned: Setup | None = None
    """An earlier run, to compare with."""
    marked: Epoch | None = None
    """The epoch to export, to open in backprop or to change the rate at. None is the last."""

    def replace(self, **changes: Any) -> Self:
        """A pinned run is there to compare two runs on the same data, so it is removed when the data changes."""
        changed = super().replace(**changes)
        if not changed.pinned or "pinned" in changes:
            return changed
        has_new_data = any(getattr(changed, name) != getattr(self, name) for name in _DATA)
        return changed.replace(pinned=None) if has_new_data else changed

    def setup(self) -> Setup:
        return Setup(**{name: getattr(self, name) for name in Setup.model_fields})

    def conventions_in_force(self) -> list[str]:
        squared, log = super().conventions_in_force()
        return [squared if self.is_regression else log]


def read_item(item: str) -> tuple[int, int, int]:
    """A pick is "<layer>:<unit>:<source>", with source 0 for the unit itself."""
    if not re.fullmatch(r"[1-9]:[1-9]:[0-9]", item):
        raise InputError("pick", "is not a neuron or a weight")
    layer, unit, source = map(int, item.split(":"))
    return layer, unit, source


@dataclass(frozen=True, eq=False)
class PlaygroundTrace(Trace[Training]):
    fit: TrainedNetwork
    pinned: TrainedNetwork | None

    @property
    def steps(self) -> int:
        return self.fit.last + 1

    @property
    def marked(self) -> int:
        return self.fit.last if self.problem.marked is None else min(self.problem.marked, self.fit.last)

    def opening_step(self) -> int:
        """Where the loss has made half of its decrease, so that some learning is visible."""
        loss = self.fit.training.loss
        halfway = int((loss <= (loss[0] + loss.min()) / 2).argmax())
        return self.fit.last if self.pinned else min(max(halfway, 1), self.fit.last)

    def working(self, step: int) -> Working:
        return epoch_working(self.fit, step)

    def pick(self, item: str, step: int) -> Working:
        return picked_working(self.fit, step, *read_item(item))

    def summary(self) -> str:
        return outcome(self.fit) + (f" Pinned: {scores(self.pinned)}." if self.pinned else "")

    def results(self) -> Mapping[str, Any]:
        run = self.fit
        return {
            "diverged": run.diverged_at is not None,
            "diverged_at": run.diverged_at,
            "train_accuracy": lambda: run.final_accuracy(on_test=False),
            "train_loss": lambda: float(run.training.loss[-1]),
            "train_losses": lambda: run.training.loss,
            "test_accuracy": lambda: run.final_accuracy(on_test=True),
            "test_loss": lambda: run.test and float(run.test.loss[-1]),
            "test_losses": lambda: run.test and run.test.loss,
            "layers": lambda: plain_layers(run.layers(run.last)),
        }

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        columns: dict[str, Floats | None] = {}
        for part, score in (("training", self.fit.training), ("test", self.fit.test)):
            if score:
                columns |= {f"{part} loss": score.loss, f"{part} accuracy": score.accuracy}
        columns |= {"penalty": self.fit.penalties, "sum of squared weights": self.fit.square_sums}
        present = {name: values.tolist() for name, values in columns.items() if values is not None}
        return [{"epoch": step} | {name: values[step] for name, values in present.items()} for step in steps]

    def exported(self, epoch: int) -> dict[str, Any]:
        return {"epoch": epoch, "inputs": self.problem.inputs, "layers": plain_layers(self.fit.layers(epoch))}

    def as_backprop(self, epoch: int) -> Problem:
        """The network of that epoch with the first training points, to step through by hand."""
        sizes, limit = self.fit.sizes, small_network.MAX_UNITS
        if len(sizes) - 1 > small_network.MAX_LAYERS or max(sizes) > limit:
            room = f"{small_network.MAX_LAYERS - 1} hidden layers of {limit} neurons, and {limit} inputs"
            raise InputError("hidden", f"the backpropagation page allows at most {room}")
        x, y = (rows[: small_network.MAX_SAMPLES].tolist() for rows in self.fit.data(on_test=False))
        samples = sample_fields([inputs + targets for inputs, targets in zip(x, y, strict=True)], sizes[0])
        network = {"kind": "backprop", "layers": plain_layers(self.fit.layers(epoch)), **samples}
        loss = {"loss": self.fit.loss.name, "log_base": self.problem.log_base}
        return validate({**network, **loss, "rate": self.problem.rate_after(epoch)})


def solve(problem: Training) -> PlaygroundTrace:
    if problem.pinned is None:
        return PlaygroundTrace(problem, TrainedNetwork(problem), None)
    with progress.part(0, 2):
        run = TrainedNetwork(problem, MAX_SECONDS / 2)
    try:
        with progress.part(1, 2):
            return PlaygroundTrace(problem, run, TrainedNetwork(problem.pinned, MAX_SECONDS / 2))
    except InputError as error:
        raise InputError(f"pinned.{error.field}", error.cause) from None


KIND = Kind(Training, solve, EXAMPLES)
