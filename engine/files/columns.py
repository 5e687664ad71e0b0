"""Taking labelled points or a series out of a table."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.files.dates import row_times, spacing_notes
from engine.files.messages import listed, lookalike_notes, quoted
from engine.files.spellings import Flags, is_number
from engine.numbers import Floats, counted
from engine.problem import LARGEST, InputError

MAX_LABELLED_ROWS = 100_000
MAX_CLASSES = 50

_LABEL_NAME = re.compile(
    r"label|class|target|species|category|outcome|diagnosis|quality|^[ytd]$", re.IGNORECASE
)
_IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])(id|index|idx|no|nr)\.?|row|sample|#|unnamed.*)$|.*[a-z]I[Dd]$")
_MIN_COUNTED_ROWS = 6
_FEW_CLASSES = 10


def numeric_columns(table: pd.DataFrame) -> list[str]:
    return [str(name) for name, dtype in table.dtypes.items() if pd.api.types.is_numeric_dtype(dtype)]


def identifier_columns(table: pd.DataFrame) -> list[str]:
    """Columns of distinct whole numbers that are named like an id, or a first column that counts the rows."""
    found = []
    for name in numeric_columns(table):
        values = table[name].to_numpy(float, na_value=np.nan)
        counts_rows = (
            len(values) >= _MIN_COUNTED_ROWS and values[0] in (0, 1) and (np.diff(values) == 1).all()
        )
        is_named = _IDENTIFIER_NAME.search(name) and table[name].is_unique and (values % 1 == 0).all()
        if is_named or (counts_rows and name == table.columns[0] and not re.fullmatch(r"(?i)[xt]_?1?", name)):
            found.append(name)
    return found


def likely_features(
    table: pd.DataFrame, numeric: Sequence[str], *, second_is_target: bool = False
) -> list[str]:
    """The first two of these columns that vary and are no identifiers. A target is one named so, or the last."""
    identifiers = identifier_columns(table)
    names = [name for name in numeric if name not in identifiers and table[name].nunique() > 1]
    if len(names) < 2:
        names = list(numeric)
    if not second_is_target:
        return names[:2]
    target = next((name for name in names[1:] if _LABEL_NAME.search(name)), names[-1])
    return [names[0], target]


def one_class_column(table: pd.DataFrame) -> str | None:
    """The last column, if it is named like a label but holds a single class."""
    name = table.columns[-1]
    return name if _LABEL_NAME.search(name) and table[name].nunique() == 1 else None


def label_columns(table: pd.DataFrame) -> list[str]:
    """Columns with a few distinct words or whole numbers, the likeliest class column first."""
    numeric = set(numeric_columns(table))
    ranks = {}
    for place, name in enumerate(table.columns):
        classes = table[name].dropna().unique()
        if not 2 <= len(classes) <= MAX_CLASSES or (name in numeric and (classes % 1 != 0).any()):
            continue
        identifies = len(classes) == len(table) > 2
        named, last = bool(_LABEL_NAME.search(name)), place == table.shape[1] - 1
        ranks[name] = (
            identifies and not named,
            not named,
            name in numeric,
            len(classes) > _FEW_CLASSES,
            not last,
            place > 0,
            len(classes),
        )
    return sorted(ranks, key=lambda name: ranks[name])


def labelled_points(
    table: pd.DataFrame, features: Sequence[str], label: str
) -> tuple[Floats, list[str], list[str]]:
    """Points, labels and notes. Only the chosen columns decide which rows are dropped."""
    if len(table) > MAX_LABELLED_ROWS:
        raise InputError("table", f"it has {len(table):,} rows, but the limit is {MAX_LABELLED_ROWS:,}")
    if not features:
        raise InputError("features", "choose at least one column")
    _require_column(table, label, "label")
    points = np.column_stack([_numbers(table, name, "features") for name in features])
    missing = np.isnan(points).any(axis=1) | table[label].isna().to_numpy()
    chosen = listed([name for name in dict.fromkeys([*features, label]) if table[name].isna().any()])
    if missing.all():
        raise InputError("features", f"no row has a value in all of {listed([*features, label])}")
    labels = [_label(value) for value in table[label][~missing]]
    notes = _dropped(missing, f"a value in {chosen}")
    notes += lookalike_notes(dict.fromkeys(labels), "classes")
    return points[~missing], labels, notes


def column_series(
    table: pd.DataFrame, column: str, *, day_first: bool | None = None, newest_first: bool | None = None
) -> tuple[Floats, list[str]]:
    """A column's values, in time order if another column dates the rows, and notes.

    `newest_first` states the order of the rows, and then no dates are read.
    """
    values = _numbers(table, column, "column")
    keep = ~np.isnan(values)
    notes = _dropped(~keep, f"a value in {quoted(column)}")
    dated = row_times(table.drop(columns=column), day_first, notes) if newest_first is None else None
    if dated is None:
        return values[keep][:: -1 if newest_first else 1], notes
    name, times = dated
    undated = keep & pd.isna(times)
    notes += _dropped(undated, f"a readable time in {quoted(name)}")
    values, times = values[keep & ~undated], times[keep & ~undated]
    if not len(values):
        raise InputError("column", f"no row has both a value and a readable time in {quoted(name)}")
    if (times[1:] < times[:-1]).any():
        newest_first = bool((times[1:] <= times[:-1]).all())
        order = np.arange(len(times))[::-1] if newest_first else np.argsort(times, kind="stable")
        values, times = values[order], times[order]
        was = "newest first" if newest_first else "out of order"
        notes.append(f"The rows were {was}, and are now sorted by the times in {quoted(name)}.")
    return values, notes + spacing_notes(times)


def row_series(table: pd.DataFrame, row: int, *, labelled: bool | None = None) -> tuple[Floats, list[str]]:
    """The numbers in a row, counted from 0, and notes. In UCR's files the first cell is a class label."""
    if table.shape[1] == 1:  # reading turns a file with a single row into a column
        table = pd.DataFrame(_numbers(table, table.columns[0], "row")[None]).rename(columns=str)
    if not 0 <= row < len(table):
        raise InputError("row", f"must be from 0 to {len(table) - 1:,}")
    names = numeric_columns(table)
    notes = []
    first = table.columns[0]
    labelled = table.attrs.get("starts_with_class") if labelled is None else labelled
    if labelled is None:
        labelled = first in names and _starts_with_labels(table[names].to_numpy(float))
        if not labelled and first in names:
            notes.append("The first cell is read as a value, not as a class label.")
    if labelled:
        notes.append(f"The first cell, {quoted(_label(table[first].iloc[row]))}, is the class label.")
    if words := list(table.columns[int(labelled) :].difference(names, sort=False)):
        notes.append(f"The text in {listed(words)} is not used.")
    values = table.iloc[[row]][names[int(labelled and first in names) :]].to_numpy(float)[0]
    missing = np.isnan(values)
    if missing.all():
        raise InputError("row", "this row has no numbers")
    if missing.any():
        notes.append(f"Dropped {counted(int(missing.sum()), 'missing value')}.")
    return _in_range(values[~missing], "row"), notes


def _starts_with_labels(rows: Floats) -> bool:
    """Labels are whole, and unlike the values beside them: those are fractions, or far less repetitive."""
    first, rest = rows[:, 0], rows[:, 1:]
    if rest.shape[1] < 2 or (first % 1 != 0).any():
        return False
    few = len(np.unique(first)) <= min(len(first), len(np.unique(rest[:, 0]))) / 2
    return bool(few or (rest % 1 > 0).sum() > np.isfinite(rest).sum() / 2)


def _label(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _require_column(table: pd.DataFrame, name: str, field: str) -> None:
    if name not in table.columns:
        raise InputError(field, f"{quoted(name)} is not one of the columns {listed(list(table.columns))}")


def _numbers(table: pd.DataFrame, name: str, field: str) -> Floats:
    _require_column(table, name, field)
    column = table[name]
    if column.isna().all():
        raise InputError(field, f"{quoted(name)} has no values")
    if not pd.api.types.is_numeric_dtype(column):
        cells = column.dropna().head(1000).astype("str").to_numpy(object)
        example = cells[is_number(cells).argmin()]
        raise InputError(field, f"{quoted(name)} holds text such as {quoted(example)}, not numbers")
    return _in_range(column.to_numpy(float), field)


def _in_range(values: Floats, field: str) -> Floats:
    if (huge := np.abs(values) > LARGEST).any():
        raise InputError(field, f"{values[huge][0]:g} is beyond the limit of ±{LARGEST:g}")
    return values


def _dropped(rows: Flags, lacking: str) -> list[str]:
    if not rows.any():
        return []
    count = counted(int(rows.sum()), "row")
    return [f"Dropped {count} without {lacking}. The first is row {rows.argmax() + 1:,} of the data."]
