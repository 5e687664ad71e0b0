"""A diagram of a layered network, for any page: it places the units and links, and the caller says what they show.

    sheet = NetworkSheet([2, 3, 1], 600, 300)
    marks = [*sheet.link(1, 0, 1, weights), *sheet.unit(1, 0, "0.59"), *sheet.headings(["x", "tanh", "ŷ"])]

Column 0 holds the inputs. Unit j of column k has the id "a<k>[j + 1]" and is in the group "a<k>"; the link into it
from unit i is "w<k>[j + 1,i + 1]", in the group "w<k>".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.learning.network_notation import name
from ui.scene import Box, Each, Handle, Key, Mark, Segment, Text, colours
from ui.scene.values import Bound, Label

SIGNS = [Key("w > 0", colours.BLUE), Key("w < 0", colours.ORANGE, "dashed")]
_HEADING = 22
_LABELLED_GAP = 95


def settled(values: Sequence[Any] | np.ndarray) -> Any:
    """A value for each frame, or just one if it never changes."""
    listed = values.tolist() if isinstance(values, np.ndarray) else values
    return listed[0] if listed.count(listed[0]) == len(listed) else Each(listed)


@dataclass(frozen=True)
class NetworkSheet:
    sizes: Sequence[int]
    width: float
    height: float

    @cached_property
    def is_roomy(self) -> bool:
        """Whether there is room for a line of text above each unit and two below; otherwise one fits below."""
        return self.pitch >= 92

    @cached_property
    def pitch(self) -> float:
        return min(170, (self.height - _HEADING) / max(self.sizes))

    @cached_property
    def unit_size(self) -> tuple[float, float]:
        return min(96, 0.52 * self.width / len(self.sizes)), 38 if self.is_roomy else min(30, self.pitch - 20)

    @cached_property
    def type_size(self) -> float:
        return 17 if self.is_roomy and self.unit_size[0] > 80 else 14

    def x(self, k: int) -> float:
        margin = self.unit_size[0] / 2 + 16
        return margin + k * (self.width - 2 * margin) / (len(self.sizes) - 1)

    def y(self, k: int, j: int) -> float:
        return (self.height + _HEADING) / 2 - 8 + (j - (self.sizes[k] - 1) / 2) * self.pitch

    def headings(self, texts: Sequence[Label]) -> list[Mark]:
        return [Text(self.x(k), 9, text, colour=colours.MUTED) for k, text in enumerate(texts)]

    def box(self, x: float, y: float, label: Label | None, **style: Any) -> Mark:
        """Something of a unit's size, anywhere."""
        w, h = self.unit_size
        usual: dict[str, Any] = {
            "radius": 6,
            "fill": colours.PANEL,
            "colour": colours.MUTED,
            "size": self.type_size + 1,
        }
        return Box(x - w / 2, y - h / 2, w, h, label=label, bold=True, **usual | style)

    def unit(self, k: int, j: int, label: Label | None = None, **style: Any) -> list[Mark]:
        shape = {"radius": 20} if k else {}
        ids = {"id": name("a", k, (j,)), "groups": [name("a", k)]}
        return [self.box(self.x(k), self.y(k, j), label, **shape | ids | style)]

    def note(self, k: int, j: int, row: int, text: Label, **style: Any) -> Mark:
        """Text by a unit: row −1 is above it, and rows 1 and 2 are below."""
        size = self.type_size - self.is_roomy
        offset = self.unit_size[1] / 2 + (abs(row) - 0.5) * (size + 3) + 2 * self.is_roomy
        return Text(self.x(k), self.y(k, j) + (offset if row > 0 else -offset), text, size=size, **style)

    def labels_every_link(self, k: int) -> bool:
        gap = self.x(1) - self.x(0) - self.unit_size[0]
        return gap >= _LABELLED_GAP and (self.is_roomy or min(self.sizes[k - 1 : k + 1]) == 1)

    def link(
        self,
        k: int,
        j: int,
        i: int,
        weights: ArrayLike | None = None,
        label: Label | None = None,
        *,
        label_colour: Bound[str] | None = None,
        flow: Bound[float] | None = None,
        handle: Handle | None = None,
        tip: str | None = None,
    ) -> list[Mark]:
        """`weights` has a value for each frame. Where labels would collide, one shows only while its link is lit."""
        reach, link = self.unit_size[0] / 2, name("w", k, (j, i))
        x1, y1, x2, y2 = self.x(k - 1) + reach, self.y(k - 1, i), self.x(k) - reach, self.y(k, j)
        line = Segment(x1, y1, x2, y2, id=link, groups=[name("w", k)], flow=flow, handle=handle, tip=tip)
        line.colour, line.width = colours.MUTED, 1
        if weights is not None:
            w = np.asarray(weights)
            signs = np.where(w > 0, colours.BLUE, np.where(w < 0, colours.ORANGE, colours.FAINT))
            line.colour, line.dashed = settled(signs), settled(w < 0)
            line.width = settled(((1 + 3 * np.tanh(abs(w) / 2)) * (1 if self.is_roomy else 0.6)).round(1))
        if label is None:
            return [line]
        always = self.labels_every_link(k)
        along = 0.28 if always and min(self.sizes[k - 1 : k + 1]) > 1 else 0.5
        place = x1 + along * (x2 - x1), y1 + along * (y2 - y1)
        text = Text(*place, label, groups=[link], lights=[link], colour=label_colour, size=self.type_size)
        text.handle, text.label_when_lit, text.tip = handle, not always, tip
        return [line, text]
