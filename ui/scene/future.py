"""Pictures that show nothing in advance, for Predict first and for slides.

A figure says what it shows in advance in three ways:

- A mark, key or Plotly trace that is `ahead` is left out.
- `so_far` holds the attributes that replace those of a mark, cell, row, trace or panel.
- `Each.before` holds the values for the moment at which a step has been asked but not answered.

`ui/web/future.js` reads the same fields, because an offline file has no Python.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ui.scene.marks import Mark
from ui.scene.panels import Cell, Key, Panel, Row, Scene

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
    return bool(
        part.get("ahead") if isinstance(part, Mapping) else isinstance(part, Mark | Key) and part.ahead
    )
