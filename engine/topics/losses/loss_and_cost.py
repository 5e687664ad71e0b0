"""What the loss views share: a step for each sample's loss, and then their mean, the cost."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from engine.numbers import Floats, counted, show
from engine.problem import Convention
from engine.trace import P, Trace
from engine.working import Line, Symbol, Working, total

MAX_SAMPLES = 12
MIN_PROBABILITY = 1e-15
Base = Annotated[Literal["e", "2"], Convention("Logarithm", {"e": "natural log", "2": "log base 2"})]


@dataclass(frozen=True, eq=False)
class CostTrace(Trace[P]):
    losses: Floats
    derivatives: Floats  # ∂L/∂ŷ for each sample
    cost: float
    cost_name: str

    @abstractmethod
    def sample(self, i: int) -> tuple[str, Sequence[Line]]:
        """The sentence and the lines of sample i, whose loss is named `L@i`."""

    @property
    def steps(self) -> int:
        return len(self.losses) + 1

    def working(self, step: int) -> Working:
        n = len(self.losses)
        if step < n:
            return Working(f"Sample {step + 1}.", *self.sample(step), highlight=[f"sample{step}"])
        summed = total(Symbol(f"L@{i}", "L_{#}", loss, [i + 1]) for i, loss in enumerate(self.losses))
        mistakes = {
            "Wrong: the losses are only added. Right: the cost is their mean, so divide by n.": summed
        }
        mean = summed / Symbol("n", "n", n)
        cost = Line("J@all", "J", mean, self.cost, highlight=["cost"], mistakes=mistakes)
        sentence = f"A loss is for one sample. The cost is the mean of the losses, here the {self.cost_name}."
        return Working("All samples.", sentence, [cost], highlight=["cost"])

    def results(self) -> Mapping[str, Any]:
        return {"losses": self.losses, "derivatives": self.derivatives, "cost": self.cost}

    def summary(self) -> str:
        text = f"The {self.cost_name} over {counted(len(self.losses), 'sample')} is {show(self.cost)}."
        if len(self.losses) == 1 or self.cost == 0:
            return text
        return (
            f"{text} Sample {self.losses.argmax() + 1} contributes "
            f"{self.losses.max() / self.losses.sum():.0%} of it."
        )
