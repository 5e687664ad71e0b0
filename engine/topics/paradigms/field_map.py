"""AI, machine learning, neural computing and deep learning, each a part of the one before. Each step is a milestone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from engine.kinds import Kind, Preset
from engine.numbers import counted
from engine.problem import Problem
from engine.trace import Trace
from engine.working import Working

Area = Literal["ai", "machine_learning", "neural", "deep"]
AREAS: dict[Area, str] = {
    "ai": "Artificial intelligence",
    "machine_learning": "Machine learning",
    "neural": "Neural computing",
    "deep": "Deep learning",
}


class Milestone(NamedTuple):
    year: int
    name: str
    area: Area  # the smallest area that contains it
    topic: str  # "page" or "page/view" that simulates it, or ""
    story: str


MILESTONES = (
    Milestone(1943, "MP neuron", "neural", "mp_neuron",
              "McCulloch and Pitts compute logic with threshold units, set by hand."),
    Milestone(1949, "Hebb's rule", "neural", "hopfield",
              "Hebb proposes that a connection becomes stronger when one neuron helps to make another fire."),
    Milestone(1956, "Dartmouth", "ai", "",
              "A summer workshop at Dartmouth College starts AI as a field of research."),
    Milestone(1958, "Perceptron", "neural", "perceptron",
              "Rosenblatt publishes a network that learns from examples."),
    Milestone(1960, "ADALINE", "neural", "perceptron/adaline",
              "Widrow and Hoff train a unit by reducing its squared error. MADALINE joins several."),
    Milestone(1967, "k-means", "machine_learning", "paradigms/kmeans",
              "MacQueen names k-means, which groups data without labels."),
    Milestone(1968, "A* search", "ai", "",
              "Hart, Nilsson and Raphael find shortest paths by guided search. Nothing is learnt."),
    Milestone(1969, "Perceptron limits", "neural", "perceptron/xor",
              "Minsky and Papert prove that one layer cannot learn XOR. Funding falls (an “AI winter”)."),
    Milestone(1982, "Hopfield network", "neural", "hopfield",
              "Hopfield stores memories as minima of an energy."),
    Milestone(1986, "Backpropagation", "neural", "backprop",
              "Rumelhart, Hinton and Williams use backpropagation to train hidden layers, which solves XOR."),
    Milestone(1988, "RBF network", "neural", "rbf",
              "Broomhead and Lowe build a network of radial basis functions."),
    Milestone(1989, "Q-learning", "machine_learning", "paradigms/q_learning",
              "Watkins learns the value of actions from reward alone."),
    Milestone(1993, "Association rules", "machine_learning", "paradigms/baskets",
              "Agrawal, Imieliński and Swami find items that are often bought together."),
    Milestone(1995, "Soft-margin SVM", "machine_learning", "paradigms/classify",
              "Cortes and Vapnik's support vector machine (SVM) finds a wide margin, and allows some errors."),
    Milestone(1997, "Deep Blue", "ai", "",
              "IBM's chess machine beats Kasparov in a match, mainly by search."),
    Milestone(1997, "LSTM", "neural", "lstm",
              "Hochreiter and Schmidhuber's long short-term memory (LSTM) controls a memory cell with gates."),
    Milestone(1998, "LeNet-5", "deep", "convolution",
              "LeCun and colleagues read handwriting with a convolutional network."),
    Milestone(2001, "Echo state network", "neural", "echo_state",
              "Jaeger trains only the output of a random recurrent network."),
    Milestone(2006, "Deep autoencoder", "deep", "autoencoder",
              "Hinton and Salakhutdinov compress data through many layers."),
    Milestone(2012, "AlexNet", "deep", "convolution",
              "Krizhevsky, Sutskever and Hinton win the ImageNet challenge."),
    Milestone(2017, "Transformer", "deep", "",
              "Vaswani and colleagues replace recurrence with attention."),
)  # fmt: skip


class FieldMap(Problem):
    kind: Literal["field_map"] = "field_map"
    area: Area = "ai"
    """Visit the milestones of this area and of those inside it."""


@dataclass(frozen=True, eq=False)
class MapTrace(Trace[FieldMap]):
    milestones: Sequence[Milestone]

    @property
    def steps(self) -> int:
        return len(self.milestones)

    def working(self, step: int) -> Working:
        milestone = self.milestones[step]
        return Working(f"{milestone.year}: {milestone.name}.", milestone.story, highlight=[milestone.name])

    def pick(self, item: str, step: int) -> Working:
        names = [milestone.name for milestone in self.milestones]
        return self.working(names.index(item)) if item in names else super().pick(item, step)

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        chosen = [self.milestones[step] for step in steps]
        return [
            {"year": m.year, "milestone": m.name, "area": AREAS[m.area], "story": m.story} for m in chosen
        ]

    def results(self) -> Mapping[str, Any]:
        return {"milestones": self.table(range(self.steps))}

    def summary(self) -> str:
        first, last = self.milestones[0].year, self.milestones[-1].year
        return f"{AREAS[self.problem.area]}: {counted(self.steps, 'milestone')}, from {first} to {last}."


def solve(problem: FieldMap) -> MapTrace:
    inside = list(AREAS)[list(AREAS).index(problem.area) :]
    return MapTrace(problem, [milestone for milestone in MILESTONES if milestone.area in inside])


KIND = Kind(
    FieldMap,
    solve,
    [
        Preset(
            "The whole field",
            "Each area is a subset of the one before. Search is AI, but not machine learning.",
            {},
        ),
        Preset(
            "Neural computing",
            "The support vector machine (SVM) and k-means are not shown: they learn, but they have no neurons.",
            {"area": "neural"},
        ),
    ],
)
