"""Stills for a worksheet: a question's picture, and the simulator's picture in the key."""

import html
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from engine.numbers import Floats, show
from engine.working import Working
from ui.figures.axes import span
from ui.printing.marks import Place, drawn
from ui.printing.pen import Outline, Words, path_through, printed_colour, scripts
from ui.scene import Axis, Box, Chart, Curve, Diagram, Dot, Each, Key, Mark, Panel, Scene, Segment, colours

_CHART_SIZE = (430, 290)
_MARGINS = (52, 8, 12, 46)  # left, top, right, bottom
_GAP = 20
_TITLE_HEIGHT = 26
_KEY_HEIGHT, _KEY_ROOM, _LETTER_WIDTH = 20, 42, 6.8


@dataclass
class Figure:
    title: str
    width: float
    height: float
    window: tuple[float, float, float, float]
    """The left, top, width and height to which `marks` are clipped."""
    axes: list[Outline | Words] = field(default_factory=list)
    marks: list[Outline | Words] = field(default_factory=list)


def still(scene: Scene, frame: int, working: Working) -> Figure | None:
    """The first panel that can be printed. A row of diagrams is one picture, from input to result, and stays whole."""
    highlight = {*working.highlight, *(name for line in working.lines for name in line.highlight)}
    drawable = (
        panel
        for panel in scene.panels
        if isinstance(panel, Diagram)
        or (isinstance(panel, Chart) and all(map(_is_plain, (panel.x, panel.y))))
    )
    figures = (_panel(panel, frame, highlight) for panel in drawable)
    whole = next(figures, None)
    if whole is None:
        return None
    if scene.arrange == "row" and all(isinstance(panel, Diagram) for panel in scene.panels):
        for figure in figures:
            left = whole.width + _GAP
            whole.axes += [replace(part, at=part.at + left) for part in figure.axes]
            whole.marks += [replace(part, at=part.at + left) for part in figure.marks]
            whole.width, whole.height = left + figure.width, max(whole.height, figure.height)
        whole.window = 0, 0, whole.width, whole.height
    return replace(whole, title=f"The picture at the step “{working.title.rstrip('.')}”.")


def _is_plain(axis: Axis) -> bool:
    return bool(axis.range) and not axis.log


def can_print(panel: Panel | None) -> bool:
    """Whether all of a still panel would be on the paper."""
    if not isinstance(panel, Chart):
        return True
    has_ranges = bool(panel.traces or (panel.x.range and panel.y.range))
    return (
        has_ranges
        and "scene" not in panel.layout
        and all(any(_trace_marks(each, 0)) for each in panel.traces)
    )


def printed_panel(panel: Panel | None, title: str = "") -> Figure | None:
    """A question's still picture, with its legend."""
    if not isinstance(panel, Chart | Diagram) or not can_print(panel):
        return None
    figure = _panel(panel, 0, set())
    _add_legend(figure, panel.legend)
    return replace(figure, title=title)


def slide_panel(panel: Chart | Diagram, highlight: set[str]) -> Figure | None:
    """As much of a still panel as paper can show, with its legend."""
    if isinstance(panel, Chart):
        has_points = any(np.isfinite(_xy(trace, 0)[1]).any() for trace in panel.traces)
        if "scene" in panel.layout or not (has_points or (panel.x.range and panel.y.range)):
            return None
    figure = _panel(panel, 0, highlight)
    _add_legend(figure, panel.legend)
    return figure


def _add_legend(figure: Figure, keys: Sequence[Key]) -> None:
    x = figure.width
    for key in keys:
        width = _KEY_ROOM + _LETTER_WIDTH * sum(len(text) for _, text in scripts(key.label))
        if x + width > figure.width:
            x, figure.height = 10, figure.height + _KEY_HEIGHT
        y = figure.height - _KEY_HEIGHT / 2
        sample: Mark
        if key.shape == "line" or key.shape == "dashed":
            sample = Segment(x, y, x + 20, y, colour=key.colour, dashed=key.shape == "dashed")
        else:
            sample = Dot(x + 10, y, 6, fill=key.colour, shape="square" if key.shape == "area" else key.shape)
        figure.axes += drawn(_now(sample, 0, set()), complex, {})
        figure.axes.append(Words(complex(x + 26, y), key.label, printed_colour(colours.INK), 13, "start"))
        x += width


def _now(mark: Mark, frame: int, highlight: set[str]) -> SimpleNamespace:
    return SimpleNamespace(
        type=type(mark).__name__,
        is_highlighted=not highlight.isdisjoint([mark.id, *(mark.groups or ())]),
        **{name: _at(value, frame) for name, value in vars(mark).items()},
    )


def _panel(panel: Chart | Diagram, frame: int, highlight: set[str]) -> Figure:
    if isinstance(panel, Diagram):
        figure = Figure("", panel.width, panel.height, (0, 0, panel.width, panel.height))
        place: Place = complex
        marks = list(panel.marks)
    else:
        figure, place = _axes(panel, frame)
        marks = [mark for trace in panel.traces for mark in _trace_marks(trace, frame)] + list(panel.marks)
    now = [_now(mark, frame, highlight) for mark in marks]
    dots = {mark.id: mark for mark in now if mark.type == "Dot"}
    parts = [part for mark in now if mark.shown is None or mark.shown for part in drawn(mark, place, dots)]
    figure.marks = sorted(parts, key=lambda part: isinstance(part, Words))
    if not (title := _at(panel.title, frame)):
        return figure
    size = min(15, 1.7 * figure.width / max(1, sum(len(text) for _, text in scripts(title))))
    below = complex(figure.width / 2, figure.height + _TITLE_HEIGHT / 2)
    figure.axes.append(Words(below, title, printed_colour(colours.INK), size))
    figure.height += _TITLE_HEIGHT
    return figure


def _at(value: Any, frame: int) -> Any:
    return value.values[frame] if isinstance(value, Each) else value


def _axes(chart: Chart, frame: int) -> tuple[Figure, Place]:
    left, top, right, bottom = _MARGINS
    width, height = _CHART_SIZE[0] - left - right, _CHART_SIZE[1] - top - bottom
    ranges = np.array([_range(chart, frame, 0), _range(chart, frame, 1)])
    if chart.equal:
        half = np.array([width, height]) * (np.ptp(ranges, axis=1) / [width, height]).max() / 2
        ranges = ranges.mean(axis=1, keepdims=True) + np.outer(half, [-1, 1])
    (x0, x1), (y0, y1) = ranges.tolist()

    def place(x: float, y: float) -> complex:
        return on_axes(_scaled(chart.x, x), _scaled(chart.y, y))

    def on_axes(x: float, y: float) -> complex:
        return complex(left + width * (x - x0) / (x1 - x0), top + height * (y1 - y) / (y1 - y0))

    figure = Figure("", *_CHART_SIZE, (left, top, width, height))
    grid, ink = printed_colour(colours.FAINT), printed_colour(colours.INK)
    for x, text in _ticks(chart.x, x0, x1):
        figure.axes += [
            Outline(path_through([on_axes(x, y0), on_axes(x, y1)]), grid, width=0.5),
            Words(on_axes(x, y0) + 12j, text, ink, 13),
        ]
    for y, text in _ticks(chart.y, y0, y1):
        figure.axes += [
            Outline(path_through([on_axes(x0, y), on_axes(x1, y)]), grid, width=0.5),
            Words(on_axes(x0, y) - 5, text, ink, 13, "end"),
        ]
    figure.axes += [
        Words(complex(left + width / 2, top + height + 32), chart.x.title, ink),
        Words(complex(10, top + height / 2), chart.y.title, ink, angle=-90),
    ]
    return figure, place


def _scaled(axis: Axis, value: float) -> float:
    return value if not axis.log else math.log10(value) if value > 0 else math.nan


def _range(chart: Chart, frame: int, which: int) -> tuple[float, ...]:
    """In powers of ten on a log axis."""
    axis = (chart.x, chart.y)[which]
    if axis.range:
        return tuple(float(_scaled(axis, end)) for end in axis.range)
    values = np.array([_scaled(axis, value) for trace in chart.traces for value in _xy(trace, frame)[which]])
    return span(values[np.isfinite(values)], room=0.05)


def _ticks(axis: Axis, start: float, end: float) -> list[tuple[float, str]]:
    low, high = sorted((start, end))
    options = axis.options
    if options.get("visible") is False or options.get("showticklabels") is False:
        return []
    if "ticktext" in options:
        named = zip(options["tickvals"], options["ticktext"], strict=False)
        return [(_scaled(axis, value), html.unescape(str(text))) for value, text in named]
    power = 10 ** math.floor(math.log10((high - low) / 8))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 8)
    if axis.log or options.get("dtick") == 1:
        step = max(step, 1)
    values = [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [(value, show(10.0**value if axis.log else value)) for value in values]


def _xy(trace: Mapping[str, Any], frame: int) -> tuple[Floats, Floats]:
    """Empty unless the trace is lines, markers or upright bars at numbers."""
    try:
        ys = np.asarray(_at(trace["y"], frame), float)
        evenly = trace.get("x0", 0) + trace.get("dx", 1) * np.arange(len(ys))
        if trace.get("type", "scatter") in ("scatter", "bar") and trace.get("orientation") != "h":
            return np.asarray(_at(trace.get("x", evenly), frame), float), ys
    except (KeyError, ValueError):
        pass
    return np.empty(0), np.empty(0)


def _trace_marks(trace: Mapping[str, Any], frame: int) -> Iterator[Mark]:
    xs, ys = _xy(trace, frame)
    line, colour = trace.get("line", {}), trace.get("marker", {}).get("color")
    fill = colour if isinstance(colour, str) else colours.INK
    if trace.get("type") == "bar":
        width = 0.8 * (np.diff(np.unique(xs)).min() if len(xs) > 1 else 1)
        yield from (Box(x - width / 2, 0, width, y, fill=fill) for x, y in zip(xs, ys, strict=True))
        return
    if len(xs) and "lines" in trace.get("mode", "lines"):
        yield Curve(xs, ys, colour=line.get("color"), width=1.5, dashed=line.get("dash", "solid") != "solid")
    if "markers" in trace.get("mode", ""):
        yield from (Dot(x, y, 3, fill=fill) for x, y in zip(xs, ys, strict=True))
