"""The home page: the course's topics, what the search can find, and where the student stands."""

import ast
import json
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any, cast

from ui.catalogue import CLASSROOM, TOPICS, Entry
from ui.glossary import Term, all_terms
from ui.session.session import Event, Page, Screen


def _picture(stem: str) -> str:
    shared = files("ui") / "pictures"
    choices = (files("ui.topics") / stem / "picture.svg", shared / f"{stem}.svg", shared / "icon.svg")
    return next(file for file in choices if file.is_file()).read_text("utf-8")


def _views(stem: str) -> list[dict[str, Any]]:
    """Read from the page's source, because importing every page would take a new server seconds."""
    source = ast.parse((files("pages") / f"{stem}.py").read_text("utf-8"))
    calls = (
        {each.arg: each.value.value for each in node.keywords if isinstance(each.value, ast.Constant)}
        for node in ast.walk(source)
        if isinstance(node, ast.Call)
    )
    return [
        {
            "title": call["title"],
            "question": call.get("question", ""),
            "href": f"{stem}?view={call['name']!s}",
        }
        for call in calls
        if "name" in call and "title" in call
    ]


def _term(term: Term) -> dict[str, Any]:
    return {name: getattr(term, name) for name in ("name", "also", "definition", "topic")} | {
        "href": term.link
    }


def _card(entry: Entry) -> dict[str, Any]:
    return entry._asdict() | {"picture": _picture(entry.stem)}


@cache
def _course() -> bytes:
    course = {
        "topics": [_card(entry) | {"views": _views(entry.stem)} for entry in TOPICS],
        "tools": [_card(entry) for entry in CLASSROOM],
        "terms": [_term(term) for term in all_terms()],
    }
    return zlib.compress(json.dumps(course).encode())


class _Standings:
    """The home page only reads the practice record, so it has nothing to store."""

    def __init__(self) -> None:
        self.topics: list[dict[str, Any]] = []

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        return {}, {}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None: ...


class HomePage(Page):
    @property
    def _standings(self) -> _Standings:
        return cast(_Standings, self.session.records.setdefault("standings", _Standings()))

    def apply(self, event: Event) -> None:
        if event["action"] == "record":  # a first visitor has none, and so does not wait for this import
            self._standings.topics = import_module("ui.classroom.tried").tried_topics(event["entries"])

    def draw(self) -> Screen:
        return Screen({"module": "home", "standings": self._standings.topics}, _course())
