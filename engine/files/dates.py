"""Finding when each row of a table happened."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.files.messages import quoted
from engine.files.spellings import CLOCK, DATE, MONTH, matching
from engine.numbers import counted
from engine.problem import InputError

Times = NDArray[Any]
"""Dates, or numbers for a column such as `t`."""

_DAY = np.timedelta64(1, "D")
_DAY_AND_MONTH = r"^(?:[A-Za-z]{3,9},? )?(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b,?"
_DATE_NAME = r"(?i)(?:.*[ _])?(?:dat(?:e|um|etime)|timestamp|period|fecha)(?:[ _(].*)?"
_TIME_NAME = rf"{_DATE_NAME}|(?:time|t|year|quarter|month|day|hour|minute|second)(?:[ _(].*)?"
_COMPACT = r"^((?:1[89]|20)\d\d)(0[1-9]|1[0-2])"
_STANDARD_SPELLINGS = {
    r"^(\d{4})(?:[- ]?[Mm]|年)(\d\d?)月?(\d*)日?$": r"\1-\2-\3",
    r"-$": "",
    rf"(?i)^({MONTH})[-/ ](\d\d)$": r"1 \1 \2",  # Excel's Jan-49
    **{rf"(?i)^(?:(\d{{4}})[-/: ]?q{q}|q{q}[-/ ]?(\d{{4}}))$": rf"\1\2-{3 * q - 2:02}" for q in range(1, 5)},
    r"^(\d{4})[- ]?[Ww](\d\d?)$": r"\1-W\2-1",
}


def row_times(table: pd.DataFrame, day_first: bool | None, notes: list[str]) -> tuple[str, Times] | None:
    """The name of the column that dates the rows, and its times."""
    words = [str(name) for name, dtype in table.dtypes.items() if not pd.api.types.is_numeric_dtype(dtype)]
    named = {name.lower(): name for name in table.columns if re.fullmatch(_TIME_NAME, name)}
    dated = _dates(table, words, named, day_first, notes)
    if dated and not pd.Index(dated[1]).is_unique:  # the time of day may stand in other columns
        clocks = [table[name] for name in words if _mostly(table[name], CLOCK)]
        offsets = [_parsed("2000-01-01 " + clock) - np.datetime64("2000-01-01") for clock in clocks[:1]]
        for unit in {"hour", "minute", "second"} & {key for key in named if named[key] not in words}:
            offsets.append(pd.to_timedelta(table[named[unit]].clip(0, 1e6), unit).to_numpy())  # type: ignore[call-overload]
        return dated[0], sum(offsets, dated[1])
    if dated or len(table) < 2:
        return dated
    for key, name in named.items():
        known = table[name].dropna()
        # "time" may be a measured duration and "month" may start again, so these must already run one way.
        is_falling = known.is_monotonic_decreasing and not key.startswith(("mon", "day"))
        can_sort = known.is_monotonic_increasing or is_falling or key.startswith(("year", "dat", "timestamp"))
        if name not in words and known.is_unique and can_sort:
            return name, table[name].to_numpy(float)
    for name in named.values():
        if name in words and _mostly(table[name], r".*\d{4}.*"):
            raise _unreadable(table[name].dropna().iloc[0], name)
    if named:
        name = quoted(next(iter(named.values())))
        notes.append(f"The rows are not sorted, because {name} does not give each row its own time.")
    return None


def _dates(
    table: pd.DataFrame, words: list[str], named: dict[str, str], day_first: bool | None, notes: list[str]
) -> tuple[str, Times] | None:
    for name in words:
        if _mostly(table[name], DATE):
            return name, _written_dates(_text(table[name]), name, day_first, notes)
    part = next((key for key in ("month", "quarter", "period") if key in named), "")
    if "year" in named and part:
        text = _text(table[named["year"]]) + ("-Q" if part == "quarter" else "-") + _text(table[named[part]])
        text += "-" + _text(table[named["day"]]) if "day" in named else ""
        times = _parsed(_standard(text.str.replace("QQ", "Q")))
        if (~np.isnat(times)).mean() > 0.5:
            return named["year"], times
    for name in map(str, table.columns[:20].difference(words, sort=False)):
        column, is_named = table[name].dropna(), name in named.values()
        in_order = column.is_monotonic_increasing or column.is_monotonic_decreasing
        digits = r"(?:[0-3]\d(?:\d{4}|\d{6})?)?" if is_named else r"[0-3]\d"
        if (is_named or in_order) and _mostly(column, _COMPACT + digits, 1):  # 20231215
            text = _text(table[name]).str.replace(_COMPACT + "$", r"\1-\2", regex=True)
            return name, _parsed(text.str.replace(r"^(\d{8})(\d+)", r"\1T\2", regex=True))
        if is_named and "dat" in name.lower() and len(column) and column.between(3000, 80_000).all():
            return name, pd.to_datetime(table[name], unit="D", origin="1899-12-30").to_numpy()  # Excel's days
    return None


def _unreadable(example: str, name: str) -> InputError:
    cause = f"dates such as {quoted(example)} in {quoted(name)} cannot be read"
    return InputError("newest_first", f"{cause}; choose whether the oldest or the newest row is first")


def _text(column: "pd.Series[Any]") -> "pd.Series[str]":
    return column.astype("str").str.removesuffix(".0").fillna("")


def _mostly(column: "pd.Series[Any]", pattern: str, share: float = 0.5) -> bool:
    sample = _text(column.iloc[:: len(column) // 200 + 1].dropna())
    return len(sample) > 0 and bool(matching(sample.to_numpy(object), pattern).mean() >= share)


def _standard(text: "pd.Series[str]") -> "pd.Series[str]":
    for pattern, replacement in _STANDARD_SPELLINGS.items():
        if text.str.contains(re.sub(r"\((?!\?)", "(?:", pattern)).any():
            text = text.str.replace(pattern, replacement, regex=True)
    return text


def _written_dates(text: "pd.Series[str]", name: str, day_first: bool | None, notes: list[str]) -> Times:
    text = _standard(text.where(text.str.fullmatch(DATE, case=False), ""))
    short_years = (~text.str.contains(r"\d{4}") & (text != "")).any()
    is_numeric = text.str.match(_DAY_AND_MONTH).any()
    times = _day_and_month(text, name, day_first, notes) if is_numeric else _parsed(text)
    if len(unread := text[np.isnat(times) & (text != "")]) > len(text) / 10:
        raise _unreadable(unread.iloc[0], name)
    known = np.sort(times[~np.isnat(times)])
    if short_years and len(known) > 1:
        notes.append(f"The years in {quoted(name)} have two digits, so check their order.")
        if np.diff(known).max() >= 36_525 * _DAY - (known[-1] - known[0]):  # 98, 99, 00 belong together
            earlier = (pd.DatetimeIndex(times) - pd.DateOffset(years=100)).to_numpy("datetime64[us]")
            return np.where(times > known[np.diff(known).argmax()], earlier, times)
    return times


def _day_and_month(text: "pd.Series[str]", name: str, day_first: bool | None, notes: list[str]) -> Times:
    full = text.str.replace(r"^(\d\d?[-/.]\d\d?[-/.])(\d\d)\b", r"\1~\2", regex=True).str.replace("~", "20")
    by_day, by_month = (
        _parsed(full.str.replace(_DAY_AND_MONTH, order, regex=True)) for order in (r"\3-\2-\1", r"\3-\1-\2")
    )
    only_day, only_month = np.isnat(by_month) & ~np.isnat(by_day), np.isnat(by_day) & ~np.isnat(by_month)
    if day_first is None and only_day.any() and only_month.any():
        examples = f"{quoted(text[only_day].iloc[0])} and {quoted(text[only_month].iloc[0])}"
        raise InputError(name, f"this column mixes day-first and month-first dates, as in {examples}")
    if day_first is None and not (only_day | only_month).any():
        if (np.argsort(by_day, kind="stable") != np.argsort(by_month, kind="stable")).any():
            example = quoted(text[(by_day != by_month) & ~np.isnat(by_day)].iloc[0])
            cause = f"{example} in {quoted(name)} could have the day or the month first"
            raise InputError("day_first", f"{cause}, which changes the order of the rows; choose one")
        notes.append("The dates could have the day or the month first; the order is the same either way.")
        day_first = bool(text.str.match(r"0?1[-/.]|\d+\.|$").all())
    day_first = bool(only_day.any()) if day_first is None else day_first
    notes.append(f"The dates in {quoted(name)} are read with the {'day' if day_first else 'month'} first.")
    return by_day if day_first else by_month


def _parsed(text: "pd.Series[str]") -> Times:
    """The general parser is slow, so it gets only what the fixed formats leave."""
    # It would also turn an impossible 2020-13-01 into 13 January.
    rest = np.flatnonzero(~text.fillna("").str.fullmatch(r"|\d{4}[-/.](?:1[3-9]|[2-9]\d)\b.*"))
    times = np.full(len(text), np.datetime64("NaT", "us"))
    for form in ("ISO8601", "%G-W%V-%u", "%d %b %Y", "%b %d, %Y", "%d-%b-%Y", "%Y-%m-%d %I:%M %p", "mixed"):
        for rows in np.array_split(rest, len(rest) // 50_000 + 1):
            found = pd.to_datetime(text.iloc[rows], format=form, errors="coerce", utc=True)
            times[rows] = found.dt.tz_localize(None).to_numpy("datetime64[us]")
        if not len(rest := rest[np.isnat(times[rest])]):
            break
    return times


def spacing_notes(times: Times) -> list[str]:
    """On repeats and gaps among times that are in order."""
    distinct = np.unique(times)
    notes = []
    if repeats := len(times) - len(distinct):
        notes.append(f"The time is repeated in {counted(repeats, 'row')}, so this may be several series.")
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
            f"The times have {counted(gaps, 'gap')}, the longest from {start} to {end}. "
            "The values are treated as equally spaced in time."
        )
    return notes


def _moment(time: np.datetime64 | float) -> str:
    return str(np.datetime_as_string(time, "auto")) if isinstance(time, np.datetime64) else f"{time:.12g}"
