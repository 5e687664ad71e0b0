"""Printable question sheets and their keys."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

from pydantic import Field

from engine import InputError, progress
from engine.practice.papers import MAX_QUESTIONS, MAX_VARIANTS, Paper
from engine.practice.questions import DIFFICULTIES, set_question
from engine.problem import Model
from engine.saving import from_json, from_token, token_within
from ui.catalogue import TITLES, TOPICS
from ui.classroom.topics import question_topics
from ui.controls import Control, Panel
from ui.form import Form
from ui.messages import sentence
from ui.printing.bundle import sheet_files, variants_zip
from ui.printing.ideas import printable_ideas
from ui.requests import Source, Upload
from ui.scene import Changes
from ui.session.records import Choices
from ui.session.session import Address, Event, Page, Screen, Session

DOWNLOADS = {
    "questions.html": "Questions, HTML",
    "key.html": "Key, HTML",
    "questions.tex": "Questions, LaTeX",
    "key.tex": "Key, LaTeX",
}
_MAX_CHARACTERS = 100_000
_USUAL_IDEAS = 3


class Worksheet(Model):
    title: Annotated[str, Field(max_length=120)] = "Neural computing worksheet"
    topics: tuple[str, ...] = ("perceptron", "backprop", "pagerank")
    counts: dict[str, Annotated[int, Field(ge=1, le=10)]] = {}  # noqa: RUF012
    ideas: dict[str, Annotated[int, Field(ge=1, le=MAX_QUESTIONS)]] = {}  # noqa: RUF012
    """How many questions on ideas, by page."""
    extras: bool = False
    difficulty: Literal[1, 2, 3] = 2
    seed: Annotated[int, Field(ge=0, le=999_999)] = 1
    variants: Annotated[int, Field(ge=1, le=MAX_VARIANTS)] = 20
    saved: Annotated[tuple[tuple[str, str], ...], Field(max_length=MAX_QUESTIONS)] = ()
    """Each saved problem's file name and token."""

    def paper(self) -> Paper:
        counts = {kind: self.counts.get(kind, 1) for kind in self.topics if kind in question_topics()}
        problems = [from_token(token, _MAX_CHARACTERS) for _, token in self.saved]
        return Paper(counts, self.difficulty, self.seed, problems, self.ideas, self.extras)

    def files(self) -> dict[str, str]:
        return _files(self.model_dump_json(exclude={"variants"}))

    def zip(self) -> bytes:
        return variants_zip(
            self.title, self.paper(), self.variants, lambda done: progress.report(done / self.variants)
        )


@lru_cache(maxsize=8)
def _files(choices: str) -> dict[str, str]:
    sheet = Worksheet.model_validate_json(choices)
    paper = sheet.paper()
    return sheet_files(sheet.title, paper, 1, next(paper.variants()))


def _with_count(kind: str, sheet: Worksheet, count: int) -> Changes:
    if not 1 <= count <= 10:
        raise InputError("Questions", "choose 1 to 10 for each topic")
    return {"counts": sheet.counts | {kind: count}}


def _with_ideas_on(sheet: Worksheet, pages: Sequence[str]) -> Changes:
    usual = {page: min(_USUAL_IDEAS, len(printable_ideas(page, sheet.extras))) for page in pages}
    if empty := [page for page in pages if not usual[page] and page not in sheet.ideas]:
        raise InputError(
            TITLES[empty[0]], "all of its questions on ideas are extras; include the extras first"
        )
    return {"ideas": {page: sheet.ideas.get(page, usual[page]) for page in pages}}


def _with_idea_count(page: str, sheet: Worksheet, count: int) -> Changes:
    if not 1 <= count <= (most := len(printable_ideas(page, sheet.extras))):
        raise InputError("Questions", f"choose 1 to {most} for this topic")
    return {"ideas": sheet.ideas | {page: count}}


def _with_extras(sheet: Worksheet, extras: bool) -> Changes:
    """Without the extras, a topic may have fewer questions than were asked for."""
    counts = {page: min(count, len(printable_ideas(page, extras))) for page, count in sheet.ideas.items()}
    return {"extras": extras, "ideas": {page: count for page, count in counts.items() if count}}


def _choose_questions(form: Form[Worksheet]) -> None:
    sheet = form.problem
    titles = {
        kind: topic.title + " (extra)" * topic.view.extra
        for kind, topic in question_topics().items()
        if sheet.extras or not topic.view.extra or kind in sheet.topics
    }
    chosen = [kind for kind in sheet.topics if kind in titles]
    form.several("topics", "Calculations", titles, value=chosen)
    for kind in chosen:
        count, writer = sheet.counts.get(kind, 1), partial(_with_count, kind)
        form.number(f"count {kind}", f"Questions on {titles[kind]}", value=count, writer=writer)
    pages = {entry.stem: entry.title for entry in TOPICS}
    label = "Questions on ideas: choose, order, match, point, predict, build"
    form.several("ideas", label, pages, value=list(sheet.ideas), writer=_with_ideas_on)
    for page, count in sheet.ideas.items():
        writer = partial(_with_idea_count, page)
        form.number(f"count ideas {page}", f"Questions on ideas in {pages[page]}", value=count, writer=writer)
    form.toggle("extras", "Include extras, which go beyond the course notes", writer=_with_extras)


def _without(saved: tuple[str, str], sheet: Worksheet) -> Changes:
    return {"saved": [each for each in sheet.saved if each != saved]}


class WorksheetsPage(Page):
    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        self.choices = self.record("worksheets", lambda: Choices(Worksheet()))
        self.panel = Panel(self._controls, self.choices.form, locked=False)

    def _controls(self) -> list[Control]:
        """The choices, and then the controls beside the sheet."""
        form: Form[Worksheet] = Form(self.choices, self.choices.form, self.session.requests)
        sheet = form.problem
        with form.row() as column:
            column.type = "column"
            form.text("title", "Title")
            _choose_questions(form)
            with form.row():
                form.choice("difficulty", "Difficulty", DIFFICULTIES)
                form.number("seed", "Seed")
            form.note("The same seed gives the same sheet. The difficulty applies only to calculations.")
            form.dialog(Upload("Add saved problems", self._add_saved, several=True))
            for number, saved in enumerate(sheet.saved, 1):
                form.button(f"Remove saved problem {number}: {saved[0]}", partial(_without, saved))
        with form.row() as column:
            column.type = "column"
            with form.row():
                for name, label in DOWNLOADS.items():
                    form.download(label, name, partial(lambda name: sheet.files()[name], name))
            with form.row():
                form.number("variants", "Variants")
                form.download("Save the variants as a zip", "worksheets.zip", sheet.zip)
                pages = {"questions.html": "Questions", "key.html": "Key"}
                shown = form.option("shown", "Preview", pages, "questions.html")
            form.add(Control("sheet", "sheet", "Preview of the sheet", partial(_preview, sheet, shown)))
        return form.controls

    def _add_saved(self, source: Source) -> Callable[[], None]:
        token = token_within(set_question(from_json(source.data)).problem, _MAX_CHARACTERS)
        if token is None:
            raise InputError("file", "holds a problem that is too large to print")
        source.note(f"{source.name} can be added.")

        def add() -> None:
            others = [each for each in self.choices.problem.saved if each[1] != token]
            self.choices.set(saved=[*others, (source.name[:60], token)])

        return add

    def restore_version_1(self, keys: Sequence[str], stored: Mapping[str, Any]) -> None:
        if keys and (saved := stored.get("worksheet")):
            tokens = dict.fromkeys(saved["choices"]["saved"].values())
            with suppress(InputError):
                self.choices.set(**saved["choices"] | {"saved": [("a file", token) for token in tokens]})

    def apply(self, event: Event) -> None:
        self.panel.handle(event)

    def draw(self) -> Screen:
        return Screen({"module": "worksheets", "controls": self.panel.drawn(self.panel.controls)})


def _preview(sheet: Worksheet, name: str) -> dict[str, Any]:
    if not sheet.paper().size:
        return {"note": "Choose a topic or add a saved problem. The sheet will then appear here."}
    try:
        return {"page": sheet.files()[name]}
    except InputError as error:
        return {"error": sentence(error)}


PAGE = WorksheetsPage

if __name__ == "__main__":
    from ui.host.shell import run

    run()
