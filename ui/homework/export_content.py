"""One version of a question, as both course platforms show it."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, tostring

import numpy as np
from jinja2 import Environment, FileSystemLoader

from engine.homework.format import Calculation, Idea, IdeaKey, PrivateFile
from engine.homework.marks import asked_parts
from engine.practice.questions import set_question
from engine.problem import InputError
from engine.trace import Given
from engine.typeset import Typeset, typeset
from ui.classroom.rows import cell_text
from ui.homework.export_numbers import Entry, asked_entries
from ui.homework.export_text import maths_html, plain_html, rich_html
from ui.homework.export_xml import xml_text
from ui.ideas.diagrams import diagram
from ui.ideas.stills import frozen
from ui.printing.content import Printed
from ui.printing.figure import Figure, printed_panel
from ui.printing.html import TEMPLATES

_LONGEST_IN_A_MENU = 45  # letters that fit a phone's screen
_SVG_STYLE = (
    "svg { font-family: sans-serif; stroke-linejoin: round } "
    ".rimmed { paint-order: stroke; stroke: #fff; stroke-width: 4px }"
)


@cache
def _macros() -> Any:
    loader = FileSystemLoader(Path(__file__).parent)
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    templates.filters |= {"plain": plain_html, "rich": rich_html, "maths": maths_html, "cell": cell_text}
    return templates.get_template("export.html").module


class Value(NamedTuple):
    symbol: Typeset
    unit: str
    is_array: bool
    rows: list[list[int]]
    """The places of its numbers in `entries`. A vector is a column."""


class ExportedCalculation:
    def __init__(self, calculation: Calculation) -> None:
        question = set_question(calculation.problem)
        self.printed = Printed(question)
        self.text = calculation.text or question.exercise.text
        self.givens = question.exercise.givens
        self.conventions = calculation.problem.conventions_in_force()
        self.figure = self.printed.diagram
        asked = asked_parts(question, calculation)
        by_name = asked_entries(question.solution, calculation.asked)
        self.entries: list[Entry] = []
        self.sizes: list[int] = []
        """For each entry, how many numbers its value has."""
        self.stages: list[tuple[str, list[Value]]] = []
        for title, parts in groupby(asked, lambda part: part.title):
            self.stages.append((title, []))
            for line in (part.line for part in parts):
                entries, shape = by_name[line.name], np.shape(line.value)
                places = len(self.entries) + np.arange(len(entries)).reshape(shape[0] if shape else 1, -1)
                self.stages[-1][1].append(
                    Value(typeset(line).first(1), line.unit, bool(shape), places.tolist())
                )
                self.entries += entries
                self.sizes += [len(entries)] * len(entries)

    def html(self, source: str, fields: Sequence[str], instruction: str) -> str:
        return str(_macros().calculation(self, source, fields, instruction))

    def feedback(self) -> str:
        return str(_macros().worked(self))


class ExportedIdea:
    """To order or match, a student chooses one of `choices` from a menu beside each of `prompts`."""

    givens: Sequence[Given] = ()

    def __init__(self, idea: Idea, key: IdeaKey) -> None:
        self.idea, self.key = idea, key
        self.figure = printed_panel(frozen(diagram(idea.problem))) if idea.problem else None
        positions = [f"Position {number}" for number in range(1, len(idea.options) + 1)]
        self.prompts = positions if idea.type == "order" else list(idea.prompts)
        # A menu cannot show subscripts, or wrap its text.
        self.has_letters = any("{" in text or len(text) > _LONGEST_IN_A_MENU for text in idea.options)
        self.choices = list(ascii_uppercase[: len(idea.options)] if self.has_letters else idea.options)
        fits = len(key.right) == len(self.prompts) if idea.type != "choose" else not self.prompts
        if not (fits and key.right and set(key.right) <= set(range(len(idea.options)))):
            raise InputError("keys", "a key does not fit its question")

    def note(self, place: int) -> str:
        """The feedback on an option to choose, or on a prompt to match."""
        return rich_html("".join(self.key.feedback[place : place + 1]))

    def html(self, source: str, fields: Sequence[str]) -> str:
        return str(_macros().idea(self, source, fields))

    def feedback(self) -> str:
        return str(_macros().reason(self))


def exported(file: PrivateFile, index: int, place: int) -> ExportedCalculation | ExportedIdea:
    item = file.assignment.items[index]
    if item.ideas:
        return ExportedIdea(item.ideas[place], file.keys[index][place])
    return ExportedCalculation(item.calculations[place])


def svg_file(figure: Figure) -> bytes:
    """The worksheet's picture. Its white background keeps it legible in a dark theme."""
    macros: Any = TEMPLATES.get_template("macros.html").module
    svg = fromstring(xml_text(macros.picture(figure, 1)).strip())[0]
    svg.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "height": str(figure.height)}
    style = Element("style")
    style.text, svg.tail = _SVG_STYLE, None
    svg[:0] = [style, Element("rect", width="100%", height="100%", fill="#fff")]
    return tostring(svg, "utf-8")
