"""A visitor's way through one deck: their slide, their answers and their edits. The browser stores it."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from time import time
from typing import Any, Literal

from pydantic import BaseModel, NonNegativeInt

from engine import InputError, Problem
from engine.saving import LINK_CHARACTERS, from_token, token_within
from ui.decks.format import MAX_SLIDES, Simulation, Slide
from ui.ideas.attempt import IdeaAttempt
from ui.session.following import find_topic
from ui.session.work import Work

SHOWN_WITHOUT_CHOOSING = -1
_MAX_EDITED_CHARACTERS = 4 * LINK_CHARACTERS


class SlideState(BaseModel):
    chosen: int | None = None
    """The place of the chosen option."""
    edited: dict[str, str] = {}
    """The tokens of edited problems, "before" and "after" the answer."""
    has_hint: bool = False
    question: NonNegativeInt = 0
    attempts: dict[str, dict[str, Any]] = {}


class _State(BaseModel):
    version: Literal[1] = 1
    edited: float = 0
    place: NonNegativeInt = 0
    opening: str = ""
    """Changes whenever a simulation is opened, so that the player then starts at the slide's own step."""
    slides: dict[str, SlideState] = {}


class Reading:
    def __init__(self) -> None:
        self.state = _State()
        self._work: tuple[str, Work] | None = None
        self._attempts: dict[str, IdeaAttempt] = {}

    def go_to(self, place: int) -> None:
        self.state.place = max(0, place)
        self.reopen()

    def reopen(self) -> None:
        self.state.opening, self.state.edited, self._work = secrets.token_hex(4), time(), None

    def of(self, slide: Slide) -> SlideState:
        slides = self.state.slides
        if slide.key not in slides and len(slides) >= 2 * MAX_SLIDES:  # slides that an editor has replaced
            del slides[next(iter(slides))]
        return slides.setdefault(slide.key, SlideState())

    def phase(self, slide: Slide) -> str:
        return (
            "after" if slide.choice and slide.choice.then and self.of(slide).chosen is not None else "before"
        )

    def simulation(self, slide: Slide) -> Simulation | None:
        return slide.choice.then if slide.choice and self.phase(slide) == "after" else slide.simulation

    def work(self, slide: Slide, simulation: Simulation) -> Work:
        key = slide.key + self.phase(slide)
        if self._work is None or self._work[0] != key:
            work = Work(find_topic(simulation.page))
            work.open_problem(simulation.view, self._edited(slide, simulation))
            work.state.past = []
            self._work = key, work
        return self._work[1]

    def _edited(self, slide: Slide, simulation: Simulation) -> Problem:
        with suppress(InputError, KeyError):
            problem = from_token(self.of(slide).edited[self.phase(slide)], _MAX_EDITED_CHARACTERS)
            if problem.kind == simulation.problem.kind:
                return problem
        return simulation.problem

    def keep(self, slide: Slide, problem: Problem) -> None:
        self.state.edited = time()
        if token := token_within(problem, _MAX_EDITED_CHARACTERS):
            self.of(slide).edited[self.phase(slide)] = token

    def attempt(self, slide: Slide, name: str) -> IdeaAttempt:
        attempts = self.of(slide).attempts
        if name not in attempts:
            attempts[name] = IdeaAttempt(name, secrets.randbelow(2**31)).saved()
        live = self._attempts.get(name)
        if live is None or live.id != attempts[name]["id"]:
            live = self._attempts[name] = IdeaAttempt.restored(attempts[name])
        return live

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        return self.state.model_dump(mode="json"), {}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        """A slide that the latest tab did not use comes from an earlier one."""
        latest, *earlier = map(_State.model_validate, copies)
        for other in earlier:
            used = {key: each for key, each in latest.slides.items() if each != SlideState()}
            latest.slides = other.slides | used
        self.state, self._work, self._attempts = latest, None, {}
