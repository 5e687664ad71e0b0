"""One student's marks for one version of a question."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.homework.format import Calculation, Idea, IdeaKey
from engine.practice.marking import TOO_FEW_DIGITS, Marked, mark
from engine.practice.questions import Part, Question
from engine.problem import InputError

Verdict = Literal["right", "carried", "rounded", "wrong", "unreadable", "empty"]
CREDIT: Mapping[Verdict, float] = {"right": 1, "carried": 1, "rounded": 0.5}
"""`rounded` is correct, but to too few digits. Practice would ask again, and a hand-in cannot be asked."""


@dataclass(frozen=True, slots=True)
class MarkedLine:
    name: str
    """Empty for a question on ideas, which has one line."""
    verdict: Verdict
    typed: str = ""
    notes: tuple[str, ...] = ()
    """For a wrong value, its possible causes, the likeliest first. For an idea, what is wrong with each choice."""


@dataclass(frozen=True, slots=True)
class MarkedQuestion:
    place: int
    """The version that the student's id gives."""
    out_of: float
    lines: tuple[MarkedLine, ...]

    @property
    def marks(self) -> float:
        return round(
            self.out_of * sum(CREDIT.get(line.verdict, 0) for line in self.lines) / len(self.lines), 2
        )


def asked_parts(question: Question, version: Calculation) -> list[Part]:
    parts = [part for part in question.solution.every_line if part.line.name in version.asked]
    if missing := set(version.asked) - {part.line.name for part in parts}:
        raise InputError("Private file", f"it asks for “{min(missing)}”, which is not a line of its question")
    return parts


def mark_calculation(
    question: Question, version: Calculation, typed: Mapping[str, str]
) -> tuple[MarkedLine, ...]:
    """Other lines than those asked are ignored, or an invented earlier value could make any answer follow."""
    answers = {
        part.line.name: typed.get(part.line.name, "").strip() for part in asked_parts(question, version)
    }
    marks = mark(question.solution, answers)
    words = [word for text in answers.values() for word in re.findall(r"[^\s;,]+", text)]
    if len(words) > 2 and len(set(words)) == 1:
        # 0 in every box would "follow" in most lines of many questions.
        marks |= {name: Marked("wrong") for name in marks if marks[name].verdict in ("carried", "wrong")}
    return tuple(_line(name, text, marks.get(name)) for name, text in answers.items())


def _line(name: str, typed: str, marked: Marked | None) -> MarkedLine:
    if marked is None:
        return MarkedLine(name, "empty")
    if marked.verdict != "unclear":
        return MarkedLine(name, marked.verdict, typed, tuple(marked.notes))
    if marked.notes[0] != TOO_FEW_DIGITS:
        return MarkedLine(name, "unreadable", typed, tuple(marked.notes))
    # 0 is a rounding of every small value, so it shows no working.
    return MarkedLine(name, "wrong" if not typed.strip("0-−+,; ") else "rounded", typed)


def mark_idea(idea: Idea, key: IdeaKey, chosen: Sequence[int]) -> tuple[MarkedLine]:
    """As in Practice, only a wholly right answer earns the marks."""
    if all(place < 0 for place in chosen):
        return (MarkedLine("", "empty"),)
    if max(chosen) >= len(idea.options):
        return (MarkedLine("", "unreadable", notes=("The answer names an option that does not exist.",)),)
    if idea.type == "choose":
        chosen = sorted({place for place in chosen if place >= 0})
        is_right, faults = set(chosen) == set(key.right), [each for each in chosen if each not in key.right]
    else:
        is_right = tuple(chosen) == key.right
        differing = [place for place, (a, b) in enumerate(zip(chosen, key.right, strict=False)) if a != b]
        # One row out of order moves many others, so their feedback would name mistakes that were not made.
        faults = [place for place in differing if idea.type == "match" and chosen[place] >= 0]
    notes = tuple(filter(None, (key.feedback[place] for place in faults if place < len(key.feedback))))
    return (MarkedLine("", "right" if is_right else "wrong", answer_text(idea, chosen), notes),)


def answer_text(idea: Idea, places: Sequence[int]) -> str:
    """One line for each option."""
    texts = [idea.options[place] if 0 <= place < len(idea.options) else "(none)" for place in places]
    if idea.type == "match":
        return "\n".join(f"{prompt} → {text}" for prompt, text in zip(idea.prompts, texts, strict=False))
    return "\n".join(f"{number}. " * (idea.type == "order") + text for number, text in enumerate(texts, 1))
