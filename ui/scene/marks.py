"""Marks: the shapes that the browser draws on a diagram or over a chart, and redraws at each step.

Positions are in the panel's coordinates; radii, widths and type sizes are in pixels.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike

from ui.scene.colours import BLUE, PAPER
from ui.scene.values import Bound, Label

Shape = Literal["circle", "square", "diamond", "triangle", "cross"]


@dataclass(frozen=True)
class Handle:
    """Lets a tool act on a mark. `key` is any JSON value, such as a path, and comes back in the gesture."""

    key: Any
    drag: Literal["", "x", "y", "xy"] = ""
    entry: str | None = None
    """The text that typing starts from; None if the mark cannot be typed in."""


@dataclass(kw_only=True)
class Mark:
    id: str | None = None
    groups: Sequence[str] | None = None
    """Further ids that highlight this mark."""
    highlights: Sequence[str] | None = None
    """Further ids to highlight while the pointer is on this mark."""
    colour: Bound[str] | None = None
    fill: Bound[str] | None = None
    width: Bound[float] | None = None
    opacity: Bound[float] | None = None
    dashed: Bound[bool] | None = None
    shown: Bound[bool] | None = None
    tween: bool | None = None
    label: Label | None = None
    label_colour: Bound[str] | None = None
    label_when_highlighted: bool | None = None
    size: float | None = None
    """Of the label's type."""
    bold: Bound[bool] | None = None
    tip: Bound[str] | None = None
    """The tooltip, and the name that a screen reader gives a handle."""
    handle: Handle | None = None
    follows: str | None = None
    """The id of a dot with whose x and y this mark moves while that dot is dragged."""
    pick: str | None = None
    """A click shows `Trace.pick` of this item."""
    ahead: bool | None = None
    """Whether it shows later steps, and so is left out where the future is hidden."""
    so_far: Mapping[str, Any] | None = None
    """Attributes that replace its own where the future is hidden."""


@dataclass
class Dot(Mark):
    x: Bound[float]
    y: Bound[float]
    r: Bound[float] = 7
    _: KW_ONLY
    z: Bound[float] | None = None
    """Its height, in a chart with a 3D scene."""
    shape: Bound[Shape] | None = None
    caption: Label | None = None
    """Text beside the dot; `label` is inside it."""
    caption_angle: float | None = None
    """Where the caption is, in degrees clockwise from east. It is under the dot if not given."""


@dataclass
class Box(Mark):
    x: Bound[float]
    y: Bound[float]
    w: Bound[float]
    h: Bound[float]
    _: KW_ONLY
    radius: float | None = None


@dataclass
class Text(Mark):
    x: Bound[float]
    y: Bound[float]
    text: Label
    _: KW_ONLY
    anchor: Bound[Literal["start", "middle", "end"]] | None = None
    dx: Bound[float] | None = None
    dy: Bound[float] | None = None
    angle: float | None = None


@dataclass(kw_only=True)
class Stroke(Mark):
    head: Literal["arrow", "circle"] | None = None
    bend: float | None = None
    """Pixels by which the middle bows to the left of the direction of travel. If negative, a loop hangs down."""
    label_at: float | None = None
    """From 0 at the start to 1 at the end."""
    flow: Bound[float] | None = None
    """The size of beads that travel along it: backwards if negative, none at 0."""


@dataclass
class Segment(Stroke):
    x1: Bound[float]
    y1: Bound[float]
    x2: Bound[float]
    y2: Bound[float]


@dataclass
class Edge(Stroke):
    """Joins the rims of two dots, named by id, and follows them when they move. They may be one dot."""

    source: str
    target: str


@dataclass
class Curve(Mark):
    """A polyline, which NaN breaks, or a polygon if it has a `fill`."""

    xs: Bound[ArrayLike]
    ys: Bound[ArrayLike]
    _: KW_ONLY
    zs: Bound[ArrayLike] | None = None
    """Its heights, in a chart with a 3D scene."""
    upto: Bound[int] | None = None
    """How many points to draw, so that a growing curve is sent once."""
    head: Literal["arrow", "circle"] | None = None


@dataclass
class Drawing(Mark):
    """An SVG path in pixels, placed at (x, y)."""

    path: Bound[str]
    x: Bound[float] = 0
    y: Bound[float] = 0
    _: KW_ONLY
    angle: Bound[float] | None = None
    scale: Bound[float] | None = None


@dataclass
class Raster(Mark):
    """A grid of values as an image, with row 0 at y. A pick's item is "<pick>:<row>:<column>"."""

    x: float
    y: float
    w: float
    h: float
    values: Bound[ArrayLike]
    _: KW_ONLY
    low: float = 0
    high: float = 1
    colours: Sequence[str] = (PAPER, BLUE)
    smooth: bool | None = None
    upto: Bound[int] | None = None
    """How many columns to draw."""
    magnifies: tuple[str, str] | None = None
    """The ids of a dot and of a raster of tiles in its panel. This shows the tile that the dot is dragged over."""
