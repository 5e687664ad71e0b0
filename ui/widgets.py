"""Streamlit widgets that show a value which the program changes too.

Each message from the browser carries every widget's value. One sent before the last answer arrived holds the
old values, which Streamlit takes for changes, and those would undo the edit. So a value that the widget did not
set itself is shown in a new edition of the widget, under a new key.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import isclose
from typing import Any

import streamlit as st

Widget = partial[Any]
"""A Streamlit widget with its label, then any options, filled in."""

_EDITIONS = 16  # Streamlit keeps a record of every key, so they come round again


@dataclass
class _Edition:
    shown: Any
    number: int = 0
    was_changed: bool = False
    retired: dict[str, Any] = field(default_factory=dict)
    """By key, what each earlier edition last showed."""


def show_bound(
    name: str, value: Any, widget: Widget, on_change: Callable[[Any], None], *, keeps_input: bool = False
) -> None:
    """With `keeps_input`, what the user entered stays although it is not `value`."""
    edition = st.session_state.setdefault("editions", {}).setdefault(name, _Edition(value))
    if not keeps_input and not _same(edition.shown, value):
        if edition.was_changed:  # tidied input, in a widget that must keep the keyboard focus
            st.session_state[_key(name, edition)] = value
        else:
            edition.retired[_key(name, edition)] = edition.shown
            edition.number = (edition.number + 1) % _EDITIONS
        edition.shown = value
    key, edition.was_changed = _key(name, edition), False

    def changed() -> None:
        entered = st.session_state[key]
        if key != _key(name, edition):
            # Streamlit reports a retired edition's old value too. Any other was entered before the new one arrived.
            if not _same(entered, edition.retired[key]):
                edition.retired[key] = entered
                on_change(entered)
        elif not _same(entered, edition.shown):
            edition.shown, edition.was_changed = entered, True
            on_change(entered)

    widget(key=key, on_change=changed, **_starting_at(widget, key, value))


def _key(name: str, edition: _Edition) -> str:
    return f"{name}--{edition.number}" if edition.number else name


def _same(shown: Any, value: Any) -> bool:
    return shown == value or (type(shown) is type(value) is float and isclose(shown, value, rel_tol=1e-14))


def _starting_at(widget: Widget, key: str, value: Any) -> dict[str, Any]:
    """A default is sent with every run, whereas a value in the session state is lost if its run is cut short."""
    if "value" in widget.keywords:  # a box can be emptied only if its default is None
        st.session_state.setdefault(key, value)
        return {}
    if widget.func == st.selectbox:
        return {"index": None if value is None else list(widget.args[1]).index(value)}
    return {"default" if widget.func in (st.segmented_control, st.pills, st.multiselect) else "value": value}
