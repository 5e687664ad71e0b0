"""Typed functions are read as arithmetic, and their derivatives match finite differences."""

from math import cos, e, exp, log, pi, sin, sqrt, tan, tanh

import numpy as np
import pytest

from engine import InputError
from engine.topics.gradient_descent.calculus import as_text
from engine.topics.gradient_descent.typed_function import read_function

X, Y = 0.7, 1.3
READINGS = {
    "x^2 - 2x": X**2 - 2 * X,
    "f(x) = x² − 2x": X**2 - 2 * X,
    "y = -x**2": -(X**2),
    "3xy + x(y+1)(y-1)": 3 * X * Y + X * (Y + 1) * (Y - 1),
    "2^3^x": 2**3**X,
    "x⁻¹ + 1/2x": 1 / X + X / 2,
    "e^-x^2 + 2e + 1e-2x": exp(-(X**2)) + 2 * e + 0.01 * X,
    "sin 2x cos y": sin(2 * X) * cos(Y),
    "sin(pi x)^2 - tan(xy)": sin(pi * X) ** 2 - tan(X * Y),
    "2|x - |y|| + abs(x)": 2 * abs(X - Y) + X,
    "ln(x^2+y)/sqrt(y) - log x": log(X**2 + Y) / sqrt(Y) - log(X),
    "x^y + x^x - -3": X**Y + X**X + 3,
    "tanh(2w + b)·w": tanh(2 * X + Y) * X,
    "x1^3/3 - x_1 x₂/7": X**3 / 3 - X * Y / 7,
    "x*x - (y - x)*2 - (1 - x y)/(-4)": X * X - (Y - X) * 2 + (1 - X * Y) / 4,
}


@pytest.mark.parametrize(("text", "expected"), READINGS.items())
def test_value_gradient_and_hessian(text, expected):
    f = read_function(text)
    point = np.array([X, Y][: len(f.names)])
    nudges = 1e-6 * np.eye(len(point))
    assert f.value(point) == pytest.approx(expected)
    for exact, below in ((f.gradient_at, f.value), (f.hessian_at, f.gradient_at)):
        differences = [(below(point + h) - below(point - h)) / 2e-6 for h in nudges]
        np.testing.assert_allclose(exact(point), differences, rtol=1e-6, atol=1e-7)
    assert read_function(f.text).value(point) == pytest.approx(expected), "the title says something else"


def test_derivatives_are_tidy():
    slopes = read_function("x^3/3 - 2x + 5xy - y^2").gradient
    assert [as_text(slope).replace("\u2009", "") for slope in slopes] == ["x² − 2 + 5y", "5x − 2y"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9**9**9", "larger than"),
        ("x + 1e999", "larger than"),
        ("(" * 40 + "x" + ")" * 40, "nested"),
        ("-" * 90 + "x", "nested"),
        ("x+" * 200 + "x", "200 characters"),
        ("sin(x)" * 20, "too long"),
        ("print(x)", "cannot read"),
        ("", "ends where"),
        ("(x + 1", "closing"),
        ("|x + (1)", "closing “[|]”"),
        ("x 2", "“2” is not allowed"),
        ("sin^2(x)", "power after the bracket"),
        ("x2 - 2x", "A square is"),
        ("7", "variables"),
        ("x/0", "divides by zero"),
        ("log2(x)", "natural"),
        ("sin -2(x)", "put brackets"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=f"function: .*{cause}"):
        read_function(text)
