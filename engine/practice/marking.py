"""Marks a student's values line by line. An error is carried forward, so that one mistake is marked once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal

import numpy as np

from engine.practice.answers import TypedAnswer, read_answer
from engine.practice.diagnosis import diagnose, value_given
from engine.practice.questions import Solution, lines_of
from engine.practice.routes import from_unrounded_errors, partly_corrected, rounded_on_the_way
from engine.problem import InputError
from engine.working import Line, leaves

Verdict = Literal["right", "carried", "wrong", "unclear"]

TOO_FEW_DIGITS = (
    "This has too few digits to mark. Type it again with four decimal places, even if they are zeros."
)
_ALSO_A_MISTAKE = "A common mistake also gives exactly this number:"
_LARGEST_ANSWER = 1e30


@dataclass(frozen=True)
class Marked:
    """`carried` follows correctly from an earlier wrong value. `unclear` could not be marked; `notes` say why."""

    verdict: Verdict
    notes: list[str] = field(default_factory=list)
    """For a wrong value, every known mistake that gives that very number."""


def mark(solution: Solution, answers: Mapping[str, str]) -> dict[str, Marked]:
    """Marks the typed answers, by line name. Lines may be left out."""
    marks: dict[str, Marked] = {}
    # A student goes on either from what they wrote down, or from the unrounded value in their calculator.
    written: dict[str, Any] = {}
    unrounded: dict[str, Any] = {}
    after_error: set[str] = set()
    errors: dict[str, TypedAnswer] = {}
    for place, part in enumerate(solution.every_line):
        line = part.line
        follows_error = any(leaf.name in after_error for leaf in leaves(line.expression))
        expected = [value_given(line.expression, known) for known in (unrounded, written)]
        unrounded[line.name], written[line.name] = expected
        if follows_error:
            after_error.add(line.name)
        if not answers.get(line.name, "").strip():
            continue
        if refusal := unreadable(answers[line.name], line):
            marks[line.name] = refusal
            continue
        answer = _read(answers[line.name], line)
        earned = Marked("carried" if follows_error else "right")
        if answer.matches(line.value):
            marked = Marked("right")
        elif any(map(answer.matches, expected)):
            marked = earned
        else:
            given = [
                {name: known[name] for name in marks if marks[name].verdict != "unclear"}
                for known in (unrounded, written)
            ]
            lines = lines_of(solution.every_line[: place + 1])
            routes = chain(
                *(rounded_on_the_way(lines, known, expected[0]) for known in given),
                partly_corrected(line, written, after_error),
                from_unrounded_errors(lines, given[1], errors, answer) if follows_error else (),
            )
            if any(map(answer.matches, routes)):
                marked = earned
            else:
                causes = diagnose(solution, place, answer, given)
                marked = _wrong_or_unclear(causes, any(map(answer.rounds, [line.value, *expected])))
        marks[line.name] = marked
        written[line.name] = _as_type_of(answer.value, line.value)
        if marked.verdict == "right":
            unrounded[line.name] = line.value
            after_error.discard(line.name)
        else:
            after_error.add(line.name)
            errors[line.name] = answer
        if marked.verdict == "wrong":
            unrounded[line.name] = written[line.name]
    return marks


def unreadable(text: str, line: Line) -> Marked | None:
    """Why the text cannot be marked as this line's value, if it is not a number or has too many or too few."""
    try:
        _read(text, line)
    except InputError as error:
        return Marked("unclear", [f"{error.cause}." if error.cause[0] == "“" else f"This {error.cause}."])
    return None


def _read(text: str, line: Line) -> TypedAnswer:
    """The unit may follow the number, as it does in the working."""
    answer = read_answer(text.strip().removesuffix(line.unit) or text, np.shape(line.value))
    largest = max(_LARGEST_ANSWER, 1000 * float(np.abs(np.asarray(line.value, float)).max()))
    if any(abs(number.value) > largest for number in answer.numbers):
        raise InputError("answer", "is larger than any answer here")
    return answer


def _wrong_or_unclear(causes: list[str], is_rounding: bool) -> Marked:
    """A correct rounding is never wrong, even if a mistake gives the same number."""
    if is_rounding:
        return Marked("unclear", [TOO_FEW_DIGITS, *([_ALSO_A_MISTAKE, *causes] if causes else [])])
    return Marked("wrong", causes)


def _as_type_of(value: Any, model: Any) -> Any:
    """Exact working stays exact, and the rest stays in floats, which numpy's functions need."""
    if isinstance(model, float | np.floating):
        return float(value)
    return int(value) if not np.ndim(value) and value.denominator == 1 else value
