"""Turning a table's named classes into the numbered classes of a problem."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.files.decoding import quoted
from engine.numbers import Floats, Ints
from engine.problem import InputError

_DECIMALS = 3


@dataclass(frozen=True)
class Faced:
    points: Floats
    labels: Ints
    classes: list[str]


def face(
    points: Floats,
    names: Sequence[str],
    sides: Sequence[Sequence[str]],
    *,
    standardise: bool = False,
    shuffle: bool = False,
) -> Faced:
    """Class k takes the rows whose name is in the k-th side that is not empty. Other rows are left out."""
    sides = [side for side in sides if side]
    if len(sides) < 2:
        raise InputError("classes", "choose at least one name for each of two classes")
    numbers: dict[str, int] = {}
    for number, side in enumerate(sides):
        for name in side:
            if numbers.setdefault(name, number) != number:
                raise InputError("classes", f"{quoted(name)} is on two sides; take it off one")
    labels = np.array([numbers.get(name, -1) for name in names], np.int64)
    rows = np.flatnonzero(labels >= 0)
    if shuffle:
        rows = np.random.default_rng(0).permutation(rows)
    kept = points[rows]
    if standardise:
        spread = kept.std(axis=0)
        kept = ((kept - kept.mean(axis=0)) / np.where(spread > 0, spread, 1)).round(_DECIMALS) + 0.0
    return Faced(kept, labels[rows], [" or ".join(side) for side in sides])
