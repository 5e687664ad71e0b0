"""The server's side of the player: sends the scene, and answers what the user does in it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import streamlit as st

from engine import InputError
from ui.components import mount
from ui.desk import Desk, Sheet
from ui.form import Form
from ui.frames import Focus
from ui.memory import restore, to_remember
from ui.payload import pack_working
from ui.scene import Gesture, Tool
from ui.staging import Staged, solved
from ui.views import View

KEY = "player"
_NOTE_CHARACTERS = 200


def show_player(form: Form[Any], page: str, view: View, stage: Staged, folds: Mapping[str, str]) -> None:
    """`folds` gives a button's label and the key of the fold that it opens."""
    desk, sheet = form.desk, form.sheet
    error = desk.errors.get(KEY)
    header = {
        "view": f"{page}/{view.name}",
        "question": desk.address.note[:_NOTE_CHARACTERS] or view.question,
        "folds": folds,
        "locked": desk.locked,
        "present": desk.address.present,
        "scene": stage.key,
        "opened": sheet.opened,
        "start": sheet.start,
        "play": "play" in st.query_params,
        "undo": bool(sheet.past),
        "redo": bool(sheet.future),
        "refused": str(error) if error else None,
        "unsolved": str(form.unsolved) if form.unsolved else None,
        "picked": _picked(sheet, desk.digits),
        "memory": to_remember(desk, sheet),
    }

    def listener(event: dict[str, Any]) -> None:
        if event["action"] == "restore":
            restore(desk, event["memory"], page)
        elif event["view"] == header["view"]:
            desk.attempt(KEY, lambda: _answer(desk, sheet, stage.tools, event))

    mount(desk, "player", KEY, header, stage.payload, listener)


def _picked(sheet: Sheet, digits: int) -> dict[str, Any] | None:
    if sheet.picked is None:
        return None
    item, step = sheet.picked
    trace = solved(sheet.problem)
    return {"item": item, "step": step, **pack_working([trace.pick(item, step)], digits)}


def _answer(desk: Desk, sheet: Sheet, tools: Sequence[Sequence[Tool]], event: dict[str, Any]) -> None:
    sheet.picked = None
    match event["action"]:
        case action if desk.locked and action not in ("zoom", "pick"):
            raise InputError("link", "this example is locked")
        case "undo":
            desk.undo(sheet)
        case "redo":
            desk.redo(sheet)
        case "zoom":
            sheet.focus = Focus(int(event["step"]), str(event["stride"]))
        case "pick":
            # An edit still on its way may have removed what the picture showed.
            with suppress(LookupError):
                solved(sheet.problem).pick(event["item"], event["step"])
                sheet.picked = (event["item"], event["step"])
        case action:
            try:
                tool = next(tool for tool in tools[event["panel"]] if tool.name == event["tool"])
                changes = getattr(tool, f"on_{action}")(sheet.problem, Gesture(**event["gesture"]))
            except (LookupError, StopIteration):
                raise InputError("drawing", "that part has just changed; try again") from None
            desk.change(sheet, sheet.problem.replace(**changes))
