"""The three files of a homework. They hold every question in full, so no later release has to draw it again."""

import hashlib
import unicodedata
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, JsonValue, model_validator

from engine.kinds import AnyProblem
from engine.problem import InputError, Model
from engine.saving import read_json

MAX_ITEMS, MAX_VERSIONS, MAX_ASKED = 20, 200, 200
MAX_ID, MAX_TYPED = 60, 2_000

Line = Annotated[str, Field(max_length=200)]
Text = Annotated[str, Field(max_length=4_000)]
Texts = Annotated[tuple[Text, ...], Field(max_length=20)]
Places = Annotated[tuple[Annotated[int, Field(ge=-1, lt=20)], ...], Field(max_length=20)]
"""An answer to a question on ideas: the options chosen, all of them in order, or one for each prompt (−1: none)."""


class Calculation(Model):
    problem: AnyProblem
    asked: Annotated[tuple[Line, ...], Field(min_length=1, max_length=MAX_ASKED)]
    """The names of the lines of working that earn marks."""
    text: Text = ""
    """The lecturer's wording. Without it the problem's own statement is used."""


class Idea(Model):
    type: Literal["choose", "order", "match"]
    text: Text
    options: Texts
    prompts: Texts = ()
    several: bool = False
    problem: AnyProblem | None = None
    """Only for its diagram."""


class Item(Model):
    """One question, in the versions that students may get."""

    title: Line
    marks: Annotated[float, Field(gt=0, le=1_000)]
    calculations: Annotated[tuple[Calculation, ...], Field(max_length=MAX_VERSIONS)] = ()
    ideas: Annotated[tuple[Idea, ...], Field(max_length=MAX_VERSIONS)] = ()

    @model_validator(mode="after")
    def _check_versions(self) -> Self:
        if bool(self.calculations) == bool(self.ideas):
            raise InputError("calculations", "a question needs calculations or ideas, and not both")
        return self

    @property
    def versions(self) -> tuple[Calculation, ...] | tuple[Idea, ...]:
        return self.calculations or self.ideas


class Assignment(Model):
    """What students receive. It has no answers and no seed."""

    format: Literal["neurostep-homework"] = "neurostep-homework"
    version: Literal[1] = 1
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
    """It differs if the problems or the asked lines do. New wording or marks keep it, so hand-ins stay valid."""
    seal: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
    """`seal_of` the secret in the lecturer's file."""
    title: Line
    instructions: Text = ""
    items: Annotated[tuple[Item, ...], Field(min_length=1, max_length=MAX_ITEMS)]

    def places_for(self, student: str) -> tuple[int, ...]:
        """Which version of each question a student has. This rule is part of the format."""
        names = (f"{self.id}/{number}/{plain_id(student)}" for number in range(len(self.items)))
        hashes = (int.from_bytes(hashlib.sha256(name.encode()).digest()[:8]) for name in names)
        return tuple(value % len(item.versions) for value, item in zip(hashes, self.items, strict=True))


class IdeaKey(Model):
    right: Places
    feedback: Texts
    """For each option, or for each prompt if there are any."""
    why: Text
    link: Annotated[str, Field(max_length=7_000)] = ""
    """The address, within the app, of a simulation that shows why."""
    statement: Text = ""
    """The question before the lecturer reworded it."""


class PrivateFile(Model):
    """What the lecturer keeps. Marking needs it."""

    format: Literal["neurostep-homework-private"] = "neurostep-homework-private"
    version: Literal[1] = 1
    secret: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    assignment: Assignment
    keys: Annotated[tuple[tuple[IdeaKey, ...], ...], Field(max_length=MAX_ITEMS)]
    """For each question, a key for each of its `ideas`. The engine works out the calculations when it marks."""
    choices: dict[str, JsonValue] = Field(default_factory=dict)
    """What the lecturer chose, so that "Set homework" can open the file again. Marking does not use it."""

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if seal_of(self.secret) != self.assignment.seal:
            raise InputError("secret", "does not belong to this homework")
        if [len(keys) for keys in self.keys] != [len(item.ideas) for item in self.assignment.items]:
            raise InputError("keys", "there must be one for each version of a question on ideas")
        return self


class Answer(Model):
    place: Annotated[int, Field(ge=0, lt=MAX_VERSIONS)]
    """The version that the student was shown. Marking uses it only to notice a changed id."""
    lines: Annotated[dict[Line, Annotated[str, Field(max_length=MAX_TYPED)]], Field(max_length=MAX_ASKED)] = (
        Field(default_factory=dict)
    )
    """The typed text, by the name of the line."""
    chosen: Places = ()


class HandIn(Model):
    format: Literal["neurostep-hand-in"] = "neurostep-hand-in"
    version: Literal[1] = 1
    assignment: Line
    """Its id."""
    title: Line = ""
    student: Annotated[str, Field(min_length=1, max_length=MAX_ID)]
    """The id, as it was typed."""
    saved: Annotated[float, Field(ge=0, le=1e11)]
    """In seconds since 1970."""
    answers: Annotated[tuple[Answer, ...], Field(max_length=MAX_ITEMS)]


def plain_id(student: str) -> str:
    """Letter case, spaces and full-width digits make no difference."""
    return "".join(unicodedata.normalize("NFKC", student).casefold().split())


def seal_of(secret: str) -> str:
    return hashlib.sha256(f"seal/{secret}".encode()).hexdigest()[:16]


File = TypeVar("File", Assignment, PrivateFile, HandIn)
_NAMES = {
    "neurostep-homework": "the students' file of a homework",
    "neurostep-homework-private": "the lecturer's private file of a homework",
    "neurostep-hand-in": "a student's hand-in file",
}


def read_file(model: type[File], data: bytes, source: str = "file") -> File:
    wanted = model.model_fields["format"].default
    fields = read_json(data, source, _NAMES[wanted])
    found = str(fields.get("format")) if isinstance(fields, dict) else ""
    if found != wanted:
        raise InputError(
            source, f"is {_NAMES[found] + ', and ' if found in _NAMES else ''}not {_NAMES[wanted]}"
        )
    if fields.get("version") != 1:
        raise InputError(source, "this release reads format version 1 only")
    return model.checked(**fields)
