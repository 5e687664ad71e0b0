"""Runs the pages in a browser's worker. `web/worker.js` passes it the messages of `web/shell.js`."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Any

import orjson

from engine import InputError, Problem
from engine.progress import listening
from ui.session.session import Address, Screen, Session
from ui.site.dialog import Dialog, describe
from ui.topic import TopicPage

VISIT = "site"
_SERVER_ONLY = {
    "scipy": ("This calculation", "scipy"),
    "sklearn.svm": ("This calculation", "scikit-learn"),
    **{name: ("Reading a table", name) for name in ("pandas", "pyarrow", "openpyxl")},
    "networkx": ("Reading this format", "networkx"),
}
_QUIET_SECONDS, _SECONDS_BETWEEN = 0.4, 0.15
_SECONDS_TO_JUDGE, _MAX_SECONDS = 5, 120


class _ServerOnly:
    """An import finder that says why a library is missing, wherever the user meets that."""

    @staticmethod
    def find_spec(name: str, *_: Any) -> None:
        if name in _SERVER_ONLY:
            work, library = _SERVER_ONLY[name]
            raise InputError(work, f"it needs {library}, which runs only on the NeuroStep server")


def packed(screen: Screen, **more: Any) -> bytes:
    return orjson.dumps(screen.header | {"preview_ms": 0, "busy": False} | more) + b"\n" + screen.scene


def example_file(problem: Problem) -> str:
    return f"recorded/{problem.digest.hex()}"


def _use_recorded_example(screen: Screen, page: TopicPage) -> None:
    """The build has solved the examples that need the server."""
    name = example_file(page.work.shown(page.topic.views[page.work.state.view].kind).problem)
    if (file := Path(__file__).parents[2] / name).exists():
        warning = {
            "text": "Here you can play this view's examples. Changing them needs the NeuroStep server."
        }
        screen.scene = file.read_bytes()
        screen.header |= {"scene": name, "partial": False, "unsolved": None, "warning": warning}


class Host:
    def __init__(self, show_progress: Callable[[float], None]) -> None:
        self.session, self.show_progress = Session(visit=VISIT), show_progress
        self._dialog = Dialog(self.session.requests)
        sys.meta_path.insert(0, _ServerOnly)

    def answer(self, text: str) -> bytes:
        message, session = json.loads(text), self.session
        address = Address.of(message["page"], message["query"])
        with listening(self._listener()):
            if address != session.address:
                session.followed = address if message["is_followed"] else None
                if message["events"]:  # they were made on a screen that the build recorded
                    session.respond(address, [])
            dialog = self._dialog.use(message.get("dialog") or {})
            screen = session.respond(address, message["events"])
        if screen.header.get("unsolved") and screen.header["module"] == "topic":
            _use_recorded_example(screen, TopicPage(session, address))
        upload, go_to, session.requests.go_to = session.requests.upload, session.requests.go_to, ""
        return packed(screen, site={"dialog": upload and describe(upload) | dialog, "go_to": go_to})

    def _listener(self) -> Callable[[float], None]:
        began = monotonic()
        due = began + _QUIET_SECONDS

        def listen(share: float) -> None:
            nonlocal due
            if (now := monotonic()) < due:
                return
            if now - began > _SECONDS_TO_JUDGE and 0 < share * _MAX_SECONDS < now - began:
                cause = "it would take over two minutes in a browser; make it smaller, or use the NeuroStep server"
                raise InputError("This calculation", cause)
            self.show_progress(float(share))
            due = now + _SECONDS_BETWEEN

        return listen
