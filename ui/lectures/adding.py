"""Add to my lecture: a view, as it stands, becomes a slide."""

import base64
import json
import re
from collections.abc import Sequence
from typing import Any

from engine import InputError, Problem
from ui.decks.format import MAX_BYTES, Simulation, Slide
from ui.decks.lecture import KEY, Lecture
from ui.scene import Tool
from ui.session.session import Event, Session
from ui.views import View

LABEL = "Add to my lecture"


def main_controls(view: View, tools: Sequence[Sequence[Tool]]) -> dict[str, list[str]]:
    """The fields of a simulation that offers what the view's player does. `tools` are those of each panel."""
    return {"controls": list(view.main), "tools": list({tool.name: 0 for panel in tools for tool in panel})}


def stored_fields(slide: Slide) -> dict[str, Any]:
    return json.loads(slide.model_dump_json(exclude_defaults=True))


def add_view(
    session: Session, event: Event, page: str, view: View, problem: Problem, tools: Sequence[Sequence[Tool]]
) -> None:
    """A topic's page does not load the lecture, so the event brings the stored copies."""
    lecture = session.records.setdefault(KEY, Lecture())
    assert isinstance(lecture, Lecture)
    session.touched[KEY] = event["number"]
    parts = {name: base64.b64decode(text) for name, text in event["contents"].items()}
    session.stored_parts.update(parts)
    lecture.restore(event["copies"], parts)
    if len(problem.as_json) > MAX_BYTES:
        raise InputError(
            LABEL, "this problem is over 2 MB, the limit for a lecture; save it as a file instead"
        )
    if not re.fullmatch("[0-9a-f]{8}", event["slide"]) or event["slide"] in lecture.ids:
        return  # the event was sent again after a reload
    simulation = Simulation.checked(
        page=page,
        view=view.name,
        problem=problem,
        step=event["step"],
        first=0,
        last=-1,
        working="formula",
        result=True,
        future=True,
        predict=event["predict"],
        **main_controls(view, tools),
    )
    slide = Slide.checked(title=view.question, simulation=simulation)
    lecture.change(lecture.adding({event["slide"]: stored_fields(slide)}))


def slide_ids(session: Session) -> dict[str, list[str]]:
    """For the header of a topic's page, which can then say that its slide has been added."""
    lecture = session.records.get(KEY)
    return {"lecture": lecture.ids} if isinstance(lecture, Lecture) else {}
