"""Worksheets as one HTML file, with no scripts and nothing to fetch."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from engine.typeset import Typeset
from ui.classroom.rows import cell_text
from ui.mathml import line_html
from ui.printing.content import Sheet
from ui.printing.ideas import PrintedIdea
from ui.printing.pen import Words, scripts


def _mathml(line: Typeset) -> Markup:
    return Markup(
        re.sub(
            r' data-slot="(\d+)">', lambda slot: f">{escape(line.slots[int(slot[1])])}", line_html(line.parts)
        )
    )


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
TEMPLATES.filters |= {"mathml": _mathml, "cell": cell_text, "scripts": scripts}
TEMPLATES.tests["words"] = lambda part: isinstance(part, Words)
TEMPLATES.tests["idea"] = lambda printed: isinstance(printed, PrintedIdea)


def html_file(title: str, sheets: Iterable[Sheet], is_key: bool) -> Iterator[str]:
    """In pieces, so that only one sheet is worked on at a time."""
    return TEMPLATES.get_template("sheet.html").generate(title=title, sheets=sheets, is_key=is_key)
