"""Recall where each neuron is a pixel, and the ways to make and damage such pictures."""

import zlib
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.numbers import Ints
from engine.problem import InputError

from .history import RecallProblem
from .letters import ALPHABET, letter
from .recall import solve

Picture = Sequence[int]


class HopfieldPictures(RecallProblem):
    kind: Literal["hopfield_pictures"] = "hopfield_pictures"
    columns: Annotated[int, Field(ge=1)] | None = None
    """As near square as the neurons divide, if left out."""
    scan: Literal["shuffled", "rows"] = "shuffled"
    """The order of asynchronous updates, unless `order` gives one. The shuffle is always the same."""

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        if self.columns and self.neurons % self.columns:
            raise InputError("columns", f"must divide the {self.neurons} neurons")
        return self

    @property
    def shape(self) -> tuple[int, int]:
        return (self.neurons // self.columns, self.columns) if self.columns else super().shape

    def sequence(self) -> Ints:
        if self.order is None and self.scan == "shuffled":
            return np.random.RandomState(0).permutation(self.neurons)  # numpy keeps this stream fixed
        return super().sequence()

    def letters(self) -> list[str | None]:
        """The letter that each pattern shows, if it is one."""
        names = {letter(name, *self.shape): name for name in ALPHABET}
        return [names.get(x) for x in self.patterns]


def with_flips(picture: Picture, count: int) -> list[int]:
    """The picture itself seeds which pixels flip, so a larger count flips the same ones and more."""
    noisy = np.array(picture, np.int8)
    rng = np.random.RandomState(zlib.crc32(noisy.tobytes()))
    noisy[rng.permutation(len(noisy))[:count]] *= -1
    return noisy.tolist()


def with_noise(picture: Picture, fraction: float) -> list[int]:
    return with_flips(picture, max(1, round(fraction * len(picture))))


def noise_in_start(problem: HopfieldPictures) -> tuple[Picture, int]:
    """The pattern of which the initial state is a damaged copy, and how many pixels differ.

    A copy that `with_flips` made keeps its pattern, even when it has come nearer to another one.
    """
    flips = (problem.x != problem.start).sum(axis=1)
    by_distance = np.argsort(np.minimum(flips, problem.neurons - flips + 0.5), kind="stable")
    copies = [(problem.patterns[mu], int(flips[mu])) for mu in by_distance]
    return next((copy for copy in copies if tuple(with_flips(*copy)) == problem.start), copies[0])


def half_masked(picture: Picture, shape: tuple[int, int]) -> list[int]:
    """Turns off the lower half, or the right half of a single row."""
    count = shape[0] // 2 * shape[1] or shape[1] // 2
    return [*picture[:count], *[-1] * (len(picture) - count)]


def inverted(picture: Picture) -> list[int]:
    return [-value for value in picture]


def letter_patterns(text: str, shape: tuple[int, int]) -> dict[str, Any]:
    """The fields that store these letters, with a noisy copy of the first as the initial state."""
    names = text.upper().replace(",", " ").replace(" ", "")
    if not 0 < len(names) <= len(ALPHABET) or set(names) - set(ALPHABET):
        raise InputError("letters", f"type 1 to {len(ALPHABET)} letters from A to Z")
    patterns = [letter(name, *shape) for name in names]
    return {"patterns": patterns, "start": with_noise(patterns[0], 0.2)}


def resized(problem: HopfieldPictures, side: int) -> dict[str, Any]:
    """The fields for a square grid. Letters are drawn again, and other pictures take their nearest pixel."""
    nearest = np.ix_(*((2 * np.arange(side) + 1) * old // (2 * side) for old in problem.shape))

    def scaled(picture: Picture) -> Picture:
        return np.reshape(picture, problem.shape)[nearest].ravel().tolist()

    pairs = zip(problem.letters(), problem.patterns, strict=True)
    patterns = [letter(name, side, side) if name else scaled(x) for name, x in pairs]
    return {"patterns": patterns, "start": scaled(problem.start), "columns": None, "order": None}


def _presets() -> list[Preset]:
    shape = (10, 10)
    three = letter_patterns("ALT", shape)
    a, _, t = patterns = three["patterns"]
    large = letter_patterns("SXH", (32, 32))
    half_wrong = np.where(np.arange(100) % 2, a, inverted(a)).tolist()
    return [
        Preset(
            "Noisy letter",
            "A fifth of the pixels are wrong. Each correction lowers the energy, until the state is the "
            "letter A.",
            three,
        ),
        Preset(
            "Half a letter",
            "The network retrieves the whole T from its top half. This is associative memory.",
            three | {"start": half_masked(t, shape)},
        ),
        Preset(
            "Inverted memory",
            "Four fifths of the pixels are wrong, so the network converges to the inverse of the A.",
            three | {"start": inverted(three["start"])},
        ),
        Preset(
            "Spurious mixture",
            "Each pixel ends at the majority value of the three letters. This stable state was never stored.",
            three | {"start": with_noise(np.sign(np.sum(patterns, axis=0)).tolist(), 0.08)},
        ),
        Preset(
            "Two-cycle",
            "Exactly half of the pixels are wrong, so every pixel changes at every update. Try "
            "asynchronous updates.",
            {"patterns": [a], "start": half_wrong, "update": "synchronous"},
        ),
        Preset(
            "Too many patterns",
            "Eight letters have too many pixels in common. None is stable, so even a perfect E is changed.",
            letter_patterns("EFHLPRBD", shape) | {"start": letter("E", *shape)},
        ),
        Preset(
            "1,024 neurons",
            "30% of the pixels are wrong. One sweep, which updates every neuron once, corrects them all.",
            large | {"start": with_noise(large["patterns"][0], 0.3)},
        ),
    ]


KIND: Kind[RecallProblem] = Kind(HopfieldPictures, solve, _presets())
