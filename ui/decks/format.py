"""A deck is plain data, whoever wrote it. `docs/lessons.md` describes each field."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from engine import InputError, Problem
from engine.kinds import AnyProblem
from engine.problem import Model, Number, Positive
from engine.saving import pack, read_json, unpack
from ui.catalogue import TOPICS
from ui.scene.tools import read
from ui.session.following import find_topic
from ui.views import View

MAX_SLIDES, MAX_TEXT, MAX_LINE = 100, 1_000, 200
MAX_BYTES = 2 * 2**20
_MAX_STOPS = 1_000

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Line = Annotated[str, Field(max_length=MAX_LINE)]
Names = Annotated[tuple[Line, ...], Field(max_length=30)]
Step = Annotated[int, Field(ge=-(10**12), le=10**12)]
"""A negative step counts from the end."""
Length = Annotated[float, Field(ge=50, le=2_000)]
Arrangement = Literal["beside", "above", "row", "stack"]


class Note(Model):
    """A few words in a picture, at a place in the panel's coordinates."""

    text: Line
    at: tuple[Number, Number]


class PanelParts(Model):
    """What a slide shows of one of the view's panels."""

    panel: Annotated[int, Field(ge=0, le=2)] = 0
    title: Line | None = None
    keep: Names = ()
    hide: Names = ()
    unlabel: Names = ()
    columns: Annotated[tuple[int, ...], Field(max_length=30)] = ()
    legend: bool = True
    notes: Annotated[tuple[Note, ...], Field(max_length=12)] = ()
    size: tuple[Length, Length] | None = None
    axis_titles: tuple[Line, Line] | None = None


class Slider(Model):
    field: Line
    label: Line
    low: Number
    high: Number
    step: Positive

    @model_validator(mode="after")
    def _check_stops(self) -> Self:
        if not 1 <= (self.high - self.low) / self.step <= _MAX_STOPS:
            raise InputError("step", f"must fit from 1 to {_MAX_STOPS:,} times between low and high")
        return self


class Appearance(Model):
    """Which parts of a view are shown. By default that is the picture alone."""

    panels: Annotated[tuple[PanelParts, ...], Field(max_length=3)] = ()
    arrange: Arrangement | None = None
    controls: Names = ()
    sliders: Annotated[tuple[Slider, ...], Field(max_length=4)] = ()
    tools: Names = ()
    working: Literal["none", "sentence", "numbers", "formula"] = "none"
    result: bool = False
    highlight: bool = True
    future: bool = False
    play: bool = False
    predict: bool = False


class Simulation(Appearance):
    page: Line
    view: Line
    problem: AnyProblem
    step: Step | None = None
    first: Step | None = None
    last: Step | None = None

    @model_validator(mode="after")
    def _check_view(self) -> Self:
        if not any(entry.stem == self.page for entry in TOPICS):
            raise InputError("page", f"there is no topic called “{self.page}”")
        if self.view not in find_topic(self.page).views:
            raise InputError("view", f"this topic has no view called “{self.view}”")
        if self.problem.kind != self.whole_view.kind:
            raise InputError("problem", f"this view needs a problem of the kind {self.whole_view.kind}")
        for slider in self.sliders:
            if not _is_number(self.problem, slider.field):
                raise InputError("sliders", f"the problem has no number at “{slider.field}”")
        return self

    @property
    def whole_view(self) -> View:
        return find_topic(self.page).views[self.view]


def _is_number(problem: Problem, path: str) -> bool:
    try:
        return type(read(json.loads(problem.as_json), path)) in (int, float)
    except (LookupError, TypeError, ValueError):
        return False


class Option(Model):
    text: Annotated[Line, Field(min_length=1)]
    right: bool = False
    feedback: Text = ""


class Choice(Model):
    """A multiple-choice question."""

    text: Annotated[Text, Field(min_length=1)]
    options: Annotated[tuple[Option, ...], Field(min_length=2, max_length=6)]
    why: Text = ""
    then: Simulation | None = None
    """Takes the place of the slide's simulation when the answer is shown."""

    @model_validator(mode="after")
    def _check_answer(self) -> Self:
        if not any(option.right for option in self.options):
            raise InputError("options", "at least one must be right")
        return self


class Slide(Model):
    title: Line = ""
    text: Text = ""
    simulation: Simulation | None = None
    choice: Choice | None = None
    task: Line = ""
    """The name of a task in a built-in lesson. Its goals are code, so a deck cannot hold them."""
    questions: Annotated[tuple[Line, ...], Field(max_length=3)] = ()
    """The names of questions on ideas."""

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if sum(map(bool, (self.choice, self.task, self.questions))) > 1:
            raise InputError("choice", "a slide can have a choice, a task or questions, but only one of them")
        if self.task and not self.simulation:
            raise InputError("task", "needs a simulation")
        if self.questions and self.simulation:
            raise InputError("questions", "have their own pictures, so the slide cannot have a simulation")
        return self

    @cached_property
    def key(self) -> str:
        """Changes with the picture and the question. What a student did on the slide is stored under it."""
        options = [self.choice.text, *(each.right for each in self.choice.options)] if self.choice else []
        content = self.model_dump_json(
            include={"simulation", "task", "questions"}, exclude_defaults=True
        ) + str(options)
        return hashlib.sha256(content.encode()).hexdigest()[:12]


class Deck(Model):
    format: Literal["neurostep-deck"] = "neurostep-deck"
    version: Literal[1] = 1
    title: Line = ""
    slides: Annotated[tuple[Slide, ...], Field(max_length=MAX_SLIDES)] = ()

    @property
    def outline(self) -> Sequence[str]:
        return [slide.title for slide in self.slides]

    def slide(self, place: int) -> Slide:
        return self.slides[place]

    def to_token(self) -> str:
        """Without the fields that have their defaults, so those defaults belong to the format's version."""
        fields = {"format": self.format, "version": self.version}
        return pack(json.dumps(fields | self.model_dump(exclude_defaults=True), separators=(",", ":")))


def deck_from_json(data: bytes, source: str = "file") -> Deck:
    if len(data) > MAX_BYTES:
        raise InputError(source, "is larger than 2 MB, which is the limit for a lecture")
    fields: Any = read_json(data, source, "a saved lecture")
    if not isinstance(fields, dict) or fields.get("format") != "neurostep-deck":
        raise InputError(source, "is not a saved lecture")
    if fields.get("version") != 1:
        raise InputError(source, "this release reads format version 1 only")
    try:
        return Deck.checked(**fields)
    except InputError as error:
        field = re.sub(r"^slides\[(\d+)\]\.?", lambda place: f"Slide {int(place[1]) + 1}, ", error.field)
        raise InputError(field.removesuffix(", "), error.cause) from None


def deck_from_token(token: str) -> Deck:
    return deck_from_json(unpack(token), "link")
