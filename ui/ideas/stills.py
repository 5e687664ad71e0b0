"""Turns a panel into a still picture that shows only what a question may show."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from ui.ideas.format import PictureSpec
from ui.scene import (
    Box,
    Chart,
    Curve,
    Diagram,
    Dot,
    Each,
    Edge,
    Key,
    Mark,
    Panel,
    Raster,
    Segment,
    Table,
    Text,
)

_ALL_WORDS = {"label": None, "caption": None}


def frozen(item: Any, frame: int = 0) -> Any:
    """A copy of any part of a scene, with the values of one frame."""
    if isinstance(item, Each):
        return item.values[frame]
    if isinstance(item, dict):
        return {name: frozen(value, frame) for name, value in item.items()}
    if isinstance(item, list | tuple):
        return type(item)(frozen(value, frame) for value in item)
    if is_dataclass(item) and not isinstance(item, type):
        return replace(item, **{part.name: frozen(getattr(item, part.name), frame) for part in fields(item)})
    return item


def _plain(label: Any) -> str:
    label = frozen(label)
    return str(getattr(label, "text", label))


def selectors(mark: Mark) -> Iterator[str]:
    """All the names by which a question or a slide can refer to a mark. What changes counts as it is at first."""
    yield from filter(None, [mark.id, *(mark.groups or ())])
    yield f"type:{type(mark).__name__}"
    for words in filter(None, (mark.label, getattr(mark, "text", None), getattr(mark, "caption", None))):
        yield f"text:{_plain(words)}"
    if mark.tip:
        yield f"tip:{_plain(mark.tip)}"
    for colour in filter(None, (mark.colour, mark.fill)):
        yield f"colour:{str(frozen(colour)).removeprefix('var(--ns-').removesuffix(')')}"


def matches(names: Sequence[str], patterns: Sequence[str]) -> bool:
    """Only * is special, since ids such as w1[1,2] have brackets."""
    literal = [pattern.replace("[", "[[]").replace("?", "[?]") for pattern in patterns]
    return any(fnmatchcase(name, pattern) for name in names for pattern in literal)


def visible_marks(panel: Panel) -> list[Mark]:
    marks: Sequence[Mark] = getattr(panel, "marks", ())
    return [
        mark
        for mark in marks
        if (mark.shown is None or mark.shown) and mark.opacity != 0 and not mark.label_when_highlighted
    ]


def censored(panel: Panel, spec: PictureSpec, title: str, tools: Sequence[str] = ()) -> Panel:
    """`panel` is frozen. Tooltips and handles stay only if there are tools to use them."""

    def stays(names: Sequence[str]) -> bool:
        return (not spec.keep or matches(names, spec.keep)) and not matches(names, spec.hide)

    offered = [tool for tool in panel.tools if tool.name in tools]
    if isinstance(panel, Table):
        rows = [row for row in panel.rows if not row.since and stays([row.id or "", *(row.groups or ())])]
        return replace(panel, title=title, rows=[replace(row, pick=None) for row in rows])
    marks = [
        _still(mark, matches(names, spec.unlabel), bool(offered))
        for mark in visible_marks(panel)
        if stays(names := list(selectors(mark)))
    ]
    dots = {mark.id for mark in marks}
    marks = [mark for mark in marks if not isinstance(mark, Edge) or {mark.source, mark.target} <= dots]
    changes: dict[str, Any] = {"title": title, "marks": marks, "tools": offered}
    if isinstance(panel, Chart):
        kept = (trace for place, trace in enumerate(panel.traces) if stays([f"trace:{place}"]))
        changes["traces"] = [{**trace, "hoverinfo": "skip", "hovertemplate": None} for trace in kept]
    used = str([(mark.colour, mark.fill) for mark in marks]) + str(changes.get("traces"))
    keys = [*tool_keys(panel, marks), *panel.legend] if spec.legend and not offered else panel.legend
    return replace(panel, legend=[key for key in keys if spec.legend and key.colour in used], **changes)


def tool_keys(panel: Panel, marks: Sequence[Mark]) -> Iterator[Key]:
    """In the simulator, the button of a tool such as "Class 0" is also the key to its dots."""
    for tool in panel.tools:
        dot = next(
            (mark for mark in marks if isinstance(mark, Dot) and frozen(mark.fill) == tool.colour), None
        )
        is_listed = any(_plain(key.label).lower().startswith(tool.name.lower()) for key in panel.legend)
        if tool.colour and dot and not is_listed:
            yield Key(tool.name, tool.colour, frozen(dot.shape) or "circle")


def _still(mark: Mark, is_unlabelled: bool, is_editable: bool) -> Mark:
    changes: dict[str, Any] = {"pick": None, "highlights": None, "flow": None, "upto": None}
    if not is_editable:
        changes |= {"tip": None, "handle": None}
    if is_unlabelled:
        changes |= _ALL_WORDS | {"text": ""}
    if isinstance(mark, Curve) and mark.upto is not None:
        changes |= {axis: np.asarray(getattr(mark, axis))[: frozen(mark.upto)] for axis in ("xs", "ys")}
    return replace(mark, **{name: value for name, value in changes.items() if hasattr(mark, name)})


def centre(mark: Any, marks: Sequence[Mark]) -> tuple[float, float]:
    if isinstance(mark, Edge):
        ends = [centre(other, marks) for other in marks if other.id in (mark.source, mark.target)]
        x, y = np.mean(ends, axis=0)
    elif isinstance(mark, Segment):
        x, y = (frozen(mark.x1) + mark.x2) / 2, (frozen(mark.y1) + mark.y2) / 2
    elif isinstance(mark, Curve):
        points = np.c_[frozen(mark.xs), frozen(mark.ys)]
        points = points[np.isfinite(points).all(axis=1)]
        x, y = (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
    elif isinstance(mark, Box | Raster):
        x, y = frozen(mark.x) + frozen(mark.w) / 2, frozen(mark.y) + frozen(mark.h) / 2
    else:
        x, y = mark.x, mark.y
    return float(x), float(y)


def anonymous(panel: Panel) -> Panel:
    """Without ids such as "soma", which the page's source would show."""
    if not isinstance(panel, Chart | Diagram):
        return panel
    ids = {mark.id: f"mark{place}" for place, mark in enumerate(panel.marks) if mark.id}
    marks = [replace(mark, id=ids.get(mark.id or ""), follows=None) for mark in panel.marks]
    for mark in marks:
        mark.groups = [f"target{mark.pick}"] if mark.pick else None
        if isinstance(mark, Edge):
            mark.source, mark.target = ids[mark.source], ids[mark.target]
    return replace(panel, marks=[mark for mark in marks if not isinstance(mark, Text) or mark.text])
