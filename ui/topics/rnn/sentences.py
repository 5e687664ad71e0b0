"""Typed sentences as the taggers read them, word by word."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from engine.numbers import Ints, show
from engine.topics.rnn import name_tagger, sentiment_tagger
from engine.topics.rnn.sentence_corpus import HELD_OUT_SENTENCES, UNSCORED
from engine.topics.rnn.sentence_taggers import SentenceTrace
from ui.figures.signs import SIGNED_ON_PANEL
from ui.scene import (
    Box,
    Cell,
    Diagram,
    Each,
    Key,
    Mark,
    Raster,
    Row,
    Scene,
    Segment,
    Table,
    Text,
    colours,
    either,
)
from ui.scene.future import from_step

_STRIP, _LEFT, _MARGIN, _LONGEST_WORD = 180, 102, 5, 11
_UNKNOWN = Key("unknown word", colours.RED, "dashed")


def _longest(trace: SentenceTrace[Any]) -> int:
    return max(map(len, trace.words))


def _column(trace: SentenceTrace[Any]) -> float:
    """As narrow as the words allow, so that a short sentence can be read on a phone."""
    return min(68, 620 / _longest(trace))


class _Strip:
    """One sentence, with a column for each word."""

    def __init__(self, trace: SentenceTrace[Any], row: int) -> None:
        self.trace, self.top = trace, _MARGIN + row * (_STRIP + 10)
        self.column = _column(trace)
        self.words, self.first = trace.words[row], trace.places.index((row, 0))

    def x(self, time: float) -> float:
        return _LEFT + (time + 0.5) * self.column

    def word_id(self, time: int) -> str:
        return f"word@{self.first + time}"

    def heading(self, y: float, text: str) -> Text:
        return Text(_LEFT - 8, self.top + y, text, anchor="end", size=14, colour=colours.MUTED)

    def box(self, time: int, y: float, height: float, fraction: float = 0.92, **more: Any) -> Box:
        width = fraction * self.column
        return Box(self.x(time) - width / 2, self.top + y - height / 2, width, height, radius=5, **more)

    def word_marks(self) -> list[Mark]:
        seen = self.trace.corpus.was_trained_on(self.words)
        marks: list[Mark] = [self.heading(18, "training set" if seen else "new sentence")]
        for time, word in enumerate(self.words):
            text = word if len(word) <= _LONGEST_WORD else word[: _LONGEST_WORD - 1] + "…"
            style: dict[str, Any] = {
                "label": text,
                "size": min(17, 1.6 * self.column / len(text)),
                "bold": True,
            }
            if word in self.trace.corpus.vocabulary:
                style |= {"colour": colours.FAINT, "dashed": False, "width": 1, "tip": word}
            else:
                style |= {
                    "colour": colours.RED,
                    "dashed": True,
                    "width": 2.5,
                    "tip": f"{word}: an unknown word",
                }
            marks.append(self.box(time, 18, 32, id=self.word_id(time), fill=colours.PANEL, **style))
        return marks

    def probability(self, time: int, y: float, p: float, fills: tuple[str, str], **more: Any) -> Box:
        style: dict[str, Any] = {"size": 15, "fill": fills[p > 0.5], "colour": colours.FAINT, "width": 1}
        return self.box(time, y, 25, label=f"{p:.0%}", **style | more)

    def link(self, time: int, y: float, direction: int) -> Segment:
        start, end = (self.x(time + 0.5 + side * direction * 0.17) for side in (-1, 1))
        return Segment(start, self.top + y, end, self.top + y, head="arrow", colour=colours.PURPLE, width=2.5)


def _scores(trace: SentenceTrace[Any], models: Mapping[str, str]) -> Table:
    rows = [Row([name, Cell(f"{trace.outputs[model].accuracy:.1%}")]) for model, name in models.items()]
    return Table(
        f"On {HELD_OUT_SENTENCES} test sentences", ["network", "fully correct"], rows, row_headers=True
    )


def _samples(trace: SentenceTrace[Any]) -> Table:
    def text(sentence: list[tuple[str, int]]) -> str:
        if trace.problem.task == "names":
            return " ".join(f"[{word}]" if label else word for word, label in sentence)
        return " ".join(word for word, _ in sentence) + (" (+)" if sentence[-1][1] else " (−)")

    brief = [sentence for sentence in trace.corpus.training if len(sentence) <= 6]
    if trace.problem.task == "sentiment":  # these read most like English
        brief = [sentence for sentence in brief if sentence[0][0] == "the" and ("was", UNSCORED) in sentence]
    return Table(
        "The training set is generated", ["some training sentences"], [Row([text(s)]) for s in brief[:3]]
    )


def _scene(trace: SentenceTrace[Any], models: Mapping[str, str], title: str, marks: list[Mark]) -> Scene:
    width = _LEFT + _column(trace) * max(_longest(trace), 5) + _MARGIN
    legend = [_UNKNOWN] if any(trace.answer["unknown"]) else []
    diagram = Diagram(title, width, len(trace.words) * (_STRIP + 10), marks, legend=legend)
    share = 0.7 if width > 600 else 0.62
    return Scene([diagram, _scores(trace, models), _samples(trace)], share=share, pace=1)


def sentiment(trace: sentiment_tagger.SentimentTrace, steps: Ints) -> Scene:
    output, marks = trace.outputs["forward"], list[Mark]()
    for row in range(len(trace.words)):
        strip = _Strip(trace, row)
        marks += [
            *strip.word_marks(),
            strip.heading(72, "state h"),
            strip.heading(124, "only a guess" if trace.why_no_verdict(row) else "p(positive)"),
            strip.heading(156, "bag of words"),
        ]
        last = len(strip.words) - 1
        fills = (
            (colours.PAPER,) * 2 if trace.why_no_verdict(row) else (colours.ORANGE_WASH, colours.BLUE_WASH)
        )
        for time in range(last + 1):
            read, width = steps >= strip.first + time, 0.56 * strip.column
            shown, p = Each(read, steps[:1] > strip.first + time), float(output.probabilities[row, time])
            x, top, h = strip.x(time), strip.top, output.states[row, time, :, np.newaxis]
            marks += [
                Segment(x, top + 35, x, top + 49, head="arrow", colour=colours.MUTED),
                strip.box(time, 73, 46, 0.56, colour=colours.NONE, groups=[strip.word_id(time)]),
                Raster(x - width / 2, top + 50, width, 46, h, low=-1, colours=SIGNED_ON_PANEL, shown=shown),
                strip.box(time, 73, 46, 0.56, colour=either(read, colours.INK, colours.FAINT), width=1),
                strip.probability(
                    time, 124, p, fills, shown=shown, bold=time == last, opacity=1 if time == last else 0.75
                ),
            ]
            if time < last:
                marks.append(strip.link(time, 73, 1))
        marks.append(strip.probability(last, 156, trace.positive("bag", row), fills, shown=shown))
    return _scene(trace, sentiment_tagger.MODELS, "Sentiment analysis: is the review positive?", marks)


def names(trace: name_tagger.NameTrace, steps: Ints) -> Scene:
    marks: list[Mark] = []
    for row in range(len(trace.words)):
        strip = _Strip(trace, row)
        marks += strip.word_marks()
        times = range(len(strip.words))
        for scores, y, direction, name in zip(
            trace.score_parts, (50, 74), (1, -1), ("forward score", "backward score"), strict=True
        ):
            marks.append(strip.heading(y, name))
            for t in times:
                colour = colours.BLUE if scores[row, t] > 0 else colours.ORANGE
                score = Text(
                    strip.x(t), strip.top + y, show(round(scores[row, t], 1)), size=14, colour=colour
                )
                marks.append(from_step(strip.first + t, steps, score))
            marks += [strip.link(t, y, direction) for t in times[:-1]]
        for k, (model, name) in enumerate(name_tagger.MODELS.items()):
            y, p = 104 + 28 * k, trace.outputs[model].probabilities[row].tolist()
            marks.append(strip.heading(y, name.lower()))
            for t in times:
                fills, groups = (colours.PAPER, colours.BLUE_WASH), None if k else [strip.word_id(t)]
                marks.append(strip.probability(t, y, p[t], fills, bold=p[t] > 0.5, groups=groups))
                from_step(strip.first + t, steps, marks[-1], label="?", fill=colours.PAPER, bold=False)
    return _scene(trace, name_tagger.MODELS, "Named entity recognition: is each word a name?", marks)
