"""Marks a student's values line by line. An error is carried forward, so that one slip is marked once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal

import numpy as np

from engine.practice.answers import Entry, read_entry
from engine.practice.diagnosis import diagnose, value_given
from engine.practice.questions import Script, lines_of
from engine.practice.routes import partly_corrected, rounded_on_the_way
from engine.problem import InputError
from engine.working import Line, leaves

Verdict = Literal["right", "carried", "wrong", "unclear"]


@dataclass(frozen=True)
class Marked:
    """`carried` follows correctly from an earlier wrong value. `unclear` could not be marked; `notes` say why."""

    verdict: Verdict
    notes: Sequence[str] = ()
    """For a wrong value, every known slip that gives that very number."""


def mark(script: Script, answers: Mapping[str, str]) -> dict[str, Marked]:
    """Marks the typed answers, by line name. Lines may be left out."""
    marks: dict[str, Marked] = {}
    # A student goes on either from what they wrote down, or from the unrounded value in their calculator.
    written: dict[str, Any] = {}
    unrounded: dict[str, Any] = {}
    spoilt: set[str] = set()
    for place, part in enumerate(script.every_line):
        line = part.line
        follows_error = any(leaf.name in spoilt for leaf in leaves(line.expression))
        expected = [value_given(line.expression, known) for known in (unrounded, written)]
        unrounded[line.name], written[line.name] = expected
        if follows_error:
            spoilt.add(line.name)
        if not answers.get(line.name, "").strip():
            continue
        try:
            entry = read_entry(answers[line.name], np.shape(line.value))
        except InputError as error:
            marks[line.name] = Marked(
                "unclear", [f"This {error.cause}." if error.cause[0] != "“" else f"{error.cause}."]
            )
            continue
        marked = _judge(entry, line, expected, follows_error)
        if marked.verdict in ("wrong", "unclear"):
            given = [
                {name: known[name] for name in marks if marks[name].verdict != "unclear"}
                for known in (unrounded, written)
            ]
            lines = lines_of(script.every_line[: place + 1])
            routes = chain(
                *(rounded_on_the_way(lines, known, expected[0]) for known in given),
                partly_corrected(line, written, spoilt),
            )
            if any(map(entry.matches, routes)):
                marked = Marked("carried" if follows_error else "right")
            elif causes := diagnose(script, place, entry, given):
                marked = Marked("wrong", causes)
        marks[line.name] = marked
        if marked.verdict == "unclear":
            continue
        written[line.name] = _like(entry.value, line.value)
        if marked.verdict == "wrong":
            unrounded[line.name] = written[line.name]
            spoilt.add(line.name)
        elif marked.verdict == "right":
            unrounded[line.name] = line.value
            spoilt.discard(line.name)
    return marks


def _judge(entry: Entry, line: Line, expected: Sequence[Any], follows_error: bool) -> Marked:
    if entry.matches(line.value):
        return Marked("right")
    if any(map(entry.matches, expected)):
        return Marked("carried" if follows_error else "right")
    if any(map(entry.nearly_matches, [line.value, *expected])):
        return Marked("unclear", ["That is rounded too far to mark. Give at least two significant digits."])
    return Marked("wrong")


def _like(value: Any, model: Any) -> Any:
    """Exact working stays exact, and the rest stays in floats, which numpy's functions need."""
    if isinstance(model, float | np.floating):
        return float(value)
    return int(value) if not np.ndim(value) and value.denominator == 1 else value
