"""Many to many: is each word a name? Read in both directions, forwards only, and with no context."""

from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import Floats
from engine.recurrent.notation import sigma
from engine.working import Line, Symbol, Working

from .sentence_taggers import SentenceProblem, SentenceTrace, dot_product, read_sentences

MODELS = {"both_ways": "Bidirectional", "forward": "Forward only", "word": "Single word"}
SIDES = {"forward": r"\rightarrow", "backward": r"\leftarrow"}


class NameTagger(SentenceProblem):
    task: ClassVar[str] = "names"
    kind: Literal["name_tagger"] = "name_tagger"


@dataclass(frozen=True, eq=False)
class NameTrace(SentenceTrace[NameTagger]):
    @property
    def score_parts(self) -> Floats:
        """What each direction adds to the score: (sides, sentences, words)."""
        output = self.outputs["both_ways"]
        return np.array([half.sum(axis=2) for half in np.split(output.states * output.weights, 2, axis=2)])

    def working(self, step: int) -> Working:
        at, output, highlight = self.places[step], self.outputs["both_ways"], [f"word@{step}"]
        parts = []
        halves = zip(
            np.split(output.weights, 2), np.split(output.states[at], 2), self.score_parts, strict=True
        )
        for (side, arrow), (w, h, part) in zip(SIDES.items(), halves, strict=True):
            tex = rf"\mathbf{{w}}^{{{arrow}}} \cdot \mathbf{{h}}^{{{arrow}}}"
            product = dot_product(f"{side}@{step}", tex, w, h)
            parts.append(Line(f"{side}@{step}", f"s^{{{arrow}}}", product, part[at], highlight=highlight))
        score = parts[0] + parts[1] + Symbol("b", "b", output.bias)
        p = Line(
            f"name@{step}", r"p_{\text{name}}", sigma(score), output.probabilities[at], highlight=highlight
        )
        sentence = (
            f"The probability of a name is {p.value:.0%} in the bidirectional network, and "
            f"{self.outputs['forward'].probabilities[at]:.0%} in the forward network."
        )
        return Working(self.title(step), sentence, [*parts, p], highlight=highlight)

    def summary(self) -> str:
        p = self.outputs["both_ways"].probabilities
        found = (
            ", ".join(f"“{word[:30]}”" for time, word in enumerate(words) if p[row, time] > 0.5) or "none"
            for row, words in enumerate(self.words)
        )
        return " ".join(
            f"No word of sentence {row + 1} is in the vocabulary, so the output is only a guess."
            if self.knows_no_word(row)
            else f"Names found in sentence {row + 1}: {names}."
            for row, names in enumerate(found)
        )


def solve(problem: NameTagger) -> NameTrace:
    return NameTrace(problem, read_sentences(problem, MODELS))


_EPOCHS = 7  # fewer than the default, so that an example appears quickly and needs no numba
PRESETS = (
    Preset(
        "The next word decides",
        "Both sentences start with the same word. Only the bidirectional network can tell which "
        "“rose” is a name.",
        {"sentences": ["rose smiled when tom left", "rose petals fell when tom left"], "epochs": _EPOCHS},
    ),
    Preset(
        "The word before decides",
        "Here the forward network is enough. A network that uses a single word gives the same output "
        "both times.",
        {"sentences": ["tom waved and we found bill", "tom waved and we found the bill"], "epochs": _EPOCHS},
    ),
    Preset(
        "An unknown word",
        "“Zelmo” was not in the training set. The context alone shows that it is a name in sentence "
        "1 and not in sentence 2.",
        {"sentences": ["then zelmo smiled", "then we met the zelmo"], "epochs": 18},
    ),
    Preset(
        "Untrained",
        "Before training the weights are random, so few test sentences have every word correct.",
        {"sentences": ["rose smiled when tom left", "rose petals fell when tom left"], "epochs": 0},
    ),
)

KIND = Kind(NameTagger, solve, PRESETS)
