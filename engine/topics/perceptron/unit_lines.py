"""The lines of working that threshold units share: the weighted sum, the output and the update."""

from collections.abc import Sequence
from operator import mul
from typing import Annotated, Any, Literal

from engine.numbers import show
from engine.problem import Convention
from engine.working import Expression, Line, Symbol, function, total

AtZero = Annotated[
    Literal["fires", "silent"],
    Convention("At the threshold", {"fires": "z = 0 fires", "silent": "z = 0 does not fire"}),
]

THRESHOLDS = {
    ("binary", "fires"): function("H", lambda z: int(z >= 0)),
    ("binary", "silent"): function("H", lambda z: int(z > 0)),
    ("bipolar", "fires"): function(r"\mathrm{sign}", lambda z: 1 if z >= 0 else -1),
    ("bipolar", "silent"): function(r"\mathrm{sign}", lambda z: 1 if z > 0 else -1),
}


def indexed(letter: str, when: int | str, values: Sequence[Any], unit: int | str = "") -> list[Symbol]:
    """x₁, x₂, …, or with a unit's number w₂₁, w₂₂, …"""
    return [
        Symbol(f"{letter}{unit}{j}@{when}", f"{letter}_{{{unit}{j}}}", value)
        for j, value in enumerate(values, 1)
    ]


def unit_symbols(
    when: int | str, weights: Sequence[Any], unit: int | str = ""
) -> tuple[list[Symbol], Symbol]:
    """w and b, from weights that end with the bias."""
    bias = Symbol(f"b{unit}@{when}", f"b_{{{unit}}}" if unit else "b", weights[-1])
    return indexed("w", when, weights[:-1], unit), bias


def sum_line(
    when: int | str,
    w: Sequence[Symbol],
    x: Sequence[Symbol],
    b: Symbol,
    result: Any,
    highlight: Sequence[str],
    unit: int | str = "",
    *,
    as_threshold: bool = False,
) -> Line:
    def net(weighted: Expression) -> Expression:
        return weighted - b if as_threshold else weighted + b

    weighted = total(map(mul, w, x))
    missing, right = ("threshold", "θ is subtracted from") if as_threshold else ("bias", "it is added to")
    mistakes = {f"Wrong: the {missing} is missing. Right: {right} the weighted sum of the inputs.": weighted}
    if len(x) == 2:
        swapped = net(w[0] * x[1] + w[1] * x[0])
        mistakes["Wrong: the inputs are exchanged. Right: each weight multiplies its own input."] = swapped
    tex = f"z_{{{unit}}}" if unit else "z"
    return Line(f"z{unit}@{when}", tex, net(weighted), result, highlight=highlight, mistakes=mistakes)


def update_lines(
    when: int,
    w: Sequence[Symbol],
    x: Sequence[Symbol],
    b: Symbol | None,
    rate: Expression,
    e: Symbol,
    results: Sequence[Any],
    highlight: Sequence[str] = ("update",),
    *,
    as_threshold: bool = False,
) -> list[Line]:
    """w′ = w + ηex for each weight, then the bias unless it is None. The new values are named `@when`."""
    no_rate = "Wrong: the learning rate is missing. Right: the change is multiplied by η."

    def primed(old: Symbol, new: Expression, result: Any, mistakes: dict[str, Expression]) -> Line:
        letter, underscore, index = old.tex.partition("_")
        name, tex = f"{old.name.partition('@')[0]}@{when}", f"{letter}'{underscore}{index}"
        return Line(name, tex, new, result, highlight=highlight, mistakes=mistakes)

    lines, scaled_error = [], rate * e
    for w_j, x_j, result in zip(w, x, results, strict=False):
        mistakes = {
            no_rate: w_j + e * x_j,
            "Wrong: the input is missing. Right: the change of a weight is multiplied by its input.": w_j
            + scaled_error,
        }
        lines.append(primed(w_j, w_j + scaled_error * x_j, result, mistakes))
    if b is not None:
        new, without_rate = (b - scaled_error, b - e) if as_threshold else (b + scaled_error, b + e)
        lines.append(primed(b, new, results[-1], {no_rate: without_rate}))
    return lines


def bracketed(values: Sequence[Any]) -> str:
    return f"({', '.join(map(show, values))})"


def unit_text(weights: Sequence[Any], offset: str = "b") -> str:
    return f"w = {bracketed(weights[:-1])}, {offset} = {show(weights[-1])}"
