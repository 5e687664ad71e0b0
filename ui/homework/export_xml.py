"""Writes the XML of an export one question at a time, within a limit on its size."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from engine import progress
from engine.homework.format import Assignment
from engine.problem import InputError

MAX_BYTES = 40_000_000
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Node(NamedTuple):
    tag: str
    children: Iterable["Node | str"]
    """It may be a generator, so that a large file is never held as a tree."""
    attributes: dict[str, str]


def node(tag: str, /, *children: Node | str, **attributes: str) -> Node:
    return Node(tag, children, attributes)


def xml_text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def xml_bytes(root: Node) -> bytes:
    buffer = io.BytesIO()
    stream = io.TextIOWrapper(buffer, "utf-8", newline="\n")
    writer = XMLGenerator(stream, "UTF-8", short_empty_elements=True)

    def write(element: Node) -> None:
        attributes = {name: xml_text(value) for name, value in element.attributes.items()}
        writer.startElement(element.tag, AttributesImpl(attributes))
        for child in element.children:
            if isinstance(child, str):
                writer.characters(xml_text(child))
            else:
                write(child)
        writer.endElement(element.tag)
        if element.tag in ("question", "item"):
            writer.ignorableWhitespace("\n")
            _check_size(buffer.tell())

    writer.startDocument()
    write(root)
    writer.endDocument()
    return buffer.getvalue()


def each_question(assignment: Assignment, build: Callable[[int, int], Node]) -> list[Iterator[Node]]:
    """For each question, `build(index, place)` of its versions. The first versions show if all would be too large."""
    counts = [len(item.versions) for item in assignment.items]
    _check_size(sum(len(xml_bytes(build(index, 0))) * count for index, count in enumerate(counts)))

    def versions(index: int) -> Iterator[Node]:
        for place in range(counts[index]):
            yield build(index, place)
            progress.report((sum(counts[:index]) + place + 1) / sum(counts))

    return [versions(index) for index in range(len(counts))]


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            "Export",
            f"it would hold about {size / 1e6:.0f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB; "
            "choose fewer versions, or ask for fewer values",
        )
