"""What an audience sees of a scene at one moment of Predict first."""

from dataclasses import fields
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from ui.scene import Cell, Chart, Curve, Each, Table

WORDS = ("title", "text", "label", "caption", "tip")


class Moment(NamedTuple):
    frame: int
    is_answered: bool

    def __str__(self):
        return f"{'after' if self.is_answered else 'before'} frame {self.frame}"


START = Moment(0, False)


def at(value, moment):
    if not isinstance(value, Each):
        return value
    if moment.is_answered:
        return value.values[moment.frame]
    if moment.frame < len(value.before):
        return value.before[moment.frame]
    return value.values[max(moment.frame - 1, 0)]


def _part(source, moment):
    values = {field.name: at(getattr(source, field.name), moment) for field in fields(source)}
    return SimpleNamespace(type=type(source).__name__, original=source, **values)


def seen(scene, moment):
    """The visible parts, by their place in the scene. A Plotly trace counts as a curve."""
    parts = {}
    for p, panel in enumerate(scene.panels):
        parts[p, "title"] = SimpleNamespace(type="Title", title=at(panel.title, moment))
        parts |= {(p, "key", k): _part(key, moment) for k, key in enumerate(panel.legend)}
        if isinstance(panel, Table):
            parts |= {(p, "column", c): _part(Cell(text), moment) for c, text in enumerate(panel.columns)}
            for r, row in enumerate(panel.rows):
                if row.since is None or row.since < moment.frame + moment.is_answered:
                    cells = [cell if isinstance(cell, Cell) else Cell(cell) for cell in row.cells]
                    parts |= {(p, "cell", r, c): _part(cell, moment) for c, cell in enumerate(cells)}
            continue
        for m, source in enumerate(panel.marks):
            mark = _part(source, moment)
            if mark.type == "Raster":
                mark.values = np.asarray(mark.values)[:, : mark.upto]
            if (mark.shown is None or mark.shown) and mark.opacity != 0:
                parts[p, "mark", m] = mark
        for t, trace in enumerate(panel.traces if isinstance(panel, Chart) else ()):
            if at(trace.get("visible", True), moment) and "z" not in trace:
                parts[p, "trace", t] = _part(Curve(trace["x"], trace["y"]), moment)
    return parts


def words(part):
    labels = [getattr(part, name, None) for name in WORDS]
    return [str(getattr(label, "text", label)) for label in labels if label is not None and label != ""]


def points(part):
    """Where a dot is, or what a curve passes through."""
    if part.type == "Dot":
        return np.array([[part.x, part.y]], float)
    if part.type != "Curve" or any(isinstance(value, str) for value in [*part.xs[:1], *part.ys[:1]]):
        return np.empty((0, 2))
    drawn = np.column_stack([np.asarray(part.xs, float), np.asarray(part.ys, float)])[: part.upto]
    return drawn[np.isfinite(drawn).all(axis=1)]
