"""Share links: /<page>?p=<problem>&step=<n>, and the further fields of an `Address`."""

from collections.abc import Sequence
from urllib.parse import urlencode

import streamlit as st

from engine import InputError, Problem
from engine.saving import LINK_CHARACTERS, from_token, token_within
from ui.desk import Address, Desk
from ui.views import View

_ROOM_FOR_ADDRESS = 200


def link_query(problem: Problem, view: View) -> str | None:
    """None if the problem is too long for a link. The browser adds its own address and the step."""
    token = token_within(problem, LINK_CHARACTERS - _ROOM_FOR_ADDRESS)
    return token and urlencode({"p": token, "view": view.name})


def open_problem(
    desk: Desk, page: str, views: Sequence[View], problem: Problem, prefer: str, step: int | None = None
) -> None:
    """Open a problem in the view that its kind picks."""
    fitting = [view for view in views if view.kind == problem.kind]
    if not fitting:
        raise InputError("kind", f"this is a “{problem.kind}” problem, which belongs on another page")
    view = next((view for view in fitting if view.name == prefer), fitting[0])
    desk.views[page] = view.name
    desk.open(desk.sheet(view), problem, step)


def follow_link(desk: Desk, page: str, views: Sequence[View]) -> None:
    address = Address(page, *(st.query_params.get(name, "") for name in Address._fields[1:]))
    if address == desk.address:
        return
    desk.address = address
    if any(view.name == address.view for view in views):
        desk.views[page] = address.view

    def open_link() -> None:
        problem = from_token(address.p)
        is_number = address.step.isascii() and address.step.isdigit() and len(address.step) < 16
        open_problem(desk, page, views, problem, address.view, int(address.step) if is_number else None)
        desk.link, desk.linked_kind = address.p, problem.kind

    desk.errors.clear()
    # The browser's Back button returns to a link that was opened before, and must not undo the edits since.
    if address.p and (address.p != desk.link or desk.locked):
        desk.attempt("link", open_link)
