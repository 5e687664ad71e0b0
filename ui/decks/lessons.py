"""Turns a topic's `lesson.toml` into slides. Its numbers and answers are expressions, which the engine works out."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from engine import InputError
from ui.catalogue import TITLES, TOPICS
from ui.decks.format import Choice, Deck, Option, Simulation, Slide
from ui.ideas.bank import view_of
from ui.ideas.expressions import Scope
from ui.ideas.format import BuildSpec, ChooseSpec, Situation
from ui.ideas.question import IdeaQuestion, draw, scope_of

Fields = Mapping[str, Any]
_STEPS = ("step", "first", "last")
_NOT_SIMULATION = {"title", "text", "setup", "claims", "facts", "predict", "task", "questions"}


@dataclass(frozen=True)
class Task:
    question: IdeaQuestion
    """It has the goals, and one answer."""
    text: str
    hint: str
    why: str


def _merged(base: Fields, changes: Fields) -> dict[str, Any]:
    tables = {name: base.get(name, {}) | changes.get(name, {}) for name in ("problem", "let")}
    return {**base, **changes, **tables}


def _filled(scope: Scope, text: str) -> str:
    return "\n".join(map(scope.fill, text.strip().splitlines()))


def _situation(fields: Fields) -> dict[str, Any]:
    return {name: fields[name] for name in Situation.model_fields if name in fields}


class Lesson:
    """A slide is worked out when it is first needed, so the first one does not wait for a training in the last."""

    def __init__(self, topic: str, source: str) -> None:
        content = tomllib.loads(source)
        setups = content.get("setups", {})
        self.topic, self.title = topic, TITLES[topic]
        self.sources: dict[str, Fields] = {
            f"{topic}/{heading}": _merged(setups[own["setup"]] if "setup" in own else {}, own)
            for heading, own in content["slides"].items()
        }
        self.slide, self.task = cache(self._slide), cache(self._task)

    @property
    def outline(self) -> Sequence[str]:
        return [fields["title"] for fields in self.sources.values()]

    def as_deck(self) -> Deck:
        return Deck(title=self.title, slides=tuple(map(self.slide, range(len(self.sources)))))

    def scope(self, name: str, changes: Fields | None = None) -> Scope:
        """The names that a slide's expressions can use."""
        fields, rng = _merged(self.sources[name], changes or {}), np.random.default_rng(0)
        if "view" not in fields:
            return Scope(self.topic, rng, {})
        return scope_of(name, Situation(**_situation(fields)), rng)

    def _slide(self, place: int) -> Slide:
        name = list(self.sources)[place]
        fields, scope = self.sources[name], self.scope(name)
        return Slide(
            title=fields["title"],
            text=_filled(scope, fields.get("text", "")),
            simulation=self._simulation(name, {}),
            choice=self._choice(name) if "predict" in fields else None,
            task=name * ("task" in fields),
            questions=tuple(f"{self.topic}/{heading}" for heading in fields.get("questions", ())),
        )

    def _simulation(self, name: str, changes: Fields) -> Simulation | None:
        fields = _merged(self.sources[name], changes)
        if "view" not in fields or not fields.get("picture", True):
            return None
        scope, (page, view) = self.scope(name, changes), view_of(name, Situation(**_situation(fields)))
        left_out = {*_NOT_SIMULATION, *Situation.model_fields, "picture"}
        look = {key: value for key, value in fields.items() if key not in left_out}
        steps: dict[str, Any] = {key: int(scope.evaluate(fields[key])) for key in _STEPS if key in fields}
        return Simulation(**look | steps, page=page, view=view.name, problem=scope["problem"])

    def _choice(self, name: str) -> Choice:
        own = dict(self.sources[name]["predict"])
        then = own.pop("then", None)
        question = draw(name, ChooseSpec(type="predict", **_situation(self.sources[name]), **own), 0)
        return Choice(
            text=question.text,
            options=tuple(
                Option(text=each.text, right=each.is_right, feedback="" if each.is_right else each.feedback)
                for each in question.options
            ),
            why=question.why,
            then=None if then is None else self._simulation(name, then),
        )

    def _task(self, name: str) -> Task:
        own = dict(self.sources[name]["task"])
        hint = own.pop("hint")
        spec = BuildSpec(
            type="build", may_change=(*own["solution"],), **_situation(self.sources[name]), **own
        )
        question = draw(name, spec, 0)
        return Task(question, question.text, question.scope.fill(hint), question.why)


@cache
def _lesson(topic: str) -> Lesson:
    if not (file := files("ui.topics") / topic / "lesson.toml").is_file():
        raise InputError(TITLES[topic], "this topic has no lesson yet")
    return Lesson(topic, file.read_text("utf-8"))


def find_lesson(topic: str) -> Lesson:
    if not any(entry.stem == topic for entry in TOPICS):
        raise InputError("topic", f"there is none called “{topic[:60]}”")
    return _lesson(topic)


def find_task(name: str) -> Task:
    lesson = find_lesson(name.partition("/")[0])
    if "task" not in lesson.sources.get(name, {}):
        raise InputError("task", f"there is none called “{name[:60]}”")
    return lesson.task(name)
