"""Many to one: a recurrent network judges a review, beside a network that only counts its words."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from engine.kinds import Kind, Preset
from engine.numbers import counted
from engine.recurrent.notation import line_for, sigma
from engine.working import Symbol, Working

from .review_templates import OPINION_WORDS
from .sentence_taggers import SentenceProblem, SentenceTrace, dot_product, read_sentences

MODELS = {"forward": "Recurrent", "bag": "Bag of words"}


class SentimentTagger(SentenceProblem):
    task: ClassVar[str] = "sentiment"
    kind: Literal["sentiment_tagger"] = "sentiment_tagger"


@dataclass(frozen=True, eq=False)
class SentimentTrace(SentenceTrace[SentimentTagger]):
    def opening_step(self) -> int:
        return self.steps - 1

    def positive(self, model: str, row: int) -> float:
        return float(self.outputs[model].probabilities[row, len(self.words[row]) - 1])

    def working(self, step: int) -> Working:
        (row, time), output = self.places[step], self.outputs["forward"]
        word, at = f"word@{step}", (row, time)
        product = dot_product(f"h@{step}", r"\mathbf{w} \cdot \mathbf{h}", output.weights, output.states[at])
        score = line_for(
            Symbol(f"score@{step}", "s", output.scores[at]), product + Symbol("b", "b", output.bias), word
        )
        p = line_for(
            Symbol(f"positive@{step}", r"p_{\text{positive}}", output.probabilities[at]), sigma(score), word
        )
        if time < len(self.words[row]) - 1:
            sentence = (
                f"This word updates the hidden state. If the sentence ended here, p would be {p.value:.0%}."
            )
        elif reason := self.why_no_verdict(row):
            sentence = f"The network {reason}, so this probability is only a guess."
        else:
            sentence = f"The class is computed from this last hidden state only: {self._verdict(row)}."
        return Working(self.title(step), sentence, [score, p], highlight=[word])

    def why_no_verdict(self, row: int) -> str:
        """Why the network's output for a sentence means nothing, if that is so."""
        if self.knows_no_word(row):
            return "knows none of its words"
        return (
            ""
            if OPINION_WORDS.intersection(self.words[row])
            else "finds no known word that expresses an opinion"
        )

    def _verdict(self, row: int) -> str:
        p = self.positive("forward", row)
        share = "over 99%" if max(p, 1 - p) > 0.99 else f"{max(p, 1 - p):.0%}"
        return f"{'positive' if p > 0.5 else 'negative'} ({share})"

    def _outcome(self, row: int) -> str:
        if reason := self.why_no_verdict(row):
            return f"Sentence {row + 1} is not classified, because the network {reason}."
        unknown = len(self.answer["unknown"][row])
        caution = f", but has {counted(unknown, 'unknown word')}" if unknown else ""
        return f"Sentence {row + 1} is classified as {self._verdict(row)}{caution}."

    def summary(self) -> str:
        return " ".join(map(self._outcome, range(len(self.words))))


def solve(problem: SentimentTagger) -> SentimentTrace:
    return SentimentTrace(problem, read_sentences(problem, MODELS))


_EPOCHS = 4  # fewer than the default, so that an example appears quickly and needs no numba
PRESETS = (
    Preset(
        "Same words, other order",
        "The recurrent network uses the order of the words. A bag of words only counts them, so it "
        "gives both the same output.",
        {"sentences": ["the film was good, not bad", "the film was bad, not good"], "epochs": _EPOCHS},
    ),
    Preset(
        "The part after “but” decides",
        "The predicted class changes after the word “but”.",
        {"sentences": ["the plot was dull but fun", "the plot was fun but dull"], "epochs": _EPOCHS},
    ),
    Preset(
        "“Not” must be remembered",
        "The hidden state stores “not” during “very”, and so reverses the meaning of “good”.",
        {"sentences": ["this hotel is very good", "this hotel is not very good"], "epochs": _EPOCHS},
    ),
    Preset(
        "Unknown words",
        "All unknown words share one input, so these opposite reviews get exactly the same probability.",
        {"sentences": ["the film was splendid", "the film was dreadful"], "epochs": _EPOCHS},
    ),
)

KIND = Kind(SentimentTagger, solve, PRESETS)
