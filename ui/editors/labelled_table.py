"""Points from a table: choose the input columns, the label column, and the labels in each class."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from engine import InputError
from engine.data.points import MAX_FEATURES, InThePlane, OneUnit, TwoClasses
from engine.numbers import Floats, counted, show, subscript
from ui.editors.points import SIGNED, type_points, weights_for
from ui.editors.tables import choose_name, preview_table
from ui.form import Form
from ui.requests import Source
from ui.scene import Changes

if TYPE_CHECKING:
    import pandas as pd

Scaling = Literal["never", "large tables", "always"]
"""When badly scaled columns are standardised by default. A small table may be an exercise, which must not change."""
FurtherChanges = Callable[[Changes, Source], Changes]
"""Takes the new points, and returns the other changes that they need."""

_EXAMPLE = "length,width,species\n1.4,0.2,setosa\n4.7,1.4,versicolor"
_INPUTS = "Input columns"
_MAX_NAME_LENGTH = 40
_MAX_EXERCISE_ROWS = 20


def load_points(
    form: Form[Any],
    classes: int = 2,
    also: FurtherChanges | None = None,
    scaling: Scaling = "large tables",
    unlabelled: tuple[str, str] | None = None,
) -> None:
    """Sets `points` and `labels`, in up to `classes` classes, and `features` and `classes` if the problem has them.

    A view that needs no labels gives `unlabelled`, the names of its two columns.
    """

    def preview(source: Source) -> Changes:
        table = preview_table(source)
        if unlabelled:
            found = _unlabelled(source, table, unlabelled)
        else:
            any_inputs = isinstance(form.problem, TwoClasses) and not isinstance(form.problem, InThePlane)
            found = _labelled(source, table, classes, any_inputs)
        scaled = scaled_if_chosen(source, found["points"], scaling)
        if scaled is not found["points"]:
            found |= {"points": scaled, "features": [f"{name} (standardised)" for name in found["features"]]}
        found["points"] = found["points"].tolist()
        changes = {name: value for name, value in found.items() if name in type(form.problem).model_fields}
        weights = (
            weights_for(form.problem, len(found["features"])) if isinstance(form.problem, OneUnit) else {}
        )
        return {**changes, **(also(changes | weights, source) if also else {}), **weights}

    form.upload("Load a table", _EXAMPLE, preview)


def own_points(form: Form[Any], also: FurtherChanges | None = None, **options: Any) -> None:
    """Both ways to give points without drawing them."""
    load_points(form, also=also, **options)
    form.fold("Type the points", lambda form: type_points(form, options.get("unlabelled")))


def choose_features(
    source: Source, table: "pd.DataFrame", titles: tuple[str, str], label: str = ""
) -> list[str]:
    from engine.files.columns import likely_features, numeric_columns  # loads pandas

    numeric = [name for name in numeric_columns(table) if name != label]
    if len(numeric) < 2:
        besides = " besides the label column" if label else ""
        raise InputError("Table", f"it needs two columns of numbers{besides}, but has {len(numeric)}")
    likely = likely_features(table, numeric, second_is_target=titles[1].startswith("target"))
    chosen = [
        choose_name(source, f"Column for {title}", numeric, likely[k]) for k, title in enumerate(titles)
    ]
    _note_columns(source, table, numeric, list(zip(chosen, titles, strict=True)))
    return chosen


def _choose_inputs(source: Source, table: "pd.DataFrame", label: str) -> list[str]:
    """An exercise keeps all its inputs. A larger table starts with two, so that its points can be drawn."""
    from engine.files.columns import identifier_columns, likely_features, numeric_columns

    numeric = [name for name in numeric_columns(table) if name != label]
    if not numeric:
        raise InputError("Table", "it needs a column of numbers besides the label column")
    identifiers = identifier_columns(table)
    inputs = [name for name in numeric if name not in identifiers]
    # Books put a column of ones first or last, as the input of the bias.
    inputs = [name for name in inputs if name in inputs[1:-1] or (table[name] != 1).any()]
    is_exercise = len(table) <= _MAX_EXERCISE_ROWS and 2 < len(inputs) <= MAX_FEATURES
    chosen = source.several(_INPUTS, numeric, inputs if is_exercise else likely_features(table, numeric))
    if not 1 <= len(chosen) <= MAX_FEATURES:
        raise InputError(_INPUTS, f"choose from 1 to {MAX_FEATURES} columns")
    _note_columns(source, table, numeric, [(name, f"x{subscript(k)}") for k, name in enumerate(chosen, 1)])
    return chosen


def _note_columns(
    source: Source, table: "pd.DataFrame", numeric: list[str], uses: list[tuple[str, str]]
) -> None:
    """`uses` pairs each chosen column with what it stands for."""
    from engine.files.columns import identifier_columns
    from engine.files.messages import listed

    source.note("The page uses " + ", ".join(f"“{name}” as {title}" for name, title in uses) + ".")
    unused = [name for name in numeric if name not in dict(uses)]
    if numbering := next((name for name in identifier_columns(table) if name in unused), None):
        source.note(f"“{numbering}” only numbers the rows, so it is not used.")
        unused.remove(numbering)
    if unused:
        source.note(f"These columns are not used: {listed(unused)}.")


def complete_rows(source: Source, table: "pd.DataFrame", columns: list[str]) -> "pd.DataFrame":
    is_complete = np.isfinite(table[columns].to_numpy(float, na_value=np.nan)).all(axis=1)
    if not is_complete.any():
        raise InputError("Table", "no row has a number in both columns")
    if not is_complete.all():
        source.note(f"Dropped {counted(int((~is_complete).sum()), 'row')} with a missing number.")
    return table[is_complete]


def _unlabelled(source: Source, table: "pd.DataFrame", titles: tuple[str, str]) -> dict[str, Any]:
    """A complete column of two classes is kept, since the topic's other views need one."""
    from engine.files.columns import label_columns, numeric_columns

    numeric = numeric_columns(table)
    binary = (
        name for name in label_columns(table) if table[name].nunique() == 2 and table[name].notna().all()
    )
    label = next((name for name in binary if len(set(numeric) - {name}) > 1), "")
    features = choose_features(source, table, titles, label)
    table = complete_rows(source, table, features)
    if label and table[label].nunique() == 2:
        source.note(f"“{label}” gives the classes in the views that use labels.")
        return _in_classes(source, table, features, label, 2)
    source.note(f"The table gives {counted(len(table), 'point')}.")
    points, names = table[features].to_numpy(float), list(map(_short, features))
    return {"points": points, "labels": [0] * len(points), "features": names, "classes": []}


def _labelled(source: Source, table: "pd.DataFrame", classes: int, any_inputs: bool) -> dict[str, Any]:
    from engine.files.columns import MAX_CLASSES, label_columns, one_class_column

    if name := one_class_column(table):
        cause = f"“{name}” has the same value in every row, but two classes are needed"
        raise InputError("Label column", cause)
    if not (candidates := label_columns(table)):
        cause = f"no column has 2 to {MAX_CLASSES} different words or whole numbers"
        raise InputError("Label column", cause)
    label = choose_name(source, "Label column", candidates, candidates[0])
    source.note(f"The label column is “{label}”.")
    if any_inputs:
        features = _choose_inputs(source, table, label)
    else:
        features = choose_features(source, table, ("x₁", "x₂"), label)
    return _in_classes(source, table, features, label, classes)


def _in_classes(
    source: Source, table: "pd.DataFrame", features: list[str], label: str, classes: int
) -> dict[str, Any]:
    from engine.files.classes import assign_classes, default_groups, in_class_order
    from engine.files.columns import labelled_points

    points, names, notes = labelled_points(table, features, label)
    found = in_class_order(names)
    groups = [
        source.several(f"Class {k}", found, usual) for k, usual in enumerate(default_groups(names, classes))
    ]
    chosen = assign_classes(points, names, groups, shuffle=source.toggle("Shuffle the rows"))
    sizes = Counter(chosen.labels.tolist())
    source.note(*notes)
    for k, name in enumerate(chosen.classes):
        named = "" if name == str(k) else f" (“{_short(name)}”)"
        source.note(f"Class {k}{named} has {counted(sizes[k], 'row')}.")
    if others := len(points) - len(chosen.points):
        source.note(f"Dropped {counted(others, 'row')} whose label is in no class.")
    is_numbered = all(name == str(k) for k, name in enumerate(chosen.classes))
    is_signed = chosen.classes == ["-1", "1"]
    return {
        "points": chosen.points,
        "labels": chosen.labels.tolist(),
        "features": list(map(_short, features)),
        "classes": SIGNED if is_signed else [] if is_numbered else list(map(_short, chosen.classes)),
        **({"coding": "bipolar"} if is_signed else {}),
    }


def scaled_if_chosen(source: Source, points: Floats, scaling: Scaling) -> Floats:
    from engine.files.classes import is_badly_scaled, standardised

    is_bad = is_badly_scaled(points)
    by_default = scaling == "always" or (scaling == "large tables" and len(points) > _MAX_EXERCISE_ROWS)
    if not source.toggle("Standardise the columns", is_bad and by_default):
        if is_bad:
            spreads = ", ".join(show(spread, 3) for spread in points.std(axis=0))
            source.note(f"The numbers are not changed. Their standard deviations are {spreads}.")
        return points
    source.note("Each column is standardised to mean 0 and standard deviation 1.")
    return standardised(points)


def _short(name: str) -> str:
    return name if len(name) <= _MAX_NAME_LENGTH else name[: _MAX_NAME_LENGTH - 1] + "…"
