"""What a topic's page and a slide have in common: the player's events are applied to the work in one view."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine import InputError
from ui.controls import Control, Panel, every
from ui.edits import Edit, Refusal
from ui.form import Form
from ui.frames import OPENING, Focus
from ui.payload import pack_working
from ui.previews import Trial
from ui.rendering import RenderedScene, render
from ui.scene import Gesture
from ui.session.records import Choices, Preferences
from ui.session.session import Address, Event, Page, Screen, Session
from ui.session.work import Work
from ui.solving import solved
from ui.views import View

_IN_PICTURE = "picture "


@dataclass
class _ViewEditor:
    page: "PlayerPage"
    view: View

    @property
    def problem(self) -> Any:
        return self.page.work.shown(self.view.kind).problem

    def apply(self, edit: Edit) -> None:
        self.page.edit(self.view, edit)


class PlayerPage(Page, ABC):
    work: Work

    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        self.preferences = self.record("preferences", lambda: Choices(Preferences()))
        self._step: int | None = None  # that the player showed when it sent the event being applied

    @abstractmethod
    def _view_of(self, event: Event) -> View: ...

    @abstractmethod
    def _add_controls(self, form: Form[Any], view: View) -> None: ...

    def _controls_below(self, view: View) -> Sequence[Control]:
        return ()

    @property
    def digits(self) -> int:
        return self.preferences.problem.digits

    def edit(self, view: View, edit: Edit) -> None:
        work, version = self.work, self.work.state.current
        work.apply(view.name, edit)
        if work.state.current is not version:
            work.near = OPENING if edit.anew and self._step is not None else self._step

    def _form(self, view: View) -> Form[Any]:
        form: Form[Any] = Form(
            _ViewEditor(self, view), self.work.form_state(view.name), self.session.requests
        )
        form.picked = self.work.picked
        return form

    def _controls(self, view: View, solves: bool) -> list[Control]:
        form = self._form(view)
        form.solves = solves
        for name in form.state.refused:
            if name.startswith(_IN_PICTURE):
                self._picture_entry(form, view, name)
        self._add_controls(form, view)
        return form.controls

    def _picture_entry(self, form: Form[Any], view: View, name: str) -> None:
        """Text that was typed on a mark and refused stays in a box, like any other."""
        event = json.loads(name.removeprefix(_IN_PICTURE))

        def enter(texts: Mapping[str, str]) -> None:
            self._gesture(view, {**event, "gesture": {"key": event["key"], "text": texts[""]}}, self.edit)

        form.add(
            Control(
                "text", name, "What you typed in the picture", lambda: {"text": "", "lines": 1}, enter=enter
            )
        )

    def _panel(self, view: View, solves: bool = True) -> Panel:
        state = self.work.form_state(view.name)
        return Panel(lambda: self._controls(view, solves), state, locked=self.address.is_locked)

    def _render(self, view: View) -> RenderedScene:
        work = self.work
        problem, focus = work.shown(view.kind).problem, work.state.focus.get(view.kind)
        rendered = render(view, problem, focus, self.digits, work.near)
        work.tools = view.name, rendered.tools
        return rendered

    def apply(self, event: Event) -> None:
        view = self._view_of(event)
        self.work.ended, self._step = (), event.get("at")
        try:
            if event["action"] == "control":
                self._apply_to_control(view, event)
            else:
                self.work.picked = self.work.form_state(view.name).error = None
                self._apply_in_player(view, event)
        except InputError as error:
            self.session.notice = self._panel(view).message(error)

    def _apply_to_control(self, view: View, event: Event) -> None:
        """Most controls need no result, so a burst of edits trains no network but the last."""
        panel = self._panel(view, solves=bool(self.work.form_state(view.name).refused))
        if event["name"] not in panel.by_name:
            panel = self._panel(view)
        below = () if event["name"] in panel.by_name else every(self._controls_below(view))
        panel.handle(event, next((control for control in below if control.name == event["name"]), None))

    def _apply_in_player(self, view: View, event: Event) -> None:
        work, state = self.work, self.work.form_state(view.name)
        match event["action"]:
            case "zoom":
                work.state.focus[view.kind], work.near = Focus(int(event["step"]), str(event["stride"])), None
            case "pick":
                # An earlier edit may have removed what the picture showed.
                with suppress(LookupError):
                    solved(work.shown(view.kind).problem).pick(event["item"], event["step"])
                    work.picked = (event["item"], event["step"])
            case _ if self.address.is_locked:
                raise InputError("Link", "this example is locked")
            case "undo" | "redo":
                state.last_set, work.near = "", None  # the view or the step may change
                work.undo() if event["action"] == "undo" else work.redo()
            case "type":
                place = {
                    "action": "type",
                    "panel": event["panel"],
                    "tool": event["tool"],
                    "key": event["gesture"]["key"],
                }
                name = _IN_PICTURE + json.dumps(place)
                state.refused[name], state.last_set = {"": Refusal(text=event["gesture"]["text"][:2000])}, ""
                self._panel(view).enter_refused()
                if refused := state.refused.get(name):
                    self.session.notice = refused[""].message
            case _:
                state.last_set = ""
                self._gesture(view, event, self.edit)
                if state.refused:
                    self._panel(view).enter_refused()

    def _gesture(self, view: View, event: Event, apply: Callable[[View, Edit], None]) -> None:
        """The tools are those of the last picture, so a burst of clicks needs no solving in between."""
        drawn_in, tools = self.work.tools
        panels = tools if drawn_in == view.name else self._render(view).tools
        nearest_first = [*panels[event["panel"] : event["panel"] + 1], *panels]
        try:
            tool = next(tool for panel in nearest_first for tool in panel if tool.name == event["tool"])
            action, gesture = getattr(tool, f"on_{event['action']}"), Gesture(**event["gesture"])
            if action is None:
                raise LookupError(event["action"])
            apply(view, Edit(lambda problem: action(problem, gesture)))
        except (LookupError, StopIteration):
            raise InputError("Drawing", "that part has just changed; try again") from None

    def send_all_working(self) -> None:
        self.work.near = None

    def preview(self, event: Event) -> Screen:
        view = self._view_of(event)
        trial = Trial(self.work, view)
        if self.address.is_locked:
            return Screen({})
        with suppress(InputError):
            if event["action"] != "control":
                self._gesture(view, event, lambda _, edit: trial.apply(edit))
            else:
                trial.move_slider(event)
            return trial.draw(event["at"], self.digits)
        return Screen({})

    def _player_header(self, view: View, rendered: RenderedScene) -> dict[str, Any]:
        work = self.work
        return {
            "scene": rendered.key,
            "partial": rendered.is_partial,
            "undo": bool(work.state.past) or any(work.form_state(view.name).refused.values()),
            "redo": bool(work.state.future),
            "notice": self.session.notice,
            "picked": self._picked(view),
        }

    def _picked(self, view: View) -> dict[str, Any] | None:
        if self.work.picked is None:
            return None
        item, step = self.work.picked
        with suppress(InputError, LookupError):
            working = solved(self.work.shown(view.kind).problem).pick(item, step)
            return {"item": item, "step": step, **pack_working([working], self.digits)}
        return None
