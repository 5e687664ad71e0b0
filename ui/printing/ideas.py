"""What a worksheet says about a question on ideas, and which ones a variant gets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from string import ascii_uppercase
from typing import Any

import numpy as np

from engine import InputError, Problem
from engine.practice.papers import Paper
from engine.trace import Given
from ui.catalogue import TITLES
from ui.controls import every
from ui.ideas.bank import find_spec, idea_names
from ui.ideas.building import offered_controls
from ui.ideas.pictures import picture, target_name
from ui.ideas.question import IdeaQuestion, draw_question, plain
from ui.printing.figure import Figure, can_print, printed_panel
from ui.scene import Cell, Panel, Rich, Table

_INSTRUCTIONS = {
    "choose": "Circle {}.",
    "predict": "Circle {}.",
    "point": "Circle {} of these in the picture: ",
    "order": "Write the letters in order.",
    "match": "Write a letter beside each number.",
    "build": "Write or draw your answer. Any answer that works is right, and you may use the simulator.",
}


@dataclass(frozen=True)
class PrintedIdea:
    question: IdeaQuestion

    @property
    def topic(self) -> str:
        return TITLES[self.question.name.partition("/")[0]]

    @property
    def text(self) -> Rich:
        return Rich(self.question.text)

    @property
    def names(self) -> list[str]:
        """Of the options."""
        options = self.question.options
        if self.question.spec.type == "point":
            return [target_name(option, place) for place, option in enumerate(options)]
        return list(ascii_uppercase[: len(options)])

    @property
    def instruction(self) -> str:
        kind = self.question.spec.type
        text = _INSTRUCTIONS[kind].format("one or more" if self.question.takes_several else "one")
        return text + f"{', '.join(self.names)}." * (kind == "point")

    @property
    def options(self) -> list[tuple[str, Rich]]:
        """A target's text would name it."""
        listed = zip(self.names, self.question.options, strict=True)
        return [(name, Rich(option.text)) for name, option in listed if self.question.spec.type != "point"]

    @property
    def prompts(self) -> list[Rich]:
        return [Rich(prompt.text) for prompt in self.question.prompts]

    @property
    def has_answer_line(self) -> bool:
        return self.question.spec.type in ("order", "build")

    @property
    def answer(self) -> str:
        """A build task's answer is in `why`."""
        names = [self.names[place] for place in self.question.key]
        if self.prompts:
            names = [f"{number} {name}" for number, name in enumerate(names, 1)]
        return ", ".join(names) or "Any answer that works"

    @property
    def why(self) -> Rich:
        return Rich(self.question.why)

    @cached_property
    def _panel(self) -> Panel | None:
        return picture(self.question)

    @cached_property
    def givens(self) -> list[Given]:
        """A picture that is a table, and the values from which a build task starts."""
        tables = [printed_table(self._panel)] if isinstance(self._panel, Table) else []
        return tables + (list(_starting_values(self.question)) if self.question.spec.type == "build" else [])

    def figure(self, is_key: bool) -> Figure | None:
        if is_key and isinstance(model := self.question.model_answer, Problem):
            return printed_panel(picture(self.question, model), "One answer that works.")
        return printed_panel(self._panel)

    def answer_row(self) -> dict[str, Any]:
        answer = self.question.plain_why if self.question.spec.type == "build" else self.answer
        return {
            "kind": self.question.name,
            "stage": "",
            "quantity": self.question.spec.type,
            "answer": answer,
        }


def _text(label: Any) -> str:
    label = label.text if isinstance(label, Cell) else label
    if isinstance(label, dict):  # a heading, as the browser gets it
        return plain(label["$rich"])
    return plain(label.text) if isinstance(label, Rich) else str(label)


def printed_table(table: Table) -> Given:
    return Given(
        _text(table.title), [*map(_text, table.columns)], [[*map(_text, row.cells)] for row in table.rows]
    )


def _starting_values(question: IdeaQuestion) -> Iterator[Given]:
    values = []
    for control in every(offered_controls(question)):
        shown = control.details()
        if shown.get("cells"):
            names = [[_text(name)] for name in shown["rows"]] or [[]] * len(shown["cells"])
            rows = [[*name, *cells] for name, cells in zip(names, shown["cells"], strict=False)]
            columns = [*map(_text, shown["columns"])] or [""] * len(shown["cells"][0])
            yield Given(control.label, [""] * len(names[0]) + columns, rows)
        elif "text" in shown:
            values.append([control.label, shown["text"]])
        elif isinstance(shown.get("value"), str):
            values.append([control.label, dict(shown["options"])[shown["value"]]])
    if values:
        yield Given("What you may change", ["setting", "at the start"], values)


@cache
def printable_ideas(page: str, extras: bool) -> list[str]:
    """Paper cannot show every picture that the screen can, such as a surface."""
    return [name for name in idea_names(page, extras) if _is_printable(name)]


def _is_printable(name: str) -> bool:
    return find_spec(name).picture is None or can_print(picture(draw_question(name, 0)))


def ideas_of(paper: Paper, variant: int) -> Iterator[PrintedIdea]:
    """Seeding by the page's name keeps a topic's questions when other topics are added."""
    for page, count in paper.ideas.items():
        names = printable_ideas(page, paper.extras)
        if count > len(names):
            raise InputError("questions on ideas", f"{TITLES.get(page, page)} has only {len(names)} to print")
        rng = np.random.default_rng([paper.seed, variant, *page.encode()])
        order, seed = rng.permutation(len(names)), int(rng.integers(2**31))
        yield from (PrintedIdea(draw_question(names[place], seed)) for place in order[:count])
