"""Many to one: a recurrent network judges a review, beside a network that only counts its words."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from engine.kinds import Kind, Preset
from engine.sequences.rnn_hand_run import sigma
from engine.sequences.sentence_taggers import SentenceProblem, SentenceTrace, read_sentences, weighed
from engine.working import Line, Symbol, Working

MODELS = {"forward": "Recurrent", "bag": "Bag of words"}


class SentimentTagger(SentenceProblem):
    task: ClassVar[str] = "sentiment"
    kind: Literal["sentiment_tagger"] = "sentiment_tagger"


@dataclass(frozen=True, eq=False)
class SentimentTrace(SentenceTrace[SentimentTagger]):
    def opening_step(self) -> int:
        return self.steps - 1

    def positive(self, model: str, row: int) -> float:
        return float(self.readings[model].probabilities[row, len(self.words[row]) - 1])

    def working(self, step: int) -> Working:
        (row, time), reading = self.places[step], self.readings["forward"]
        lit, at = [f"word@{step}"], (row, time)
        product = weighed(f"h@{step}", r"\mathbf{w} \cdot \mathbf{h}", reading.weights, reading.states[at])
        score = Line(
            f"score@{step}", "s", product + Symbol("b", "b", reading.bias), reading.scores[at], lit=lit
        )
        p = Line(f"positive@{step}", r"p_{\text{positive}}", sigma(score), reading.probabilities[at], lit=lit)
        if time == len(self.words[row]) - 1:
            sentence = f"The verdict is read off this last state alone: {'positive' if p.value > 0.5 else 'negative'}."
        else:
            sentence = f"The state takes in the word. If the sentence ended here, it would say {p.value:.0%} positive."
        return Working(self.title(step), sentence, [score, p], lit=lit)

    def summary(self) -> str:
        shares = (self.positive("forward", row) for row in range(len(self.words)))
        verdicts = [f"{'positive' if p > 0.5 else 'negative'} ({max(p, 1 - p):.0%})" for p in shares]
        return " ".join(
            f"Sentence {row} is judged {verdict}." for row, verdict in enumerate(verdicts, start=1)
        )


def solve(problem: SentimentTagger) -> SentimentTrace:
    return SentimentTrace(problem, read_sentences(problem, MODELS))


PRESETS = (
    Preset(
        "Same words, other order",
        "The recurrent network tells these apart. A bag of words must give both the same answer.",
        {"sentences": ["the film was good, not bad", "the film was bad, not good"]},
    ),
    Preset(
        "What follows “but” wins",
        "Watch the verdict swing after “but”.",
        {"sentences": ["the plot was dull but fun", "the plot was fun but dull"]},
    ),
    Preset(
        "“Not” must be remembered",
        "The state carries “not” past “very” and reverses the word after it.",
        {"sentences": ["this hotel is very good", "this hotel is not very good"]},
    ),
    Preset(
        "Unknown words",
        "All unknown words look alike to it, so these opposite reviews get exactly the same answer.",
        {"sentences": ["the film was splendid", "the film was dreadful"]},
    ),
)

KIND = Kind(SentimentTagger, solve, PRESETS)
