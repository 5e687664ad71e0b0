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
    return np.vectorize(lambda item: float(f"{item:.{digits}g}"))(value)[()]


_ROUNDINGS: list[Callable[[Any], Any]] = [
    *(partial(_to_digits, digits=digits) for digits in (3, 4)),
    *(partial(np.round, decimals=places) for places in (2, 3, 4)),
]


def rounded_on_the_way(lines: Sequence[Line], given: Mapping[str, Any], unrounded: Any) -> Iterator[Any]:
    """The last line's value if each earlier one is rounded alike, whether or not the student typed it in."""
    *skipped, last = unanswered_lines(lines, given)
    for rounding in _ROUNDINGS:
        known = {name: rounding(np.asarray(value, float)[()]) for name, value in given.items()}
        for line in skipped:
            known[line.name] = rounding(np.asarray(value_given(line.expression, known), float)[()])
        as_shown = {
            leaf.name: rounding(np.asarray(leaf.value, float)[()]) for leaf in leaves(last.expression)
        }
        for operands in (known, as_shown):
            value = np.asarray(value_given(last.expression, operands), float)
            if value.shape == np.shape(unrounded) and np.allclose(
                value, np.asarray(unrounded, float), _MAX_DRIFT, 0
            ):
                yield value


def from_unrounded_errors(
    lines: Sequence[Line], given: Mapping[str, Any], errors: Mapping[str, TypedAnswer], answer: TypedAnswer
) -> Iterator[Any]:
    """The value nearest to `answer` that follows from numbers which round to the student's earlier wrong ones.

    Their calculator held more digits than they wrote down, and those digits cannot be known.
    """
    open_lines = unanswered_lines(lines, given)
    used = {leaf.name for line in open_lines for leaf in leaves(line.expression)}
    centre = np.asarray(last_value(open_lines, given, {}), float)
    reach = np.zeros_like(centre)
    for name in used & errors.keys() & given.keys():
        for index, number in zip(np.ndindex(errors[name].shape), errors[name].numbers, strict=True):
            moved = np.array(given[name], float)
            moved[index] += number.unit / 2 * (number.digits >= 3 or number.unit <= 1e-4)
            reach = reach + abs(
                np.asarray(last_value(open_lines, {**given, name: moved[()]}, {}), float) - centre
            )
    if centre.shape == answer.shape == reach.shape and np.all(reach <= _MAX_DRIFT * abs(centre)):
        yield np.clip(np.asarray(answer.value, float), centre - reach, centre + reach)


def partly_corrected(line: Line, own: Mapping[str, Any], after_error: set[str]) -> Iterator[Any]:
    """The line's value for each choice between the student's wrong operands and the right ones shown since."""
    right = {leaf.name: leaf.value for leaf in leaves(line.expression) if leaf.name in after_error}
    if 1 < len(right) <= _MAX_MIXED:
        for values in product(*((own[name], value) for name, value in right.items())):
            yield value_given(line.expression, {**own, **dict(zip(right, values, strict=True))})
