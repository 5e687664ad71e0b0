"""All that the lesson page would draw for some slides, so that `web/recorded.js` can play them with no server."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from engine.progress import part, report
from ui.decks.allowance import Allowance
from ui.decks.lecture import MINE
from ui.decks.reading import SHOWN_WITHOUT_CHOOSING
from ui.session.session import Address, Record, Screen, Session

_OF_A_VISIT = ("visit", "applied", "address", "arrival", "keys", "records", "contents", "files")
_LINKS = ("simulator", "editor")


def _screens_of_slide(records: Mapping[str, Record], place: int) -> dict[str, Screen]:
    """By the action that leads to each. A visit of its own sees none of the lecturer's answers."""
    session = Session(records=dict(records))
    address = Address("lesson", deck=MINE, slide=str(place + 1), controls="locked")
    start = session.respond(address, [])
    screens = {"restart": start}
    actions = ["choose"] if start.header.get("choice") else ["hint", "solve"] * bool(start.header.get("task"))
    for number, action in enumerate(actions, 1):
        event = {"action": action, "option": SHOWN_WITHOUT_CHOOSING, "view": start.header["moment"]}
        envelope = {"visit": session.visit, "number": number, "address": address, "stored": 0, "parts": []}
        screens[action] = session.respond(address, [event | envelope])
    return screens


def recorded(records: Mapping[str, Record], places: Sequence[int], label: str) -> bytes:
    """`records` are the lecture and the preferences. Screens share their runs and explanations."""
    allowance, bodies, explanations, slides = Allowance(label), dict[bytes, int](), {}, []
    for count, place in enumerate(places):
        with part(count, len(places)):
            report(0)
            screens = _screens_of_slide(records, place)
        slide: dict[str, Any] = {}
        for action, screen in screens.items():
            header = {
                name: value for name, value in screen.header.items() if name not in _OF_A_VISIT + _LINKS
            }
            header |= {"offline": True, "locked": True, "opened": f"{place}-{header.get('moment')}"}
            if explanation := header.pop("explanation", None):
                explanations[header["view"]] = explanation
            allowance.spend(len(screen.scene) * (screen.scene not in bodies), count)
            slide[action] = {"header": header, "body": bodies.setdefault(screen.scene, len(bodies))}
        slides.append(slide)
    runs = [base64.b64encode(body).decode() for body in bodies]
    return orjson.dumps({"slides": slides, "bodies": runs, "explanations": explanations})
