"""How a lecturer chooses questions, for a worksheet or for homework."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from engine import InputError, Problem
from engine.practice.papers import MAX_QUESTIONS
from engine.practice.questions import DIFFICULTIES, set_question
from engine.problem import Model
from engine.saving import from_json, from_token, token_within
from ui.catalogue import TITLES, TOPICS
from ui.classroom.topics import question_topics
from ui.edits import Edit
from ui.form import Form
from ui.requests import Source, Upload
from ui.scene import Changes

IdeasOn = Callable[[str, bool], Sequence[str]]
"""The names of the questions on ideas that can be set, for a page, with or without extras."""

_MAX_CHARACTERS = 100_000
_USUAL_IDEAS = 3


class Selection(Model):
    topics: tuple[str, ...] = ("perceptron", "backprop", "pagerank")
    counts: dict[str, Annotated[int, Field(ge=1, le=10)]] = {}  # noqa: RUF012
    ideas: dict[str, Annotated[int, Field(ge=1, le=MAX_QUESTIONS)]] = {}  # noqa: RUF012
    """How many questions on ideas, by page."""
    extras: bool = False
    difficulty: Literal[1, 2, 3] = 2
    saved: Annotated[tuple[tuple[str, str], ...], Field(max_length=MAX_QUESTIONS)] = ()
    """Each saved problem's file name and token."""

    @property
    def calculations(self) -> dict[str, int]:
        """How many of each type."""
        return {kind: self.counts.get(kind, 1) for kind in self.topics if kind in question_topics()}


def saved_problem(token: str) -> Problem:
    return from_token(token, _MAX_CHARACTERS)


def _with_count(kind: str, chosen: Selection, count: int) -> Changes:
    if not 1 <= count <= 10:
        raise InputError("Questions", "choose 1 to 10 for each topic")
    return {"counts": chosen.counts | {kind: count}}


def _with_ideas_on(ideas_on: IdeasOn, chosen: Selection, pages: Sequence[str]) -> Changes:
    usual = {page: min(_USUAL_IDEAS, len(ideas_on(page, chosen.extras))) for page in pages}
    if empty := [page for page in pages if not usual[page] and page not in chosen.ideas]:
        raise InputError(
            TITLES[empty[0]], "all of its questions on ideas are extras; include the extras first"
        )
    return {"ideas": {page: chosen.ideas.get(page, usual[page]) for page in pages}}


def _with_idea_count(ideas_on: IdeasOn, page: str, chosen: Selection, count: int) -> Changes:
    if not 1 <= count <= (most := len(ideas_on(page, chosen.extras))):
        raise InputError("Questions", f"choose 1 to {most} for this topic")
    return {"ideas": chosen.ideas | {page: count}}


def _with_extras(ideas_on: IdeasOn, chosen: Selection, extras: bool) -> Changes:
    """Without the extras, a topic may have fewer questions than were asked for."""
    counts = {page: min(count, len(ideas_on(page, extras))) for page, count in chosen.ideas.items()}
    return {"extras": extras, "ideas": {page: count for page, count in counts.items() if count}}


def _without(saved: tuple[str, str], chosen: Selection) -> Changes:
    return {"saved": [each for each in chosen.saved if each != saved]}


def _add_saved(form: Form[Any], source: Source) -> Callable[[], None]:
    token = token_within(set_question(from_json(source.data)).problem, _MAX_CHARACTERS)
    if token is None:
        raise InputError("file", "holds a problem that is too large for a question")
    source.note(f"{source.name} can be added.")

    def added(chosen: Selection) -> Changes:
        return {"saved": [*(each for each in chosen.saved if each[1] != token), (source.name[:60], token)]}

    return lambda: form.editor.apply(Edit(added))


def choose_questions(form: Form[Any], ideas_on: IdeasOn, types_of_ideas: str) -> None:
    """The form edits a `Selection`."""
    chosen: Selection = form.problem
    titles = {
        kind: topic.title + " (extra)" * topic.view.extra
        for kind, topic in question_topics().items()
        if chosen.extras or not topic.view.extra or kind in chosen.topics
    }
    form.several("topics", "Calculations", titles, value=list(chosen.calculations))
    for kind, count in chosen.calculations.items():
        writer = partial(_with_count, kind)
        form.number(f"count {kind}", f"Questions on {titles[kind]}", value=count, writer=writer)
    pages = {entry.stem: entry.title for entry in TOPICS}
    ideas = [page for page in chosen.ideas if page in pages]
    label = f"Questions on ideas: {types_of_ideas}"
    form.several("ideas", label, pages, value=ideas, writer=partial(_with_ideas_on, ideas_on))
    for page in ideas:
        count, writer = chosen.ideas[page], partial(_with_idea_count, ideas_on, page)
        form.number(f"count ideas {page}", f"Questions on ideas in {pages[page]}", value=count, writer=writer)
    label = "Include extras, which go beyond the course notes"
    form.toggle("extras", label, writer=partial(_with_extras, ideas_on))
    form.choice("difficulty", "Difficulty of the calculations", DIFFICULTIES)
    form.dialog(Upload("Add saved problems", partial(_add_saved, form), several=True))
    for number, saved in enumerate(chosen.saved, 1):
        form.button(f"Remove saved problem {number}: {saved[0]}", partial(_without, saved))
