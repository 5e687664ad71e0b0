"""A Scene is up to three panels that the player shows side by side and steps together."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from math import log10
from typing import Any, Literal

from ui.scene.colours import FAINT, INK, MUTED, PANEL
from ui.scene.marks import Mark, Shape
from ui.scene.tools import Tool
from ui.scene.values import Bound, Label, Rich, plotly_text


@dataclass(frozen=True)
class Key:
    """An entry in a panel's legend."""

    label: str | Rich
    colour: str
    shape: Shape | Literal["line", "dashed", "area"] = "line"
    ahead: bool | None = None


@dataclass
class Panel:
    title: Label
    _: KW_ONLY
    legend: Sequence[Key] = ()
    tools: Sequence[Tool] = ()
    so_far: Mapping[str, Any] | None = None


@dataclass
class Diagram(Panel):
    """Marks on a sheet of `width` by `height`, y downwards, scaled as a whole to fit.

    Type reads from the back of a room when the sheet is about the panel's size at 1366x768. A sheet wider than
    640 scrolls sideways on a phone, following the highlighted marks.
    """

    width: float
    height: float
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Axis:
    title: str
    range: tuple[float, float] | None = None
    """In the data's units, also on a log axis. Plotly fits its traces but not marks, so give it with marks."""
    log: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    """Further Plotly axis attributes."""

    def plotly(self) -> dict[str, Any]:
        axis: dict[str, Any] = {
            "title": {"text": plotly_text(self.title), "standoff": 6},
            "automargin": True,
            "gridcolor": PANEL,
            "zerolinecolor": FAINT,
            "linecolor": FAINT,
            "tickfont": {"color": MUTED},
            "exponentformat": "power",
        }
        if self.log:
            axis |= {"type": "log", "minorloglabels": "complete"}
        if self.range is not None:
            axis["range"] = [log10(end) if self.log else float(end) for end in self.range]
        return axis | dict(self.options)


@dataclass
class Chart(Panel):
    """A Plotly figure, given as raw trace dicts, with marks over it in the data's coordinates.

    What changes at each step is best a mark: an `Each` inside a trace makes Plotly redraw, at 10–20 ms a time.
    """

    x: Axis
    y: Axis
    traces: Sequence[Mapping[str, Any]] = ()
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    equal: bool = False
    """One unit is as long on both axes, so that angles are true."""
    layout: Mapping[str, Any] = field(default_factory=dict)

    def figure(self) -> dict[str, Any]:
        layout = {
            "xaxis": self.x.plotly(),
            "yaxis": self.y.plotly() | ({"scaleanchor": "x"} if self.equal else {}),
            "margin": {"l": 48, "r": 10, "t": 6, "b": 46},
            "font": {"color": INK},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "showlegend": False,
            "uirevision": "kept",
        }
        return {"data": list(self.traces), "layout": layout | dict(self.layout)}


@dataclass
class Cell:
    text: Label
    _: KW_ONLY
    id: str | None = None
    groups: Sequence[str] | None = None
    colour: Bound[str] | None = None
    shade: Bound[float] | None = None
    """From −1 (orange) through 0 (clear) to 1 (blue)."""
    pick: str | None = None
    so_far: Mapping[str, Any] | None = None


@dataclass
class Row:
    cells: Sequence[Label | Cell]
    _: KW_ONLY
    id: str | None = None
    groups: Sequence[str] | None = None
    since: int | None = None
    """The frame (not the step) from which the row is shown."""
    pick: str | None = None
    so_far: Mapping[str, Any] | None = None


@dataclass
class Table(Panel):
    """It scrolls to keep the highlighted row in sight."""

    columns: Sequence[Label]
    rows: Sequence[Row]
    _: KW_ONLY
    row_headers: bool = False


@dataclass
class Scene:
    panels: Sequence[Panel]
    _: KW_ONLY
    arrange: Literal["beside", "above", "row", "stack"] = "beside"
    """The first panel is beside a stack of the others, or above a row of them, or all form one row or stack."""
    share: float = 0.55
    """How much of the space the first panel takes."""
    pace: float = 1.5
    """Frames a second at normal speed."""
