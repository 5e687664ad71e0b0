"""A line of working as TeX with slots (#), and the text for each slot."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.numbers import DIGITS, rounded
from engine.working import ATOM, FREE, SUM, Applied, Constant, Expression, Line, Symbol, evaluate, fold, terms

_MOST_DIGITS = 16


@dataclass(frozen=True, slots=True)
class Typeset:
    """`parts` are the symbol, the formula, the numbers filled in, and the result.

    A part that would repeat its neighbour is empty. `slots` fill the # of all parts in order; each part
    after the first starts with a slot for = or ≈.
    """

    parts: tuple[str, str, str, str]
    slots: list[str]

    def first(self, count: int) -> "Typeset":
        """The symbol alone (1) or with its formula (2), as a question shows them."""
        symbol, formula, filled, result = (
            part if index < count else "" for index, part in enumerate(self.parts)
        )
        return Typeset(
            (symbol, formula, filled, result), self.slots[: (symbol + formula + filled + result).count("#")]
        )


def typeset(line: Line, digits: int = DIGITS) -> Typeset:
    expression = line.expression
    cancels = _cancels(line)
    head, formula, filled = _Writer(digits), _Writer(digits), _fill(line, digits, cancels)
    result = _Writer(digits, exact=not cancels or line.value == 0)
    symbol_tex = head.write(line)
    result_tex = result.number(0 if cancels else line.value, FREE)
    formula_tex = "" if isinstance(expression, Constant) else formula.write(expression)
    filled_tex = filled.tex if isinstance(expression, Applied) and formula.has_symbols else ""
    slots = head.slots
    if formula_tex:
        slots += ["=" if formula.exact else "≈", *formula.slots]
    if filled_tex:
        slots += ["=" if filled.exact else "≈", *filled.slots]
    slots += ["=" if filled.exact and result.exact else "≈", *result.slots]
    if line.unit:
        result_tex += r"\;#"
        slots.append(line.unit)
    formula_tex, filled_tex, result_tex = (
        tex and f"# {tex}" for tex in (formula_tex, filled_tex, result_tex)
    )
    return Typeset((symbol_tex, formula_tex, filled_tex, result_tex), slots)


def _cancels(line: Line) -> bool:
    """Whether a sum is zero but for the last bits of its terms, which no number of digits would explain."""
    if (
        not isinstance(line.value, float)
        or abs(line.value) > 1e-10
        or len(added := terms(line.expression)) < 2
    ):
        return False
    return bool(abs(line.value) <= 1e-15 * sum(abs(evaluate(term)) for term in added))


def _fill(line: Line, digits: int, cancels: bool) -> "_Writer":
    """Fill in the numbers with enough digits that a calculator gets the result from them.

    Without this, a(1 − a) at a = 0.99999 would read 1 × (1 − 1) ≈ 0.00001.
    """
    for shown_digits in range(digits, _MOST_DIGITS + 2, 2):
        writer = _Writer(min(shown_digits, _MOST_DIGITS), fills=True)
        writer.tex = writer.write(line.expression)
        if writer.exact or cancels or _reproduces(line, writer.shown, digits):
            break
    return writer


def _reproduces(line: Line, shown: dict[int, Any], digits: int) -> bool:
    try:
        with np.errstate(all="ignore"):
            gap = abs(fold(line.expression, lambda leaf: shown[id(leaf)]) - line.value)
    except ArithmeticError:
        return False
    close = gap <= 10.0 ** (1 - digits) * abs(line.value) + 1e-14
    return bool(close.all() if isinstance(close, np.ndarray) else close)


@dataclass(slots=True)
class _Writer:
    digits: int
    fills: bool = False
    tex: str = ""
    exact: bool = True
    has_symbols: bool = False
    slots: list[str] = field(default_factory=list)
    shown: dict[int, Any] = field(default_factory=dict)
    last_shown: Any = None

    def write(self, expression: Expression, need: int = FREE, leads: bool = True) -> str:
        """`leads` says that nothing stands before this expression, so a minus sign needs no brackets."""
        if isinstance(expression, Applied):
            return self._applied(expression, need, leads)
        if isinstance(expression, Symbol) and not self.fills:
            self.has_symbols = True
            self.slots += map(str, expression.labels)
            return expression.tex
        assert isinstance(expression, Symbol | Constant)
        tex = self.number(expression.value, FREE if leads and need <= SUM else need)
        self.shown[id(expression)] = self.last_shown
        return tex

    def _applied(self, expression: Applied, need: int, leads: bool) -> str:
        operator = expression.operator
        pattern = operator.filled if self.fills else operator.formula
        bracketed = operator.binds < need or (pattern[0] == "-" and not leads)
        tex = ""
        for part in pattern:
            if isinstance(part, str):
                tex += part
            else:
                inner = operator.needs[part] if operator.needs else FREE
                first = inner == FREE or (not tex and (leads or bracketed))
                tex += self.write(expression.operands[part], inner, first)
        return rf"\left({tex}\right)" if bracketed else tex

    def number(self, value: Any, need: int) -> str:
        if isinstance(value, np.ndarray):
            return self._matrix(value)
        text, self.last_shown, whole = rounded(value, self.digits)
        self.exact &= whole
        bracketed = (need > FREE and text[0] == "−") or (need == ATOM and ("/" in text or "×" in text))
        self.slots.append(f"({text})" if bracketed else text)
        return "#"

    def _matrix(self, matrix: Any) -> str:
        cells = [rounded(value, self.digits) for value in matrix.ravel().tolist()]
        self.slots += [text for text, _, _ in cells]
        self.last_shown = np.array([shown for _, shown, _ in cells]).reshape(matrix.shape)
        self.exact &= all(whole for _, _, whole in cells)
        row = " & ".join("#" * (matrix.shape[1] if matrix.ndim == 2 else 1))
        return r"\left[\begin{matrix}" + r" \\ ".join([row] * len(matrix)) + r"\end{matrix}\right]"
