"""A slide's text as HTML. Anyone may have written it, so it gets simple formatting and maths, and nothing else."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ui.explanations import mark_terms
from ui.mathml import parsed
from ui.prose import add_render_rules

# A definition can expand without limit.
_DEFINITION = re.compile(r"\\(def|(re)?new|Declare)")
_TAGS = {
    *("mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "mover", "munder", "munderover", "mtable", "mtr", "mtd"),
}
_CHILDREN = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "mover", "munder"), 2) | {"msubsup": 3}
_ATTRIBUTES = {
    *("accent", "accentunder", "columnalign", "displaystyle", "fence", "form", "largeop", "linebreak"),
    *("mathvariant", "movablelimits", "scriptlevel", "separator", "stretchy"),
}
_SIZES = {"width", "lspace", "rspace", "minsize", "maxsize", "linethickness", "columnspacing", "rowspacing"}
_SMALL_SIZE = re.compile(r"(-?[0-3](\.\d+)?(em|pt|px)? ?)+")

_MARKDOWN = (
    MarkdownIt("zero")
    .enable(["emphasis", "list", "backticks", "escape", "newline"])
    # So that “$5 and $10” is not a formula.
    .use(dollarmath_plugin, double_inline=True, allow_labels=False, allow_space=False, allow_digits=False)
)
_MARKDOWN.block.ruler.disable("math_block")
add_render_rules(_MARKDOWN)


def is_plain_maths(tex: str) -> bool:
    """Whether it can be typeset, and has no link, style or colour."""
    if _DEFINITION.search(tex):
        return False
    try:
        parts = [parsed(part) for part in {tex, *re.split(r"\\qquad\b", tex)} if part.strip()]
    except Exception:  # latex2mathml has no common class for its errors
        return False
    return bool(parts) and all(
        element.tag in _TAGS
        and len(element) == _CHILDREN.get(element.tag, len(element))
        and not (element.tag == "mi" and (element.text or "").startswith("\\"))
        and all(
            name in _ATTRIBUTES or (name in _SIZES and _SMALL_SIZE.fullmatch(value))
            for name, value in element.items()
        )
        for part in parts
        for element in part.iter()
    )


def _formulas(tokens: Sequence[Token]) -> list[Token]:
    return [child for token in tokens for child in token.children or () if child.type.startswith("math")]


def unreadable_formulas(text: str) -> list[str]:
    """They are shown as they were typed."""
    return [each.content for each in _formulas(_MARKDOWN.parse(text)) if not is_plain_maths(each.content)]


def _html(tokens: Sequence[Token]) -> str:
    for formula in _formulas(tokens):
        if not is_plain_maths(formula.content):
            formula.type, formula.content = "text", formula.markup + formula.content + formula.markup
    return _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})


@lru_cache(maxsize=1024)
def paragraphs_html(text: str, topic: str = "") -> str:
    """With a topic, its terms can show their definitions."""
    tokens = _MARKDOWN.parse(text)
    if topic:
        mark_terms(tokens, topic)
    return _html(tokens)


@lru_cache(maxsize=2048)
def line_html(text: str) -> str:
    return _html(_MARKDOWN.parseInline(text))
