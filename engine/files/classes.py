"""Turns the named classes of a table into the numbered classes of a problem, and standardises its points."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engine.files.messages import quoted
from engine.numbers import Floats, Ints
from engine.problem import InputError

_DECIMALS = 3
_NEGATIVE = {"no", "n", "false", "f", "negative", "neg", "-", "off", "fail"}
_POSITIVE = {"yes", "y", "true", "t", "positive", "pos", "+", "on", "pass"}


@dataclass(frozen=True)
class LabelledPoints:
    points: Floats
    labels: Ints
    classes: list[str]


def assign_classes(
    points: Floats, names: Sequence[str], groups: Sequence[Sequence[str]], *, shuffle: bool = False
) -> LabelledPoints:
    """Class k takes the rows whose name is in the k-th group that is not empty. Other rows are left out."""
    groups = [group for group in groups if group]
    if len(groups) < 2:
        raise InputError("classes", "choose at least one name for each of two classes")
    numbers: dict[str, int] = {}
    for number, group in enumerate(groups):
        for name in group:
            if numbers.setdefault(name, number) != number:
                raise InputError("classes", f"{quoted(name)} is in two classes; remove it from one")
    labels = np.array([numbers.get(name, -1) for name in names], np.int64)
    rows = np.flatnonzero(labels >= 0)
    if shuffle:
        rows = np.random.default_rng(0).permutation(rows)
    return LabelledPoints(points[rows], labels[rows], [" or ".join(group) for group in groups])


def in_class_order(names: Sequence[str]) -> list[str]:
    """The distinct names, class 0 first. Numbers rise, “no” comes before “yes”, and other words keep their order."""
    distinct = list(dict.fromkeys(names))
    with suppress(ValueError):
        return sorted(distinct, key=float)
    return sorted(distinct, key=lambda name: (name.lower() in _POSITIVE) - (name.lower() in _NEGATIVE))


def default_groups(names: Sequence[str], classes: int) -> list[list[str]]:
    """The names in each class. The last class takes all remaining names, so that no row is left out.

    Many numbers, such as marks from 1 to 10, are instead split into a lower and an upper half.
    """
    found = in_class_order(names)
    if len(found) > classes and all(name.lstrip("-").isdigit() for name in found):
        counts = Counter(names)
        below = np.cumsum([counts[name] for name in found[:-1]])
        cut = int(abs(below - len(names) / 2).argmin()) + 1
        return [found[:cut], found[cut:]]
    spellings: dict[str, list[str]] = {}
    for name in found:
        spellings.setdefault(name.casefold(), []).append(name)
    variants = list(spellings.values()) if len(spellings) > 1 else [[name] for name in found]
    last = max(2, min(classes, len(variants))) - 1
    return [*variants[:last], [name for group in variants[last:] for name in group]]


def is_badly_scaled(points: Floats) -> bool:
    """Whether a column is too wide, too narrow or too far from 0 for the usual learning rates."""
    mean, spread = points.mean(axis=0), points.std(axis=0)
    return bool(((spread > 5) | ((spread > 0) & (spread < 0.1)) | (abs(mean) > 2 * spread + 1)).any())


def standardised(points: Floats) -> Floats:
    spread = points.std(axis=0)
    return ((points - points.mean(axis=0)) / np.where(spread > 0, spread, 1)).round(_DECIMALS) + 0.0
