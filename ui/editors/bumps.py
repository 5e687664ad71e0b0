"""Editing an RBF problem: its centres, and the (x, t) points of a curve."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine import InputError
from engine.learning.lloyd import seeded_centres
from engine.learning.rbf_design import place
from engine.numbers import Floats
from ui.editors.matrix import matrix
from ui.editors.plain_points import POINT_TOOLS
from ui.editors.points import point_tools
from ui.editors.uploads import Source, load_button, preview_table, show_notes
from ui.form import Form
from ui.scene import Changes, Gesture, Tool
from ui.scene.tools import Action

START, SETTLED, LESSON = "start", "settled", "lesson"
"""Handles' keys begin with one of these, or with a point's place."""


def _as_field(centres: Floats) -> list[Any]:
    return (centres[:, 0] if centres.shape[1] == 1 else centres).tolist()


def _drag(move_point: Action, problem: Any, gesture: Gesture) -> Changes:
    """Dragging a centre that k-means has finished with pins them all, or k-means would only undo the drag."""
    what, here = gesture.key[0], (gesture.x, gesture.y)
    if what == LESSON:
        return {"lesson": here}
    if what not in (START, SETTLED):
        return move_point(problem, gesture)
    centres = (problem.data().start if what == START else place(problem)[1]).copy()
    centres[gesture.key[1]] = here[: centres.shape[1]]
    return {"centres": _as_field(centres), "placement": problem.placement if what == START else "fixed"}


def _on_points(action: Action, problem: Any, gesture: Gesture) -> Changes:
    return {} if isinstance(gesture.key[0], str) else action(problem, gesture)


def _with_centres(tool: Tool) -> Tool:
    return replace(
        tool,
        on_drag=tool.on_drag and partial(_drag, tool.on_drag),
        on_mark=tool.on_mark and partial(_on_points, tool.on_mark),
    )


PLANE_TOOLS = [_with_centres(tool) for tool in point_tools()]
CURVE_TOOLS = [_with_centres(tool) for tool in POINT_TOOLS]


def fresh_centres(problem: Any, count: int, seed: int | None = 0) -> Changes:
    """A start for k-means among the points, listed from left to right."""
    drawn = int(np.random.default_rng().integers(2**32)) if seed is None else seed
    centres = seeded_centres(problem.data().x, count, drawn)
    return {"centres": _as_field(centres[centres[:, 0].argsort()])}


def centres_for(problem: Any, data: Changes) -> Changes:
    """New points need new centres, and widths on their own scale."""
    loaded = problem.replace(**data)
    count = min(len(problem.centres), len(np.unique(loaded.data().x, axis=0)))
    return {**fresh_centres(loaded, count), "widths": "nearest"}


def type_centres(form: Form[Any], grow: bool = True) -> None:
    matrix(
        form,
        "centres",
        "Centres",
        lambda problem: problem.data().start.tolist(),
        lambda _, rows: {"centres": _as_field(np.array(rows))},
        rows=[str(j + 1) for j in range(len(form.problem.centres))],
        columns=["c"] if form.problem.data().start.shape[1] == 1 else ["x₁", "x₂"],
        grow_rows=grow,
    )


def type_curve(form: Form[Any]) -> None:
    matrix(form, "points", "Points", columns=["x", "t"], grow_rows=True)
    form.button("Remove all points", lambda _: {"points": ()})


def load_curve(form: Form[Any]) -> None:
    def preview(source: Source) -> Changes:
        from engine.files.columns import numeric_columns  # loads pandas

        table = preview_table(source)
        if len(numeric := numeric_columns(table)) < 2:
            raise InputError("points", f"needs two columns of numbers, but has {len(numeric)}")
        chosen = [
            column.selectbox(title, numeric, index, key=source.key(f"{title}{numeric}"))
            for index, (column, title) in enumerate(zip(st.columns(2), ("Input x", "Target t"), strict=True))
        ]
        rows = table[chosen].to_numpy(float, na_value=np.nan)
        whole = np.isfinite(rows).all(axis=1)
        if not whole.any():
            raise InputError("points", "no row has a number in both columns")
        show_notes([] if whole.all() else [f"Rows left out for a missing number: {(~whole).sum():,}."])
        data = {"points": rows[whole].tolist()}
        return {**data, **centres_for(form.problem, data)}

    load_button(form, "Load a table", "x,t\n0,1.2\n1,1.9\n2,0.4", preview)
