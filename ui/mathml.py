"""Typesets TeX as MathML. A line of working gets numbered slots. Users' TeX comes only through `ui.decks.text`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from itertools import count, pairwise
from xml.etree.ElementTree import Element, fromstring, tostring

from latex2mathml.converter import convert_to_element

from ui.symbols import symbols_in

_PARTS = ("symbol", "formula", "filled", "result")
_BREAK_BEFORE = {"+", "−", "×", "⊙"}
_FUNCTIONS = {"ln", "log", "sin", "cos"}
_LONG_BRACKET = 9
_ENTITY = re.compile(r"&#x[0-9A-Fa-f]+;")


@lru_cache(maxsize=2048)
def line_html(parts: tuple[str, ...]) -> str:
    slots = count()
    html = ""
    for name, tex in zip(_PARTS, parts, strict=True):
        if tex:
            numbered = re.sub("#", lambda _: rf"\text{{§{next(slots)}}}", tex)
            row = _with_symbols_named(parsed(numbered))
            html += f'<span class="ns-{name}">{_pieces(row, name != "symbol")}</span>'
    # MathML treats <mtext> as white space, which would cramp the operators beside it.
    return re.sub(r"<mtext>§(\d+)</mtext>", r'<mn data-slot="\1"></mn>', html)


def formula_html(tex: str, is_display: bool = False) -> str:
    """A formula in a text. A displayed one may wrap at each \\qquad, and then between terms."""
    if not is_display:
        return _pieces(parsed(tex), is_display=False)
    parts = re.split(r"\\qquad\b", tex)
    return "".join(f"<span>{_pieces(parsed(part))}</span>" for part in parts if part.strip())


def parsed(tex: str) -> Element:
    tex = re.sub(r"\\mathrm\{(\w)\}", r"\\text{\1}", tex)  # latex2mathml leaves a lone letter in italics
    row = convert_to_element(tex)[0]
    for element in row.iter():  # latex2mathml writes its characters as numbered entities
        element.text = element.text and _ENTITY.sub(lambda entity: unescape(entity[0]), element.text)
    for element in list(row.iter("mrow")):
        _join_upright_letters(element)
    return row


def _join_upright_letters(row: Element) -> None:
    """latex2mathml spells \\mathrm{sign} as four symbols."""
    for before, letter in reversed(list(pairwise(row))):
        if all(each.tag == "mi" and each.get("mathvariant") == "normal" for each in (before, letter)):
            before.text = f"{before.text}{letter.text}"
            row.remove(letter)


def _with_symbols_named(row: Element) -> Element:
    for element, symbol in symbols_in(row):
        element.set("data-symbol", " ".join(symbol.keys()))
    return row


def _pieces(row: Element, starts_with_relation: bool = False, is_display: bool = True) -> str:
    """Each term is a formula of its own, so that a line can wrap between terms. Firefox needs the <wbr> for that."""
    _place_primes(row)
    _polish(row)
    pieces: list[list[Element]] = [[]]
    after_operand = False
    for place, element in enumerate(_opened(row)):
        is_operator = element.tag == "mo"
        if is_operator and element.text in _BREAK_BEFORE:
            element.set("form", "infix" if after_operand else "prefix")
            if after_operand:
                pieces.append([])
        pieces[-1].append(element)
        is_relation = starts_with_relation and place == 0
        after_operand = not is_relation and (not is_operator or element.text in (")", "]", "|", "‖"))
    terms = ("".join(tostring(element, "unicode", method="html") for element in piece) for piece in pieces)
    if not is_display:  # no break at the end, where a comma may follow
        return "<wbr>".join(f"<math>{term}</math>" for term in terms)
    return "".join(f'<math displaystyle="true">{term}</math><wbr>' for term in terms)


def _place_primes(row: Element) -> None:
    """Moves each prime out of its superscript. It is raised already, and browsers differ on its script form."""
    for element in list(row.iter()):
        if element.tag not in ("msup", "msubsup"):
            continue
        base, script = element[0], element[-1]
        prime = next((part for part in script.iter() if part.text), script)
        if prime.text not in ("′", "″"):
            continue
        element[0] = Element("mrow")
        element[0].extend([base, fromstring(f'<mo lspace="0" rspace="0">{prime.text}</mo>')])
        prime.tag, prime.text = "mrow", ""
        if not "".join(script.itertext()):
            element.remove(script)
            element.tag = "mrow" if element.tag == "msup" else "msub"


def _polish(row: Element) -> None:
    for element in row.iter():
        for before, sign in pairwise(element):
            if before.tag == "mo" and before.text in ("(", "[") and sign.text == "−":
                sign.set("form", "prefix")
            elif sign.text in (*_FUNCTIONS, "tanh", "exp") and before.tag in ("mi", "mn", "msub", "msubsup"):
                before.set("style", "padding-right: 0.17em")
        if element.tag == "mi" and element.text in _FUNCTIONS:
            element.set("style", "padding-right: 0.1em")
        elif element.tag == "mo" and element.text in ("|", "‖") and not element.get("form"):
            element.attrib |= {"lspace": "0", "rspace": "0", "stretchy": "false"}
        elif element.tag == "mrow" and len(element) and element[0].text == "(":
            is_tall = any(inner.tag in ("mfrac", "mtable") for inner in element.iter())
            for bracket in element.findall("mo[@fence]"):
                bracket.set("stretchy", str(is_tall).lower())  # a bracket that may stretch is set loosely


def _opened(row: Element) -> Iterator[Element]:
    """The row's children, with long bracketed sums opened so that they can wrap too."""
    for element in row:
        if element.tag == "mrow" and len(element) >= _LONG_BRACKET and element[0].text == "(":
            yield from _opened(element)
        else:
            yield element
