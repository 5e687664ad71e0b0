"""A homework as Moodle XML: a category for each question, and a Cloze question for each version."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import partial

from markupsafe import Markup

from engine.homework.format import PrivateFile
from ui.homework.export_content import ExportedCalculation, ExportedIdea, exported, svg_file
from ui.homework.export_numbers import Entry, Interval, decimal_text
from ui.homework.export_text import plain_html, rich_html
from ui.homework.export_xml import Node, each_question, node, xml_bytes

_DIAGRAM = "diagram.svg"
_INSTRUCTION = (
    "Type each answer as a decimal number, and not as a fraction. "
    "Keep at least four decimal places in your working and in your answers, unless the number is exact."
)
_MAX_WEIGHT = 360  # Moodle stores the sum of the weights with five digits

Alternative = tuple[bool, str, str]
"""Whether it is right, and the HTML of the answer and of its feedback."""


def moodle_xml(file: PrivateFile) -> bytes:
    assignment = file.assignment
    # With the id, another homework of the same title gets a category of its own.
    folder = f"{assignment.title} ({assignment.id[:6]})"

    def questions() -> Iterator[Node]:
        yield _category(folder)
        if assignment.instructions.strip():
            text = _html("questiontext", plain_html(assignment.instructions))
            yield node("question", _name("Instructions"), text, type="description")
        for index, versions in enumerate(each_question(assignment, partial(_cloze, file))):
            item = assignment.items[index]
            marks = f"{item.marks:g} mark{'s' * (item.marks != 1)}"
            yield _category(folder, f"{index + 1:02}. {item.title} ({marks})")
            yield from versions

    return xml_bytes(Node("quiz", questions(), {}))


def _label(text: str) -> str:
    """Moodle removes from a name all that follows a "<"."""
    return " ".join(text.split()).replace("<", "＜").replace(">", "＞")


def _name(text: str) -> Node:
    return node("name", node("text", _label(text)))


def _category(*names: str) -> Node:
    """A slash in a name is doubled. Moodle trims the space that keeps it apart from the separator."""
    escaped = (" " * name.startswith("/") + name.replace("/", "//") for name in map(_label, names))
    return node("question", node("category", node("text", "/".join(["top", *escaped]))), type="category")


def _html(tag: str, html: str, *files: Node) -> Node:
    return node(tag, node("text", str(html)), *files, format="html")


def _cloze(file: PrivateFile, index: int, place: int) -> Node:
    version, source = exported(file, index, place), f"@@PLUGINFILE@@/{_DIAGRAM}"
    if isinstance(version, ExportedIdea):
        html = version.html(source, _idea_fields(version))
    else:
        html = version.html(source, _numerical_fields(version), _INSTRUCTION)
    pictures = [b64encode(svg_file(version.figure)).decode()] if version.figure else []
    files = [node("file", data, name=_DIAGRAM, path="/", encoding="base64") for data in pictures]
    return node(
        "question",
        _name(f"{file.assignment.items[index].title}, version {place + 1:03}"),
        _html("questiontext", html, *files),
        _html("generalfeedback", version.feedback()),
        type="cloze",
    )


def _numerical_fields(version: ExportedCalculation) -> list[str]:
    """Weights are whole numbers. Each value has the same share, which its entries divide."""
    share = min(math.lcm(*version.sizes), _MAX_WEIGHT)
    return [
        _field("NUMERICAL", _alternatives(entry), max(1, round(share / size)))
        for entry, size in zip(version.entries, version.sizes, strict=True)
    ]


def _alternatives(entry: Entry) -> Iterator[Alternative]:
    def answer(interval: Interval) -> str:
        # A field is as wide as its longest answer, so without the zeros it would reveal a whole number.
        return f"{decimal_text(interval.centre, 4)}:{decimal_text(interval.tolerance)}"

    yield from ((True, answer(interval), "") for interval in entry.right)
    yield from ((False, answer(each.interval), plain_html("\n".join(each.causes))) for each in entry.mistakes)


def _idea_fields(version: ExportedIdea) -> list[str]:
    idea, right = version.idea, version.key.right
    if idea.type == "choose":
        options = ((at in right, rich_html(text), version.note(at)) for at, text in enumerate(idea.options))
        return [_field("MULTIRESPONSE" if idea.several else "MULTICHOICE_V", options)]

    def menu(row: int) -> Iterator[Alternative]:
        # One row out of order moves others, whose feedback would name mistakes that were not made.
        note = version.note(row) if idea.type == "match" else ""
        for at, text in enumerate(version.choices):
            yield at == right[row], plain_html(text), "" if at == right[row] else note

    return [_field("MULTICHOICE", menu(row)) for row in range(len(right))]


def _field(kind: str, alternatives: Iterable[Alternative], weight: int = 1) -> str:
    written = (
        ("=" if is_right else "%0%") + _quoted(answer.strip() or "–") + f"#{_quoted(note)}" * bool(note)
        for is_right, answer, note in alternatives
    )
    return Markup(f"{{{weight}:{kind}:{'~'.join(written)}}}")


def _quoted(html: str) -> str:
    """Moodle decodes the entities in a field once. Braces, tildes and backslashes are entities already."""
    return str(html).replace("&", "&amp;").replace("#", r"\#")
