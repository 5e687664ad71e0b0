"""The numbers that a course platform is to accept for each asked value, and the known mistakes near them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_UP, Context, Decimal
from typing import Any, NamedTuple

import numpy as np

from engine.practice.answers import read_answer
from engine.practice.diagnosis import DROPPED_TERM, general_mistakes, value_given
from engine.practice.questions import Solution, lines_of
from engine.problem import InputError
from engine.working import Line, leaves

FOUR_PLACES = Decimal("0.0001")
_SMALLEST, _LARGEST = 1e-12, 1e15
_PLACES_ON_THE_WAY = (3, 4)
_MAX_DRIFT = Decimal("0.02")  # as in our own marking
_MAX_MISTAKES = 8


class Interval(NamedTuple):
    centre: Decimal
    tolerance: Decimal = Decimal(0)

    def gap_to(self, number: Decimal) -> Decimal:
        """0 or less for a number inside it."""
        return abs(number - self.centre) - self.tolerance


class Mistake(NamedTuple):
    interval: Interval
    causes: list[str]


@dataclass(frozen=True)
class Entry:
    """One number of an asked value."""

    right: list[Interval]
    """The value, and then each short rounding of it that lies outside its tolerance."""
    roundings: list[Decimal]
    """The right answers with few digits, for a platform that compares text."""
    mistakes: list[Mistake]


def decimal_text(number: Decimal, places: int = 0) -> str:
    """With no exponent, and at least this many decimal places."""
    whole, _, fraction = f"{number or Decimal(0):f}".partition(".")
    return f"{whole}.{fraction.rstrip('0').ljust(places, '0')}".removesuffix(".")


def asked_entries(solution: Solution, asked: Collection[str]) -> dict[str, list[Entry]]:
    """By the line's name. A matrix is listed row by row."""
    lines = lines_of(solution.every_line)
    routes = [_rounded_on_the_way(lines, places) for places in _PLACES_ON_THE_WAY]
    causes = dict.fromkeys(cause for line in lines for cause in line.mistakes)
    mistaken = {cause: _with_mistake(lines, cause) for cause in causes}
    for name, rival in solution.rivals.items():
        mistaken[f"Your value uses another convention: {name}."] = {line.name: line.value for line in rival}
    return {line.name: list(_entries(line, routes, mistaken)) for line in lines if line.name in asked}


def _rounded_on_the_way(lines: Sequence[Line], places: int) -> dict[str, Any]:
    values: dict[str, Any] = {}
    rounded: dict[str, Any] = {}
    for line in lines:
        values[line.name] = value_given(line.expression, rounded)
        rounded[line.name] = np.round(np.asarray(values[line.name], float), places)[()]
    return values


def _with_mistake(lines: Sequence[Line], cause: str) -> dict[str, Any]:
    """The lines that change for a student who makes this mistake wherever it can be made."""
    known: dict[str, Any] = {}
    for line in lines:
        if cause in line.mistakes or any(leaf.name in known for leaf in leaves(line.expression)):
            known[line.name] = value_given(line.mistakes.get(cause, line.expression), known)
    return known


def _entries(
    line: Line, routes: Sequence[Mapping[str, Any]], mistaken: Mapping[str, Mapping[str, Any]]
) -> Iterator[Entry]:
    def numbers(value: Any) -> list[Decimal | None]:
        if np.shape(value) != np.shape(line.value):
            return [None] * int(np.size(line.value))
        return [_decimal(number) for number in np.asarray(value, float).ravel().tolist()]

    wrong = [(cause, value_given(form, {})) for cause, form in line.mistakes.items()]
    wrong += [(cause, known[line.name]) for cause, known in mistaken.items() if line.name in known]
    wrong += [(cause, value_given(form, {})) for cause, form in general_mistakes(line)]
    by_cause = [(cause, numbers(value)) for cause, value in wrong]
    by_route = [numbers(route[line.name]) for route in routes]
    for at, value in enumerate(numbers(0 if line.cancels() else line.value)):
        if value is None:
            raise InputError(
                "Values asked for", f"“{line.quantity()}” is too large or undefined; leave it out"
            )
        yield _entry(
            value,
            [number for each in by_route if (number := each[at]) is not None],
            [(cause, number) for cause, each in by_cause if (number := each[at]) is not None],
        )


def _decimal(number: float) -> Decimal | None:
    if not abs(number) < _LARGEST:
        return None
    if abs(number) < _SMALLEST:
        return Decimal(0)
    return Decimal(f"{number:.0f}" if number.is_integer() else f"{number:.12g}")


def _entry(value: Decimal, routes: Sequence[Decimal], wrong: Sequence[tuple[str, Decimal]]) -> Entry:
    margin = _margin(value, 4)
    wrong = [(cause, number) for cause, number in wrong if abs(number - value) > margin + abs(value) / 10**9]
    # A number is not accepted if a known mistake is nearer to it than the value is.
    room = min((abs(number - value) / 2 for _, number in wrong), default=Decimal("Infinity"))
    routes = [route for route in routes if abs(route - value) <= min(_MAX_DRIFT * abs(value), room)]
    tolerance = max(abs(route - value) + _margin(route, 4) for route in (value, *routes))
    main = _interval(value, min(tolerance, room))
    units = [FOUR_PLACES, *(_unit(value, digits) for digits in (2, 3, 4))]
    own = _roundings(value, units)
    carried = {each for route in routes for each in _roundings(route, [FOUR_PLACES])}
    roundings = sorted(own | {each for each in carried if abs(each - value) < room}, key=main.gap_to)
    right = [main, *(Interval(each) for each in roundings if main.gap_to(each) > 0)]
    return Entry(right, roundings, _mistakes(right, wrong))


def _unit(number: Decimal, digit: int) -> Decimal:
    """The size of this significant digit."""
    return Decimal(1).scaleb(number.adjusted() - digit + 1)


def _margin(number: Decimal, digit: int) -> Decimal:
    """0 if the number needs no rounding at this digit."""
    unit = _unit(number, digit)
    return unit if number % min(unit, Decimal(1)) else Decimal(0)


def _interval(centre: Decimal, tolerance: Decimal) -> Interval:
    """With few digits, since the platform shows them."""
    if not tolerance:
        return Interval(centre)
    short = Context(2, ROUND_UP).plus(tolerance)
    return Interval(
        centre.quantize(min(_unit(short, 3), _unit(centre, 5), Decimal(1)), context=Context(60)), short
    )


def _roundings(value: Decimal, units: Sequence[Decimal]) -> set[Decimal]:
    """Our own marking decides which of the two neighbours at each unit are right."""
    near = [value.quantize(unit, way) for unit in units for way in (ROUND_FLOOR, ROUND_CEILING)]
    return {each for each in near if each == value or read_answer(f"{each:f}").matches(float(value))}


def _mistakes(right: Sequence[Interval], wrong: Sequence[tuple[str, Decimal]]) -> list[Mistake]:
    found: list[Mistake] = []
    for cause, number in wrong:
        same = next((each for each in found if each.interval.gap_to(number) <= 0), None)
        gap = min(interval.gap_to(number) for interval in right)
        if same and cause not in same.causes and cause != DROPPED_TERM:
            same.causes.append(cause)
        elif not same and gap > 0 and len(found) < _MAX_MISTAKES:
            found.append(Mistake(_interval(number, min(_margin(number, 3) / 2, gap / 2)), [cause]))
    return found
