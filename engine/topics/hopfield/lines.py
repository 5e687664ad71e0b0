"""Lines of working that storing and recall have in common."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from engine.numbers import Ints, counted
from engine.working import PRODUCT, Expression, Line, Operator, Symbol, function

from .algorithm import Array, fields
from .network import Network
from .problem import HopfieldProblem

minus_half = Operator(
    r"-\frac{1}{2} \, #1",
    lambda value: value * Fraction(-1, 2),
    filled=r"-\frac{1}{2} \times #1",
    binds=PRODUCT,
    needs=[PRODUCT],
)


def state_vector(name: str, state: Array, t: int) -> Symbol:
    """s(t)"""
    return Symbol(name, r"\mathbf{s}(#)", state.astype(object), [t])


def weight_matrix(network: Network) -> Symbol:
    return Symbol("W", "W", network.scaled(network.W))


def threshold_vector(network: Network) -> Symbol:
    return Symbol("θ", r"\boldsymbol{\theta}", network.scaled(network.theta))


def threshold(problem: HopfieldProblem, h: Expression, s: Expression) -> Expression:
    """F(h), which needs the old state too if a tie keeps it."""
    fire = np.frompyfunc(problem.activation, 2, 1)
    if problem.at_zero == "keeps":
        return function("F", fire, 2)(h, s)
    return function("F", lambda field: fire(field, 1))(h)


def self_loop_mistake(problem: HopfieldProblem, field: Expression, s: Expression) -> dict[str, Expression]:
    if not problem.patterns:
        return {}
    diagonal = Fraction(len(problem.patterns), problem.divisor)
    return {
        "Wrong: the diagonal of W is included. Right: the diagonal is 0, because there are no "
        "self-loops.": field + diagonal * s
    }


def threshold_mistakes(weighted_sum: Expression, theta: Expression) -> dict[str, Expression]:
    return {
        "Wrong: the threshold is left out. Right: subtract θ from the weighted sum.": weighted_sum,
        "Wrong: the threshold is added. Right: subtract θ from the weighted sum.": weighted_sum + theta,
    }


def fields_line(problem: HopfieldProblem, network: Network, name: str, s: Symbol) -> Line:
    """h = Ws − θ"""
    W = weight_matrix(network)
    field, mistakes = W @ s, {}
    if network.has_thresholds:
        theta = threshold_vector(network)
        field, mistakes = field - theta, threshold_mistakes(field, theta)
    elif (W.value != W.value.T).any():
        mistakes = {"Wrong: a column of W is used. Right: the weights into neuron i are in row i.": W.T @ s}
    result = network.scaled(fields(network.W, s.value.astype(np.int8), network.theta))
    mistakes |= self_loop_mistake(problem, field, s)
    return Line(name, r"\mathbf{h}(#)", field, result, s.labels, mistakes=mistakes)


def next_state_line(problem: HopfieldProblem, name: str, h: Line, s: Symbol, result: Array) -> Line:
    """s(t + 1) = F(h(t))"""
    return Line(name, s.tex, threshold(problem, h, s), result.astype(object), [int(s.labels[0]) + 1])


def neuron_list(neurons: Sequence[int] | Ints) -> str:
    """Neurons counted from 0, as words counted from 1."""
    if len(neurons) > 5:
        return counted(len(neurons), "neuron")
    *others, last = (str(i + 1) for i in neurons)
    return f"neurons {', '.join(others)} and {last}" if others else f"neuron {last}"
