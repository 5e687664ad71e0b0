"""A mock exam: a fixed set of questions, which are marked together at the end."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from time import time
from typing import Annotated, Any, Literal

from pydantic import Field

from engine import InputError
from engine.numbers import counted
from engine.practice.order import paper_order
from engine.practice.standing import percent
from engine.problem import Model
from ui.catalogue import TITLES, TOPICS
from ui.classroom.attempt import Attempt, new_attempt, restored_attempt
from ui.classroom.record import PracticeRecord
from ui.classroom.syllabus import syllabus
from ui.controls import Event
from ui.session.records import Choices

LENGTHS = (5, 10, 20, 30)
_GRACE_SECONDS = 5  # for a value that was typed in time and is still on its way
_MISTAKES_SHOWN = 3


class ExamSettings(Model):
    topics: tuple[str, ...] = tuple(entry.stem for entry in TOPICS)
    length: Annotated[int, Field(ge=1, le=max(LENGTHS))] = 10
    difficulty: Literal[1, 2, 3] = 2
    minutes: Annotated[int, Field(ge=1, le=300)] | None = None


class Exam(Choices[ExamSettings]):
    def __init__(self, record: PracticeRecord) -> None:
        super().__init__(ExamSettings())
        self.record = record
        self.attempts: list[Attempt] = []
        self.place = 0
        self.deadline: float | None = None
        self.ending: Literal["", "handed in", "time"] = ""
        self.notice = ""

    @property
    def is_running(self) -> bool:
        return bool(self.attempts) and not self.ending

    def start(self, extras: bool) -> None:
        settings, seed = self.problem, secrets.randbelow(10**6)
        if any(self.form.refused.values()):
            raise InputError("The exam cannot start", "first correct the entry that is marked in red")
        pools = {topic: pool for topic, pool in syllabus(extras).items() if topic in settings.topics}
        if not pools:
            raise InputError("The exam cannot start", "choose at least one topic")
        names = list(islice(paper_order(pools, seed, repeat_ideas=False), settings.length))
        if len(names) < settings.length:
            raise InputError(
                "The exam cannot start",
                f"these topics have only {counted(len(names), 'question')}. Add a topic, or choose fewer questions",
            )
        self.attempts = [new_attempt(name, settings.difficulty, seed, n) for n, name in enumerate(names)]
        self.place, self.ending, self.notice, self.edited = 0, "", "", time()
        self.deadline = time() + 60 * settings.minutes if settings.minutes else None

    @property
    def _is_late(self) -> bool:
        return self.deadline is not None and time() > self.deadline + _GRACE_SECONDS

    def end_if_over(self) -> None:
        """Another tab may have handed in its copy of this exam, and those marks must stand."""
        if not (self.is_running and self.record.is_received):
            return
        if self.record.find(self.attempts[0].id):
            self.attempts, self.notice = [], "You handed in this mock exam in another tab."
        elif self._is_late:
            self._end("time")

    def _end(self, ending: Literal["handed in", "time"]) -> None:
        for attempt in self.attempts:
            attempt.finish()
        self.ending, self.place, self.edited = ending, 0, time()
        self.record.add([attempt.result() for attempt in self.attempts])

    def handle(self, event: Event) -> None:
        """An answer names its question, since it may arrive just after the student has moved to another."""
        action = event["action"]
        attempt = next((each for each in self.attempts if each.id == event.get("id")), None)
        if attempt is None:
            return
        self.edited = time()
        if action == "go":
            self.place = self.attempts.index(attempt)
        elif action == "close exam":
            self.attempts, self.ending, self.deadline = [], "", None
        elif not self.is_running:
            return
        elif action in ("hand in", "time up"):
            self._end("handed in" if action == "hand in" else "time")
        elif not self._is_late:
            attempt.handle(event, feedback=False)

    def clock(self) -> dict[str, float] | None:
        """`at` lets the browser tell a new reading from an old one that is drawn again."""
        if not (self.is_running and self.deadline):
            return None
        return {"seconds_left": max(0, self.deadline - time()), "at": time()}

    def header(self, digits: int) -> dict[str, Any]:
        attempt, states = self.attempts[self.place], list(map(self._state, self.attempts))
        unanswered = len(states) - states.count("answered")
        warning = f"You have not finished {counted(unanswered, 'question')}. " * bool(unanswered)
        header = {
            "place": self.place,
            "question": attempt.header(digits, feedback=False),
            "questions": [
                {"id": each.id, "state": state} for each, state in zip(self.attempts, states, strict=True)
            ],
            "marks": attempt.marks_text() if self.ending else "",
            "warning": warning + "After you hand in, you cannot change your answers.",
            "clock": self.clock(),
        }
        return header | {"outcome": self._outcome()} if self.ending else header

    def _state(self, attempt: Attempt) -> str:
        if not self.ending:
            entered, wanted = attempt.entered()
            return "answered" if entered == wanted else "begun" if entered else "empty"
        earned, total = attempt.marks()
        return "right" if earned == total else "partly" if earned else "wrong"

    def _outcome(self) -> dict[str, Any]:
        results = [attempt.result() for attempt in self.attempts]
        revise = []
        for topic in dict.fromkeys(result.topic for result in results):
            own = {n: result for n, result in enumerate(results, 1) if result.topic == topic}
            if lost := [n for n, result in own.items() if result.share < 1]:
                mistakes = list(dict.fromkeys(text for result in own.values() for text in result.mistakes))
                revise.append(
                    {
                        "topic": topic,
                        "title": TITLES[topic],
                        "percent": percent([result.share for result in own.values()]),
                        "numbers": lost,
                        "mistakes": mistakes[:_MISTAKES_SHOWN],
                    }
                )
        return {
            "percent": percent([result.share for result in results]),
            "right": sum(result.share == 1 for result in results),
            "is_time_up": self.ending == "time",
            "revise": sorted(revise, key=lambda topic: topic["percent"]),
        }

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        state = {"place": self.place, "deadline": self.deadline, "ending": self.ending}
        attempts = [attempt.saved() for attempt in self.attempts]
        return super().saved()[0] | {"version": 3, **state, "attempts": attempts}, {}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        """A question that a later release has removed is left out."""
        super().restore(copies[:1], parts)
        latest, self.attempts = copies[0], []
        for saved in latest["attempts"]:
            with suppress(InputError):
                self.attempts.append(restored_attempt(saved))
        self.place = min(latest["place"], max(0, len(self.attempts) - 1))
        self.deadline, self.ending = latest["deadline"], latest["ending"]
