"""Lays out a topic page: its views, the player, the controls, the explanation and the exports."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine import InputError
from ui.classroom.checking import check_my_working
from ui.components import hear_events
from ui.desk import Desk, current_desk
from ui.exports import share_and_save
from ui.form import Form
from ui.links import follow_link
from ui.long_work import long_work
from ui.player import show_player
from ui.staging import outcome, staged
from ui.text import plain, show_error
from ui.views import View
from ui.widgets import show_bound

CHECK, SHARE = "Check my working", "Share and save"


def show_topic(page: str, title: str, views: Sequence[View]) -> None:
    desk = current_desk()
    hear_events(desk)
    follow_link(desk, page, views)
    with (heading := st.container(key="heading", gap="xsmall")):
        view = _heading(desk, page, title, views)
        if error := desk.errors.get("link"):
            show_error(f"This link could not be opened. {error}")
    form: Form[Any] = Form(desk, desk.sheet(view))
    is_bare = desk.address.controls == "hidden"
    with st.container(key="bench"):
        player, controls = (st.container(), None) if is_bare else st.columns([1, 0.28])
    with long_work(heading):
        trace = outcome(form.problem)
        form.unsolved = trace if isinstance(trace, InputError) else None
        stage = staged(view, form.problem, form.sheet.focus, desk.digits)
    shortcuts = {CHECK: form.fold_key(CHECK)} if view.engine.question else {}
    with player:
        show_player(form, page, view, stage, {} if is_bare else {**shortcuts, "Share": form.fold_key(SHARE)})
    if controls is None:
        return
    with controls, st.container(key="controls", gap="xsmall"):
        _examples(form, view)
        if view.controls:
            view.controls(form)
        form.fold("Conventions", _conventions)
    with player:
        with st.container():
            if view.below and not form.unsolved:
                view.below(form, trace)
        if view.engine.question:
            form.fold(CHECK, check_my_working)
        form.fold(SHARE, lambda form: share_and_save(form, page, views, view))
    with st.container(key="explanation"):
        st.markdown(view.explanation)


def _heading(desk: Desk, page: str, title: str, views: Sequence[View]) -> View:
    by_name = {view.name: view for view in views}
    if desk.views.get(page) not in by_name:
        desk.views[page] = views[0].name
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False, width="content")
        if len(views) > 1 and not desk.locked:

            def switch(name: str) -> None:
                desk.views[page] = name
                desk.errors.clear()

            tabs = partial(
                st.segmented_control,
                "View",
                list(by_name),
                format_func=lambda name: by_name[name].title,
                required=True,
                label_visibility="collapsed",
            )
            show_bound(f"view-{page}", desk.views[page], tabs, switch)
    return by_name[desk.views[page]]


def _examples(form: Form[Any], view: View) -> None:
    kind = view.engine
    current = next((p for p in view.presets if kind.examples[p.name].as_json == form.problem.as_json), None)

    def choose(name: str | None) -> None:
        if name:
            form.open("example", lambda: kind.examples[name])

    examples = partial(
        st.selectbox,
        "Example",
        list(kind.examples),
        placeholder="Your own",
        disabled=form.desk.locked,
        filter_mode=None,
    )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        show_bound(form.key("example"), current.name if current else None, examples, choose)
        if (question := kind.question) and not form.desk.locked:
            st.button(
                "Random",
                key=form.key("random"),
                help="A new problem that is small enough to work by hand",
                on_click=lambda: form.open("random", partial(question, np.random.default_rng(), 2)),
            )
    st.caption(plain(current.watch) if current else "Your own problem. Undo brings back the one before.")


def _conventions(form: Form[Any]) -> None:
    for name, convention in form.problem.conventions().items():
        form.choice(name, convention.title, convention.options)
    digits = partial(st.slider, "Significant digits shown", 2, 10)
    show_bound("digits", form.desk.digits, digits, partial(setattr, form.desk, "digits"))
