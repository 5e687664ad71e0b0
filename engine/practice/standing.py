"""What a student's results say: how secure a topic is, what should come back, and which mistakes recur."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.problem import InputError, Model

RECENT = 5
MIN_FOR_SECURE = 3
SECURE_PERCENT = 80
MAX_MISTAKES = 6
MAX_MISTAKE_CHARACTERS = 400
_QUESTIONS_BEFORE_RETURN = 2
_SECONDS_BEFORE_RETURN = 600
_RIGHT_TO_END_A_MISTAKE = 2

Name = Annotated[str, Field(max_length=200)]
Cause = Annotated[str, Field(max_length=MAX_MISTAKE_CHARACTERS)]


class Result(Model):
    """The marks for one question. The browser and the record's file store it, so this is a stored format."""

    version: Literal[3] = 3
    id: Name
    time: Annotated[float, Field(ge=0)]
    """In seconds since 1970; 0 if it is not known."""
    topic: Name
    question: Name
    """Its type, which can be asked again with other numbers."""
    earned: Annotated[int, Field(ge=0)]
    total: Annotated[int, Field(ge=1, le=100_000)]
    mistakes: Annotated[tuple[Cause, ...], Field(max_length=MAX_MISTAKES)] = ()

    @model_validator(mode="after")
    def _check_marks(self) -> Self:
        if self.earned > self.total:
            raise InputError("earned", "must be at most the total")
        return self

    @property
    def share(self) -> float:
        return self.earned / self.total


def merged(*records: Iterable[Result]) -> list[Result]:
    """The latest result for each question, oldest first. The functions below need this order."""
    by_time = sorted((result for record in records for result in record), key=lambda result: result.time)
    return sorted({result.id: result for result in by_time}.values(), key=lambda result: result.time)


def percent(shares: Sequence[float]) -> int:
    """Their mean. It is rounded down, so that 100 means full marks."""
    return math.floor(round(100 * sum(shares) / len(shares), 6))


@dataclass(frozen=True)
class Standing:
    recent: Sequence[float]
    """The share of the marks in each of a topic's latest questions, so that all questions count equally."""

    @property
    def percent(self) -> int:
        return percent(self.recent) if self.recent else 0

    @property
    def is_good(self) -> bool:
        return self.percent >= SECURE_PERCENT

    @property
    def level(self) -> Literal["untried", "weak", "secure"]:
        if not self.recent:
            return "untried"
        return "secure" if self.is_good and len(self.recent) >= MIN_FOR_SECURE else "weak"


def standing(results: Sequence[Result], topic: str) -> Standing:
    return Standing([result.share for result in results if result.topic == topic][-RECENT:])


def weakest_first(results: Sequence[Result], topics: Iterable[str]) -> list[str]:
    """The weak topics; if there are none, the untried; and otherwise all, beginning with the longest unseen."""
    standings = {topic: standing(results, topic) for topic in topics}
    for level in ("weak", "untried"):
        if found := [topic for topic, each in standings.items() if each.level == level]:
            return sorted(found, key=lambda topic: standings[topic].percent)
    last_seen = {result.topic: place for place, result in enumerate(results)}
    return sorted(standings, key=last_seen.__getitem__)


def missed(results: Sequence[Result]) -> list[Result]:
    """The latest result of each type of question, if it lost a mark. Oldest first."""
    latest = {result.question: result for result in results}
    return [result for result in results if latest[result.question] is result and result.share < 1]


def due(results: Sequence[Result], now: float) -> list[str]:
    """The missed types of question whose answers the student can no longer simply remember."""
    just_seen = results[-_QUESTIONS_BEFORE_RETURN:]
    return [
        result.question
        for result in missed(results)
        if result not in just_seen or now - result.time >= _SECONDS_BEFORE_RETURN
    ]


@dataclass(frozen=True)
class Mistake:
    text: str
    count: int
    latest: Result


def mistakes(results: Sequence[Result]) -> list[Mistake]:
    """The commonest first. A mistake is left out once its type of question has twice had full marks since."""
    right_since: Counter[str] = Counter()
    found = defaultdict(list)
    for result in reversed(results):
        if right_since[result.question] < _RIGHT_TO_END_A_MISTAKE:
            for text in dict.fromkeys(result.mistakes):
                found[text].append(result)
        right_since[result.question] += result.share == 1
    counted = [Mistake(text, len(where), where[0]) for text, where in found.items()]
    return sorted(counted, key=lambda mistake: -mistake.count)
