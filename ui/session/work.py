"""A visitor's work on one topic: its problem, the earlier versions, and the values typed for checking."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from time import time
from typing import Any, cast

from engine import InputError, Problem
from engine.graphs.graph import Graph, GraphProblem
from ui.editors.graph import with_graph
from ui.edits import Edit, FormState, Refused, Reversal
from ui.reversible import Removal, set_reversibly
from ui.scene import Changes, Tool
from ui.session.following import Entered, Topic, adopt, data_fields, defaults, differing, fields_of
from ui.session.problem_store import Held, ProblemStore, Reference
from ui.session.state import Check, Entry, State, StoredRemoval, Version

_MAX_UNDO, _MAX_UNDO_STORED, _MAX_UNDO_BYTES = 100, 20, 4 * 2**20
_MAX_EARLIER = 8
_MAX_REFUSED_CHARACTERS = 20_000


class Work:
    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.state = State(view=next(iter(topic.views)))
        self.store = ProblemStore()
        self.borrowed: Graph | None = None
        """A graph from another topic, which the views show until something is edited here."""
        self.ended: Sequence[str] = ()
        """The example's settings that the latest edit ended."""
        self.picked: tuple[str, int] | None = None
        """The item that the user clicked in the picture, and the step."""
        self.tools: tuple[str, Sequence[Sequence[Tool]]] = ("", ())
        """The view that was drawn last, and the tools of each of its panels."""
        self.near: int | None = None
        """The step that was shown at the latest edit, until the player asks for the working of all steps."""
        self.link_error = ""
        self._slider = ""
        self._shown: tuple[Any, Held[Entered]] | None = None

    def shown(self, kind: str) -> Entered:
        current = self.state.current
        key = (kind, current, self.borrowed)
        entered = self._shown[1].get() if self._shown and self._shown[0] == key else None
        if entered is None:
            entered = self._follow(kind, current)
            self._shown = key, Held(entered, entered.problem)
        return entered

    def _follow(self, kind: str, version: Version) -> Entered:
        entries = version.entries
        if not entries and self.borrowed:
            example = cast(GraphProblem, self.topic.opening(kind).problem)
            problem = example.replace(**with_graph(example, self.borrowed))
            return Entered(problem, frozenset(fields_of(kind).keys() - {"graph"}))
        place = next((place for place, entry in enumerate(entries) if entry.kind == kind), -1)
        own = self._entered(entries[place]) if place >= 0 else None
        return self.topic.shown(kind, own, [self._entered(entry) for entry in entries[place + 1 :]])

    def _entered(self, entry: Entry) -> Entered:
        problem = self.store.get(entry.problem)
        return Entered(problem, frozenset(entry.unedited), frozenset(entry.withheld), entry.origin)

    def entry(self, entered: Entered) -> Entry:
        return Entry(
            kind=entered.problem.kind,
            problem=self.store.put(entered.problem),
            unedited=tuple(sorted(entered.unedited)),
            withheld=tuple(sorted(entered.withheld)),
            origin=entered.origin,
        )

    def check(self, kind: str) -> Check:
        return self.state.checks.setdefault(f"{self.shown(kind).origin}/{kind}", Check())

    def form_state(self, view: str) -> FormState:
        return self.state.forms.setdefault(view, FormState())

    def apply(self, view: str, edit: Edit) -> None:
        kind, current = self.topic.views[view].kind, self.state.current
        before = self.shown(kind)
        problem, changes, removals = self.edited(before.problem, edit)
        if problem.digest == before.problem.digest:
            return
        changed = differing(before.problem, {name: getattr(problem, name) for name in fields_of(kind)}).keys()
        chosen = {
            self.topic.meaning(kind, name): getattr(problem, name) for name in changed & problem.conventions()
        }
        unedited, withheld = (
            before.unedited - changed,
            frozenset() if before.withheld & changed else before.withheld,
        )
        ended = differing(
            problem, defaults(kind, (unedited & (edit.ends or frozenset())).difference(changes))
        )
        problem, refused = adopt(problem, ended)
        entered = Entered(problem, unedited, withheld, _new_origin() if edit.anew else before.origin)
        version = Version(
            entries=self._entries_with(entered, replaces=edit.ends is not None),
            conventions=current.conventions | chosen,
            removals=removals,
            view=view,
            is_own=True,
        )
        if edit.ends is not None and edit.anew and current.has_own_data():
            self.set_aside(current)
        self._move_to(version, is_new_step=not edit.slider or edit.slider != self._slider)
        self._slider, self.ended = edit.slider, [name for name in ended if name not in refused]
        if edit.anew:
            self.state.focus.pop(kind, None)

    def edited(self, problem: Problem, edit: Edit) -> tuple[Problem, Changes, tuple[StoredRemoval, ...]]:
        """What the edit would give. The work does not change."""
        if edit.reversal:
            problem, removals = self._reversibly(problem, edit.reversal)
            return problem, {}, removals
        changes = edit.changes(problem)
        return problem.replace(**changes), changes, self.state.current.removals

    def _reversibly(self, problem: Problem, move: Reversal) -> tuple[Problem, tuple[StoredRemoval, ...]]:
        control, stored, store = f"{problem.kind}/{move.control}", self.state.current.removals, self.store
        earlier = [
            Removal(each.value, store.get(each.before), store.get(each.after))
            for each in stored
            if each.control == control
        ]
        changed, removals = set_reversibly(problem, move.writer, move.old, move.new, earlier)
        stored_now = (
            StoredRemoval(control=control, value=value, before=store.put(before), after=store.put(after))
            for value, before, after in removals
        )
        return changed, (*stored_now, *(each for each in stored if each.control != control))

    def _entries_with(self, entered: Entered, *, replaces: bool) -> tuple[Entry, ...]:
        """When the data is replaced, the other kinds that share it lose the settings that an example gave them."""
        kind, entries = entered.problem.kind, []
        for entry in self.state.current.entries:
            if entry.kind == kind:
                continue
            if replaces and self.topic.common(kind, entry.kind) & data_fields(entry.kind):
                other = self._entered(entry)
                settings = defaults(
                    entry.kind, other.unedited - self.topic.common_in_examples(kind, entry.kind)
                )
                entry = self.entry(replace(other, problem=adopt(other.problem, settings)[0]))
            entries.append(entry)
        return (*entries, self.entry(entered))

    def open_example(self, view: str, problem: Problem, fixed: Sequence[str] = ()) -> None:
        """The user's conventions stay, except the `fixed` ones, which the example is about."""
        example = Entered(problem, frozenset(fields_of(problem.kind)), origin=_new_origin())
        conventions = self.state.current.conventions
        self._open(view, self.topic.with_conventions(example, conventions, fixed), conventions)

    def open_empty(self, view: str) -> None:
        chosen = self.topic.views[view]
        problem = self.topic.with_defaults(chosen.kind, self.topic.first_views[chosen.kind].empty)
        self._open(view, Entered(problem, frozenset(fields_of(chosen.kind)), origin=_new_origin()), {})

    def open_problem(self, view: str, problem: Problem, origin: str = "") -> None:
        """A problem from a link or a file, exactly as it is."""
        self._open(view, Entered(problem, origin=origin or _new_origin()), self.state.current.conventions)

    def _open(self, view: str, entered: Entered, conventions: dict[str, Any]) -> None:
        entries = self._entries_with(entered, replaces=True)
        self.open_version(Version(entries=entries, conventions=conventions, view=view))

    def open_version(self, version: Version) -> None:
        self._follow(self.topic.views[version.view].kind, version)  # it may turn out to be unreadable
        state, left = self.state, self._leave()
        self.set_aside(left)
        state.earlier = [each for each in state.earlier if each.entries != version.entries]
        state.view, state.focus, self.near = version.view, {}, None
        if version != left:
            state.current = left
            self._move_to(self._enter(version))

    def _leave(self) -> Version:
        """The current version, which takes any refused text with it, so that Undo or Redo brings that back too."""
        forms = {view: form for view, form in self.state.forms.items() if form.refused}
        refused = {view: _storable(form.refused) for view, form in forms.items()}
        for form in forms.values():
            form.refused = {}
        return self.state.current.model_copy(update={"refused": refused})

    def _enter(self, version: Version) -> Version:
        for view, refused in version.refused.items():
            self.form_state(view).refused = deepcopy(refused)
        return version.model_copy(update={"refused": {}})

    def set_aside(self, version: Version) -> None:
        if version.is_own:
            self.state.earlier = _within_limit([version, *self.state.earlier])

    def undo(self) -> None:
        """Refused text in the open view is given up first."""
        state = self.state
        if self.form_state(state.view).refused:
            state.future.append(self._leave())
        else:
            self._step(state.past, state.future, state.current.view)

    def redo(self) -> None:
        if self.state.future:
            self._step(self.state.future, self.state.past, self.state.future[-1].view)

    def _step(self, source: list[Version], target: list[Version], edited_in: str) -> None:
        """If the open view would show no difference, the view where the edit was made opens."""
        if not source:
            return
        state, kind = self.state, self.topic.views[self.state.view].kind
        is_same = self._follow(kind, source[-1]).problem.digest == self.shown(kind).problem.digest
        if is_same and state.view not in source[-1].refused:
            state.view = edited_in or state.view
        target.append(self._leave())
        state.current = self._enter(source.pop())
        self._finish_change()

    def _move_to(self, version: Version, *, is_new_step: bool = True) -> None:
        state = self.state
        if is_new_step:
            state.past.append(state.current)
        if state.future and state.future[0].has_own_data():  # Redo can no longer reach it
            self.set_aside(state.future[0])
        state.current, state.future = version, []
        self._finish_change()

    def _finish_change(self) -> None:
        state, self._slider, self.ended = self.state, "", ()
        state.edited, self.picked = time(), None
        del state.past[:-_MAX_UNDO]
        room = _MAX_UNDO_BYTES + self.store.size(state.current.references())
        while len(state.past) > 1 and self.store.size(_references([state.current, *state.past])) > room:
            del state.past[0]
        self._drop_unused()

    def _drop_unused(self) -> None:
        state = self.state
        versions = [state.current, *state.past, *state.future, *state.earlier]
        # A large problem takes seconds to unpack, so the first step of Undo is kept ready.
        ready = (entry.problem for version in (state.current, *state.past[-1:]) for entry in version.entries)
        self.store.keep_only(_references(versions), unpacked=ready)
        origins = {"", *(entry.origin for version in versions for entry in version.entries)}
        state.checks = {key: check for key, check in state.checks.items() if key.split("/")[0] in origins}

    def add_from_link(self, other: "Work", replaced: Version) -> None:
        """Keeps the edited problem of a link, in place of its `replaced` version. It displaces no other work."""
        version, state = other.state.current, self.state
        self.store.copy_from(other.store, version.references())
        state.checks |= other.state.checks
        state.earlier = [each for each in state.earlier if each.entries != replaced.entries]
        if state.current.entries in ((), replaced.entries):
            state.view = version.view
            self._move_to(version)
        else:
            self.set_aside(version)
            state.edited = time()
            self._drop_unused()

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        state = self.state
        recent = {"past": state.past[-_MAX_UNDO_STORED:], "future": state.future[-_MAX_UNDO_STORED:]}
        forms = {
            view: form.model_copy(update={"refused": _storable(form.refused)})
            for view, form in state.forms.items()
        }
        data = state.model_copy(update={**recent, "forms": forms}).model_dump(mode="json")
        references = _references([state.current, *recent["past"], *recent["future"], *state.earlier])
        return data, {name: self.store.parts[name] for reference in references for name in reference}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        """The first copy is the work. What other tabs left in the further copies joins the earlier problems."""
        state, *others = (State.model_validate(copy) for copy in copies)
        self.store = ProblemStore({**parts, **self.store.parts})
        known = [state.current, *state.past, *state.future]
        for other in others:
            state.checks = other.checks | state.checks
            state.earlier[:0] = [
                each for each in (other.current, *other.earlier) if each.is_own and each not in known
            ]
        state.past, state.future, earlier = (
            list(filter(self._is_usable, each)) for each in (state.past, state.future, state.earlier)
        )
        state.earlier = _within_limit(earlier)
        if state.view not in self.topic.views:
            state.view = self.state.view
        is_lost = True
        with suppress(InputError):
            is_lost = not self._is_usable(state.current) or not all(map(self._entered, state.current.entries))
        if is_lost:
            state.current = self.state.current
        self.state = state
        self._drop_unused()
        if is_lost:
            raise InputError("Stored work", "this browser no longer has all of it")

    def _is_usable(self, version: Version) -> bool:
        return (
            self.store.has(version.references())
            and all(entry.kind in self.topic.first_views for entry in version.entries)
            and (version.view in self.topic.views or not version.entries)
        )


def _within_limit(versions: Sequence[Version]) -> list[Version]:
    """Each problem once. Past the limit the last ones go, but adjusted examples before the user's own data."""
    entries = [version.entries for version in versions]
    distinct = [version for place, version in enumerate(versions) if version.entries not in entries[:place]]
    while len(distinct) > _MAX_EARLIER:
        distinct.remove(min(reversed(distinct[1:]), key=Version.has_own_data))
    return distinct


def _storable(refused: Refused) -> Refused:
    return {
        name: cells
        for name, cells in refused.items()
        if sum(len(cell.text) for cell in cells.values()) <= _MAX_REFUSED_CHARACTERS
    }


def _references(versions: Sequence[Version]) -> Iterator[Reference]:
    return (reference for version in versions for reference in version.references())


def _new_origin() -> str:
    return secrets.token_hex(4)
