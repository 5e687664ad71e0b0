"""The standing in each topic that the student has practised. It loads no other topic."""

from collections.abc import Iterable
from typing import Any

from engine.practice.standing import Result
from ui.catalogue import TOPICS
from ui.classroom.overview import topic_standing
from ui.classroom.record import PracticeRecord
from ui.classroom.syllabus import IDEA
from ui.ideas.bank import idea_names
from ui.session.following import find_topic


def _without_extras(results: list[Result], topic: str) -> list[Result]:
    ideas = set(idea_names(topic, extras=True)) - set(idea_names(topic, extras=False))
    kinds = {kind for kind, view in find_topic(topic).first_views.items() if view.extra}
    return [
        result
        for result in results
        if result.question.removeprefix(IDEA) not in ideas and result.question.partition("/")[0] not in kinds
    ]


def tried_topics(entries: Iterable[Any]) -> list[dict[str, Any]]:
    """`entries` is the record as the browser stores it. As on the map in Practice, extras do not count."""
    record, standings = PracticeRecord(), []
    record.receive(entries)
    for entry in TOPICS:
        if results := [result for result in record.results if result.topic == entry.stem]:
            standing = topic_standing(_without_extras(results, entry.stem), entry.stem)
            standings.append(standing | {"time": results[-1].time})
    return standings
