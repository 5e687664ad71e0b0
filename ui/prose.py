"""Renders our own Markdown, with $TeX$, as HTML. Users' text never comes here."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ui.mathml import formula_html

_MATHS = re.compile(r"\$[^$]+\$")


def _inline_formula(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """The punctuation that follows is taken along, or a line could begin with it."""
    html, after = formula_html(tokens[index].content), tokens[index + 1 : index + 2]
    if after and after[0].type == "text" and (punctuation := re.match(r"[.,;:?)]+", after[0].content)):
        after[0].content = after[0].content[punctuation.end() :]
        before, gap, last = html.rpartition("<wbr>")
        return f'{before}{gap}<span style="white-space: nowrap">{last}{punctuation[0]}</span>'
    return html


def _displayed_formula(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return f'<span class="ns-display">{formula_html(tokens[index].content, is_display=True)}</span>'


def _term(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    text, term = tokens[index].content, tokens[index].meta["term"]
    about = f'data-term="{escape(term.name)}" data-definition="{escape(term.definition)}"'
    return f'<span role="button" tabindex="0" {about}>{escape(text)}</span>'


def add_render_rules(markdown: MarkdownIt) -> MarkdownIt:
    markdown.add_render_rule("math_inline", _inline_formula)
    markdown.add_render_rule("math_inline_double", _displayed_formula)
    markdown.add_render_rule("math_block", _displayed_formula)
    markdown.add_render_rule("term", _term)
    return markdown


_MARKDOWN = add_render_rules(
    MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin, double_inline=True)
)


@lru_cache(maxsize=1024)
def text_html(text: str) -> str:
    """A sentence or a few, with no paragraph around them."""
    return _MARKDOWN.renderInline(text)


def tokens_of(markdown: str) -> list[Token]:
    return _MARKDOWN.parse(re.sub(r"^\|.*", _protect_bars, markdown, flags=re.MULTILINE))


def html_of(tokens: Sequence[Token]) -> str:
    return _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})


def _protect_bars(row: re.Match[str]) -> str:
    """In a table's row, the bars of $|x|$ would end the cell. The table takes one backslash from each."""
    return _MATHS.sub(lambda maths: maths[0].replace("|", r"\|"), row[0])
