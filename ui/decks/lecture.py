"""A lecturer's own deck, which all tabs share. The browser stores it, so this is a stored format.

It is a set of named values, each with the time of its last change. Two copies merge by taking the later of each value,
so no tab overwrites what another has added or changed. The names are `title`, `order`, and `<slide's id>.<field>`.
"""

import hashlib
import json
import secrets
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from time import time
from typing import Any, Literal

from pydantic import BaseModel

from engine import InputError
from ui.decks.format import MAX_BYTES, MAX_SLIDES, Choice, Deck, Slide

KEY = "lecture"
MINE = "mine"
"""The `deck` of a link that plays it."""

Changes = Mapping[str, Any]
"""By name. None removes a value."""

_ADDED = "added"  # the field that says that a slide exists, and since when
_INLINE_CHARACTERS = 120
_MAX_DELETED = 500
_MAX_UNPACKED_BYTES = 16 * MAX_BYTES  # the copies of several tabs
_ROOM_FOR_FORMAT = 1_000


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def new_id() -> str:
    return secrets.token_hex(4)


@dataclass(frozen=True)
class Part:
    """A long text, which travels to the browser only once."""

    text: str

    @cached_property
    def name(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:20]

    @cached_property
    def packed(self) -> bytes:
        return zlib.compress(self.text.encode())

    @classmethod
    def unpacked(cls, packed: bytes, room: int = _MAX_UNPACKED_BYTES) -> "Part":
        unpacker = zlib.decompressobj()
        with suppress(zlib.error):
            data = unpacker.decompress(packed, max(room, 1))
            if unpacker.eof:
                return cls(data.decode())
        raise InputError("Stored work", "it is damaged")


_NOTHING = Part("null")


class _Stored(BaseModel):
    version: Literal[1]
    values: dict[str, tuple[float, Any]]
    parts: dict[str, tuple[float, str]]
    """The long values, each as the name of a part."""


def finished_choice(draft: Mapping[str, Any]) -> Choice:
    """The lecture keeps a question while it is being written. Raises InputError if that cannot be asked yet."""
    options = [option for option in draft["options"] if option["text"].strip()]
    if not draft["text"].strip():
        raise InputError("Question", "type the question")
    if len(options) < 2:
        raise InputError("Question", "type at least two answers")
    if not any(option.get("right") for option in options):
        raise InputError("Question", "mark an answer as right")
    return Choice.checked(**{**draft, "options": options})


class Lecture:
    def __init__(self) -> None:
        self._values: dict[str, tuple[float, Part]] = {}
        self._slides: dict[tuple[str, ...], Slide | InputError] = {}

    def _part(self, name: str) -> Part:
        return self._values.get(name, (0, _NOTHING))[1]

    def get(self, name: str) -> Any:
        return json.loads(self._part(name).text)

    @property
    def title(self) -> str:
        return self.get("title") or ""

    @property
    def ids(self) -> list[str]:
        """In order. A slide that `order` does not list was added later, and follows the others."""
        added = {name.partition(".")[0]: self.get(name) for name in self._values if name.endswith(_ADDED)}
        places = {slide: place for place, slide in enumerate(self.get("order") or ())}
        present = (slide for slide, when in added.items() if when is not None)
        return sorted(present, key=lambda slide: (places.get(slide, len(places)), added[slide], slide))

    @property
    def size(self) -> int:
        """No less than the bytes of its file."""
        texts = (name + part.text for name, (_, part) in self._values.items() if part != _NOTHING)
        return _ROOM_FOR_FORMAT + sum(len(text.encode()) for text in texts)

    def fields(self, slide: str) -> dict[str, Any]:
        values = {field: self.get(f"{slide}.{field}") for field in Slide.model_fields}
        return {field: value for field, value in values.items() if value is not None}

    def _texts(self, slide: str) -> tuple[str, ...]:
        return tuple(self._part(f"{slide}.{field}").text for field in Slide.model_fields)

    def slide(self, slide: str) -> Slide | InputError:
        """Without a question that is unfinished. What cannot be read stays stored, and gives an error."""
        key = self._texts(slide)
        if key not in self._slides:
            fields = self.fields(slide)
            if draft := fields.pop("choice", None):
                with suppress(InputError):
                    fields["choice"] = finished_choice(draft)
            try:
                self._slides[key] = Slide.checked(**fields)
            except InputError as error:
                self._slides[key] = InputError(error.field, error.cause)
        return self._slides[key]

    def deck(self) -> Deck:
        slides = [self.slide(slide) for slide in self.ids]
        self._check_limits()
        damaged = Slide(title="This slide could not be opened")
        return Deck(title=self.title, slides=tuple(s if isinstance(s, Slide) else damaged for s in slides))

    def _check_limits(self) -> None:
        if len(self.ids) > MAX_SLIDES:
            raise InputError("My lecture", f"it can hold {MAX_SLIDES} slides; delete some first")
        if self.size > MAX_BYTES:
            raise InputError("My lecture", "it can hold 2 MB; delete a slide that has a large problem first")

    def _now(self) -> float:
        """Later than every change that it knows, even if a server's clock is behind."""
        return round(max([time(), *(when + 0.001 for when, _ in self._values.values())]), 3)

    def adding(self, slides: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
        """The changes that put slides at the end. It takes their fields, by id."""
        now, changes = self._now(), dict[str, Any]()
        for place, (slide, fields) in enumerate(slides.items()):
            changes |= {f"{slide}.{field}": value for field, value in fields.items()}
            changes[f"{slide}.{_ADDED}"] = [now, place]
        return changes

    def deleting(self, slides: Sequence[str]) -> dict[str, Any]:
        return {name: None for name in self._values if name.partition(".")[0] in slides}

    def deleted_by(self, changes: Changes) -> list[str]:
        return [slide for slide in self.ids if changes.get(f"{slide}.{_ADDED}", True) is None]

    def change(self, changes: Changes) -> dict[str, Any]:
        """Returns the old values of those that changed. Past a limit it raises InputError, and changes nothing."""
        parts = {name: Part(to_json(value)) for name, value in changes.items()}
        old = {name: self.get(name) for name, part in parts.items() if part != self._part(name)}
        before, size, now = self._values, self.size, self._now()
        self._values = before | {name: (now, parts[name]) for name in old}
        try:
            if self.size > size:  # two tabs together can pass a limit, and the way back must stay open
                self._check_limits()
        except InputError:
            self._values = before
            raise
        self._forget_deleted()
        return old

    def _forget_deleted(self) -> None:
        """Only the time of a deletion stays, so that an older copy does not bring the slide back."""
        present = self.ids
        deleted = [name for name in self._values if name.endswith(_ADDED) and self._part(name) == _NOTHING]
        kept = set(sorted(deleted, key=lambda name: (self._values[name][0], name))[-_MAX_DELETED:])
        owners = {"title", "order", *present}
        self._values = {
            name: value
            for name, value in sorted(self._values.items())
            if name in kept or name.partition(".")[0] in owners
        }
        self._slides = {key: self._slides[key] for key in map(self._texts, present) if key in self._slides}

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        """Equal lectures give equal data, so two tabs that agree stop telling each other."""
        long = {name: each for name, each in self._values.items() if len(each[1].text) > _INLINE_CHARACTERS}
        return {
            "version": 1,
            "edited": max((when for when, _ in self._values.values()), default=0),
            "values": {n: [when, self.get(n)] for n, (when, _) in self._values.items() if n not in long},
            "parts": {name: [when, part.name] for name, (when, part) in long.items()},
        }, {part.name: part.packed for _, part in long.values()}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        """Merges the copies with what it has. One that is damaged does not keep the others out."""
        known = {part.name: part for _, part in self._values.values()}
        is_whole, room = True, _MAX_UNPACKED_BYTES
        for copy in copies:
            try:
                stored = _Stored.model_validate(copy)
            except ValueError:
                is_whole = False
                continue
            for name, (when, value) in stored.values.items():
                self._merge(name, when, Part(to_json(value)))
            for name, (when, part) in stored.parts.items():
                try:
                    if part not in known:
                        known[part] = Part.unpacked(parts[part], room)
                        room -= len(known[part].text)
                    self._merge(name, when, known[part])
                except (KeyError, ValueError):
                    is_whole = False
        self._forget_deleted()
        if not is_whole:
            raise InputError("My lecture", "part of it could not be opened")

    def _merge(self, name: str, when: float, part: Part) -> None:
        known, own = self._values.get(name, (0, _NOTHING))
        if (when, part.text) > (known, own.text):
            self._values[name] = when, part
