"""A topic's page: it applies the visitor's events to their work, and describes what the player draws."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine import InputError, Problem
from engine.saving import from_token
from ui.beside_result import pointer_to, settings, warning
from ui.catalogue import TITLES
from ui.classroom.checking import check_my_working
from ui.controls import Control, Panel, every
from ui.edits import Edit, Refusal
from ui.examples import example_controls
from ui.explanations import explanation
from ui.exports import open_in_its_view, share_and_save
from ui.form import Form
from ui.frames import OPENING, Focus
from ui.messages import field_named, sentence, short_label
from ui.payload import pack_working
from ui.previews import Trial
from ui.rendering import RenderedScene, render
from ui.scene import Gesture
from ui.session import version_1
from ui.session.following import fields_of, find_topic
from ui.session.records import Choices, LatestGraph, Preferences
from ui.session.session import Address, Event, Page, Screen, Session
from ui.session.work import Work
from ui.solving import solved, trace_or_error
from ui.source_code import show_the_code
from ui.views import View

CHECK, CODE, SHARE = "Check my working", "Show the code", "Share and save"
_NOTE_CHARACTERS = 200
_IN_PICTURE = "picture "


@dataclass
class _ViewEditor:
    page: "TopicPage"
    view: View

    @property
    def problem(self) -> Any:
        return self.page.work.shown(self.view.kind).problem

    def apply(self, edit: Edit) -> None:
        self.page.edit(self.view, edit)


class TopicPage(Page):
    """A link has work of its own, beside the visitor's."""

    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        self.topic = find_topic(address.page)
        self.preferences = self.record("preferences", lambda: Choices(Preferences()))
        has_graph = any("graph" in fields_of(kind) for kind in self.topic.first_views)
        self.graph = self.record("graph", LatestGraph) if has_graph else LatestGraph()
        self.own = self.work = self.record(address.page, lambda: Work(self.topic))
        self.key = address.page
        self._step: int | None = None  # that the player showed when it sent the event being applied
        if address.p or address.example or address.is_locked:
            self.key = address.link_key()
            self.work = self.record(self.key, self._linked_work)

    def _linked_work(self) -> Work:
        work = Work(self.topic)
        self._open_link(work)
        work.state.past, work.state.edited = [], 0
        return work

    def _open_link(self, work: Work) -> None:
        address = self.address
        if address.view in self.topic.views:
            work.state.view = address.view
        if address.p or address.example:
            try:
                problem = from_token(address.p) if address.p else self._linked_example(work.state.view)
                open_in_its_view(work, problem, self.key)
            except InputError as error:
                work.link_error = (
                    f"This link could not be opened, so the page shows an example. {sentence(error)}"
                )
            if (step := self._linked_step()) is not None:
                work.state.focus[self.topic.views[work.state.view].kind] = Focus(step)

    def _linked_example(self, view: str) -> Problem:
        examples, name = self.topic.views[view].engine.examples, self.address.example
        known = {str(number): problem for number, problem in enumerate(examples.values(), 1)} | dict(examples)
        if name not in known:
            raise InputError("Example", "this view has no example of that name")
        return known[name]

    def _linked_step(self) -> int | None:
        step = self.address.step
        return int(step) if step.isascii() and step.isdigit() and len(step) < 16 else None

    def arrive(self, how: str) -> None:
        if self.work is not self.own:
            if how == "opened":
                self._open_link(self.work)
        elif how != "returned" and self.address.view in self.topic.views:
            self.work.state.view = self.address.view

    def restore_version_1(self, keys: Sequence[str], stored: Mapping[str, Any]) -> None:
        if not (saved := stored.get("work")):
            return
        if "preferences" in keys and "digits" in saved:
            self.preferences.set(digits=saved["digits"])
        if "graph" in keys:
            version_1.restore_graph(self.graph, saved)
        if self.address.page in keys:
            version_1.restore_work(self.own, saved)
        if self.work is not self.own and self.key in keys and saved["link"] == self.address.p:
            version_1.restore_work(self.work, saved)

    @property
    def digits(self) -> int:
        return self.preferences.problem.digits

    def _borrow_graph(self) -> None:
        work = self.work
        work.borrowed = None
        if (
            work is self.own
            and not work.state.current.entries
            and self.graph.page not in ("", self.topic.page)
        ):
            with suppress(InputError):
                work.borrowed = self.graph.graph

    def edit(self, view: View, edit: Edit) -> None:
        work = self.work
        before, version = work.shown(view.kind).problem, work.state.current
        work.apply(view.name, edit)
        if work.state.current is version:
            return
        work.near = OPENING if edit.anew and self._step is not None else self._step
        graph = getattr(work.shown(view.kind).problem, "graph", None)
        if graph is not None and graph.nodes and graph is not getattr(before, "graph", None):
            self.graph.set(self.topic.page, work.store, work.state.current.entries[-1].problem)
        if work is not self.own:
            self.own.add_from_link(work, version)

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
        example_controls(form, view, self.work, self.own, self.graph)
        if view.controls:
            view.controls(form)
        form.fold("Conventions", self._conventions)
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

    def _conventions(self, form: Form[Any]) -> None:
        shown = {control.name for control in every(form.controls)}
        for name, convention in form.problem.conventions().items():
            if name not in shown:
                form.choice(name, convention.title, convention.options)
        preferences: Form[Preferences] = Form(self.preferences, form.state, form.requests)
        preferences.slider("digits", "Significant digits shown", 2, 10)
        digits = form.add(preferences.controls[0])
        digits.edits, digits.setting, digits.fields = False, "", ()

    def _below(self, view: View) -> Form[Any]:
        form = self._form(view)
        if view.below and form.trace:
            view.below(form, form.trace)
        if view.engine.question:
            form.fold(
                CHECK,
                lambda form: check_my_working(form, self.work.check(view.kind), self.digits),
                costly=True,
            )
        if view.code:
            form.fold(CODE, lambda form: show_the_code(form, view.code), costly=True)
        form.fold(SHARE, lambda form: share_and_save(form, self.work, view), costly=True)
        return form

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
        work, view = self.work, self.topic.views[event["view"]]
        self._borrow_graph()
        work.ended, self._step = (), event.get("at")
        try:
            if event["action"] == "control":
                self._apply_to_control(view, event)
            else:
                self._apply_in_player(view, event)
        except InputError as error:
            self.session.notice = self._panel(view).message(error)

    def _apply_to_control(self, view: View, event: Event) -> None:
        """Most controls need no result, so a burst of edits trains no network but the last."""
        panel = self._panel(view, solves=bool(self.work.form_state(view.name).refused))
        if event["name"] not in panel.by_name:
            panel = self._panel(view)
        below = () if event["name"] in panel.by_name else every(self._below(view).controls)
        panel.handle(event, next((control for control in below if control.name == event["name"]), None))

    def _apply_in_player(self, view: View, event: Event) -> None:
        work, state = self.work, self.work.form_state(view.name)
        work.picked, state.error = None, None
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
            case "receive":
                incoming, self.session.requests.incoming = self.session.requests.incoming, None
                if incoming and incoming.kind in self.topic.first_views:
                    open_in_its_view(work, incoming)
            case "view":
                work.state.view, work.near = self.topic.views[event["to"]].name, None
            case "undo" | "redo":
                version, state.last_set = work.state.current, ""
                work.near = None  # the view or the step may change
                work.undo() if event["action"] == "undo" else work.redo()
                if work is not self.own and work.state.current.is_own:
                    self.own.add_from_link(work, version)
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
        self._borrow_graph()
        view = self.topic.views[event["view"]]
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

    def draw(self) -> Screen:
        self._borrow_graph()
        work, address = self.work, self.address
        view = self.topic.views[work.state.view]
        shown, rendered = work.shown(view.kind), self._render(view)
        header: dict[str, Any] = {
            "module": "topic",
            "title": TITLES[self.topic.page],
            "views": []
            if address.is_locked
            else [(each.name, each.title, each.extra) for each in self.topic.views.values()],
            "view": f"{self.topic.page}/{view.name}",
            "work": self.key,
            "link_error": work.link_error,
            "question": address.note[:_NOTE_CHARACTERS] or view.question,
            "locked": address.is_locked,
            "present": address.present,
            "play": bool(address.play),
            "scene": rendered.key,
            "partial": rendered.is_partial,
            "opened": shown.origin,
            "start": self._linked_step() if shown.origin == self.key else None,
            "undo": bool(work.state.past) or any(work.form_state(view.name).refused.values()),
            "redo": bool(work.state.future),
            "notice": self.session.notice,
            "incoming": bool(
                (sent := self.session.requests.incoming) and sent.kind in self.topic.first_views
            ),
            "picked": self._picked(view),
        }
        panel, trace = self._panel(view), trace_or_error(shown.problem)
        header |= {
            "settings": settings(panel, shown.problem),
            "warning": warning(panel, work, view),
            "unsolved": pointer_to(None, panel.message(trace)) if isinstance(trace, InputError) else None,
        }
        if self.session.explained != header["view"]:
            header["explanation"] = explanation(self.topic.page, view.name)
        if address.controls == "hidden":
            return Screen(header, rendered.payload)
        errors = {}
        cause = panel.by_name.get(panel.state.last_set)
        # The message stands once: under that control, or under the drawing if the fault may lie there.
        if (
            cause
            and isinstance(trace, InputError)
            and (not view.sketch or field_named(trace) in cause.fields)
        ):
            errors = {cause.name: panel.message(trace)}
            header["unsolved"] = pointer_to(
                cause, f"There is no result. See the message under “{short_label(cause.label)}”."
            )
        below = self._below(view)
        drawn = {spec["name"]: spec for spec in panel.drawn(panel.controls, errors)}
        header |= {
            "main": [drawn.pop(name) for name in ("example", *view.main, "caption") if name in drawn],
            "controls": list(drawn.values()),
            "below": panel.drawn(below.controls),
            "shortcuts": [(CHECK, f"fold {CHECK}")] * bool(view.engine.question)
            + [("Share", f"fold {SHARE}")],
        }
        return Screen(header, rendered.payload, below.explorer)

    def _picked(self, view: View) -> dict[str, Any] | None:
        if self.work.picked is None:
            return None
        item, step = self.work.picked
        with suppress(InputError, LookupError):
            working = solved(self.work.shown(view.kind).problem).pick(item, step)
            return {"item": item, "step": step, **pack_working([working], self.digits)}
        return None
