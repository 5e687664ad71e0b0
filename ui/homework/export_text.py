"""Text and maths as HTML in which neither platform finds a field, a file or a formula that we did not mean."""

import re

from markupsafe import Markup, escape

from engine.typeset import Typeset
from ui.homework.export_xml import xml_text
from ui.printing.pen import scripts
from ui.scene import Rich

# Moodle reads its fields and emoticons in the HTML source, so an entity hides a character from it.
_ENTITIES = {ord(char): f"&#{ord(char)};" for char in "{}~@"}
# MathJax and Canvas's blanks see decoded text, but do not look across an element.
_IN_TEXT = _ENTITIES | {ord(char): f"<span>&#{ord(char)};</span>" for char in "\\$["}
_IN_TEXT |= {ord(")"): "&#41;", ord("\n"): "<br>"}
_TEX = {char: f"\\{char}" for char in "{}#$%&_"}
_TEX |= {"\\": r"\backslash ", "[": r"\lbrack ", "~": r"{\sim}", "^": r"\hat{\ }"}
_PIECE = re.compile(r"[^{}#$%&_\\\[~^]+|.")
_NUMBER = re.compile(r"[−()./0-9]+")


def plain_html(text: str) -> Markup:
    return Markup(str(escape(xml_text(text))).translate(_IN_TEXT))


def rich_html(text: str) -> Markup:
    forms = {"": Markup("{}"), "_": Markup("<sub>{}</sub>"), "^": Markup("<sup>{}</sup>")}
    return Markup().join(forms[level].format(plain_html(piece)) for level, piece in scripts(Rich(text)))


def maths_html(line: Typeset) -> Markup:
    """TeX for MathJax, because HTML cleaning removes MathML. Each part is a formula, so a line can wrap."""
    slots = iter(line.slots)
    parts = [re.sub("#", lambda _: _slot(next(slots)), part) for part in line.parts if part]
    formulas = (rf"\({'{}' * bool(at)}{part}\)" for at, part in enumerate(parts))
    return Markup(str(escape(" ".join(formulas))).translate(_ENTITIES))


def _slot(text: str) -> str:
    if text in ("=", "≈"):
        return "=" if text == "=" else r"\approx "
    if _NUMBER.fullmatch(text):
        return f"{{{text.replace('−', '-')}}}"
    return "{" + "".join(_TEX.get(piece, rf"\text{{{piece}}}") for piece in _PIECE.findall(text)) + "}"
