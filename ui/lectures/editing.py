"""One tab's editing of the lecture: the chosen slide, refused text, and Undo. The browser stores it."""

import json
from collections.abc import Mapping, Sequence
from time import time
from typing import Any, Literal

from pydantic import BaseModel

from ui.decks.format import MAX_BYTES
from ui.decks.lecture import Changes, Lecture, Part, to_json
from ui.edits import FormState

_MAX_STEPS = 30
_MAX_HISTORY_BYTES = 2 * MAX_BYTES


class _Step(BaseModel):
    part: str
    """Holds, for each value that changed, the old value and a digest of the new."""
    selected: str
    typed_in: str = ""
    """Typing in one box, with pauses, is one step."""


class _State(BaseModel):
    version: Literal[1] = 1
    edited: float = 0
    selected: str = ""
    forms: dict[str, FormState] = {}
    """By the slide's id. The empty name is that of the whole lecture."""
    past: list[_Step] = []
    future: list[_Step] = []


def _digest(value: Any) -> str:
    return Part(to_json(value)).name


class Editing:
    def __init__(self) -> None:
        self.state = _State()
        self._parts: dict[str, bytes] = {}

    def form(self, slide: str) -> FormState:
        return self.state.forms.setdefault(slide, FormState())

    def touch(self, slides: Sequence[str]) -> None:
        forms = self.state.forms
        self.state.forms = {name: forms[name] for name in ("", *slides) if name in forms}
        self.state.edited = time()

    def change(self, lecture: Lecture, changes: Changes, typed_in: str = "") -> None:
        state = self.state
        if not (old := lecture.change(changes)):
            return
        if typed_in and state.past and not state.future and state.past[-1].typed_in == typed_in:
            earlier = self._values(state.past[-1])
            if all(name in earlier and earlier[name][1] == _digest(value) for name, value in old.items()):
                old = {name: value for name, (value, _) in self._values(state.past.pop()).items()}
        state.future = []
        self._note(state.past, lecture, old, typed_in)

    def undo(self, lecture: Lecture) -> None:
        self._reverse(lecture, self.state.past, self.state.future)

    def redo(self, lecture: Lecture) -> None:
        self._reverse(lecture, self.state.future, self.state.past)

    def _reverse(self, lecture: Lecture, source: list[_Step], target: list[_Step]) -> None:
        """What another tab has changed since stays as it is."""
        if not source:
            return
        values = self._values(source[-1])
        changes = {name: old for name, (old, new) in values.items() if _digest(lecture.get(name)) == new}
        # Taking back an added slide also deletes what was later put on it, so Redo must hold that too.
        undone = lecture.change(lecture.deleting(lecture.deleted_by(changes)) | changes)
        step = source.pop()
        self._note(target, lecture, undone)
        self.state.selected = step.selected

    def _values(self, step: _Step) -> dict[str, tuple[Any, str]]:
        return json.loads(Part.unpacked(self._parts[step.part]).text)

    def _note(self, steps: list[_Step], lecture: Lecture, old: Changes, typed_in: str = "") -> None:
        part = Part(to_json({name: (value, _digest(lecture.get(name))) for name, value in old.items()}))
        self._parts[part.name] = part.packed
        steps.append(_Step(part=part.name, selected=self.state.selected, typed_in=typed_in))
        while len(steps) > _MAX_STEPS or sum(len(self._parts[s.part]) for s in steps) > _MAX_HISTORY_BYTES:
            del steps[0]
        self._parts = {each.part: self._parts[each.part] for each in (*self.state.past, *self.state.future)}

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        return self.state.model_dump(mode="json"), self._parts

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        state = _State.model_validate(copies[0])
        self._parts = {step.part: parts[step.part] for step in (*state.past, *state.future)}
        self.state = state
