"""Finds the cause of a wrong value by working the lines again with common mistakes and other conventions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from engine.practice.answers import TypedAnswer
from engine.practice.questions import Solution, lines_of
from engine.working import Expression, Line, evaluate, leaves, terms, total

FLIPPED_SIGN = "A sign is flipped."
DROPPED_TERM = "One term of the sum is left out."
_MAX_OPEN_LINES = 100  # a mistake is tried in each of them, so the work grows with the square


def value_given(expression: Expression, known: Mapping[str, Any]) -> Any:
    """NaN, which matches no answer, where a student's values make it undefined."""
    try:
        with np.errstate(all="ignore"):
            value = evaluate(expression, known)
            np.asarray(value, float)  # refuses what is complex or has outgrown a float
    except (ArithmeticError, ValueError, TypeError, LookupError):
        return np.nan
    return value


def diagnose(
    solution: Solution, place: int, answer: TypedAnswer, given: Sequence[Mapping[str, Any]]
) -> list[str]:
    """Every cause that reproduces `answer` for the line at `place`, going on from the values `given` before it."""
    lines = lines_of(solution.every_line[: place + 1])
    target = lines[-1]
    unwritten = unanswered_lines(lines, given[0])
    causes = []

    def reproduces(lines: Sequence[Line], mistaken: Mapping[str, Expression]) -> bool:
        return any(answer.matches(last_value(lines, known, mistaken)) for known in given)

    for cause in dict.fromkeys(cause for line in unwritten for cause in line.mistakes):
        everywhere = {line.name: line.mistakes[cause] for line in unwritten if cause in line.mistakes}
        once = [{name: expression} for name, expression in everywhere.items()] if len(everywhere) > 1 else []
        if any(reproduces(unwritten, mistaken) for mistaken in (everywhere, *once)):
            causes.append(cause)
    for name, rival in solution.rivals.items():
        end = next((index for index, line in enumerate(rival) if line.name == target.name), None)
        if end is not None and reproduces(unanswered_lines(rival[: end + 1], given[0]), {}):
            causes.append(f"Your value uses another convention: {name}.")
    is_explained = bool(causes)
    for cause, expression in general_mistakes(target):
        is_new = cause not in causes and not (is_explained and cause == DROPPED_TERM)
        if is_new and reproduces(unwritten, {target.name: expression}):
            causes.append(cause)
    return causes


def general_mistakes(line: Line) -> Iterator[tuple[str, Expression]]:
    """The mistakes that can happen in any line."""
    yield FLIPPED_SIGN, -line.expression
    added = terms(line.expression)
    for index in range(len(added) if len(added) > 1 else 0):
        others = added[:index] + added[index + 1 :]
        yield FLIPPED_SIGN, total([*others, -added[index]])
        yield DROPPED_TERM, total(others)


def unanswered_lines(lines: Sequence[Line], given: Mapping[str, Any]) -> list[Line]:
    """The last line, and the nearest that it rests on for which the student gave no value."""
    needed, found = {lines[-1].name}, []
    for line in reversed(lines):
        if line.name in needed and line.name not in given:
            found.append(line)
            needed.update(
                leaf.name for form in (line.expression, *line.mistakes.values()) for leaf in leaves(form)
            )
        if len(found) == _MAX_OPEN_LINES:
            break
    return found[::-1]


def last_value(lines: Sequence[Line], given: Mapping[str, Any], mistaken: Mapping[str, Expression]) -> Any:
    known = dict(given)
    for line in lines:
        known[line.name] = value_given(mistaken.get(line.name, line.expression), known)
    return known[lines[-1].name]
