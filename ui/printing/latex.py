"""Worksheets as one LaTeX file for pdflatex, with its diagrams in TikZ."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pylatexenc.latexencode import (
    RULE_DICT,
    RULE_REGEX,
    UnicodeToLatexConversionRule,
    UnicodeToLatexEncoder,
    get_builtin_uni2latex_dict,
)

from engine.trace import Given
from engine.typeset import Typeset
from ui.classroom.rows import cell_text
from ui.printing.content import Printed, Sheet
from ui.printing.figure import Figure
from ui.printing.ideas import PrintedIdea
from ui.printing.pen import Outline, Words, scripts
from ui.scene import Rich

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage[margin=20mm,headheight=14pt,headsep=4mm]{geometry}
\usepackage{lmodern,amsmath,amssymb,graphicx,tikz,fancyhdr}
\usetikzlibrary{svg.path}
\setcounter{MaxMatrixCols}{64}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\setlength{\lineskip}{4pt}
\setlength{\lineskiplimit}{3pt}
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\pagestyle{fancy}
\fancyhf{}
\renewcommand{\headrulewidth}{0pt}
\begin{document}
\raggedright"""
_KEEP_ON_ONE_PAGE = r"\bigskip\begin{minipage}{\linewidth}\raggedright\setlength{\parskip}{4pt}"
_POINTS_PER_PIXEL = 0.6
_LONG_PART = 10  # slots
_ANCHORS = {"start": "west", "middle": "center", "end": "east"}
_EXTRA = {"[": "{[}", "]": "{]}", "*": "{*}", "-": "{-}", "ᵀ": r"\ensuremath{^\top}", "′": r"\ensuremath{'}"}
_EXTRA |= {"✓": r"\ensuremath{\checkmark}", "✗": r"\ensuremath{\times}"}
_SCRIPTS = [*range(0x2B0, 0x2E4), *range(0x1D2C, 0x1DC0), *range(0x2070, 0x20A0), 0x2C7C]
_ACCENTS = [
    (re.compile(f"([A-Za-z]){mark}"), rf"\\{tex}{{\1}}")
    for mark, tex in (("\u0302", "^"), ("\u0304", "="), ("\u0303", "~"))
]
_ACCENTS.append((re.compile("ℓ\u0302"), r"\\ensuremath{\\hat\\ell}"))
# pylatexenc knows more, such as Cyrillic, but those commands need packages and would stop the compilation.
_PRINTABLE = [
    *range(0x149),
    *range(0x14A, 0x180),
    *range(0x391, 0x3CA),
    *range(0x2010, 0x20AD),
    *range(0x2190, 0x2196),
]
_PRINTABLE += [*range(0x2200, 0x221F), *range(0x2220, 0x222F), *map(ord, "ϵϕℓ⇒⇔∼≈≠≡≤≥⊂⊆⊕⊗⊙⊤⊥⋅⌈⌉⌊⌋")]
_STANDARD = {code: tex for code in _PRINTABLE if (tex := get_builtin_uni2latex_dict().get(code))}


def _scripts() -> Iterator[tuple[int, str]]:
    """Unicode's raised and lowered letters and digits."""
    for code in _SCRIPTS:
        level = {"<super>": "^", "<sub>": "_"}.get(unicodedata.decomposition(chr(code)).partition(" ")[0])
        plain = unicodedata.normalize("NFKC", chr(code)).replace("−", "-")
        if level and plain.isascii():
            yield code, rf"\ensuremath{{{level}{{{plain}}}}}"


_ENCODER = UnicodeToLatexEncoder(
    conversion_rules=[
        UnicodeToLatexConversionRule(RULE_DICT, {ord(char): tex for char, tex in _EXTRA.items()}),
        UnicodeToLatexConversionRule(RULE_REGEX, _ACCENTS),
        UnicodeToLatexConversionRule(RULE_DICT, _STANDARD | dict(_scripts())),
    ],
    unknown_char_policy="unihex",
    unknown_char_warning=False,
)


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """Text that prints as itself. A character that pdflatex has no glyph for prints as its code."""
    return _ENCODER.unicode_to_latex(" ".join(text.split()))


def latex_file(title: str, sheets: Iterable[Sheet], is_key: bool) -> Iterator[str]:
    """In pieces, so that only one sheet is worked on at a time."""
    yield _PREAMBLE
    for sheet in sheets:
        yield from (f"\n\n{block}" for block in _sheet(title, sheet, is_key))
    yield "\n\n\\end{document}\n"


def _sheet(title: str, sheet: Sheet, is_key: bool) -> Iterator[str]:
    yield rf"\clearpage\setcounter{{page}}{{1}}\fancyhead[R]{{\small Variant {sheet.variant}, page \thepage}}"
    for number, printed in enumerate(sheet.questions, 1):
        yield _KEEP_ON_ONE_PAGE
        if number == 1:
            yield rf"{{\LARGE\bfseries {escaped(title)}{': key' if is_key else ''}\par}}"
            yield escaped(sheet.subtitle)
            yield r"\bigskip Name: \hrulefill\quad Student id: \rule{40mm}{0.4pt}" * (not is_key)
        yield rf"\subsection*{{{number}. {escaped(printed.topic)}}}"
        yield from _idea(printed, is_key) if isinstance(printed, PrintedIdea) else _question(printed, is_key)


def _idea(printed: PrintedIdea, is_key: bool) -> Iterator[str]:
    def item(name: object, text: Rich) -> str:
        return rf"\hangindent=2em\makebox[2em][l]{{\textbf{{{name}}}}}{_label(text)}"

    yield _label(printed.text)
    yield "\\qquad\n".join(map(_table, printed.givens))
    if figure := printed.figure(is_key):
        yield _picture(figure, 0.9)
    yield rf"{{\small {escaped(printed.instruction)}\par}}"
    blank = "" if is_key else r"\quad\rule{10mm}{0.4pt}"
    yield from (item(number, prompt) + blank for number, prompt in enumerate(printed.prompts, 1))
    yield r"\smallskip"
    yield from (item(name, text) for name, text in printed.options)
    if is_key:
        yield rf"\textbf{{Answer: {escaped(printed.answer)}.}} {_label(printed.why)}"
    elif printed.has_answer_line:
        yield r"\bigskip Answer: \hrulefill"
    yield r"\end{minipage}"


def _question(printed: Printed, is_key: bool) -> Iterator[str]:
    exercise = printed.question.exercise
    yield escaped(exercise.text)
    yield "\\qquad\n".join(map(_table, exercise.givens))
    if not (is_key and printed.figure) and printed.diagram:
        yield _picture(printed.diagram, 0.8)
    if conventions := printed.question.problem.conventions_in_force():
        yield rf"{{\small Conventions: {escaped('; '.join(conventions))}.\par}}"
    yield r"\end{minipage}"
    for stage, lines in printed.stages:
        yield rf"\smallskip\textbf{{{escaped(stage)}}}\nopagebreak"
        if is_key:
            yield from (rf"\hangindent=2em {_maths(line)}" for line in lines)
        else:
            blanks = (
                rf"\mbox{{\rule{{0pt}}{{18pt}}{_maths(line.first(1))} = \rule{{20mm}}{{0.4pt}}}}"
                for line in lines
            )
            yield "\\quad\n".join(blanks)
    if is_key and printed.figure:
        yield _picture(printed.figure)


def _table(given: Given) -> str:
    rows = [
        " & ".join(escaped(cell_text(cell)) for cell in row) + r" \\" for row in (given.columns, *given.rows)
    ]
    width = max(map(len, (given.columns, *given.rows)))
    lines = [
        rf"\multicolumn{{{width}}}{{l}}{{\small {escaped(given.title)}}} \\ \hline",
        rows[0] + r" \hline",
        *rows[1:],
    ]
    return "\n".join([rf"\fitted{{\begin{{tabular}}[t]{{{'c' * width}}}", *lines, r"\hline\end{tabular}}"])


def _maths(line: Typeset) -> str:
    slots, parts = iter(line.slots), []
    for part in filter(None, line.parts):
        part = re.sub(r"[^\x00-\x7f]", lambda symbol: rf"\text{{{escaped(symbol[0])}}}", part)
        has_matrix = r"\begin{matrix}" in part
        if part.count("#") > _LONG_PART and not has_matrix:  # TeX breaks no line between \left and \right
            size = r"\Big" if r"\frac" in part else ""
            part = part.replace(r"\left(", f"{size}(").replace(r"\right)", f"{size})")
        tex = rf"$\displaystyle {{}}{re.sub('#', lambda _: _slot(next(slots)), part)}$"
        parts.append(rf"\fitted{{{tex}}}" if has_matrix else tex)
    return "\\allowbreak".join(parts)


def _slot(text: str) -> str:
    if text in ("=", "≈"):
        return "=" if text == "=" else r"\approx "
    if re.fullmatch(r"[−()./0-9]+", text):
        return f"{{{text.replace('−', '-')}}}"
    return rf"\text{{{escaped(text)}}}"


def _label(text: str | Rich) -> str:
    forms = {"": "{}", "_": r"\textsubscript{{{}}}", "^": r"\textsuperscript{{{}}}"}
    return "".join(
        forms[level].format(r"\ ".join(map(escaped, piece.split(" ")))) for level, piece in scripts(text)
    )


def _picture(figure: Figure, scale: float = 1) -> str:
    left, top, width, height = figure.window
    return "\n".join(
        [
            rf"\begin{{center}}\fitted{{\scalebox{{{scale * _POINTS_PER_PIXEL:g}}}{{\sffamily",
            r"\begin{tikzpicture}[x=1pt,y=1pt,yscale=-1,line join=round,inner sep=0.5pt]",
            rf"\useasboundingbox (0,0) rectangle ({figure.width:.0f},{figure.height:.0f});",
            *map(_drawn, figure.axes),
            rf"\clip ({left:.0f},{top:.0f}) rectangle +({width:.0f},{height:.0f});",
            *map(_drawn, figure.marks),
            r"\end{tikzpicture}}}"
            + rf"\\*{{\small {escaped(figure.title)}}}" * bool(figure.title)
            + r"\end{center}",
        ]
    )


def _colour(code: str) -> str:
    red, green, blue = bytes.fromhex(code[:6] or "000000")
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _drawn(part: Outline | Words) -> str:
    at = f"({part.at.real:.1f},{part.at.imag:.1f})"
    if isinstance(part, Words):
        font = rf"\fontsize{{{part.size:.0f}}}{{{part.size:.0f}}}\selectfont"
        options = (
            f"anchor={_ANCHORS[part.anchor]},rotate={-part.angle:.0f},text={_colour(part.colour)},font={font}"
        )
        options += ",fill=white,fill opacity=0.8,text opacity=1" if part.on_line else ""
        return rf"\node[{options}] at {at} {{{_label(part.text)}}};"
    if not part.path:
        return "%"
    options = f"shift={{{at}}},rotate={part.angle:.1f},scale={part.scale:.3f}"
    options += f",line width={part.width * part.scale:.2f}pt"
    for use, code in (("draw", part.stroke), ("fill", part.fill)):
        if code:
            options += f",{use}={_colour(code)},{use} opacity={part.opacity * int(code[6:], 16) / 255:.2f}"
    return rf"\path[{options}{',dash pattern=on 7pt off 5pt' if part.dashed else ''}] svg {{{part.path}}};"
