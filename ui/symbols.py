"""Matches the symbols of a formula, in MathML, with the rows of a Symbols table.

Both get keys such as `w_#`, in which # stands for any index. A symbol means the rows of its first key that has any.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from xml.etree.ElementTree import Element

_SCRIPTS = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "munderover": "_^"}
_SIGNS = set("∂∇∑∏⊙⊤‖⌊⌈∩∪")
_INDEX = re.compile(r"[#ijklmnt\d(),+−]*")
_EXPONENTIAL = "exp"


@dataclass(frozen=True)
class Symbol:
    base: str
    """A letter, word or sign, with its accent. A bold one starts with *."""
    sub: str = ""
    sup: str = ""

    def keys(self) -> list[str]:
        """From the most specific to the most general. The last serves a symbol that has only indices."""
        has_only_indices = all(part == "′" or _is_index(part) for part in (self.sub, self.sup))
        return [*self._forms(), *[f"{self.base}~"] * has_only_indices]

    def related_keys(self) -> list[str]:
        """What a row for this symbol also serves, if no other row does."""
        is_one_case = self.sub.isdigit()  # as p₀ is of pₖ
        own = [key for key in self.keys() if key != self.base and not (is_one_case and "_#" in key)]
        other_weight = self.base[1:] if self.base.startswith("*") else f"*{self.base}"
        return [*own, f"{other_weight}~"] if f"{self.base}~" in own else own

    def _forms(self) -> Iterator[str]:
        pairs = list(product(_generalised(self.sub), _generalised(self.sup)))
        if not _is_index(self.sup):  # a prime says more than an index
            pairs.sort(key=lambda pair: not pair[1])
        return (self.base + (sub and f"_{sub}") + (sup and f"^{sup}") for sub, sup in pairs)


def _is_index(script: str) -> bool:
    return bool(_INDEX.fullmatch(script)) and script not in ("in", "min")


def _generalised(script: str) -> list[str]:
    """`f,#` gives itself, `f` and nothing; `ij` gives itself, `#` and nothing."""
    forms = [script, script.split(",")[0].replace("#", ""), "#" * _is_index(script)]
    if _is_index(script) and "#" in script:
        forms = [script.split(",")[0].replace("#", "") * ("," in script), "#"]
    return [*dict.fromkeys(form for form in forms if form and script), ""]


def symbols_in(element: Element) -> Iterator[tuple[Element, Symbol]]:
    """Each symbol with its element, from the left. An index is part of its symbol, and an exponent is not."""
    if element.tag in _SCRIPTS and (symbol := _letter(element[0])):
        scripts = dict(zip(_SCRIPTS[element.tag], map(_text, element[1:]), strict=True))
        symbol = replace(symbol, sub=scripts.get("_", ""), sup=scripts.get("^", ""))
        if symbol.base == "e" and element.tag == "msup" and not symbol.sup.isdigit() and symbol.sup != "′":
            yield element[0], Symbol(_EXPONENTIAL)
            yield from symbols_in(element[1])
        else:
            yield element, symbol
    elif element.tag in ("msub", "msubsup"):
        yield from symbols_in(element[0])
    elif symbol := _letter(element):
        yield element, symbol
    else:
        for child in element:
            yield from symbols_in(child)


def _letter(element: Element) -> Symbol | None:
    if element.tag == "mover":
        inner = next((symbol for _, symbol in symbols_in(element[0])), None)
        return inner and replace(inner, base=inner.base + _text(element[1]))
    if len(element):
        return _letter(element[0]) if _is_styled_letter(element) else None
    written = (element.text or "").strip("/")
    text = _text(element).strip("/")
    if "#" in text or not (text in _SIGNS or any(letter.isalpha() for letter in text)):
        return None
    is_bold = element.get("mathvariant", "").startswith("bold") or "BOLD" in unicodedata.name(written[0], "")
    return Symbol("*" * is_bold + text)


def _is_styled_letter(element: Element) -> bool:
    """`\\mathrm{in}` is a row of its own. So is the {x} of a power, whose exponent is no part of the symbol."""
    return element.tag == "mrow" and len(element) == 1 and "mathvariant" in element[0].attrib


def _text(element: Element) -> str:
    text = re.sub(r"§\d+", "#", "".join(element.itertext()))
    return "".join(c if c in "ℓ¯˙″" else unicodedata.normalize("NFKC", c) for c in text if not c.isspace())


def keys_of_rows(rows: Iterable[Iterable[Symbol]]) -> list[list[str]]:
    """For each row of a table, given its symbols, the keys that it explains."""
    listed = [list(symbols) for symbols in rows]
    exact = {symbol.keys()[0] for symbols in listed for symbol in symbols}
    return [
        list(
            dict.fromkeys(
                key
                for symbol in symbols
                for key in [symbol.keys()[0], *(key for key in symbol.related_keys() if key not in exact)]
            )
        )
        for symbols in listed
    ]
