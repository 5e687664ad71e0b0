"""Printable question sheets and their keys."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated, Any

from pydantic import Field

from engine import InputError, progress
from engine.practice.papers import MAX_VARIANTS, Paper
from ui.classroom.choosing import Selection, choose_questions, saved_problem
from ui.controls import Control, Panel
from ui.form import Form
from ui.messages import sentence
from ui.printing.bundle import class_set, sheet_files, variants_zip
from ui.printing.ideas import printable_ideas
from ui.session.records import Choices
from ui.session.session import Address, Event, Page, Screen, Session

DOWNLOADS = {
    "questions.html": "Questions, HTML",
    "key.html": "Key, HTML",
    "questions.tex": "Questions, LaTeX",
    "key.tex": "Key, LaTeX",
}
_SEEDS = range(10**11, 10**12)  # too many to try


def _random_seed() -> int:
    return _SEEDS.start + secrets.randbelow(_SEEDS.stop - _SEEDS.start)


class Worksheet(Selection):
    title: Annotated[str, Field(max_length=120)] = "Neural computing worksheet"
    seed: Annotated[int, Field(ge=0, le=_SEEDS[-1])] = Field(default_factory=_random_seed)
    variants: Annotated[int, Field(ge=1, le=MAX_VARIANTS)] = 20

    def paper(self) -> Paper:
        problems = [saved_problem(token) for _, token in self.saved]
        return Paper(self.calculations, self.difficulty, self.seed, problems, self.ideas, self.extras)

    def files(self) -> dict[str, str]:
        return _files(self.model_dump_json(exclude={"variants"}))

    def class_set(self, suffix: str, is_key: bool) -> bytes:
        return class_set(self.title, self.paper(), self.variants, suffix, is_key)

    def zip(self) -> bytes:
        return variants_zip(
            self.title, self.paper(), self.variants, lambda done: progress.report(done / self.variants)
        )


@lru_cache(maxsize=8)
def _files(choices: str) -> dict[str, str]:
    sheet = Worksheet.model_validate_json(choices)
    paper = sheet.paper()
    return sheet_files(sheet.title, paper, 1, next(paper.variants()))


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
            choose_questions(form, printable_ideas, "choose, order, match, point, predict, build")
            with form.row():
                form.number("seed", "Seed")
                form.button("New random seed", lambda _: {"seed": _random_seed()})
            note = (
                "The same seed gives the same sheet and key, so keep it from students. Only the key shows it."
            )
            warning = " A student could guess a seed as short as this one. Choose a new random seed."
            form.note(note + warning * (sheet.seed < _SEEDS[0] // 100))
        with form.row() as column:
            column.type = "column"
            with form.row():
                for name, label in DOWNLOADS.items():
                    form.download(label, name, partial(lambda name: sheet.files()[name], name))
            with form.row():
                form.number("variants", "Variants")
                suffix = form.option("set format", "Class set as", {"html": "HTML", "tex": "LaTeX"}, "html")
                for name, is_key in (("questions", False), ("keys", True)):
                    content = partial(sheet.class_set, suffix, is_key)
                    form.download(f"Class set: {name}", f"class-{name}.{suffix}", content)
            with form.row():
                form.download("Save the variants as a zip", "worksheets.zip", sheet.zip)
                pages = {"questions.html": "Questions", "key.html": "Key"}
                shown = form.option("shown", "Preview", pages, "questions.html")
            form.add(Control("sheet", "sheet", "Preview of the sheet", partial(_preview, sheet, shown)))
        return form.controls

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
