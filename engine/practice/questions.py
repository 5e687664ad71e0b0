"""A problem set as a question: its statement, and the lines that a student works out in order."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.kinds import find_kind, solve
from engine.problem import InputError, Problem
from engine.trace import Exercise, Trace
from engine.working import Applied, Line

DIFFICULTIES = {1: "Easy", 2: "Medium", 3: "Hard"}


@dataclass(frozen=True)
class Part:
    """One value to work out, and the step that it belongs to."""

    step: int
    title: str
    line: Line


@dataclass(frozen=True, eq=False)
class Solution:
    """The working of some steps of a trace, as a student would write it out."""

    trace: Trace[Any]
    steps: Sequence[int]

    @cached_property
    def every_line(self) -> list[Part]:
        """A line that several steps repeat appears once."""
        parts: dict[str, Part] = {}
        for step in self.steps:
            working = self.trace.working(step)
            for line in working.lines:
                parts.setdefault(line.name, Part(step, working.title, line))
        return list(parts.values())

    @cached_property
    def parts(self) -> list[Part]:
        """The lines that take some working out, and do not just restate a value."""
        return [part for part in self.every_line if isinstance(part.line.expression, Applied)]

    @cached_property
    def rivals(self) -> dict[str, list[Line]]:
        """The same steps under each other convention, by that convention's name."""
        problem, found = self.trace.problem, {}
        for field, convention in problem.conventions().items():
            for value, name in convention.options.items():
                if value == getattr(problem, field):
                    continue
                try:
                    trace = solve(problem.replace(**{field: value}))
                except InputError:
                    continue
                rival = Solution(trace, [step for step in self.steps if step < trace.steps])
                found[f"“{name}” instead of “{convention.options[getattr(problem, field)]}”"] = lines_of(
                    rival.every_line
                )
        return found


@dataclass(frozen=True, eq=False)
class Question:
    problem: Problem
    exercise: Exercise
    solution: Solution


def lines_of(parts: Iterable[Part]) -> list[Line]:
    return [part.line for part in parts]


def set_question(problem: Problem) -> Question:
    trace = solve(problem)
    exercise = trace.exercise()
    if exercise is None or not (solution := Solution(trace, exercise.steps)).parts:
        raise InputError(
            "problem", "cannot be worked by hand: it is too large, or of a kind that has no questions"
        )
    return Question(problem, exercise, solution)


def question_makers(kind: str) -> dict[str, Callable[[np.random.Generator, int], Problem]]:
    """A kind's types of question, by name: "pagerank", "pagerank/inversion" and so on."""
    found = find_kind(kind)
    others = {f"{kind}/{name}": each.make for name, each in found.more_questions.items()}
    return {kind: found.question, **others} if found.question else others


def random_question(kind: str, difficulty: int, seed: int | Sequence[int]) -> Question:
    """`kind` is a name in `question_makers`. The same arguments always give the same question."""
    make = question_makers(kind.partition("/")[0]).get(kind)
    if make is None:
        raise InputError("kind", f"“{kind}” has no questions")
    if difficulty not in DIFFICULTIES:
        raise InputError("difficulty", "must be 1, 2 or 3")
    return set_question(make(np.random.default_rng(seed), difficulty))
