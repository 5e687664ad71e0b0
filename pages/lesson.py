"""Shows a deck, one slide at a time: a topic's lesson, or a lecturer's own."""

import hashlib
from time import time
from typing import Any
from urllib.parse import urlencode

from engine import InputError, Problem
from engine.saving import LINK_CHARACTERS, token_within
from ui.catalogue import TOPICS
from ui.decks.format import Choice, Deck, Simulation, Slide
from ui.decks.lecture import MINE
from ui.decks.lessons import Lesson, Task, find_task
from ui.decks.parts import slide_view, step_in
from ui.decks.reading import SHOWN_WITHOUT_CHOOSING, Reading
from ui.decks.sources import open_deck
from ui.decks.text import line_html, paragraphs_html
from ui.edits import Edit
from ui.explanations import explanation
from ui.form import Form
from ui.frames import Focus
from ui.messages import sentence
from ui.player_page import PlayerPage
from ui.session.session import Address, Event, Screen, Session
from ui.solving import trace_or_error
from ui.views import View

_ROOM_FOR_ADDRESS = 200


class LessonPage(PlayerPage):
    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        name = hashlib.sha256(repr((address.topic, address.deck)).encode()).hexdigest()[:16]
        self.reading = self.record(f"lesson?{name}", Reading)
        self.deck: Deck | Lesson = Deck()
        self.error = ""
        try:
            self.deck = open_deck(self) if address.topic or address.deck else self.deck
        except InputError as error:
            self.error = f"These slides could not be opened. {sentence(error)}"

    @property
    def place(self) -> int:
        return min(self.reading.state.place, len(self.deck.outline) - 1)

    @property
    def slide(self) -> Slide:
        return self.deck.slide(self.place)

    @property
    def moment(self) -> str:
        """An event that names another was meant for a picture that has gone."""
        return f"{self.slide.key}-{self.reading.phase(self.slide)}"

    def arrive(self, how: str) -> None:
        number = self.address.slide
        if how != "returned" and self.address.deck == MINE:  # a rehearsal must not give the answers away
            self.reading.state.slides.clear()
        if how != "returned" or not self.reading.state.opening:
            self.reading.go_to(
                int(number) - 1 if number.isascii() and number.isdigit() and len(number) < 9 else 0
            )

    def _view_of(self, event: Event) -> View:
        simulation = self.reading.simulation(self.slide)
        if simulation is None:
            raise InputError("Slide", "it has just changed")
        self.work = self.reading.work(self.slide, simulation)
        if simulation.step and simulation.step > 0:  # a long run must not leave this step out
            self.work.state.focus.setdefault(simulation.whole_view.kind, Focus(simulation.step))
        return slide_view(simulation)

    def _add_controls(self, form: Form[Any], view: View) -> None:
        if view.controls:
            view.controls(form)

    def _problem(self, view: View) -> Problem:
        return self.work.shown(view.kind).problem

    def apply(self, event: Event) -> None:
        if not self.deck.outline:
            return
        if event["action"] == "go":
            self.reading.go_to(int(event["to"]))
        elif event["view"] == self.moment:
            self._apply_on_slide(event)

    def _apply_on_slide(self, event: Event) -> None:
        reading, slide = self.reading, self.slide
        state, reading.state.edited = reading.of(slide), time()
        match event["action"]:
            case "choose" if slide.choice:
                if event["option"] in (SHOWN_WITHOUT_CHOOSING, *range(len(slide.choice.options))):
                    state.chosen = event["option"]
            case "restart":
                state.chosen, state.edited, state.has_hint = None, {}, False
                reading.reopen()
            case "hint":
                state.has_hint = True
            case "solve" if task := self._task():
                view, model = self._view_of(event), task.question.model_answer
                assert isinstance(model, Problem)
                self.work.form_state(view.name).refused.clear()
                self.edit(view, Edit(lambda _: model.model_dump()))
                reading.keep(slide, self._problem(view))
            case "question":
                state.question = max(0, min(int(event["to"]), len(slide.questions) - 1))
            case "idea":
                for name in state.attempts.keys() & slide.questions:
                    attempt = reading.attempt(slide, name)
                    attempt.handle(event)
                    state.attempts[name] = attempt.saved()
            case _:
                super().apply(event)
                reading.keep(slide, self._problem(self._view_of(event)))

    def send_all_working(self) -> None:
        if self.deck.outline and self.reading.simulation(self.slide):
            self._view_of({})
            super().send_all_working()

    def preview(self, event: Event) -> Screen:
        is_current = self.deck.outline and event["view"] == self.moment
        return super().preview(event) if is_current else Screen({})

    def _task(self) -> Task | None:
        slide = self.slide
        if not slide.task or not slide.simulation:
            return None
        task = find_task(slide.task)
        if task.question.problem.kind != slide.simulation.problem.kind:
            raise InputError("task", "it belongs to another view")
        return task

    def draw(self) -> Screen:
        deck, address = self.deck, self.address
        header: dict[str, Any] = {"module": "lesson", "link_error": self.error, "outline": list(deck.outline)}
        if address.deck == MINE:
            header["editor"] = f"lecture?slide={self.place + 1}"
        if not deck.outline:
            return Screen(header | {"topics": [entry._asdict() for entry in TOPICS]})
        slide, simulation = self.slide, self.reading.simulation(self.slide)
        topic = deck.topic if isinstance(deck, Lesson) else ""
        header |= {
            "deck": deck.title,
            "topic": topic,
            "place": self.place,
            "moment": self.moment,
            "presents": bool(address.present),
            "title": slide.title,
            "text": paragraphs_html(slide.text, topic or (simulation.page if simulation else "")),
            "choice": slide.choice and self._choice(slide.choice),
            "can_restart": self.reading.of(slide).chosen is not None,
        }
        screen = self._draw_simulation(simulation, header) if simulation else Screen(header)
        try:
            header |= {"task": self._task_header(), "questions": self._questions()}
        except InputError as error:
            header["link_error"] = f"This slide's question could not be opened. {sentence(error)}"
        return screen

    def _choice(self, choice: Choice) -> dict[str, Any]:
        return {
            "text": line_html(choice.text),
            "options": [
                {"text": line_html(each.text), "right": each.right, "feedback": line_html(each.feedback)}
                for each in choice.options
            ],
            "why": line_html(choice.why),
            "chosen": self.reading.of(self.slide).chosen,
        }

    def _task_header(self) -> dict[str, Any] | None:
        if (task := self._task()) is None:
            return None
        problem = self._problem(self._view_of({}))
        faults, is_begun = task.question.faults(problem), problem.digest != task.question.problem.digest
        return {
            "text": line_html(task.text),
            "is_done": not faults,
            "status": line_html(faults[0].feedback * is_begun if faults else task.why),
            "hint": line_html(task.hint * self.reading.of(self.slide).has_hint),
        }

    def _questions(self) -> dict[str, Any] | None:
        slide = self.slide
        if not slide.questions:
            return None
        attempts = [self.reading.attempt(slide, name) for name in slide.questions]
        place = min(self.reading.of(slide).question, len(attempts) - 1)
        verdicts = [("right" if each.is_right else "wrong") * each.is_finished for each in attempts]
        return {"place": place, "verdicts": verdicts, "question": attempts[place].header()}

    def _draw_simulation(self, simulation: Simulation, header: dict[str, Any]) -> Screen:
        view = self._view_of({})
        problem, rendered, panel = self._problem(view), self._render(view), self._panel(view)
        trace, name = trace_or_error(problem), f"{simulation.page}/{view.name}"
        is_still = simulation.first is None and simulation.last is None
        header |= self._player_header(view, rendered) | {
            "scene": f"{rendered.key}-{self.moment}",
            "view": name,
            "work": "slide",
            "opened": f"{self.moment}-{self.reading.state.opening}",
            "start": 0 if isinstance(trace, InputError) else step_in(trace, simulation.step),
            "unsolved": {"text": panel.message(trace)} if isinstance(trace, InputError) else None,
            "settings": [],
            "main": panel.drawn(panel.controls),
            "look": simulation.model_dump(include={"working", "result", "highlight", "play", "predict"})
            | {"is_still": is_still},
            "simulator": self._simulator_link(simulation, problem),
        }
        header["can_restart"] |= problem.digest != simulation.problem.digest
        if self.session.explained != name and simulation.working != "none":
            header["explanation"] = explanation(simulation.page, view.name)
        return Screen(header, rendered.payload)

    def _simulator_link(self, simulation: Simulation, problem: Problem) -> str:
        """The browser adds the step. The slide's own parameters let that page lead back."""
        room, address = LINK_CHARACTERS - _ROOM_FOR_ADDRESS, self.address
        if (token := token_within(problem, room)) is None:
            return ""
        deck = {"deck": address.deck} if address.deck else {"topic": address.topic}
        back = {**deck, "slide": self.place + 1} if len(token) + len(address.deck) <= room else {}
        return f"{simulation.page}?{urlencode({'p': token, 'view': simulation.view, **back})}"


PAGE = LessonPage

if __name__ == "__main__":
    from ui.host.shell import run

    run()
