"""A deck on paper: each slide's words, pictures and working, and the answers at the end."""

from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any

import numpy as np
from markupsafe import Markup

from engine import InputError
from engine.progress import part, report
from engine.trace import Given
from engine.typeset import Typeset, typeset
from ui.decks.allowance import Allowance
from ui.decks.format import Deck, Simulation, Slide
from ui.decks.lessons import Task, find_task
from ui.decks.parts import slide_view, step_in
from ui.decks.text import line_html, paragraphs_html
from ui.frames import Focus
from ui.ideas.question import draw_question
from ui.messages import sentence
from ui.printing.figure import Figure, can_print, slide_panel
from ui.printing.html import TEMPLATES
from ui.printing.ideas import PrintedIdea, printed_table
from ui.scene import Chart, Diagram, Each, Panel, Table
from ui.solving import trace_or_error

_MAX_ROWS = 30
_NOT_PRINTED = "One picture of this slide can be shown only on the screen."
_PARTLY_PRINTED = "A part of one picture, such as its contour lines, can be shown only on the screen."


@dataclass
class Moment:
    """A simulation at the step at which its slide opens."""

    figures: list[Figure] = field(default_factory=list)
    tables: list[Given] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    title: str = ""
    sentence: str = ""
    lines: list[Typeset] = field(default_factory=list)
    blanks: list[Typeset] = field(default_factory=list)
    """The lines of a step that the reader is to predict."""
    result: str = ""


@dataclass
class PrintedSlide:
    slide: Slide
    moment: Moment | None = None
    answered: Moment | None = None
    """What the screen shows after the answer or the prediction."""
    task: Task | None = None
    ideas: list[PrintedIdea] = field(default_factory=list)
    error: str = ""

    @property
    def has_answer(self) -> bool:
        return bool(self.slide.choice or self.answered or self.task or self.ideas)


def _at(item: Any, frame: int, is_asked: bool) -> Any:
    """Any part of a scene at one frame. While the frame's step is only asked, its results are not there."""
    if isinstance(item, Each):
        if is_asked:
            return item.before[frame] if frame < len(item.before) else item.values[max(frame - 1, 0)]
        return item.values[frame]
    if isinstance(item, dict):
        return {name: _at(value, frame, is_asked) for name, value in item.items()}
    if isinstance(item, list | tuple):
        return [_at(value, frame, is_asked) for value in item]
    if is_dataclass(item) and not isinstance(item, type):
        return replace(item, **{f.name: _at(getattr(item, f.name), frame, is_asked) for f in fields(item)})
    return item


def _add_panel(moment: Moment, panel: Panel, last_frame: int, highlight: set[str]) -> None:
    if isinstance(panel, Table):
        rows = [row for row in panel.rows if row.since is None or row.since <= last_frame]
        lit = [k for k, row in enumerate(rows) if not highlight.isdisjoint([row.id, *(row.groups or ())])]
        first = max(0, lit[0] + 1 - _MAX_ROWS) if lit else 0
        moment.tables.append(printed_table(replace(panel, rows=rows[first : first + _MAX_ROWS])))
        if len(rows) > _MAX_ROWS:
            moment.notes.append(f"The table has {len(rows):,} rows, of which {_MAX_ROWS} are printed.")
        return
    assert isinstance(panel, Chart | Diagram)
    if isinstance(panel, Chart):
        panel = replace(panel, traces=[trace for trace in panel.traces if trace.get("visible", True)])
    if figure := slide_panel(panel, highlight):
        moment.figures.append(figure)
    if not figure or not can_print(panel):
        moment.notes.append(_PARTLY_PRINTED if figure else _NOT_PRINTED)


def _moment(simulation: Simulation, digits: int) -> Moment:
    is_asked, moment = simulation.predict, Moment()
    view = slide_view(simulation.model_copy(update={"future": simulation.future and not is_asked}))
    trace = trace_or_error(simulation.problem)
    if isinstance(trace, InputError):
        for panel in view.sketch(simulation.problem).panels if view.sketch else ():
            _add_panel(moment, _at(panel, 0, False), 0, set())
        moment.notes.append(f"This problem has no result. {sentence(trace)}")
        return moment
    step = step_in(trace, simulation.step)
    frames = view.frames(trace, Focus(step))
    frame = int(np.abs(frames - step).argmin())
    working = trace.working(int(frames[frame]))
    is_asked = is_asked and bool(working.lines)
    lit = working.lines[: 1 if is_asked else None]
    highlight = {*working.highlight, *(name for line in lit for name in line.highlight)}
    for panel in view.scene(trace, frames).panels:
        still = _at(panel, frame, is_asked)
        _add_panel(moment, still, frame - is_asked, highlight if simulation.highlight else set())
    if simulation.working != "none":
        moment.title = working.title.rstrip(".")
        moment.sentence = "What are the results?" if is_asked else working.sentence
    if simulation.working in ("numbers", "formula"):
        lines = [typeset(line, digits) for line in working.lines]
        moment.lines, moment.blanks = ([], lines) if is_asked else (lines, [])
    if simulation.result and not simulation.predict:
        moment.result = trace.summary()
    return moment


def _printed(slide: Slide, digits: int, has_answers: bool) -> PrintedSlide:
    printed, simulation = PrintedSlide(slide), slide.simulation
    printed.moment = _moment(simulation, digits) if simulation else None
    if has_answers and slide.choice and (then := slide.choice.then):
        end = {"step": then.last} if then.play and then.last is not None else {}
        printed.answered = _moment(then.model_copy(update={"predict": False, **end}), digits)
    elif has_answers and simulation and simulation.predict:
        printed.answered = _moment(simulation.model_copy(update={"predict": False, "result": False}), digits)
    try:
        printed.task = find_task(slide.task) if slide.task else None
        printed.ideas = [PrintedIdea(draw_question(name, 0)) for name in slide.questions]
    except InputError as error:
        printed.error = f"This slide's question could not be opened. {sentence(error)}"
    return printed


def handout(deck: Deck, digits: int, has_answers: bool, label: str = "Handout") -> str:
    """One HTML file, with no scripts and nothing to fetch. An error at a limit begins with `label`."""
    allowance, parts, answers = Allowance(label), [], []
    macros: Any = TEMPLATES.get_template("slide.html").module
    words = {
        "paragraphs": lambda text: Markup(paragraphs_html(text)),
        "line": lambda text: Markup(line_html(text)),
    }
    for place, slide in enumerate(deck.slides):
        with part(place, len(deck.slides)):
            report(0)
            printed = _printed(slide, digits, has_answers)
        parts.append(macros.slide(printed, place + 1, words))
        answer = macros.answer(printed, place + 1, words) if has_answers and printed.has_answer else ""
        answers += [answer] * bool(answer)
        allowance.spend(len(parts[-1]) + len(answer), place)
    page = TEMPLATES.get_template("handout.html")
    return page.render(title=deck.title or "Lecture", slides=parts, answers=answers)
