"""Controls bound to a problem. The problem is the only state, so a control never loses its value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, cast

import streamlit as st

from engine import InputError, Problem
from engine.numbers import show
from engine.trace import P
from ui.desk import Desk, Sheet
from ui.scene import Changes
from ui.scene.tools import read, write
from ui.text import show_error
from ui.widgets import Widget, show_bound

Writer = Callable[[Any, Any], Changes]
"""Takes the problem and a control's new value. It may raise InputError."""

_SEGMENT_CHARACTERS = 36


@dataclass
class Form(Generic[P]):
    """A `path` such as "rate" or "layers.0.activation" names the field that a control shows and sets.

    Give `writer` when setting it must change other fields too.
    """

    desk: Desk
    sheet: Sheet
    unsolved: InputError | None = None

    @property
    def problem(self) -> P:
        return cast(P, self.sheet.problem)

    def key(self, name: str) -> str:
        return f"{self.problem.kind}-{name}".replace(".", "-").replace(" ", "-")

    def edit(self, name: str, changes: Callable[[P], Changes], *, anew: bool = False) -> None:
        """Apply changes on behalf of the control `name`. With `anew` the player starts again."""
        apply = self.desk.open if anew else self.desk.change

        def change() -> None:
            try:
                changed = changes(self.problem)
            except LookupError:  # an edit that was on its way has removed what the control showed
                raise InputError(name, "has just changed; try again") from None
            apply(self.sheet, self.problem.replace(**changed))

        self.desk.attempt(self.key(name), change)

    def open(self, name: str, problem: Callable[[], Problem]) -> None:
        self.desk.attempt(self.key(name), lambda: self.desk.open(self.sheet, problem()))

    @contextmanager
    def slot(self, name: str) -> Iterator[str]:
        """Holds a control and, under it, its error. Yields the control's key."""
        key = self.key(name)
        with st.container(gap="xsmall"):
            yield key
            if error := self.desk.errors.get(key) or (self.desk.last_control == key and self.unsolved):
                show_error(error)

    def control(self, name: str, value: Any, widget: Widget, writer: Writer, anew: bool = False) -> None:
        """Any Streamlit widget, showing `value`. Refused input stays in it, to be corrected."""

        def changed(entered: Any) -> None:
            self.edit(name, lambda problem: writer(problem, entered), anew=anew)

        with self.slot(name) as key:
            widget = partial(widget, disabled=self.desk.locked)
            show_bound(key, value, widget, changed, keeps_input=key in self.desk.errors)

    def _field(self, path: str, widget: Widget, writer: Writer | None, anew: bool = False) -> None:
        def set_field(problem: P, value: Any) -> Changes:
            if isinstance(value, float):
                value = float(f"{value:.15g}")  # a widget's 0.1 + 0.2 must not spoil exact arithmetic
            return writer(problem, value) if writer else write(problem, path, value)

        self.control(path, read(self.problem, path), widget, set_field, anew)

    def number(
        self, path: str, label: str, step: float = 0.1, *, writer: Writer | None = None, anew: bool = False
    ) -> None:
        whole = isinstance(read(self.problem, path), int)
        options: dict[str, Any] = (
            {"step": max(1, int(step))} if whole else {"step": float(step), "format": "%.12g"}
        )
        self._field(path, partial(st.number_input, label, **options), writer, anew)

    def slider(
        self, path: str, label: str, low: float, high: float, step: float = 1, *, writer: Writer | None = None
    ) -> None:
        """The range widens to hold a value that came from a link or a file."""
        value = read(self.problem, path)
        cast_to = type(value)
        low, high = cast_to(min(low, value)), cast_to(max(high, value))
        options = {} if cast_to is int else {"format": "%.6g"}
        self._field(path, partial(st.slider, label, low, high, step=cast_to(step), **options), writer)

    def scale(self, path: str, label: str, values: Sequence[float], *, writer: Writer | None = None) -> None:
        """A slider over uneven values, such as powers of ten."""
        stops = sorted({read(self.problem, path), *values})
        self._field(path, partial(st.select_slider, label, stops, format_func=show), writer)

    def choice(
        self, path: str, label: str, options: Mapping[Any, str], *, writer: Writer | None = None
    ) -> None:
        listed, value = dict(options), read(self.problem, path)
        listed.setdefault(value, str(value))
        self._field(path, chooser(label, listed), writer)

    def toggle(self, path: str, label: str, *, writer: Writer | None = None) -> None:
        self._field(path, partial(st.toggle, label), writer)

    def text(
        self, name: str, label: str, value: str, writer: Writer, *, height: int = 0, help: str | None = None
    ) -> None:
        widget = partial(st.text_area, height=height) if height else st.text_input
        self.control(name, value, partial(widget, label, help=help), writer)

    def button(self, label: str, changes: Callable[[P], Changes], *, anew: bool = False) -> None:
        with self.slot(label) as key:
            st.button(
                label,
                key=key,
                on_click=lambda: self.edit(label, changes, anew=anew),
                width="stretch",
                disabled=self.desk.locked,
            )

    def fold_key(self, label: str) -> str:
        return self.key(f"fold {label}")

    def fold(self, label: str, content: Callable[["Form[P]"], None]) -> None:
        """Folded content, which costs nothing until it is opened."""
        fold = st.expander(label, key=self.fold_key(label), on_change="rerun")
        if fold.open:
            with fold:
                content(self)


def chooser(label: str, options: Mapping[Any, str]) -> Widget:
    """Buttons side by side when they fit the column, and otherwise a list."""
    if sum(len(text) + 4 for text in options.values()) <= _SEGMENT_CHARACTERS:
        return partial(
            st.segmented_control,
            label,
            list(options),
            format_func=options.get,
            required=True,
            width="stretch",
        )
    return partial(st.selectbox, label, list(options), format_func=options.get, filter_mode=None)
