"""Other correct ways to reach a line's value: rounding on the way, or mixing corrected values with one's own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from engine.practice.answers import TypedAnswer
from engine.practice.diagnosis import last_value, unanswered_lines, value_given
from engine.working import Line, leaves

_MAX_MIXED = 5
_MAX_DRIFT = 0.02  # rounding that moves a result further than this has destroyed it


def _to_digits(value: Any, digits: int) -> Any:
    return np.array([float(f"{item:.{digits}g}") for item in value.flat]).reshape(value.shape)[()]


_ROUNDINGS: list[Callable[[Any], Any]] = [
    *(partial(_to_digits, digits=digits) for digits in (3, 4)),
    *(partial(np.round, decimals=places) for places in (2, 3, 4)),
]


def rounded_on_the_way(lines: Sequence[Line], given: Mapping[str, Any], unrounded: Any) -> Iterator[Any]:
    """The last line's value if each earlier one is rounded alike, whether or not the student typed it in."""
    *skipped, last = unanswered_lines(lines, given)
    used, target = _operands_of([*skipped, last]) & given.keys(), np.asarray(unrounded, float)
    for rounding in _ROUNDINGS:
        known = {name: rounding(np.asarray(given[name], float)[()]) for name in used}
        for line in skipped:
            known[line.name] = rounding(np.asarray(value_given(line.expression, known), float)[()])
        as_shown = {
            leaf.name: rounding(np.asarray(leaf.value, float)[()]) for leaf in leaves(last.expression)
        }
        for operands in (known, as_shown):
            value = np.asarray(value_given(last.expression, operands), float)
            if (
                value.shape == target.shape
                and np.isfinite(target).all()
                and _is_small(value - target, target)
            ):
                yield value


def _operands_of(lines: Sequence[Line]) -> set[str]:
    return {leaf.name for line in lines for leaf in leaves(line.expression)}


def _is_small(drift: Any, value: Any) -> bool:
    return bool((abs(drift) <= _MAX_DRIFT * abs(value)).all())


def from_unrounded_errors(
    lines: Sequence[Line], given: Mapping[str, Any], errors: Mapping[str, TypedAnswer], answer: TypedAnswer
) -> Iterator[Any]:
    """The value nearest to `answer` that follows from numbers which round to the student's earlier wrong ones.

    Their calculator held more digits than they wrote down, and those digits cannot be known.
    """
    open_lines = unanswered_lines(lines, given)
    centre = np.asarray(last_value(open_lines, given, {}), float)
    if centre.shape != answer.shape or not np.isfinite(centre).all():
        return
    reach = np.zeros_like(centre)
    for name in _operands_of(open_lines) & errors.keys() & given.keys():
        for index, number in zip(np.ndindex(errors[name].shape), errors[name].numbers, strict=True):
            moved = np.array(given[name], float)
            moved[index] += number.unit / 2 * (number.digits >= 3 or number.unit <= 1e-4)
            reach = reach + abs(
                np.asarray(last_value(open_lines, {**given, name: moved[()]}, {}), float) - centre
            )
    if _is_small(reach, centre):
        yield np.clip(np.asarray(answer.value, float), centre - reach, centre + reach)


def partly_corrected(line: Line, own: Mapping[str, Any], after_error: set[str]) -> Iterator[Any]:
    """The line's value for each choice between the student's wrong operands and the right ones shown since."""
    right = {leaf.name: leaf.value for leaf in leaves(line.expression) if leaf.name in after_error}
    if 1 < len(right) <= _MAX_MIXED:
        for values in product(*((own[name], value) for name, value in right.items())):
            yield value_given(line.expression, {**own, **dict(zip(right, values, strict=True))})
