"""Names, numbers and lines that the working of several recurrent networks uses."""

from collections.abc import Mapping, Sequence

from engine.networks.activation_functions import activation
from engine.numbers import show, subscript
from engine.recurrent.recall_task import HELD_OUT_ROWS
from engine.working import Expression, Line, Operand, Symbol, function

sigma = function(r"\sigma", activation("sigmoid").value)


def numbered(letter: str, count: int) -> list[str]:
    """x alone, or x₁, x₂, …"""
    return [letter] if count == 1 else [letter + subscript(k + 1) for k in range(count)]


def in_full(value: float | Sequence[float]) -> str:
    """A number or a vector in a statement, with all its digits."""
    if isinstance(value, Sequence):
        return f"({', '.join(show(each, 12) for each in value)})"
    return show(value, 12)


def percent(share: float) -> str:
    """How far a gate is open. Only a gate that is exactly 1 or 0 reads 100% or 0%."""
    text = f"{100 * share:.1f}".removesuffix(".0") + "%"
    return {"0%": "under 0.1%", "100%": "over 99.9%"}.get(text, text) if 0 < share < 1 else text


def line_for(
    symbol: Symbol, formula: Operand, highlight: str = "", mistakes: Mapping[str, Expression] | None = None
) -> Line:
    """The line that computes a symbol's value."""
    marks = [highlight] if highlight else []
    return Line(
        symbol.name, symbol.tex, formula, symbol.value, symbol.labels, highlight=marks, mistakes=mistakes
    )


def accuracy_formula(name: str, right: int) -> Expression:
    return Symbol(name, r"\text{correct}", float(right)) / Symbol("rows", r"\text{tested}", HELD_OUT_ROWS)
