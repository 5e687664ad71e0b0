"""A lecturer's paper: chosen numbers of random questions, and saved problems, in any number of variants."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.practice.questions import Question, random_question, set_question
from engine.problem import InputError, Problem

MAX_QUESTIONS = 30
MAX_VARIANTS = 200
MAX_IN_ALL = 2_000
_TRIES = 30


@dataclass(frozen=True)
class Paper:
    counts: Mapping[str, int]
    """How many questions of each kind."""
    difficulty: int
    seed: int
    saved: Sequence[Problem] = ()
    ideas: Mapping[str, int] = field(default_factory=dict)
    """How many questions on ideas each topic gets. They count towards the limits, and `ui.printing` draws them."""
    extras: bool = False
    """Whether those may go beyond the course notes."""

    @property
    def size(self) -> int:
        return sum(self.counts.values()) + sum(self.ideas.values()) + len(self.saved)

    def variants(self, count: int = 1) -> Iterator[list[Question]]:
        """All different, and each the same whatever `count` is. Saved problems end every one of them."""
        self._check(count)
        fixed = [set_question(problem) for problem in self.saved]
        seen: set[tuple[str, ...]] = set()
        for variant in range(count):
            for attempt in range(_TRIES):
                questions = self._draw([self.seed, variant, attempt])
                if (signature := tuple(question.problem.as_json for question in questions)) not in seen:
                    break
            else:
                raise InputError("variants", f"only {variant} different ones were found; add a question")
            if questions:
                seen.add(signature)
            yield questions + fixed

    def _draw(self, seed: list[int]) -> list[Question]:
        drawn: dict[str, Question] = {}
        for kind, count in self.counts.items():
            # Seeding by the kind's name keeps a topic's questions when other topics are added.
            tries = (
                random_question(kind, self.difficulty, [*seed, number, *kind.encode()])
                for number in range(count + _TRIES)
            )
            wanted = len(drawn) + count
            while len(drawn) < wanted:
                if (question := next(tries, None)) is None:
                    raise InputError(
                        "questions", f"“{kind}” has fewer than {count} different ones at this difficulty"
                    )
                drawn.setdefault(question.problem.as_json, question)
        return list(drawn.values())

    def _check(self, count: int) -> None:
        if not 1 <= self.size <= MAX_QUESTIONS:
            raise InputError("questions", f"a sheet holds 1 to {MAX_QUESTIONS}, not {self.size}")
        limit = min(MAX_VARIANTS, MAX_IN_ALL // self.size)
        if not 1 <= count <= limit:
            raise InputError("variants", f"a sheet of {self.size} questions can have 1 to {limit}")
        if count > 1 and self.size == len(self.saved):
            raise InputError("variants", "saved problems are the same in each, so add a topic")


def answer_rows(variant: int, questions: Sequence[Question]) -> Iterator[dict[str, Any]]:
    for number, question in enumerate(questions, 1):
        for part in question.solution.parts:
            for quantity, value in part.line.entries():
                yield {
                    "variant": variant,
                    "question": number,
                    "kind": question.problem.kind,
                    "stage": part.title,
                    "quantity": quantity,
                    "answer": value,
                }
