"""Pictures that show nothing in advance, for Predict first and for slides.

A figure says what it shows in advance in three ways:

- A mark, key or Plotly trace that is `ahead` is left out.
- `so_far` holds the attributes that replace those of a mark, cell, row, trace or panel.
- `Each.before` holds the values for the moment at which a step has been asked but not answered.

`ui/web/future.js` reads the same fields, because an offline file has no Python.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from engine.numbers import Ints
from ui.scene.colours import INK
from ui.scene.marks import Mark
from ui.scene.panels import Cell, Panel, Row, Scene
from ui.scene.values import Each, Rich

T = TypeVar("T")
_LISTS = ("marks", "legend", "traces", "rows", "cells")


def without_future(scene: Scene) -> Scene:
    """The same scene, in which a frame shows nothing that happens after it."""
    return replace(scene, panels=[_so_far(panel) for panel in scene.panels])


def _so_far(part: Any) -> Any:
    if isinstance(part, Mapping):
        return {name: value for name, value in part.items() if name != "so_far"} | part.get("so_far", {})
    if not isinstance(part, Panel | Mark | Row | Cell):
        return part
    if part.so_far:
        part = replace(part, **part.so_far, so_far=None)
    lists = {name: getattr(part, name) for name in _LISTS if hasattr(part, name)}
    kept = {name: [_so_far(item) for item in items if not _is_ahead(item)] for name, items in lists.items()}
    return replace(part, **kept) if kept else part


def _is_ahead(part: Any) -> bool:
    return bool(part.get("ahead") if isinstance(part, Mapping) else getattr(part, "ahead", None))


def held_back(known: Each, part: Any, **instead: Any) -> Any:
    """Marks a result that is also drawn at moments when it is not `known`, and returns it.

    At those it has the attributes `instead`. Without any, a cell shows "?", and a mark or trace is not drawn.
    `part` may be a list, and a cell may be just its text.
    """
    if isinstance(part, list | tuple):
        return [held_back(known, item, **instead) for item in part]
    if isinstance(part, Mapping):
        return {**part, "so_far": {"visible": known}}
    if isinstance(part, str | Rich | Each):
        part = Cell(part)
    so_far, flags = dict(part.so_far or {}), np.asarray(known.values).tolist()
    for name, early in (instead or _unknown(part)).items():
        own = so_far.get(name, getattr(part, name))
        own = True if own is None and name == "shown" else own
        usual = own if isinstance(own, Each) else Each([own] * len(flags))
        count = max(len(known.before), len(usual.before))
        before = [_asked(usual, frame) if _asked(known, frame) else early for frame in range(count)]
        # If only `before` changes, the values need not be sent twice.
        if own is usual and name not in so_far and all(flags):
            setattr(part, name, Each(usual.values, before))
        else:
            values = [value if flag else early for value, flag in zip(usual.values, flags, strict=True)]
            so_far[name] = Each(values, before)
    part.so_far = so_far or None
    return part


def _unknown(part: Any) -> dict[str, Any]:
    if isinstance(part, Mark):
        return {"shown": False}
    plain = {"text": "?", "shade": 0, "colour": INK}
    return {name: value for name, value in plain.items() if getattr(part, name) is not None}


def _asked(each: Each, frame: int) -> Any:
    return each.before[frame] if frame < len(each.before) else each.values[max(frame - 1, 0)]


def from_step(step: int, steps: Ints, part: Any, **instead: Any) -> Any:
    """Holds back what this step works out, until it has been answered."""
    return held_back(Each(steps >= step, steps[:1] > step), part, **instead)


def once_answered(steps: Ints, part: Any, **instead: Any) -> Any:
    """Holds back what every step works out anew, so that an old result is not shown beside a new question."""
    return held_back(Each([True] * len(steps), [False] * len(steps)), part, **instead)


def given(part: Any) -> Any:
    """Shows what a step starts from, such as its sample, as soon as the step is asked."""
    return Each(part.values, part.values) if isinstance(part, Each) else with_before(part, part)


def with_before(part: T, earlier: T) -> T:
    """`earlier` is the same marks, cells or panel, drawn for the state before each step, or before the first."""
    for now, then in zip(_parts(part), _parts(earlier), strict=True):
        for name, value in vars(now).items():
            if isinstance(value, Each):
                old = getattr(then, name)
                setattr(now, name, Each(value.values, old.values if isinstance(old, Each) else [old]))
    return part


def _parts(whole: Any) -> Iterator[Any]:
    if isinstance(whole, list | tuple):
        for item in whole:
            yield from _parts(item)
    elif isinstance(whole, Panel | Mark | Row | Cell):
        yield whole
        for name in _LISTS:
            yield from _parts(getattr(whole, name, ()))
