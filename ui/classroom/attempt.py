"""A student's attempt at one question: a calculation, or a question on an idea."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from time import time
from typing import Any

from engine.numbers import counted
from engine.practice.marking import Marked, mark
from engine.practice.questions import Part, Question, random_question, set_question
from engine.practice.standing import MAX_MISTAKE_CHARACTERS, MAX_MISTAKES, Result
from engine.saving import from_token, to_token
from ui.catalogue import TITLES
from ui.classroom.rows import Shown, answer_row, free_row, statement, typed_text
from ui.classroom.syllabus import IDEA
from ui.classroom.topics import all_topics, question_topics
from ui.controls import Event
from ui.ideas.attempt import IdeaAttempt


class Attempt(ABC):
    """Without `feedback`, as in an exam, any answer can be changed and none is marked until `finish`."""

    id: str
    name: str
    """The type of question."""
    page: str

    @property
    @abstractmethod
    def is_started(self) -> bool: ...

    @property
    @abstractmethod
    def is_finished(self) -> bool: ...

    @abstractmethod
    def handle(self, event: Event, *, feedback: bool) -> None: ...

    @abstractmethod
    def finish(self) -> None:
        """Whatever is not answered counts as not known."""

    @abstractmethod
    def entered(self) -> tuple[int, int]:
        """How many answers have been given, and how many are asked for."""

    @abstractmethod
    def progress(self) -> object:
        """Changes whenever something is marked or given up, and so belongs in the record."""

    @abstractmethod
    def marks(self) -> tuple[int, int]:
        """Those earned, and the total."""

    @abstractmethod
    def mistakes(self) -> list[str]: ...

    @abstractmethod
    def header(self, digits: int, *, feedback: bool) -> dict[str, Any]: ...

    @abstractmethod
    def saved(self) -> dict[str, Any]: ...

    def marks_text(self) -> str:
        earned, total = self.marks()
        return f"{earned} of {counted(total, 'mark')}"

    def status(self) -> str:
        if self.is_finished:
            return f"Finished: {self.marks_text()}."
        return "If you skip this question, it counts as not known."

    def result(self) -> Result:
        earned, total = self.marks()
        mistakes = [text[:MAX_MISTAKE_CHARACTERS] for text in dict.fromkeys(self.mistakes())]
        return Result(
            id=self.id,
            time=time(),
            topic=self.page,
            question=self.name,
            earned=earned,
            total=total,
            mistakes=tuple(mistakes[:MAX_MISTAKES]),
        )


def new_attempt(name: str, difficulty: int, seed: int, number: int) -> Attempt:
    if name.startswith(IDEA):
        return Idea(IdeaAttempt(name.removeprefix(IDEA), seed * 1000 + number))
    return Calculation(random_question(name, difficulty, [seed, number]), name)


def restored_attempt(saved: Mapping[str, Any]) -> Attempt:
    """Raises InputError if the question no longer exists. Versions 1 and 2 stored only the first four fields."""
    if "idea" in saved:
        return Idea(IdeaAttempt.restored(saved["idea"]))
    question = set_question(from_token(saved["token"]))
    return Calculation(
        question,
        id=saved["id"],
        answers=dict(saved["answers"]),
        helped=dict(saved["helped"]),
        name=saved.get("name", question.problem.kind),
        first_tries=dict(saved.get("first_tries", {})),
        is_handed_in=saved.get("is_handed_in", False),
    )


class Idea(Attempt):
    def __init__(self, attempt: IdeaAttempt) -> None:
        self.attempt = attempt
        self.id, self.name, self.page = attempt.id, IDEA + attempt.name, attempt.page

    @property
    def is_started(self) -> bool:
        return self.attempt.is_answered or self.attempt.is_finished

    @property
    def is_finished(self) -> bool:
        return self.attempt.is_finished

    def handle(self, event: Event, *, feedback: bool) -> None:
        if event["action"] == "idea":
            self.attempt.handle(event, feedback=feedback)

    def finish(self) -> None:
        self.attempt.finish()

    def entered(self) -> tuple[int, int]:
        if rows := self.attempt.question.prompts:
            return sum(choice >= 0 for choice in self.attempt.answer), len(rows)
        return int(self.attempt.is_answered), 1

    def progress(self) -> object:
        return self.is_finished, len(self.mistakes())

    def marks(self) -> tuple[int, int]:
        return int(self.attempt.is_known), 1

    def mistakes(self) -> list[str]:
        """These are true statements, and must not be read as the mistakes themselves."""
        return [f"Remember: {reason}" for reason in self.attempt.mistakes]

    def header(self, digits: int, *, feedback: bool) -> dict[str, Any]:
        return {"id": self.id, "title": TITLES[self.page], "idea": self.attempt.header(feedback=feedback)}

    def saved(self) -> dict[str, Any]:
        return {"idea": self.attempt.saved()}


@dataclass
class Calculation(Attempt):
    """With feedback, one line is asked at a time. A wrong value gets a second try, which earns no mark."""

    question: Question
    name: str
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    answers: dict[str, str] = field(default_factory=dict)
    helped: dict[str, Shown] = field(default_factory=dict)
    first_tries: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    """For each line whose first value was wrong: its text, and the likely causes."""
    is_handed_in: bool = False

    def __post_init__(self) -> None:
        self.topic = question_topics().get(self.name) or all_topics()[self.question.problem.kind]
        self.page, self.parts = self.topic.page, self.question.solution.parts
        self.token = to_token(self.question.problem)

    @cached_property
    def marked(self) -> dict[str, Marked]:
        return mark(self.question.solution, self.answers)

    def _enter(self, name: str, text: str) -> None:
        self.answers[name] = typed_text(text)
        if not text.strip():
            del self.answers[name]
        self.__dict__.pop("marked", None)

    def _verdict(self, name: str) -> str | None:
        return self.marked[name].verdict if name in self.marked else None

    def _is_open(self, name: str) -> bool:
        if self.is_handed_in or self.helped.get(name) == "working":
            return False
        is_first_try = name in self.first_tries and self.first_tries[name][0] == self.answers.get(name)
        return is_first_try or self._verdict(name) in (None, "unclear")

    @property
    def asked(self) -> str | None:
        return next((part.line.name for part in self.parts if self._is_open(part.line.name)), None)

    @property
    def is_started(self) -> bool:
        return bool(self.answers or self.helped or self.is_handed_in)

    @property
    def is_finished(self) -> bool:
        return self.asked is None

    def handle(self, event: Event, *, feedback: bool) -> None:
        action, name = event["action"], event.get("name", "")
        if not feedback:
            is_line = any(part.line.name == name for part in self.parts)
            if action == "answer" and is_line and not self.is_handed_in:
                self._enter(name, event["text"])
        elif action == "reveal all":
            self.finish()
        elif name != self.asked:
            return  # a mark once given stands
        elif action == "answer" and event["text"].strip():
            self._enter(name, event["text"].strip())
            if self._verdict(name) == "wrong":
                self.first_tries.setdefault(name, (self.answers[name], self.marked[name].notes))
        elif action == "hint":
            self.helped[name] = "formula"
        elif action == "reveal":
            self.helped[name] = "working"
            self._enter(name, self.first_tries[name][0] if name in self.first_tries else "")

    def finish(self) -> None:
        self.is_handed_in = True

    def entered(self) -> tuple[int, int]:
        return len(self.answers), len(self.parts)

    def progress(self) -> object:
        return self.asked, len(self.first_tries)

    def marks(self) -> tuple[int, int]:
        right = {name for name in self.marked if self._verdict(name) in ("right", "carried")}
        return len(right - self.first_tries.keys()), len(self.parts)

    def mistakes(self) -> list[str]:
        """The likeliest cause of each wrong value."""
        last_tries = (marked.notes for marked in self.marked.values() if marked.verdict == "wrong")
        first_tries = (causes for _, causes in self.first_tries.values())
        return [causes[0] for causes in (*first_tries, *last_tries) if causes]

    def status(self) -> str:
        if self.is_finished:
            return super().status()
        place = [part.line.name for part in self.parts].index(self.asked or "")
        so_far = f", with {counted(self.marks()[0], 'mark')} so far" * bool(place)
        return f"Line {place + 1} of {len(self.parts)}{so_far}. Skipped lines count as not known."

    def _row(self, part: Part, asked: str | None, digits: int) -> dict[str, Any]:
        name = part.line.name
        state = "asked" if name == asked else "later" if self._is_open(name) else "done"
        shown: Shown = "working" if state == "done" else self.helped.get(name, "symbol")
        row = answer_row(part, shown, self.answers.get(name, ""), self.marked.get(name), digits)
        return row | {
            "state": state,
            "first_try": self.first_tries[name][0] if name in self.first_tries else "",
        }

    def header(self, digits: int, *, feedback: bool) -> dict[str, Any]:
        calculation = statement(self.question)
        if feedback or self.is_handed_in:
            asked = self.asked
            rows = [self._row(part, asked, digits) for part in self.parts]
            source = {"page": self.page, "view": self.topic.view.name, "token": self.token}
            calculation |= {"rows": rows, "source": source}
        else:
            calculation["rows"] = [
                free_row(part, self.answers.get(part.line.name, "")) for part in self.parts
            ]
        return {"id": self.id, "title": self.topic.title, "calculation": calculation}

    def saved(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "token": self.token,
            "answers": self.answers,
            "helped": self.helped,
            "name": self.name,
            "first_tries": self.first_tries,
            "is_handed_in": self.is_handed_in,
        }


def linked_attempt(token: str) -> Calculation:
    question = set_question(from_token(token))
    return Calculation(question, question.problem.kind)
