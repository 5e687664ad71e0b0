"""Heat maps of an LSTM's gates and states: a band for each, with a row per unit and a column per time step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.recurrent.notation import numbered
from engine.topics.lstm.history import GATES
from ui.figures.groups import in_group
from ui.figures.signs import SIGNED_ON_PANEL
from ui.scene import Box, Each, Handle, Mark, Raster, Segment, Text, colours
from ui.scene.future import given, held_back

from .cell import GATE_COLOURS

_LEFT, _HEADER, _GAP, _SCALE_ROOM = 30, 24, 5, 54
_NUMBER_WIDTH, _NUMBER_HEIGHT = 35, 15
_PALE = 1.9  # under numbers, the strongest value gets about half of the full colour


def _short(value: float) -> str:
    """Two decimals, so that 0.00 is nearly 0 and a bare 0 is exact."""
    if abs(value) >= 1e4:
        return f"{value:.0e}".replace("+", "").replace("-", "−")
    if abs(value) >= 9.995:
        return show(round(value))
    return show(value) if value == round(value, 2) else f"{round(value, 2) + 0.0:.2f}".replace("-", "−")


@dataclass(frozen=True)
class HeatMaps:
    """A band is (rows, times), or (frames, rows, times) if it changes as the player runs."""

    bands: Mapping[str, Floats]
    headings: Sequence[str]
    width: float
    height: float
    done: Mapping[str, Each] = field(default_factory=dict)
    """For a band that the steps fill, how many of its columns have been worked out."""

    @cached_property
    def has_numbers(self) -> bool:
        is_wide = (self.width - _LEFT) / len(self.headings) >= _NUMBER_WIDTH
        is_fixed = all(values.ndim == 2 for values in self.bands.values())
        return is_wide and is_fixed and self._row_height >= _NUMBER_HEIGHT

    @cached_property
    def _span(self) -> float:
        return self.width - _LEFT - (3 if self.has_numbers else _SCALE_ROOM)

    @cached_property
    def _column(self) -> float:
        return self._span / len(self.headings)

    @cached_property
    def _row_height(self) -> float:
        rows = sum(values.shape[-2] for values in self.bands.values())
        return float((self.height - _HEADER - _GAP * len(self.bands)) / rows)

    def _place(self, name: str) -> tuple[float, float]:
        """A band's top and height."""
        before = list(self.bands.values())[: list(self.bands).index(name)]
        top = _HEADER + sum(values.shape[-2] * self._row_height + _GAP for values in before)
        return top, self.bands[name].shape[-2] * self._row_height

    def _box(self, column: int | Ints, top: Any, height: Any, **style: Any) -> Box:
        """One column wide. `column` counts from 0, and may have a value for each frame."""
        x = _LEFT + column * self._column
        return Box(Each(x) if isinstance(x, np.ndarray) else x, top, self._column, height, **style)

    def marks(self) -> list[Mark]:
        every = int(np.ceil((3 + 8 * max(map(len, self.headings))) / self._column))
        headings = []
        for time, text in enumerate(self.headings):
            is_capital, x = text.isupper(), _LEFT + (time + 0.5) * self._column
            size, colour = (17, colours.RED) if is_capital else (15, colours.MUTED)
            if is_capital or (time + 1) % every == 0:
                headings.append(Text(x, 11, text, bold=is_capital, size=size, colour=colour))
        bands = (mark for name in self.bands for mark in in_group(f"band-{name}", self._band(name)))
        return [*in_group("headings", headings), *bands]

    def _band(self, name: str) -> list[Mark]:
        values, (top, height) = self.bands[name], self._place(name)
        largest = max(1.0, float(abs(values).max()))
        high = largest * (_PALE if self.has_numbers else 1)
        is_gate, is_fixed = name in GATE_COLOURS, values.ndim == 2
        low, ramp = (0, (colours.PANEL, GATE_COLOURS[name])) if is_gate else (-high, SIGNED_ON_PANEL)
        scale: dict[str, Any] = {"low": low, "high": high, "colours": ramp}
        image = Raster(_LEFT, top, self._span, height, values if is_fixed else Each(values), **scale)
        image.id, image.tip = f"map-{name}", f"{name} at each time step"
        if is_fixed and name != "x":
            image.pick, image.handle = name, Handle(name) if name in GATES else None
        if done := self.done.get(name):
            image.so_far = {"upto": done}
        marks: list[Mark] = [image]
        names = numbered(name, len(values)) if self.has_numbers else [name]
        for row, text in enumerate(names):
            y = top + height * (row + 0.5) / len(names)
            marks.append(Text(_LEFT / 2 - 3, y, text, colour=GATE_COLOURS.get(name), size=18, bold=True))
        if self.has_numbers:
            style, h = (
                {"colour": colours.PAPER, "width": 1, "size": min(16, self._column / 2.9)},
                self._row_height,
            )
            for (row, time), value in np.ndenumerate(values):
                box = self._box(time, top + row * h, h, label=_short(float(value)), **style)
                if done:
                    held_back(
                        Each(np.greater(done.values, time), np.greater(done.before, time)), box, label="?"
                    )
                marks.append(box)
        elif height >= 26:  # there is room for a colour scale
            x, shades = _LEFT + self._span + 7, np.linspace(high, low, 24)[:, np.newaxis]
            marks.append(Raster(x, top, 8, height, shades, smooth=True, **scale))
            for end, y in ((high, top + 7), (low, top + height - 7)):
                text = _short(float(f"{end:.2g}"))
                marks.append(Text(x + 11, y, text, anchor="start", size=13, colour=colours.MUTED))
        return marks

    def forced(self, squares: Iterable[tuple[str, int]]) -> list[Mark]:
        style = {"colour": colours.RED, "width": min(3, self._column / 3), "radius": 3}
        return [self._box(time - 1, *self._place(gate), **style) for gate, time in squares]

    def cursor(self, now: Ints, stages: Sequence[str] = ()) -> list[Mark]:
        """Outlines the column of each frame's time, from 0, and the square of its stage."""
        column = self._box(
            now, _HEADER - 2, self.height - _HEADER - 1, colour=colours.INK, radius=3, tween=True
        )
        given(column)
        if not stages:
            return [column]
        places = {name: self._place(name) for name in self.bands}
        top, height = map(Each, np.array([places[stage] for stage in stages]).T)
        return [
            column,
            given(self._box(now, top, height, colour=colours.GOLD, width=4, radius=3, tween=True)),
        ]

    def pointers(self, unit: int) -> list[Mark]:
        """Arrows at one unit's row in every band."""
        rows = [self._place(name)[0] + (unit + 0.5) * self._row_height for name in self.bands if name != "x"]
        return [Segment(_LEFT - 8, y, _LEFT - 1, y, head="arrow") for y in rows]
