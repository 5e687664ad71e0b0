"""The questions that Practice can ask, by topic."""

from collections.abc import Iterable
from functools import cache

from engine.practice.order import Pool
from engine.practice.standing import Result
from ui.catalogue import TOPICS
from ui.classroom.topics import all_topics, question_topics
from ui.ideas.bank import idea_names

IDEA = "idea:"
"""Begins the name of a question on an idea, which could otherwise be a calculation's."""


@cache
def syllabus(extras: bool) -> dict[str, Pool]:
    """In the order of the navigation. A topic with no questions is left out."""
    calculations = [(name, each) for name, each in question_topics().items() if extras or not each.view.extra]
    pools = {
        entry.stem: Pool(
            [name for name, each in calculations if each.page == entry.stem],
            [IDEA + name for name in idea_names(entry.stem, extras=extras)],
        )
        for entry in TOPICS
    }
    return {topic: pool for topic, pool in pools.items() if pool.names}


@cache
def _extra_questions() -> set[str]:
    everything, core = (
        {name for pool in syllabus(extras).values() for name in pool.names} for extras in (True, False)
    )
    return everything - core | {kind for kind, each in all_topics().items() if each.view.extra}


def without_extras(results: Iterable[Result]) -> list[Result]:
    return [result for result in results if result.question not in _extra_questions()]
