"""A topic's page: it applies the visitor's events to their work, and describes what the player draws."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from engine import InputError, Problem
from engine.saving import from_token
from ui.beside_result import pointer_to, settings, warning
from ui.catalogue import TITLES
from ui.classroom.checking import check_my_working
from ui.controls import Control, every
from ui.edits import Edit
from ui.examples import example_controls
from ui.explanations import explanation
from ui.exports import open_in_its_view, share_and_save
from ui.form import Form
from ui.frames import Focus
from ui.lectures.adding import LABEL as ADD_TO_LECTURE
from ui.lectures.adding import add_view, slide_ids
from ui.messages import field_named, sentence, short_label
from ui.player_page import PlayerPage
from ui.session import version_1
from ui.session.following import fields_of, find_topic
from ui.session.records import LatestGraph, Preferences
from ui.session.session import Address, Event, Screen, Session
from ui.session.work import Work
from ui.solving import trace_or_error
from ui.source_code import show_the_code
from ui.views import View

CHECK, CODE, SHARE = "Check my working", "Show the code", "Share and save"
_NOTE_CHARACTERS = 200


class TopicPage(PlayerPage):
    """A link has work of its own, beside the visitor's."""

    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        self.topic = find_topic(address.page)
        has_graph = any("graph" in fields_of(kind) for kind in self.topic.first_views)
        self.graph = self.record("graph", LatestGraph) if has_graph else LatestGraph()
        self.own = self.work = self.record(address.page, lambda: Work(self.topic))
        self.key = address.page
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
        super().edit(view, edit)
        if work.state.current is version:
            return
        graph = getattr(work.shown(view.kind).problem, "graph", None)
        if graph is not None and graph.nodes and graph is not getattr(before, "graph", None):
            self.graph.set(self.topic.page, work.store, work.state.current.entries[-1].problem)
        if work is not self.own:
            self.own.add_from_link(work, version)

    def _add_controls(self, form: Form[Any], view: View) -> None:
        example_controls(form, view, self.work, self.own, self.graph)
        if view.controls:
            view.controls(form)
        form.fold("Conventions", self._conventions)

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

    def _view_of(self, event: Event) -> View:
        self._borrow_graph()
        return self.topic.views[event["view"]]

    def _controls_below(self, view: View) -> Sequence[Control]:
        return self._below(view).controls

    def _apply_in_player(self, view: View, event: Event) -> None:
        work, action = self.work, event["action"]
        if action == "receive" and not self.address.is_locked:
            incoming, self.session.requests.incoming = self.session.requests.incoming, None
            if incoming and incoming.kind in self.topic.first_views:
                open_in_its_view(work, incoming)
        elif action == "add slide" and not self.address.is_locked:
            if any(work.form_state(view.name).refused.values()):
                raise InputError(ADD_TO_LECTURE, "first correct the entry that is marked in red")
            problem, tools = work.shown(view.kind).problem, self._render(view).tools
            add_view(self.session, event, self.topic.page, view, problem, tools)
        elif action == "view" and not self.address.is_locked:
            work.state.view, work.near = self.topic.views[event["to"]].name, None
        else:
            version = work.state.current
            super()._apply_in_player(view, event)
            if action in ("undo", "redo") and work is not self.own and work.state.current.is_own:
                self.own.add_from_link(work, version)

    def draw(self) -> Screen:
        self._borrow_graph()
        work, address = self.work, self.address
        view = self.topic.views[work.state.view]
        shown, rendered = work.shown(view.kind), self._render(view)
        header = self._player_header(view, rendered) | {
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
            "opened": shown.origin,
            "start": self._linked_step() if shown.origin == self.key else None,
            "incoming": bool(
                (sent := self.session.requests.incoming) and sent.kind in self.topic.first_views
            ),
            **slide_ids(self.session),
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
