"""The kinds that have questions, and where each is simulated."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from ui.catalogue import TOPICS
from ui.views import View


class Topic(NamedTuple):
    title: str
    page: str
    view: View


@cache
def question_topics() -> dict[str, Topic]:
    """By kind, in the order of the navigation."""
    topics = {}
    for entry in TOPICS:
        views: dict[str, View] = {}
        for view in import_module(f"pages.{entry.stem}").VIEWS:
            if view.engine.question:
                views.setdefault(view.kind, view)
        for kind, view in views.items():
            title = entry.title if len(views) == 1 else f"{entry.title}: {view.title}"
            topics[kind] = Topic(title, entry.stem, view)
    return topics
