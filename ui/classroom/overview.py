"""The map of the syllabus, as `web/syllabus.js` shows it."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

from engine.numbers import counted
from engine.practice.standing import (
    MIN_FOR_SECURE,
    RECENT,
    SECURE_PERCENT,
    Result,
    missed,
    mistakes,
    standing,
    weakest_first,
)
from ui.catalogue import TITLES, TOPICS
from ui.classroom.syllabus import IDEA, syllabus

_MISTAKES_SHOWN = 4
_RULE = (
    f"A topic is secure when you have at least {SECURE_PERCENT}% in its last {MIN_FOR_SECURE} to {RECENT} "
    "questions. Whatever you skip counts as not known."
)


def topic_standing(results: Sequence[Result], topic: str) -> dict[str, Any]:
    found = standing(results, topic)
    detail = f"{found.percent}% in {counted(len(found.recent), 'question')}" if found.recent else ""
    if found.level == "weak" and found.is_good:
        detail = f"{found.percent}%, but answer {MIN_FOR_SECURE - len(found.recent)} more"
    return {
        "topic": topic,
        "title": TITLES[topic],
        "level": found.level,
        "detail": detail,
        "recent": found.recent,
    }


def groups(results: Sequence[Result], topics: Collection[str]) -> list[dict[str, Any]]:
    entries = (entry for entry in TOPICS if entry.stem in topics)
    return [
        {"title": group, "topics": [topic_standing(results, entry.stem) for entry in members]}
        for group, members in groupby(entries, lambda entry: entry.group)
    ]


def overview(results: Sequence[Result], extras: bool) -> dict[str, Any]:
    pools = syllabus(extras)
    results = [result for result in results if result.topic in pools]
    recurring = [
        {
            "text": each.text,
            "count": each.count,
            "topic": each.latest.topic,
            "title": TITLES[each.latest.topic],
            "only": "ideas" if each.latest.question.startswith(IDEA) else each.latest.question,
        }
        for each in mistakes(results)
        if each.count > 1
    ]
    return {
        "groups": groups(results, pools),
        "rule": _RULE,
        "advice": _advice(results, weakest_first(results, pools)),
        "mistakes": recurring[:_MISTAKES_SHOWN],
        "missed": sum(result.question in pools[result.topic].names for result in missed(results)),
    }


def _advice(results: Sequence[Result], weakest: Sequence[str]) -> str:
    if not results:
        return "Choose a topic to begin. Your answers will show here what you know and what to revise."
    title = TITLES[weakest[0]]
    return {
        "weak": f"Your weakest topic is {title}.",
        "untried": f"No topic is weak. The next untried topic is {title}.",
        "secure": "Every topic is secure. Try a harder level or a mock exam.",
    }[standing(results, weakest[0]).level]
