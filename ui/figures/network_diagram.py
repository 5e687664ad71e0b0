"""The drawing of a layered network. It places the units and links, and the caller says what they show.

    net = NetworkDiagram([2, 3, 1], 600, 300)
    net.headings(["input", "hidden", "output"])
    for k, j in net.units():
        net.unit(k, j, "0.59")
    for k, j, i in net.links():
        net.link(k, j, i, weights[k - 1][:, j, i], "0.15")
    diagram = net.diagram("Network", legend=SIGNS)

Layer 0 holds the inputs. Unit j of layer k has the id "a<k>[j + 1]" and is in the group "a<k>". The link into it
from unit i has the id "w<k>[j + 1,i + 1]" and is in the group "w<k>". Further keywords of `unit`, `note` and
`link` are attributes of the mark, and replace the usual ones. Other marks can be added to `marks`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.networks.notation import name
from ui.figures.per_frame import per_frame
from ui.scene import Box, Curve, Diagram, Each, Key, Mark, Segment, Text, colours
from ui.scene.values import Bound, Label

SIGNS = [Key("w > 0", colours.BLUE), Key("w < 0", colours.ORANGE, "dashed")]
_HEADING_HEIGHT = 22
_MAX_HIGHLIGHTED_LINKS = 12
_WEIGHT_WIDTH, _GRADIENT_WIDTH, _LINE_HEIGHT = 56, 84, 16.5
_MIN_LINK_ROOM = 44  # beside a column of labels, for the links to cross and to meet


class _Column(NamedTuple):
    """The labels of one layer's links, in the order of the receiving units, where no link crosses another."""

    left: float
    width: float
    pitch: float
    lines: int  # with 2, a gradient is below its weight, and with 1 beside it


class NetworkDiagram:
    def __init__(self, sizes: Sequence[int], width: float, height: float, *, gradients: bool = False) -> None:
        """With `gradients`, each label of a link has room for a gradient too."""
        self.sizes, self.width, self.height, self.gradients = sizes, width, height, gradients
        self.marks: list[Mark] = []
        self.row_height = min(170, (height - _HEADING_HEIGHT) / max(sizes))
        # There is room for one line of text above each unit and two below it. Otherwise one fits below.
        self.is_roomy = self.row_height >= 92
        self.unit_width = min(96 if len(sizes) < 5 else 65, 0.47 * width / len(sizes))
        self.unit_height = 38 if self.is_roomy else min(30, self.row_height - 20)
        self.font_size = 17 if self.is_roomy and self.unit_width > 80 else 15 if self.unit_width > 60 else 14
        self.gap = self.x(1) - self.x(0) - self.unit_width

    def units(self, first_layer: int = 0) -> list[tuple[int, int]]:
        return [(k, j) for k in range(first_layer, len(self.sizes)) for j in range(self.sizes[k])]

    def links(self) -> list[tuple[int, int, int]]:
        return [(k, j, i) for k, j in self.units(1) for i in range(self.sizes[k - 1])]

    def x(self, k: int) -> float:
        margin = self.unit_width / 2 + 16
        return margin + k * (self.width - 2 * margin) / (len(self.sizes) - 1)

    def y(self, k: int, j: float) -> float:
        return (self.height + _HEADING_HEIGHT) / 2 - 8 + (j - (self.sizes[k] - 1) / 2) * self.row_height

    def half_width(self, k: int) -> float:
        return self.unit_width / 2

    def headings(self, texts: Sequence[Label]) -> None:
        self.marks += [Text(self.x(k), 9, text, colour=colours.MUTED) for k, text in enumerate(texts)]

    def box(self, x: float, y: float, label: Label | None, **style: Any) -> None:
        """A box of a unit's size at any place."""
        w, h = self.unit_width, self.unit_height
        usual: dict[str, Any] = {"radius": 6, "fill": colours.PANEL, "colour": colours.MUTED, "bold": True}
        usual["size"] = self.font_size + 1
        self.marks.append(Box(x - w / 2, y - h / 2, w, h, label=label, **usual | style))

    def unit(self, k: int, j: int, label: Label | None = None, **style: Any) -> None:
        usual = {"radius": 20 if k else 6, "id": name("a", k, (j,)), "groups": [name("a", k)]}
        self.box(self.x(k), self.y(k, j), label, **usual | style)

    def note(self, k: int, j: int, row: int, text: Label, **style: Any) -> None:
        """Text beside a unit: row −1 is above it, and rows 1 and 2 are below."""
        size = self.font_size - self.is_roomy
        offset = self.unit_height / 2 + (abs(row) - 0.5) * (size + 3) + 2 * self.is_roomy
        y = self.y(k, j) + (offset if row > 0 else -offset)
        self.marks.append(Text(self.x(k), y, text, size=size, **style))

    def _column(self, k: int) -> _Column | None:
        """None if the labels of all the layer's links do not fit."""
        pair = self.sizes[k - 1 : k + 1]
        count = pair[0] * pair[1]
        below, beside = (_GRADIENT_WIDTH, 2), (_WEIGHT_WIDTH + _GRADIENT_WIDTH, 1)
        shapes = [below, beside] if count <= 6 else [beside, below]
        max_pitch = (self.height - _HEADING_HEIGHT) / count
        for width, lines in shapes if self.gradients else [(_WEIGHT_WIDTH, 1)]:
            pitch = min(max_pitch, max(lines * (_LINE_HEIGHT + 7), self.row_height * max(pair) / count))
            room = self.gap - width
            if room >= _MIN_LINK_ROOM / (3 if min(pair) == 1 else 1) and pitch >= lines * _LINE_HEIGHT:
                return _Column(self.x(k) - self.half_width(k) - 0.3 * room - width, width, pitch, lines)
        return None

    def labels_every_link(self, k: int) -> bool:
        return self._column(k) is not None

    def has_many_links(self, k: int) -> bool:
        """Such a layer is highlighted by one frame, because the highlights of its links would merge."""
        return self.sizes[k] * self.sizes[k - 1] > _MAX_HIGHLIGHTED_LINKS

    def link(
        self,
        k: int,
        j: int,
        i: int,
        weights: ArrayLike | None = None,
        label: str | Each | None = None,
        *,
        gradient: Each | None = None,
        label_colour: Bound[str] | None = None,
        emphasised: Bound[bool] = False,
        **style: Any,
    ) -> None:
        """`weights` has a value for each frame, and sets the line's colour, dashes and width.

        `gradient` is a second label, which is empty until it is known.
        Where labels would overlap, a label shows only while it is `emphasised` or under the pointer.
        """
        x1, y1 = self.x(k - 1) + self.half_width(k - 1), self.y(k - 1, i)
        x2, y2 = self.x(k) - self.half_width(k), self.y(k, j)
        usual: dict[str, Any] = {"id": name("w", k, (j, i)), "colour": colours.MUTED, "width": 1}
        usual["groups"] = None if self.has_many_links(k) else [name("w", k)]
        if weights is not None:
            w = np.asarray(weights)
            signs = np.where(w > 0, colours.BLUE, np.where(w < 0, colours.ORANGE, colours.FAINT))
            widths = (1.2 + 3 * np.tanh(abs(w) / 2)) * (1 if self.is_roomy else 0.55)
            usual |= {
                "colour": per_frame(signs),
                "dashed": per_frame(w < 0),
                "width": per_frame(widths.round(1)),
            }
        line = Segment(x1, y1, x2, y2, **usual | style)
        self.marks.append(line)
        if label is not None:
            self._label(line, (k, j, i), label, gradient, label_colour, emphasised)

    def _label(
        self,
        line: Segment,
        link: tuple[int, int, int],
        label: str | Each,
        gradient: Each | None,
        colour: Bound[str] | None,
        emphasised: Bound[bool],
    ) -> None:
        (k, j, i), ids = link, [str(line.id)]
        senders, units = self.sizes[k - 1 : k + 1]
        is_known = np.array([bool(text) for text in gradient.values] if gradient else [False])
        text: dict[str, Any] = {
            "size": 14.5,
            "highlights": ids,
            "label_colour": colour,
            "handle": line.handle,
        }
        if column := self._column(k):
            is_below, left, shown = column.lines == 2, np.array([column.left]), np.array([True])
            y = self.y(k, (units - 1) / 2) + (j * senders + i - (units * senders - 1) / 2) * column.pitch
            y -= 8 * (is_below and min(senders, units) > 1)
            height = min(21, (column.pitch - 2) / column.lines)
            self._lead_through(line, column, y)
        else:  # halfway along, the links of one unit are half a row apart
            is_below, y, height = False, (self.y(k - 1, i) + self.y(k, j)) / 2, 19
            left = (self.x(k - 1) + self.x(k) - _WEIGHT_WIDTH - _GRADIENT_WIDTH * is_known) / 2
            shown = np.array(emphasised.values if isinstance(emphasised, Each) else [emphasised])
        top, width = y - height / 2, _GRADIENT_WIDTH if is_below else _WEIGHT_WIDTH
        box: dict[str, Any] = text | {"radius": 4, "fill": colours.PAPER, "width": 1, "bold": emphasised}
        tag = Box(per_frame(left), top, width, height, label=label, colour=line.colour, tip=line.tip, **box)
        tag.shown = per_frame(shown)
        self.marks.append(tag)
        if not column:
            middle = per_frame(left + width / 2)
            self.marks.append(Text(middle, y, label, groups=ids, label_when_highlighted=True, **text))
        if gradient:
            x, y = (tag.x, top + height) if is_below else (per_frame(left + width), top)
            second = Box(x, y, _GRADIENT_WIDTH, height, label=gradient, colour=colours.PURPLE, **box)
            second.label_colour, second.size, second.handle = colours.PURPLE, 14, None
            second.shown = per_frame(shown & is_known)
            self.marks.append(second)

    def _lead_through(self, line: Segment, column: _Column, y: float) -> None:
        """Ends the line at its label, and continues it from there to its unit."""
        xs, ys = [column.left, column.left + column.width, line.x2], [y, y, line.y2]
        rest = Curve(np.array(xs), np.array(ys), colour=line.colour, width=line.width, dashed=line.dashed)
        rest.groups = [str(line.id), *(line.groups or ())]
        line.x2, line.y2 = column.left, y
        self.marks.append(rest)

    def diagram(self, title: str, **options: Any) -> Diagram:
        """The finished panel, with the lines behind the other marks."""
        frames = []
        for k in filter(self.has_many_links, range(1, len(self.sizes))):
            left, top = self.x(k - 1) + self.unit_width / 2 + 6, min(self.y(k, 0), self.y(k - 1, 0)) - 8
            height = (max(self.sizes[k - 1 : k + 1]) - 1) * self.row_height + 16
            frames.append(
                Box(left, top, self.gap - 12, height, groups=[name("w", k)], colour=colours.NONE, width=0)
            )
        marks = sorted(self.marks, key=lambda mark: not isinstance(mark, Segment | Curve))
        return Diagram(title, self.width, self.height, [*frames, *marks], **options)
