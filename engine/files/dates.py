"""Finding when each row of a table happened."""

import re
import warnings

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.tseries.api import guess_datetime_format

from engine.files.decoding import counted, quoted
from engine.files.spellings import CLOCK, DATE, MONTH, matching
from engine.problem import InputError

Times = NDArray[np.datetime64]

_DAY = np.timedelta64(1, "D")
_DAY_AND_MONTH = r"^(?:[A-Za-z]{3,9},? )?(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b,?"
_TIME_NAME = re.compile(r"(?:date|datum|time|timestamp|datetime|day|month|year|t)(?:[ _(].*)?", re.IGNORECASE)


def row_times(
    table: pd.DataFrame, day_first: bool | None, notes: list[str]
) -> tuple[str, Times | NDArray[np.float64]] | None:
    """The name of the column that dates the rows, and its dates (or numbers, for a column such as `t`)."""
    words = [name for name, dtype in table.dtypes.items() if not pd.api.types.is_numeric_dtype(dtype)]
    for name in map(str, words):
        if _mostly(table[name], DATE):
            text = table[name].astype("str").fillna("")
            clock = next((str(other) for other in words if _mostly(table[str(other)], CLOCK)), None)
            if clock and not text.str.contains(":").any():
                text = (text + " " + table[clock].fillna("")).str.strip()
            return name, _written_dates(text, name, day_first, notes)
    named = {name.lower(): name for name in table.columns if _TIME_NAME.fullmatch(name)}
    if "year" in named and "month" in named:
        parts = [table[named[part]] for part in ("year", "month", "day") if part in named]
        year, *rest = (part.astype("str").str.removesuffix(".0").fillna("?") for part in parts)
        times = _parsed(year + "-" + rest[0] + "-" + (rest[1] if rest[1:] else "1"))
        if (~np.isnat(times)).mean() > 0.5:
            return named["year"], times
    for key, name in named.items():
        if name not in words and (numbered := _numbered_times(table[name], key)) is not None:
            return name, numbered
    if named:
        notes.append(f"Kept the file's order: {quoted(next(iter(named.values())))} does not date each row.")
    return None


def _mostly(column: "pd.Series[str]", pattern: str) -> bool:
    sample = column.dropna().iloc[:: len(column) // 200 + 1].astype("str")
    return len(sample) > 0 and bool(matching(sample.to_numpy(object), pattern).mean() >= 0.5)


def _numbered_times(column: "pd.Series[float]", name: str) -> Times | NDArray[np.float64] | None:
    known = column.dropna()
    if len(known) < 2 or not known.is_unique:
        return None
    if name.startswith("dat") and known.between(10_000_101, 29_991_231).all():
        return _parsed(column.astype("str").str.removesuffix(".0").fillna(""))
    if name.startswith("dat") and known.between(3000, 80_000).all():  # a spreadsheet's day count
        return pd.to_datetime(column, unit="D", origin="1899-12-30").to_numpy("datetime64[us]")
    # "time" may be a measured duration and "month" may start again, so these must already run one way.
    ordered = known.is_monotonic_increasing or (
        known.is_monotonic_decreasing and name[:3] not in ("mon", "day")
    )
    return (
        np.asarray(column, np.float64) if ordered or name.startswith(("year", "dat", "timestamp")) else None
    )


def _written_dates(text: "pd.Series[str]", name: str, day_first: bool | None, notes: list[str]) -> Times:
    text = text.where(matching(text.to_numpy(object), DATE), "")
    text = text.str.replace(rf"(?i)^({MONTH})[-/ ](\d\d)$", r"1 \1 \2", regex=True)  # Excel's Jan-49
    short_years = bool((~text.str.contains(r"\d{4}") & (text != "")).any())
    numeric = text.str.match(_DAY_AND_MONTH)
    if not numeric.any():
        return _one_century(_parsed(text), name, notes) if short_years else _parsed(text)
    text = text.str.replace(r"^(\d\d?[-/.]\d\d?[-/.])(\d\d)\b", r"\1~\2", regex=True).str.replace("~", "20")
    by_day, by_month = (
        _parsed(text.str.replace(_DAY_AND_MONTH, order, regex=True)) for order in (r"\3-\2-\1", r"\3-\1-\2")
    )
    only_day, only_month = np.isnat(by_month) & ~np.isnat(by_day), np.isnat(by_day) & ~np.isnat(by_month)
    if day_first is None:
        if only_day.any() and only_month.any():
            examples = f"{quoted(text[only_day].iloc[0])} and {quoted(text[only_month].iloc[0])}"
            raise InputError(name, f"mixes day-first and month-first dates, as in {examples}")
        day_first = bool(only_day.any())
        if not (only_day | only_month).any():
            if (np.argsort(by_day, kind="stable") != np.argsort(by_month, kind="stable")).any():
                example = text[(by_day != by_month) & ~np.isnat(by_day)].iloc[0]
                raise InputError(
                    "day_first",
                    f"{quoted(example)} in {quoted(name)} could have the day or the month first, which "
                    "changes the order of the rows; choose one, or write the dates as 2024-01-31",
                )
            notes.append("The dates could have the day or the month first; the order is the same either way.")
            day_first = bool(text[numeric].str.match(r"0?1[-/.]|\d+\.").all())
    notes.append(f"Read the dates in {quoted(name)} with the {'day' if day_first else 'month'} first.")
    times = by_day if day_first else by_month
    return _one_century(times, name, notes) if short_years else times


def _parsed(text: "pd.Series[str]") -> Times:
    text = text.str.replace(r"^(\d{4})[Mm](\d)", r"\1-\2", regex=True)
    # The general parser would turn an impossible 2020-13-01 into 13 January.
    rest = ~text.str.fullmatch(r"|\d{4}[-/.](?:1[3-9]|[2-9]\d)\b.*").to_numpy(bool)
    times = np.full(len(text), np.datetime64("NaT", "us"))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        usual = guess_datetime_format(text[rest].iloc[0]) if rest.any() else None
        # It is also slow, so it gets only what the fixed formats leave.
        for form in ("ISO8601", usual if usual and "%b" in usual.lower() else None, "mixed"):
            if form and rest.any():
                found = pd.to_datetime(text[rest], format=form, errors="coerce", utc=True)
                times[rest] = found.dt.tz_localize(None).to_numpy("datetime64[us]")
                rest &= np.isnat(times)
    return times


def _one_century(times: Times, name: str, notes: list[str]) -> Times:
    """Two-digit years that run 98, 99, 00 must not be torn a century apart."""
    notes.append(f"The years in {quoted(name)} have two digits, so the century is a guess.")
    known = np.sort(times[~np.isnat(times)])
    if len(known) < 2 or np.diff(known).max() < 36_525 * _DAY - (known[-1] - known[0]):
        return times
    earlier = (pd.Series(times) - pd.DateOffset(years=100)).to_numpy("datetime64[us]")
    return np.where(times > known[np.diff(known).argmax()], earlier, times)


def spacing_notes(times: Times | NDArray[np.float64]) -> list[str]:
    """On repeats and gaps among times that are in order."""
    distinct = np.unique(times)
    notes = []
    if repeats := len(times) - len(distinct):
        notes.append(f"Kept {counted(repeats, 'row')} with the same time as another; is this several series?")
    if len(distinct) < 3:
        return notes
    steps = np.diff(distinct).astype(float)
    if distinct.dtype.kind == "M" and np.diff(distinct).min() >= _DAY:
        days = distinct.astype("datetime64[D]")
        if len(days) > 5 and np.is_busday(days).all() and np.median(np.diff(days) / _DAY) == 1:
            notes.append("The dates are all weekdays, so weekends do not count as gaps.")
            steps = np.busday_count(days[:-1], days[1:]).astype(float)
    if gaps := int((steps > 1.5 * np.sort(steps)[(len(steps) - 1) // 2]).sum()):
        start, end = map(_moment, distinct[steps.argmax() :][:2])
        notes.append(
            f"Found {counted(gaps, 'gap')} in time, the longest from {start} to {end}. "
            "The values are used as if evenly spaced."
        )
    return notes


def _moment(time: np.datetime64 | float) -> str:
    return str(np.datetime_as_string(time, "auto")) if isinstance(time, np.datetime64) else f"{time:.12g}"
