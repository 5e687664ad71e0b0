"""The lines of working of a fitted RBF network. They highlight `point<i>`, `centre<j>` and `phi<i>-<j>`."""

from functools import partial

import numpy as np

from engine.data import clustering
from engine.data.clustering import Clustering, coordinates, point_symbols, squared_distance
from engine.numbers import Floats
from engine.working import (
    FRACTION,
    FREE,
    POWER,
    Expression,
    Line,
    Operator,
    Symbol,
    function,
    hadamard,
    leaves,
    sqrt,
    total,
)

from .network import RbfProblem, TrainedRbf

MAX_SHOWN = 4
MAX_UNKNOWNS = 6
_MAX_FILLED = 16  # entries of Φ
_WELL_CONDITIONED = 1e6

_gaussian = Operator(
    r"\exp\left({-}#1 / \left(#2\right)\right)",
    lambda top, bottom: np.exp(-top / bottom),
    needs=(FRACTION, FREE),
)
_inverse = Operator("{#1}^{-1}", np.linalg.inv, binds=POWER)
_by_diagonal = function(r"\mathrm{divide}", lambda h, G: h / np.diag(G), 2)
_reciprocals = function(r"\mathrm{reciprocals}", np.reciprocal)


def moves(fit: TrainedRbf) -> int:
    """How often k-means moved the centres."""
    return fit.clustering.rounds - fit.clustering.converged if fit.clustering else 0


def _centre(fit: TrainedRbf, j: int) -> list[Symbol]:
    return coordinates("centre", "t", j, fit.centres[j], f"@{moves(fit)}")


def assignment_lines(history: Clustering, round_: int, point: int) -> list[Line]:
    return _with_centres_as_t(clustering.assignment_lines(history, round_, point))


def mean_lines(history: Clustering, round_: int, centre: int) -> list[Line]:
    return _with_centres_as_t(clustering.mean_lines(history, round_, centre))


def _with_centres_as_t(lines: list[Line]) -> list[Line]:
    """k-means writes c for a centre, and an RBF network writes t."""
    for line in lines:
        others = (symbol for each in (line.expression, *line.mistakes.values()) for symbol in leaves(each))
        for symbol in (line, *others):
            if symbol.name.startswith("centre["):
                symbol.tex = "t" + symbol.tex[1:]
    return lines


def width_line(problem: RbfProblem, fit: TrainedRbf, j: int) -> Line:
    line = partial(Line, f"width[{j + 1}]", r"\sigma_{#}", result=float(fit.sigmas[j]), labels=[j + 1])
    if problem.widths == "shared":
        return line(Symbol("sigma", r"\sigma", problem.sigma), highlight=[f"centre{j}"])
    other, spread = int(fit.neighbours[j]), Symbol("spread", r"\lambda", problem.spread)
    own, near = _centre(fit, j), _centre(fit, other)
    gap = abs(own[0] - near[0]) if len(own) == 1 else sqrt(squared_distance(own, near))
    mistakes = {
        "Wrong: the width is the distance. Right: it is λ times the distance.": gap,
        "Wrong: the distance is squared. Right: the width is λ times the distance itself.": spread
        * squared_distance(own, near),
    }
    return line(spread * gap, highlight=[f"centre{j}", f"centre{other}"], mistakes=mistakes)


def phi_line(fit: TrainedRbf, i: int, j: int) -> Line:
    square = squared_distance(point_symbols(fit.x, i), _centre(fit, j))
    sigma, place = Symbol(f"width[{j + 1}]", r"\sigma_{#}", float(fit.sigmas[j]), [j + 1]), f"{i + 1},{j + 1}"
    mistakes = {
        "Wrong: the denominator is σ². Right: it is 2σ².": _gaussian(square, sigma**2),
        "Wrong: the denominator is 2σ. Right: it is 2σ².": _gaussian(square, 2 * sigma),
        "Wrong: the denominator is (2σ)². Right: it is 2σ².": _gaussian(square, 4 * sigma**2),
        "Wrong: the exponent has the distance. Right: it has the squared distance.": _gaussian(
            sqrt(square), 2 * sigma**2
        ),
    }
    value, highlight = float(fit.phi[i, j]), [f"point{i}", f"centre{j}", f"phi{i}-{j}"]
    formula = _gaussian(square, 2 * sigma**2)
    return Line(f"phi[{place}]", r"\Phi_{#}", formula, value, [place], highlight=highlight, mistakes=mistakes)


def largest(values: Floats) -> list[int]:
    """The places, in order, of the few values that the working has room for."""
    return sorted(np.argsort(-abs(values), kind="stable")[:MAX_SHOWN].tolist())


def _is_tiny(fit: TrainedRbf) -> bool:
    return fit.phi.size <= _MAX_FILLED and len(fit.phi) <= MAX_UNKNOWNS


def _has_usable_inverse(fit: TrainedRbf) -> bool:
    return fit.rank == len(fit.w) <= MAX_UNKNOWNS and np.linalg.cond(fit.phi.T @ fit.phi) < _WELL_CONDITIONED


def fits_a_calculator(fit: TrainedRbf) -> bool:
    """Whether the working writes out every matrix from Φ to the weights."""
    return _is_tiny(fit) and _has_usable_inverse(fit)


def normal_lines(fit: TrainedRbf) -> tuple[Line, Line]:
    """Both sides of the normal equations. Φ itself is written out only if it is tiny."""
    gram, moments = fit.phi.T @ fit.phi, fit.phi.T @ fit.y
    left: Expression = Symbol("gram", r"\Phi^{\top}\Phi", gram)
    right: Expression = Symbol("moments", r"\Phi^{\top}\mathbf{y}", moments)
    mistakes = {}
    if _is_tiny(fit):
        phi = Symbol("Phi", r"\Phi", fit.phi)
        left, right = phi.T @ phi, phi.T @ Symbol("targets", r"\mathbf{y}", fit.y)
        if len(fit.phi) == len(fit.w):
            mistakes["Wrong: each entry of Φ is squared. Right: G is the matrix product ΦᵀΦ."] = hadamard(
                phi, phi
            )
    return Line("G", "G", left, gram, mistakes=mistakes), Line("h", r"\mathbf{h}", right, moments)


def weight_lines(fit: TrainedRbf) -> list[Line]:
    """G⁻¹h where a calculator could follow it, and otherwise just the entries of Φ⁺y."""
    if _has_usable_inverse(fit):
        gram, moments = normal_lines(fit)
        mistakes = {
            "Wrong: h is multiplied by G. Right: it is multiplied by the inverse of G.": gram @ moments,
            "Wrong: only the diagonal of G is used. Right: invert the whole matrix.": _by_diagonal(
                moments, gram
            ),
            "Wrong: each entry of G is inverted. Right: use the matrix inverse.": _reciprocals(gram)
            @ moments,
        }
        solution = _inverse(gram) @ moments
        return [Line("weights", r"\mathbf{w}", solution, fit.w, highlight=["weights"], mistakes=mistakes)]
    return [weight_line(fit, j) for j in largest(fit.w[: fit.units])]


def weight_line(fit: TrainedRbf, j: int) -> Line:
    entry = Symbol(f"solution[{j + 1}]", r"\left(\Phi^{+}\mathbf{y}\right)_{#}", float(fit.w[j]), [j + 1])
    return Line(f"w[{j + 1}]", "w_{#}", entry, entry.value, [j + 1], highlight=[f"centre{j}"])


def output_sum(w: Floats, phi: Floats, units: int, row: str, when: str = "") -> Expression:
    """Σ wⱼΦᵢⱼ + b for the row of Φ called `row`. All but the largest terms are added up as "others"."""
    products = (w * phi)[:units]
    shown = largest(products)
    parts: list[Expression] = [
        Symbol(f"w[{j + 1}]{when}", "w_{#}", float(w[j]), [j + 1])
        * Symbol(f"phi[{row},{j + 1}]", r"\Phi_{#}", float(phi[j]), [f"{row},{j + 1}"])
        for j in shown
    ]
    if units > len(shown):
        others = float(np.delete(products, shown).sum())
        parts.append(Symbol(f"others[{row}]{when}", r"\mathrm{others}", others))
    if len(w) > units:
        parts.append(Symbol(f"b{when}", "b", float(w[-1])))
    return total(parts)


def output_lines(fit: TrainedRbf, i: int) -> list[Line]:
    summed, highlight = output_sum(fit.w, fit.phi[i], fit.units, str(i + 1)), [f"point{i}"]
    y_hat = Line(f"y[{i + 1}]", r"\hat{y}_{#}", summed, float(fit.y_hat[i]), [i + 1], highlight=highlight)
    y = Symbol(f"t[{i + 1}]", "y_{#}", float(fit.y[i]), [i + 1])
    return [
        y_hat,
        Line(f"e[{i + 1}]", "e_{#}", y_hat - y, y_hat.value - y.value, [i + 1], highlight=highlight),
    ]


def cost_line(name: str, tex: str, errors: Floats, result: float) -> Line:
    squares = Symbol(f"squares of {name}", r"\sum e_i^2", float(errors @ errors))
    return Line(name, tex, squares / (2 * Symbol("p", "p", len(errors))), float(result))
