"""One student's version of each question, as `web/homework.js` shows it. None of it depends on the right answers."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine import InputError
from engine.homework.format import Answer, Assignment, Calculation, Idea
from engine.numbers import counted, show
from engine.practice.marking import unreadable
from engine.practice.questions import Part, set_question
from ui.classroom.rows import free_row, statement, typed_text
from ui.ideas.diagrams import diagram, packed
from ui.ideas.format import PictureSpec
from ui.ideas.question import INSTRUCTIONS
from ui.ideas.stills import anonymous, censored, frozen

Value = str | list[int]
"""Typed text, or the places of the chosen options. It is empty if there is no answer."""
HOW_TO_TYPE = (
    "Give each value exactly, as in 0.5 or 1/3, or to four decimal places. A value that is rounded to only one digit "
    "earns half of its mark. If you make a mistake, later values that follow correctly from it still earn their marks."
)
_NOTHING = -1


@dataclass(frozen=True)
class StudentQuestion:
    number: int
    title: str
    marks: float
    place: int
    version: Calculation | Idea

    @cached_property
    def _parts(self) -> list[Part]:
        """The lines that are asked for."""
        assert isinstance(self.version, Calculation)
        asked = set(self.version.asked)
        parts = [
            part for part in set_question(self.version.problem).solution.parts if part.line.name in asked
        ]
        if len(parts) != len(asked):
            raise InputError(
                "This question cannot be shown", "it asks for a value that its problem does not have"
            )
        return parts

    def entry(self, line: str = "") -> str:
        """The name under which the browser stores an answer. A question on ideas has no lines."""
        return f"{self.number}/{line}"

    def answer(self, values: Mapping[str, Value]) -> Answer:
        """Leaves out whatever does not belong to this question."""
        if isinstance(self.version, Idea):
            chosen = values.get(self.entry())
            return Answer(
                place=self.place, chosen=_fitting(self.version, chosen) if isinstance(chosen, list) else ()
            )
        texts = {name: values.get(self.entry(name)) for name in self.version.asked}
        lines = {name: typed_text(text).strip() for name, text in texts.items() if isinstance(text, str)}
        return Answer(place=self.place, lines={name: text for name, text in lines.items() if text})

    def values(self, answer: Answer) -> dict[str, Value]:
        values: dict[str, Value] = {self.entry(name): text for name, text in answer.lines.items()}
        return values | ({self.entry(): list(answer.chosen)} if answer.chosen else {})

    def progress(self, answer: Answer) -> dict[str, Any]:
        if isinstance(version := self.version, Idea):
            wanted, unread = len(version.prompts) or 1, 0
            given = min(wanted, sum(choice != _NOTHING for choice in answer.chosen))
        else:
            wanted, given = len(version.asked), len(answer.lines)
            parts = (part for part in self._parts if part.line.name in answer.lines) if given else ()
            unread = sum(bool(unreadable(answer.lines[part.line.name], part.line)) for part in parts)
        state = "unreadable" if unread else "answered" if given == wanted else "begun" if given else "empty"
        return {"title": self.title, "state": state, "given": given, "wanted": wanted, "unread": unread}

    def header(self, answer: Answer) -> dict[str, Any]:
        """The browser builds the question again when its `id` changes."""
        version, marks = self.version, self.marks
        name = f"{self.number}-{hashlib.sha256(version.model_dump_json().encode()).hexdigest()[:12]}"
        worth = counted(1, "mark") if marks == 1 else f"{show(marks, 8)} marks"
        header = {"id": name, "title": self.title, "worth": f"Worth {worth}"}
        if isinstance(version, Idea):
            return header | {"idea": _idea(version, answer) | {"id": name}}
        rows = [free_row(part, answer.lines.get(part.line.name, "")) for part in self._parts]
        shown = statement(set_question(version.problem)) | {"rows": rows, "how_to_type": HOW_TO_TYPE}
        return header | {"calculation": shown | {"text": version.text or shown["text"]}}


@dataclass(frozen=True)
class Variant:
    """Of a homework. It is far smaller than the whole, so each visit can keep one."""

    id: str
    title: str
    instructions: str
    questions: list[StudentQuestion]

    @classmethod
    def of(cls, assignment: Assignment, student: str) -> "Variant":
        pairs = enumerate(zip(assignment.items, assignment.places_for(student), strict=True))
        questions = [
            StudentQuestion(number, item.title, item.marks, place, item.versions[place])
            for number, (item, place) in pairs
        ]
        return cls(assignment.id, assignment.title, assignment.instructions, questions)

    def answers(self, values: Mapping[str, Value]) -> list[Answer]:
        return [question.answer(values) for question in self.questions]

    def values(self, answers: Sequence[Answer]) -> dict[str, Value]:
        each = map(StudentQuestion.values, self.questions, answers)
        return {name: value for found in each for name, value in found.items()}

    def given(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """Those that go into a hand-in file."""
        return self.values(self.answers(values))


def _fitting(idea: Idea, chosen: list[int]) -> tuple[int, ...]:
    places = range(len(idea.options))
    if idea.type == "order":
        fits = sorted(chosen) == list(places)
    elif idea.prompts:
        fits = len(chosen) == len(idea.prompts) and set(chosen) <= {_NOTHING, *places} and max(chosen) >= 0
    else:
        chosen = sorted(set(chosen))
        fits = set(chosen) <= set(places) and (idea.several or len(chosen) < 2)
    return tuple(chosen) if fits else ()


def _idea(idea: Idea, answer: Answer) -> dict[str, Any]:
    blank = range(len(idea.options)) if idea.type == "order" else [_NOTHING] * len(idea.prompts)
    panel = frozen(diagram(idea.problem)) if idea.problem else None
    return {
        "type": idea.type,
        "text": idea.text,
        "instruction": INSTRUCTIONS[idea.type].format("one or more" if idea.several else "one"),
        "several": idea.several,
        "options": idea.options,
        "prompts": idea.prompts,
        "answer": list(answer.chosen or blank),
        "picture": packed(panel and anonymous(censored(panel, PictureSpec(), ""))),
        "can_check": False,
        "faults": {},
        "remarks": [],
    } | dict.fromkeys(("notice", "verdict", "status"), "")
