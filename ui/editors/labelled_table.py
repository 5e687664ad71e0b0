"""Labelled points from a table: choose two columns, a label, and which classes face each other."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import streamlit as st

from engine import InputError
from ui.editors.points import type_points
from ui.editors.uploads import Source, load_button, preview_table, show_notes
from ui.form import Form
from ui.scene import Changes

_EXAMPLE = "length,width,species\n1.4,0.2,setosa\n4.7,1.4,versicolor"
_LONGEST_NAME = 40


def load_points(form: Form[Any], classes: int = 2, also: Callable[[Changes], Changes] | None = None) -> None:
    """Sets `points` and `labels`, in up to `classes` classes, and `features` and `classes` if the problem has them.

    `also` takes those changes and gives any others that the new points call for.
    """

    def preview(source: Source) -> Changes:
        fields = type(form.problem).model_fields
        changes = {name: value for name, value in _choose(source, classes).items() if name in fields}
        return {**changes, **(also(changes) if also else {})}

    load_button(form, "Load a table", _EXAMPLE, preview)


def own_points(form: Form[Any], also: Callable[[Changes], Changes] | None = None) -> None:
    """Both ways to give two classes of points without drawing them."""
    load_points(form, also=also)
    form.fold("Type the points", type_points)


def _choose(source: Source, classes: int) -> Changes:
    # These load pandas, which the opening view does without.
    from engine.files.columns import MOST_CLASSES, label_columns, labelled_points, numeric_columns
    from engine.files.facing import face

    table = preview_table(source)
    if not (candidates := label_columns(table)):
        raise InputError("label", f"no column holds 2 to {MOST_CLASSES} distinct words or whole numbers")
    across, up, last = st.columns(3)
    label = last.selectbox("Label column", candidates, key=source.key(f"label{candidates}"))
    if len(numeric := [name for name in numeric_columns(table) if name != label]) < 2:
        raise InputError(
            "features", f"needs two columns of numbers besides the label, but has {len(numeric)}"
        )
    features = [
        place.selectbox(title, numeric, index, key=source.key(f"{title}{numeric}"))
        for index, (place, title) in enumerate([(across, "Column for x₁"), (up, "Column for x₂")])
    ]
    points, names, notes = labelled_points(table, features, label)
    found = list(Counter(names))
    sides = [
        place.multiselect(f"Class {k}", found, found[k : k + 1], key=source.key(f"side{k}{found}"))
        for k, place in enumerate(st.columns(max(2, min(classes, len(found)))))
    ]
    with st.container(horizontal=True, gap="large"):
        standardise = st.checkbox(
            "Standardise the columns",
            key=source.key("standardise"),
            help="Mean 0 and standard deviation 1, to three decimals. Learning is usually much quicker.",
        )
        shuffle = st.checkbox("Shuffle the rows", key=source.key("shuffle"))
    faced = face(points, names, sides, standardise=standardise, shuffle=shuffle)
    sizes = ", ".join(f"{size:,} in class {k}" for k, size in sorted(Counter(faced.labels.tolist()).items()))
    others = len(points) - len(faced.points)
    show_notes([*notes, f"Points: {sizes}." + (f" Left out {others:,} of other classes." if others else "")])
    return {
        "points": faced.points.tolist(),
        "labels": faced.labels.tolist(),
        "features": [_short(name) + (" (standardised)" if standardise else "") for name in features],
        "classes": [_short(name) for name in faced.classes],
    }


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
