"""The series editor: draw, generate, type or load the `series` of a `SeriesProblem`."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from engine import InputError
from engine.data.series import SeriesProblem, outline, redrawn
from engine.data.signals import SHAPES, generate
from engine.numbers import Floats, counted, show, typed
from engine.typed_numbers import read_numbers
from ui.editors.tables import YES_OR_NO, choose_name, preview_table
from ui.figures.axes import span
from ui.form import Form
from ui.requests import CHOICE_LABELS, Source
from ui.scene import Axis, Changes, Chart, Key, Mark, Scene, Tool, colours
from ui.scene.values import Label

if TYPE_CHECKING:
    import pandas as pd

MAX_DOTTED = 100
MAX_TYPED = 600
_BUCKETS = 1_500
_LENGTHS = (8, 16, 32, 64, 128, 256, 1_000, 10_000, 100_000, 1_000_000)
_NOISES = (0, 0.2, 0.5, 1, 3)
_WIDE = 20
_TIME_NAMES = ("year", "quarter", "month", "day", "hour", "minute", "time")
_DATE_ORDERS = {None: "Detect", True: "Day first", False: "Month first"}
_ROW_ORDERS = {None: "By their dates", False: "Oldest first", True: "Newest first"}
_EXAMPLE = "month,sales\n2024-01,112\n2024-02,118\n2024-03,132"

# Look is the first tool, so that an accidental tap or swipe changes no data.
_TOOLS = (
    Tool("Look", "Choose Draw to change the series."),
    Tool(
        "Draw",
        "Drag to redraw a part of the series; click to set one value.",
        "✎",
        on_stroke=lambda problem, gesture: _drawn(problem, gesture.points),
        on_space=lambda problem, gesture: _drawn(problem, [(gesture.x, gesture.y)]),
    ),
)


def _drawn(problem: SeriesProblem, stroke: Sequence[Sequence[float]]) -> Changes:
    return {"series": redrawn(problem.x, stroke)}


def time_axis(length: int) -> Axis:
    options: dict[str, Any] = {"showgrid": False, "zeroline": False, "exponentformat": "none"}
    return Axis("time t", (0.5, length + 0.5), options=options | ({"dtick": 1} if length <= 12 else {}))


def value_range(*values: Floats) -> tuple[float, float]:
    """A flat series gets a range of ±5, so that there is room to draw."""
    return span(*values, flat=5)


def _series_trace(x: Floats) -> dict[str, Any]:
    places = outline(x, _BUCKETS)
    return {
        "type": "scatter",
        "name": "series",
        "mode": "lines+markers" if len(x) <= MAX_DOTTED else "lines",
        "x": places + 1,
        "y": x[places],
        "line": {"color": colours.MUTED, "width": 1.2},
        "marker": {"color": colours.INK, "size": 9 if len(x) <= 24 else 6},
        "opacity": 1 if len(x) <= 500 else 0.65,
        "hoverinfo": "x+y",
    }


def series_chart(
    problem: SeriesProblem,
    title: Label,
    marks: Sequence[Mark] = (),
    legend: Sequence[Key] = (),
    span: tuple[float, float] | None = None,
) -> Chart:
    """The editable series under a page's own marks. `span` is the range of values to show."""
    x = problem.x
    if len(x) > 2 * _BUCKETS:
        legend = [*legend, Key(f"maxima and minima of {len(x):,} points", colours.MUTED)]
    up = Axis(problem.quantity or "value x", span or value_range(x))
    return Chart(title, time_axis(len(x)), up, [_series_trace(x)], marks, legend=legend, tools=_TOOLS)


def sketch(problem: SeriesProblem) -> Scene:
    return Scene([series_chart(problem, "Series")])


def series_controls(form: Form[Any]) -> None:
    form.upload("Load a series", _EXAMPLE, lambda source: _preview(form.problem, source))
    form.fold("Type the series", _type)
    form.fold("Generate a series", _generate)


def _type(form: Form[SeriesProblem]) -> None:
    x = form.problem.x
    fits = len(x) <= MAX_TYPED
    form.text(
        "series",
        f"Values, in time order ({len(x):,})" if fits else f"Too many to list ({len(x):,}); type new ones",
        value=" ".join(map(typed, x.tolist())) if fits else "",
        writer=lambda problem, text: problem.changes_for(
            read_numbers(text, "Values"), problem.quantity if fits else ""
        ),
        lines=4,
        help="Put spaces or new lines between the numbers. Fractions such as 1/3 work too.",
        replaces=True,
    )


def _generate(form: Form[SeriesProblem]) -> None:
    shape = form.option("generated shape", "Shape", {name: name for name in SHAPES}, next(iter(SHAPES)))
    with form.row():
        length = form.option("generated length", "Points", {each: f"{each:,}" for each in _LENGTHS}, 128)
        noise = form.option("generated noise", "Noise σ", {each: f"σ = {each}" for each in _NOISES}, 0.2)
    button = partial(form.button, anew=True, replaces=True)
    button(
        "Generate", lambda problem: problem.changes_for(generate(shape, length, noise, secrets.randbits(32)))
    )
    button("Flat line to draw on", lambda problem: problem.changes_for(np.zeros(length)))


def _preview(problem: SeriesProblem, source: Source) -> Changes:
    table = preview_table(source)
    has_series_in_rows = table.shape[1] >= _WIDE or "starts_with_class" in table.attrs
    is_row = source.choose("The series is", {False: "A column", True: "A row"}, has_series_in_rows)
    values, notes, name = (_row if is_row else _column)(source, table)
    span = f"starting at {show(values[0], 8)} and ending at {show(values[-1], 8)}"
    spread = f"The minimum is {show(values.min(), 8)}, and the maximum is {show(values.max(), 8)}."
    found = f"The series has {counted(len(values), 'value')}, {span}, with mean {show(values.mean(), 7)}."
    source.note(*notes, found, spread, "The time axis shows t = 1, 2, 3, …, not dates.")
    return problem.changes_for(values, name)


def _column(source: Source, table: "pd.DataFrame") -> tuple[Floats, list[str], str]:
    from engine.files.columns import column_series, numeric_columns

    names = numeric_columns(table)
    if not names:
        raise InputError("file", "it has no column of numbers")
    name = choose_name(source, "Column", names, names[_default_column(table, names)])
    day_first = source.choose(CHOICE_LABELS["day_first"], _DATE_ORDERS, None)
    newest_first = source.choose(CHOICE_LABELS["newest_first"], _ROW_ORDERS, None)
    values, notes = column_series(table, name, day_first=day_first, newest_first=newest_first)
    quantity = "" if name.removeprefix("column ").isdigit() else name
    return values, [f"The series is the column “{name}”.", *notes], quantity


def _default_column(table: "pd.DataFrame", names: list[str]) -> int:
    """The first column that does not just count or date the rows."""
    from engine.files.columns import identifier_columns

    unlikely = {*_TIME_NAMES, *(name.lower() for name in identifier_columns(table))}
    for place, name in enumerate(names):
        is_time = name.lower() in unlikely or name.lower().endswith("date")
        if not table[name].is_monotonic_increasing and not is_time:
            return place
    return len(names) - 1


def _row(source: Source, table: "pd.DataFrame") -> tuple[Floats, list[str], str]:
    from engine.files.columns import row_series

    rows = len(table) if table.shape[1] > 1 else 1
    row = source.whole_number("Row", max(rows, 1))
    labelled = source.choose("The first cell is a class label", YES_OR_NO, None)
    return (*row_series(table, row - 1, labelled=labelled), "")
