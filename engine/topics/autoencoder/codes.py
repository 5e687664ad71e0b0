"""The plane of a two-number code: what the decoder draws everywhere in it, and along a straight walk."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.caching import cached
from engine.data.digits import split
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from . import lines
from .algorithm import EncoderDecoder, output, standardise_code
from .problem import QUICK, AutoencoderProblem, Settings, trained

MAX_COORDINATE = 2.5
TILES = 12
WALK_STEPS = 20
_CENTRE_PIXEL = 28

Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class AutoencoderCodes(AutoencoderProblem):
    kind: Literal["autoencoder_codes"] = "autoencoder_codes"
    start: tuple[Coordinate, Coordinate] = (-1.5, 1.0)
    end: tuple[Coordinate, Coordinate] = (1.0, -1.0)


class CodeSpace(NamedTuple):
    codes: Floats  # of the held-out digits
    labels: Ints
    agreement: float  # the share of them whose nearest other code is of the same class
    model: EncoderDecoder
    tiles: Floats  # (TILES, TILES, pixels): the centre of each tile decoded, with c₂ and then c₁ rising


@cached
def code_space(settings: Settings) -> CodeSpace:
    """The code is standardised, so that the same part of the plane suits every training."""
    training, held_out = split(settings.seed)
    model = standardise_code(trained(settings)[-1], training.pixels)
    codes = output(model.encoder, held_out.pixels)
    distances = np.linalg.norm(codes[:, np.newaxis] - codes, axis=2)
    np.fill_diagonal(distances, np.inf)
    agreement = np.mean(held_out.labels[distances.argmin(axis=1)] == held_out.labels)
    centres = MAX_COORDINATE * ((2 * np.arange(TILES) + 1) / TILES - 1)
    tiles = output(model.decoder, np.stack(np.meshgrid(centres, centres), axis=2).reshape(-1, 2))
    return CodeSpace(codes, held_out.labels, float(agreement), model, tiles.reshape(TILES, TILES, -1))


@dataclass(frozen=True, eq=False)
class WalkTrace(Trace[AutoencoderCodes]):
    space: CodeSpace
    walk: Floats  # a code for each step
    decoded: Floats

    @property
    def steps(self) -> int:
        return len(self.walk)

    def opening_step(self) -> int:
        return WALK_STEPS // 4

    def _code(self, step: int) -> list[Line]:
        s, found = Symbol(f"t@{step}", "s", step / WALK_STEPS), []
        for k, ends in enumerate(zip(self.problem.start, self.problem.end, strict=True), start=1):
            a, b = (Symbol(f"{name}{k}", f"{name}_{k}", end) for name, end in zip("AB", ends, strict=True))
            found.append(
                Line(f"c{k}@{step}", f"c_{k}", a + s * (b - a), self.walk[step, k - 1], highlight=["walker"])
            )
        return found

    def _at(self, pixel: int, step: int) -> Working:
        return Working(
            f"{step / WALK_STEPS:.0%} of the way from A to B",
            f"The decoder outputs 64 pixels. This is the pixel in {lines.pixel_name(pixel)}.",
            [*self._code(step), *lines.pixel_lines(self.space.model.decoder, self.walk[step], pixel, step)],
        )

    def working(self, step: int) -> Working:
        return self._at(_CENTRE_PIXEL, step)

    def pick(self, item: str, step: int) -> Working:
        return self._at(lines.picked_pixel(item), step)

    def results(self) -> Mapping[str, Any]:
        space = {name: getattr(self.space, name) for name in ("codes", "labels", "agreement")}
        return {"walk": self.walk, "decoded": self.decoded, **space}

    def summary(self) -> str:
        return (
            f"For {self.space.agreement:.0%} of the test digits, the nearest other code has the same "
            "class. Training used no labels."
        )


def solve(problem: AutoencoderCodes) -> WalkTrace:
    space, walk = code_space(problem.settings(2)), np.linspace(problem.start, problem.end, WALK_STEPS + 1)
    return WalkTrace(problem, space, walk, output(space.model.decoder, walk))


PRESETS = (
    Preset(
        "A map of the digits",
        "Drag A, or press Play to move from A to B. Digits of the same class mostly have similar codes.",
        QUICK,
    ),
    Preset(
        "A linear autoencoder",
        "A linear decoder can only mix images. The image halfway is exactly the average of the "
        "images at A and B.",
        {"network": "linear"},
    ),
    Preset(
        "After one epoch",
        "The classes are still mixed, and the decoder outputs only blurred images.",
        {"epochs": 1},
    ),
)

KIND = Kind(AutoencoderCodes, solve, PRESETS)
