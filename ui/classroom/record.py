"""The student's record of results. All tabs of a browser share one, and Python has a copy for the visit."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from engine import InputError
from engine.practice.standing import Result, merged

MAX_RESULTS = 2_000
_FORMAT, _VERSION = "neurostep-record", 3
_MAX_FILE_BYTES = 5_000_000


class PracticeRecord:
    """The browser sends its results when a visit begins and when another tab changes them. It gets back changes."""

    def __init__(self) -> None:
        self.results: list[Result] = []
        self.is_received = False
        self._changes: list[tuple[str, Sequence[Result] | None]] = []
        """Those that the browser has not confirmed: an id, and the results to add, or None to delete all."""

    def find(self, attempt: str) -> Result | None:
        return next((result for result in self.results if result.id == attempt), None)

    def add(self, results: Sequence[Result]) -> None:
        self._change(results)

    def clear(self) -> None:
        self._change(None)

    def _change(self, results: Sequence[Result] | None) -> None:
        self._changes.append((secrets.token_hex(4), results))
        self._apply(results)

    def _apply(self, results: Sequence[Result] | None) -> None:
        self.results = [] if results is None else merged(self.results, results)[-MAX_RESULTS:]

    def confirm(self, written: object) -> None:
        """The browser has made every change up to the one with this id."""
        ids = [name for name, _ in self._changes]
        if written in ids:
            del self._changes[: ids.index(written) + 1]

    def receive(self, entries: Iterable[Any]) -> None:
        """An entry that cannot be read is ignored here, and stays in the browser."""
        results = []
        for entry in entries:
            with suppress(InputError):
                results.append(read_result(entry))
        self.results, self.is_received = merged(results)[-MAX_RESULTS:], True
        for _, change in self._changes:
            self._apply(change)

    def header(self) -> dict[str, Any]:
        changes = [
            {"id": name, "clear": results is None, "add": _plain(results or ())}
            for name, results in self._changes
        ]
        return {"changes": changes, "limit": MAX_RESULTS, "is_received": self.is_received}

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        """Nothing is stored with a tab's work, since the tabs share the record."""
        return {}, {}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None: ...


def _plain(results: Iterable[Result]) -> list[dict[str, Any]]:
    return [result.model_dump(mode="json") for result in results]


@cache
def _old_titles() -> dict[str, list[str]]:
    """The page and the kind for each title by which versions 1 and 2 named a question."""
    return json.loads(Path(__file__).with_name("version_2_titles.json").read_text("utf-8"))


def read_result(entry: Any) -> Result:
    """Versions 1 and 2 stored no time, and counted only the lines that were answered."""
    match entry:
        case {"version": _}:
            return Result.checked(**{name: entry[name] for name in Result.model_fields if name in entry})
        case {"id": name, "topic": str(title), "earned": earned, "done": done}:
            topic, kind = _old_titles().get(title, [title, title])
            return Result.checked(id=name, time=0, topic=topic, question=kind, earned=earned, total=done)
    raise InputError("result", "is incomplete")


def to_file(results: Sequence[Result]) -> str:
    return json.dumps({"format": _FORMAT, "version": _VERSION, "results": _plain(results)}, indent=1)


def from_file(data: bytes, now: float) -> list[Result]:
    """A result from a clock that was ahead is moved to `now`, or it would always count as the latest."""
    try:
        content = json.loads(data) if len(data) <= _MAX_FILE_BYTES else None
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise _refusal("it is not a practice record. Choose a file that “Save my record” made")
    if content.get("version") != _VERSION:
        raise _refusal("it was saved by another version of NeuroStep")
    if not isinstance(content.get("results"), list):
        raise _refusal("it is damaged, and has no list of results")
    results = []
    for number, entry in enumerate(content["results"], 1):
        try:
            result = read_result(entry)
        except InputError:
            raise _refusal(f"result {number} in it is damaged") from None
        results.append(result.replace(time=min(result.time, now)))
    return merged(results)


def _refusal(cause: str) -> InputError:
    return InputError("This file cannot be opened", f"{cause}. Your record has not changed")
