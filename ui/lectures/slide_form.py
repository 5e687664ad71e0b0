"""The controls that edit one slide: its words, its question, and what it shows of its view."""

from collections.abc import Iterator
from functools import partial
from string import ascii_uppercase
from typing import Any

import numpy as np

from engine import InputError, Trace
from ui.controls import Control
from ui.decks.format import MAX_LINE, MAX_TEXT, Simulation
from ui.decks.lecture import Lecture, finished_choice
from ui.decks.parts import step_in
from ui.decks.text import unreadable_formulas
from ui.ideas.stills import frozen
from ui.lectures.adding import main_controls
from ui.lectures.boxes import button, group, note, step_box, text_box, toggle
from ui.lectures.editing import Editing
from ui.printing.pen import scripts
from ui.scene import Scene
from ui.solving import trace_or_error

_MAX_OPTIONS = 6
_FORMATTING = "You can write **bold**, *italics*, lists that begin with -, and maths such as $w_1 x^2$."
_NEW_QUESTION = {"text": "", "options": [{"text": ""}] * 3}


def unfinished_question(lecture: Lecture, slide: str) -> str:
    """What the slide's question still needs, if anything."""
    try:
        if draft := lecture.get(f"{slide}.choice"):
            finished_choice(draft)
    except InputError as error:
        return error.cause
    return ""


class SlideForm:
    """A control's name begins with the slide's id, so typed text cannot reach another slide."""

    def __init__(self, lecture: Lecture, editing: Editing, slide: str) -> None:
        self.lecture, self.editing, self.id = lecture, editing, slide
        self.warnings: dict[str, str] = {}
        """By the name of a box whose text was accepted."""

    def _get(self, field: str) -> Any:
        return self.lecture.get(f"{self.id}.{field}")

    def _set(self, field: str, value: Any, typed_in: str = "") -> None:
        self.editing.change(self.lecture, {f"{self.id}.{field}": value}, typed_in and self._name(typed_in))

    def _name(self, name: str) -> str:
        return f"{self.id} {name}"

    def controls(self) -> list[Control]:
        self.warnings, slide = {}, self.lecture.slide(self.id)
        if isinstance(slide, InputError):
            return [note(self._name("damaged"), f"This slide could not be opened. {slide}.")]
        controls = [
            text_box(self._name("title"), "Slide title", slide.title, MAX_LINE, partial(self._set, "title")),
            self._words("text", "Text", slide.text, MAX_TEXT, lambda new: self._set("text", new, "text"), 4),
            note(self._name("formatting"), _FORMATTING),
        ]
        if slide.task or slide.questions:
            field, words = ("task", "task") if slide.task else ("questions", "questions")
            controls.append(
                button(self._name(field), f"Remove the lesson's {words}", lambda: self._set(field, None))
            )
        elif draft := self._get("choice"):
            controls.append(group("column", self._name("question part"), *self._question(draft)))
        else:
            add = partial(self._set, "choice", _NEW_QUESTION)
            controls.append(button(self._name("ask"), "Add a multiple-choice question", add))
        if slide.simulation:
            controls.append(group("column", self._name("view part"), *self._view(slide.simulation)))
        return controls

    def _words(self, name: str, label: str, text: str, limit: int, set_text: Any, lines: int = 1) -> Control:
        if formulas := unreadable_formulas(text):
            message = f"The formula “{formulas[0]}” cannot be typeset, so it is shown as you typed it."
            self.warnings[self._name(name)] = message
        return text_box(self._name(name), label, text, limit, set_text, lines)

    def _question(self, draft: dict[str, Any]) -> Iterator[Control]:
        options = draft["options"]

        def set_words(field: str, text: str) -> None:
            self._set("choice", draft | {field: text}, f"question {field}")

        def set_options(new: list[dict[str, Any]]) -> None:
            self._set("choice", draft | {"options": new})

        def set_option(place: int, field: str, value: Any) -> None:
            set_options([*options[:place], options[place] | {field: value}, *options[place + 1 :]])

        yield self._words("question", "Question", draft["text"], MAX_TEXT, partial(set_words, "text"), 2)
        for place, (letter, option) in enumerate(zip(ascii_uppercase, options, strict=False)):
            name, change = f"answer {letter}", partial(set_option, place)
            box = self._words(name, f"Answer {letter}", option["text"], MAX_LINE, partial(change, "text"))
            is_right = option.get("right", False)
            mark = toggle(
                self._name(f"{name} right"), f"{letter} is right", is_right, partial(change, "right")
            )
            yield group("row", self._name(f"{name} row"), box, mark)
            if "feedback" in option:  # from a lesson or a file
                label, text = f"Feedback on answer {letter}", option["feedback"]
                yield self._words(f"{name} feedback", label, text, MAX_TEXT, partial(change, "feedback"), 2)
        why = draft.get("why", "")
        yield self._words("why", "Explanation of the answer", why, MAX_TEXT, partial(set_words, "why"), 2)
        more = button(self._name("more"), "Add an answer", lambda: set_options([*options, {"text": ""}]))
        remove = button(self._name("remove"), "Remove the question", lambda: self._set("choice", None))
        yield group("row", self._name("question buttons"), *[more] * (len(options) < _MAX_OPTIONS), remove)
        if missing := unfinished_question(self.lecture, self.id):
            yield note(self._name("unfinished"), f"The slide does not show this question yet: {missing}.")
        elif draft.get("then"):
            yield note(self._name("then"), "The picture changes when the answer is shown, as in the lesson.")

    def _show(self, **changes: Any) -> None:
        self._set("simulation", self._get("simulation") | changes)

    def _view(self, simulation: Simulation) -> Iterator[Control]:
        view, trace = simulation.whole_view, trace_or_error(simulation.problem)
        yield note(self._name("subheading"), "What the slide shows")
        if isinstance(trace, InputError):
            scene = view.sketch(simulation.problem) if view.sketch else Scene([])
        else:
            scene = view.scene(trace, np.array([step_in(trace, simulation.step)]))
            yield from self._panels(simulation, scene)

        def switch(name: str, label: str, is_on: bool, on: dict[str, Any], off: dict[str, Any]) -> Control:
            return toggle(self._name(name), label, is_on, lambda value: self._show(**on if value else off))

        def flag(name: str, label: str) -> Control:
            return switch(name, label, getattr(simulation, name), {name: True}, {name: False})

        has_working = simulation.working != "none"
        yield switch("working", "The working", has_working, {"working": "formula"}, {"working": "none"})
        yield flag("result", "The result of the whole run")
        usual = main_controls(view, [panel.tools for panel in scene.panels])
        has_controls = bool(simulation.controls or simulation.tools or simulation.sliders)
        if (has_controls or any(usual.values())) and not self._get("task"):
            none: dict[str, Any] = {"controls": [], "tools": [], "sliders": []}
            yield switch("controls", "Controls and drawing tools", has_controls, usual, none)
        yield flag("future", "Later steps in advance, such as the rest of a curve")
        yield flag("predict", "Predict first: hide each result until the next press")
        if not isinstance(trace, InputError) and trace.steps > 1:
            can_step = simulation.first is not None or simulation.last is not None
            whole, still = {"first": 0, "last": -1}, {"first": None, "last": None}
            yield switch("steps", "Buttons that step through the run", can_step, whole, still)
            yield self._steps(simulation, trace, can_step)

    def _panels(self, simulation: Simulation, scene: Scene) -> Iterator[Control]:
        places = range(len(scene.panels))
        listed = self._get("simulation").get("panels") or [{"panel": place} for place in places]
        shown = {parts.panel for parts in simulation.panels} or set(places)

        def show(place: int, is_shown: bool) -> None:
            others = [parts for parts in listed if parts.get("panel", 0) != place]
            if not (panels := others + [{"panel": place}] * is_shown):
                raise InputError("Panels", "the slide needs at least one")
            self._show(panels=sorted(panels, key=lambda parts: parts.get("panel", 0))[:3])

        for place in places if len(places) > 1 else ():
            title = "".join(text for _, text in scripts(frozen(scene.panels[place].title)))
            label = f"Panel {place + 1}" + f": {title}" * bool(title)
            yield toggle(self._name(f"panel {place}"), label, place in shown, partial(show, place))

    def _steps(self, simulation: Simulation, trace: Trace[Any], can_step: bool) -> Control:
        step, end = step_in(trace, simulation.step), trace.steps - 1
        first, last = (
            step if each is None else step_in(trace, each) for each in (simulation.first, simulation.last)
        )

        def open_at(new: int) -> None:
            wider = {"first": new} if new < first else {"last": new} if new > last else {}
            self._show(step=new, **wider if can_step else {})

        def end_at(new: int) -> None:
            self._show(last=-1 if new == end else new)

        boxes = [step_box(self._name("step"), "Opens at step", step, 0, end, open_at)]
        if can_step:
            boxes.append(step_box(self._name("last"), "Ends at step", last, step, end, end_at))
        return group("row", self._name("step row"), *boxes)
