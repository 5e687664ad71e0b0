"""The TeX of a line, with a slot (#) for each number and label.

It depends on the form of the line alone, so a run of many steps lays each formula out once.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from engine.working import FREE, SUM, Applied, Notation

# The form of an expression is (notation, *forms of the operands). That of a symbol is its TeX, of a constant
# None, and of an array (either of those, *shape).
Form = Any


class Place(NamedTuple):
    """Where a symbol or a constant is shown."""

    leaf: int
    """Its position in the expression, from the left."""
    need: int
    """How tightly a number must hold together to stand here without brackets."""
    as_symbol: bool


class Layout(NamedTuple):
    parts: tuple[str, str, str, str]
    formula: list[Place]
    filled: list[Place]


def form_of(expression: Any, leaves: list[Any]) -> Form:
    """Also adds the expression's symbols and constants to `leaves`."""
    if type(expression) is Applied:
        form = [expression.operator.notation]
        for operand in expression.operands:
            form.append(form_of(operand, leaves))
        return tuple(form)
    leaves.append(expression)
    value = expression.value
    return (expression.tex, *value.shape) if type(value) is np.ndarray else expression.tex


@lru_cache(maxsize=2048)
def lay_out(symbol: str, form: Form, result_shape: tuple[int, ...], has_unit: bool) -> Layout:
    """A part that would repeat its neighbour is empty. Each after the first starts with a slot for = or ≈."""
    formula, filled = _Writer(fills=False), _Writer(fills=True)
    formula_tex, filled_tex = formula.write(form), filled.write(form)
    has_symbols = any(place.as_symbol for place in formula.places)
    parts = (
        symbol,
        f"# {formula_tex}" if _is_applied(form) or has_symbols else "",
        f"# {filled_tex}" if _is_applied(form) and has_symbols else "",
        f"# {_slots(result_shape)}" + (r"\;#" if has_unit else ""),
    )
    return Layout(parts, formula.places, filled.places)


@dataclass
class _Writer:
    fills: bool
    places: list[Place] = field(default_factory=list)

    def write(self, form: Form, leaf: int = 0, need: int = FREE, leads: bool = True) -> str:
        """`leads` says that nothing stands before this expression, so a minus sign needs no brackets."""
        if _is_applied(form):
            return self._applied(form, leaf, need, leads)
        tex, *shape = form if isinstance(form, tuple) else (form,)
        as_symbol = tex is not None and not self.fills
        self.places.append(Place(leaf, FREE if leads and need <= SUM else need, as_symbol))
        return tex if as_symbol else _slots(tuple(shape))

    def _applied(self, form: Form, leaf: int, need: int, leads: bool) -> str:
        notation, *operands = form
        first_leaves = list(accumulate(map(_leaf_count, operands), initial=leaf))
        pattern = notation.filled if self.fills else notation.formula
        bracketed = notation.binds < need or (pattern[0] == "-" and not leads)
        tex = ""
        for part in pattern:
            if isinstance(part, str):
                tex += part
            else:
                inner = notation.needs[part] if notation.needs else FREE
                first = inner == FREE or (not tex and (leads or bracketed))
                tex += self.write(operands[part], first_leaves[part], inner, first)
        return rf"\left({tex}\right)" if bracketed else tex


def _is_applied(form: Form) -> bool:
    return isinstance(form, tuple) and isinstance(form[0], Notation)


def _leaf_count(form: Form) -> int:
    return sum(map(_leaf_count, form[1:])) if _is_applied(form) else 1


def _slots(shape: tuple[int, ...]) -> str:
    if not shape:
        return "#"
    row = " & ".join("#" * (shape[1] if len(shape) == 2 else 1))
    return r"\left[\begin{matrix}" + r" \\ ".join([row] * shape[0]) + r"\end{matrix}\right]"
