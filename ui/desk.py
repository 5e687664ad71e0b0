"""One visitor's work: a problem of each kind, with its history. It outlives page switches."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from engine import InputError, Problem
from engine.numbers import DIGITS
from ui.frames import Focus
from ui.history import History
from ui.views import View


class Address(NamedTuple):
    page: str = ""
    p: str = ""
    step: str = ""
    view: str = ""
    controls: str = ""
    note: str = ""
    present: str = ""


@dataclass
class Sheet:
    problem: Problem
    shares: tuple[str, ...] = ()
    edited: int = 0
    """When it last changed, on the desk's clock; 0 for an untouched example."""
    past: History = field(default_factory=History)
    future: History = field(default_factory=History)
    focus: Focus | None = None
    opened: int = 0
    """Rises with each new example, link or file, which sends the player to `start`."""
    start: int | None = None
    picked: tuple[str, int] | None = None
    answers: dict[str, str] = field(default_factory=dict)
    """The student's own values, by line, and `checked_rounds` how often they asked for later steps."""
    checked_rounds: int = 0
    remembered: tuple[bytes, str | None] = (b"", None)
    """The digest and token of the problem last packed for the browser's storage."""


@dataclass
class Desk:
    visit: str = field(default_factory=lambda: secrets.token_hex(8))
    clock: int = 0
    sheets: dict[str, Sheet] = field(default_factory=dict)
    views: dict[str, str] = field(default_factory=dict)
    """The open view of each page."""
    digits: int = DIGITS
    link: str = ""
    """The `p` last opened, and `linked_kind` its kind."""
    linked_kind: str = ""
    address: Address = field(default_factory=Address)
    """The address last followed, so that a rerun does not open its link again."""
    errors: dict[str, InputError] = field(default_factory=dict)
    """By the key of the control that caused each."""
    last_control: str = ""
    listeners: dict[str, Callable[[dict[str, Any]], None]] = field(default_factory=dict)
    heard: dict[str, int] = field(default_factory=dict)
    """The number of the last event handled from each component."""

    @property
    def locked(self) -> bool:
        return self.address.controls in ("locked", "hidden")

    def sheet(self, view: View) -> Sheet:
        """The view's sheet, brought up to date with the fields that it shares. An untouched example shares none."""
        if is_new := view.kind not in self.sheets:
            self.sheets[view.kind] = Sheet(view.engine.examples[view.presets[0].name])
        sheet = self.sheets[view.kind]
        sheet.shares = view.shares
        peers = [other for other in self.sheets.values() if view.shares and other.shares == view.shares]
        newest = max(peers, key=lambda other: other.edited, default=sheet)
        if newest.edited > sheet.edited:
            chosen = [name for name in view.also_shares if getattr(newest.problem, name, None) is not None]
            both = [name for name in chosen if hasattr(sheet.problem, name)]
            shared = {name: getattr(newest.problem, name) for name in (*view.shares, *both)}
            self.attempt("player", lambda: self.change(sheet, sheet.problem.replace(**shared)))
            sheet.edited = newest.edited
            if is_new:  # Undo must not swap the user's work for an example that they never saw
                sheet.past.clear()
        return sheet

    def attempt(self, control: str, action: Callable[[], None]) -> None:
        """Run an edit. If it is refused the problem stays, and the control gets the error."""
        self.errors.clear()
        self.last_control = control
        try:
            action()
        except InputError as error:
            self.errors[control] = error.with_traceback(None)

    def change(self, sheet: Sheet, problem: Problem) -> None:
        if problem.as_json == sheet.problem.as_json:
            return
        sheet.past.push(sheet.problem)
        sheet.future.clear()
        self._set(sheet, problem)

    def open(self, sheet: Sheet, problem: Problem, step: int | None = None) -> None:
        """Change to another problem altogether, shown from its opening step or from `step`."""
        self.change(sheet, problem)
        self._set(sheet, problem)
        sheet.answers, sheet.checked_rounds = {}, 0
        sheet.opened, sheet.start = self.clock, step
        sheet.focus = None if step is None else Focus(step)

    def undo(self, sheet: Sheet) -> None:
        self._move(sheet, sheet.past, sheet.future)

    def redo(self, sheet: Sheet) -> None:
        self._move(sheet, sheet.future, sheet.past)

    def _move(self, sheet: Sheet, source: History, target: History) -> None:
        if source:
            target.push(sheet.problem)
            self._set(sheet, source.pop())

    def _set(self, sheet: Sheet, problem: Problem) -> None:
        self.clock += 1
        sheet.problem, sheet.edited, sheet.picked = problem, self.clock, None


def current_desk() -> Desk:
    if "desk" not in st.session_state:
        st.session_state["desk"] = Desk()
    return st.session_state["desk"]
