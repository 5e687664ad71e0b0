"""The class report and each student's feedback, as HTML files with no scripts."""

import io
import re
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jinja2 import ChoiceLoader, FileSystemLoader
from markupsafe import Markup, escape

from engine import progress
from engine.homework.format import Calculation, Idea, PrivateFile, plain_id
from engine.homework.marking import MarkedClass, Script
from engine.homework.marks import answer_text, asked_parts
from engine.practice.questions import set_question
from engine.typeset import typeset
from ui.homework.marking_report import Table, summary
from ui.ideas.diagrams import diagram
from ui.printing.content import Printed
from ui.printing.figure import printed_panel
from ui.printing.html import TEMPLATES

_VERSIONS_KEPT = 1_000  # about 30 MB


def _filled(maths: tuple[str, list[str]]) -> Markup:
    template, slots = maths
    return Markup(re.sub(r' data-slot="(\d+)">', lambda slot: f">{escape(slots[int(slot[1])])}", template))


assert TEMPLATES.loader
_TEMPLATES = TEMPLATES.overlay(
    loader=ChoiceLoader([FileSystemLoader(Path(__file__).parent), TEMPLATES.loader])
)


def report_html(marked: MarkedClass, tables: list[Table], site: str) -> bytes:
    """`site` is the address of the app, for the links."""
    title, template = marked.private.assignment.title, _TEMPLATES.get_template("marking_report.html")
    return template.render(
        title=title, summary=summary(marked), tables=tables, site=site, filled=_filled
    ).encode()


def feedback_zip(marked: MarkedClass) -> bytes:
    """Students who share a version share its worked answer, which is typeset once for this zip."""
    worked = lru_cache(_VERSIONS_KEPT)(partial(_worked, marked.private))
    buffer, names = io.BytesIO(), set[str]()
    with ZipFile(buffer, "w") as archive:
        for done, script in enumerate(marked.scripts, 1):
            name = _file_name(marked, script)
            name += f"-{done}" * (name.casefold() in names)
            names.add(name.casefold())
            archive.writestr(ZipInfo(f"{name}.html"), _feedback(marked, script, worked), ZIP_DEFLATED)
            progress.report(done / len(marked.scripts))
    return buffer.getvalue()


def _file_name(marked: MarkedClass, script: Script) -> str:
    """With the platform's own folder or prefix, from which it knows whose file this is."""
    name = "feedback-" + re.sub(r"[^\w-]", "_", script.student)
    added, sender = script.file.platform_name, marked.senders.get(plain_id(script.student))
    if added is None or sender is None:
        return name
    return re.sub(r'[\x00-\x1f:*?"<>|]', "_", added[0]) + "/" * (sender.platform == "Moodle") + name


def _feedback(marked: MarkedClass, script: Script, worked: Callable[[int, int], dict[str, Any]]) -> str:
    assignment = marked.private.assignment
    questions = [
        (item.title, question, worked(number, question.place))
        for number, (item, question) in enumerate(zip(assignment.items, script.questions, strict=True))
    ]
    template = _TEMPLATES.get_template("marking_feedback.html")
    return template.render(title=assignment.title, script=script, out_of=marked.out_of, questions=questions)


def _worked(private: PrivateFile, number: int, place: int) -> dict[str, Any]:
    version = private.assignment.items[number].versions[place]
    if isinstance(version, Idea):
        key = private.keys[number][place]
        figure = printed_panel(diagram(version.problem)) if version.problem else None
        drawing = _macros().picture(figure, 0.65)
        return {
            "text": version.text,
            "given": drawing,
            "right": answer_text(version, key.right),
            "why": key.why,
        }
    return _worked_calculation(version)


def _macros() -> Any:
    return TEMPLATES.get_template("macros.html").module


def _worked_calculation(version: Calculation) -> dict[str, Any]:
    question, as_mathml = set_question(version.problem), TEMPLATES.filters["mathml"]
    shown = {*question.solution.parts, *asked_parts(question, version)}
    return {
        "text": version.text or question.exercise.text,
        "given": _macros().tables(question.exercise.givens)
        + _macros().picture(Printed(question).diagram, 0.65),
        "conventions": version.problem.conventions_in_force(),
        "lines": [
            (part.title, part.line.name, as_mathml(typeset(part.line)))
            for part in question.solution.every_line
            if part in shown
        ],
    }
