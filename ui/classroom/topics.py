"""The kinds that have questions, and where each is simulated."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from ui.catalogue import TITLES, TOPICS
from ui.views import View


class Topic(NamedTuple):
    title: str
    page: str
    view: View


@cache
def all_topics() -> dict[str, Topic]:
    """By kind, in the order of the navigation. A saved problem can be a question even if its kind makes none."""
    topics = {}
    for entry in TOPICS:
        views: dict[str, View] = {}
        for view in import_module(f"pages.{entry.stem}").VIEWS:
            views.setdefault(view.kind, view)
        asking = [kind for kind, view in views.items() if view.engine.question]
        for kind, view in views.items():
            title = entry.title if asking == [kind] else f"{entry.title}: {view.title}"
            topics[kind] = Topic(title, entry.stem, view)
    return topics


def question_topics() -> dict[str, Topic]:
    """Each type of random calculation, by the name that `random_question` takes."""
    topics = {}
    for kind, topic in all_topics().items():
        if topic.view.engine.question:
            topics[kind] = topic
        for name, other in topic.view.engine.more_questions.items():
            topics[f"{kind}/{name}"] = topic._replace(title=f"{TITLES[topic.page]}: {other.title}")
    return topics
