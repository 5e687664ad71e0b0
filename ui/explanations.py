"""The text under a view, from its topic's `explanation.md`.

That file is Markdown with $TeX$. A top-level heading names the views that show the text under it, as in
`# neurons, matrices`. A view shows all of its parts, in order.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import islice, pairwise

from markdown_it.token import Token

from ui.glossary import TermFinder
from ui.mathml import parsed
from ui.prose import html_of, tokens_of
from ui.symbols import Symbol, keys_of_rows, symbols_in

_TOPICS = files("ui.topics")
_term_finder = cache(TermFinder)


@cache
def explanation(topic: str, view: str) -> dict[str, str]:
    """HTML. The row of a symbol lists, in `data-explains`, the keys of the symbols that it explains."""
    tokens = tokens_of(markdown_of(topic, view))
    _name_symbol_rows(tokens)
    mark_terms(tokens, topic)
    return {"text": html_of(tokens), "notation": _notation()}


def markdown_of(topic: str, view: str) -> str:
    text = (_TOPICS / topic / "explanation.md").read_text("utf-8")
    _, *parts = re.split(r"^# (.*)", text, flags=re.MULTILINE)
    sections = zip(parts[::2], parts[1::2], strict=True)
    return "\n\n".join(body.strip() for views, body in sections if view in views.split(", "))


@cache
def _notation() -> str:
    """The signs and functions that mean the same in every topic."""
    tokens = tokens_of((_TOPICS / "notation.md").read_text("utf-8"))
    _name_symbol_rows(tokens)
    return html_of(tokens)


def _name_symbol_rows(tokens: Sequence[Token]) -> None:
    rows, is_symbols = [], False
    for place, token in enumerate(tokens):
        if token.type == "table_open":
            first_heading = next(each for each in tokens[place:] if each.type == "inline")
            if is_symbols := first_heading.content == "Symbol":
                token.attrSet("class", "ns-symbols")
        elif is_symbols and token.type == "tr_open" and tokens[place + 1].type == "td_open":
            rows.append((token, tokens[place + 2]))
    for (row, _), keys in zip(rows, keys_of_rows(_defined_in(cell) for _, cell in rows), strict=True):
        row.attrSet("data-explains", " ".join(keys))


def _defined_in(cell: Token) -> Iterator[Symbol]:
    """The first symbol of each formula, as p in $p(i)$. Commas outside brackets separate formulas."""
    for maths in cell.children or ():
        if maths.type == "math_inline":
            for tex in re.split(r"(?<!\\),(?![^({\[]*[)}\]])", maths.content):
                yield from (symbol for _, symbol in islice(symbols_in(parsed(tex)), 1))


def mark_terms(tokens: Sequence[Token], topic: str) -> None:
    """Marks the first use of each term in the running text."""
    finder = _term_finder(topic)
    seen: set[str] = set()

    def split(text: str) -> Iterator[Token]:
        done = 0
        for start, end, term in finder.find(text):
            if term.name not in seen:
                seen.add(term.name)
                yield Token("text", "", 0, content=text[done:start])
                yield Token("term", "", 0, content=text[start:end], meta={"term": term})
                done = end
        yield Token("text", "", 0, content=text[done:])

    for before, token in pairwise(tokens):
        if before.type == "paragraph_open":
            children = _with_lines_joined(token.children or [])
            token.children = [
                part
                for child in children
                for part in (split(child.content) if child.type == "text" else [child])
            ]


def _with_lines_joined(children: Sequence[Token]) -> list[Token]:
    """A term may run over the end of a line of the file."""
    joined: list[Token] = []
    for child in children:
        if child.type == "softbreak":
            child = Token("text", "", 0, content=" ")
        if child.type == "text" and joined and joined[-1].type == "text":
            joined[-1].content += child.content
        else:
            joined.append(child)
    return joined
