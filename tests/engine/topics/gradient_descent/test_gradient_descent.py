"""Descent, momentum and Newton's method against hand results, and each example's claim."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import InputError, solve
from engine.kinds import find_kind, validate
from pages.gradient_descent import VIEWS
from ui.rendering import render


def run(function, start, **fields):
    return solve({"kind": "gradient_descent", "function": function, "start": start, **fields})


def example(name, kind="gradient_descent", **changes):
    return solve(find_kind(kind).examples[name].replace(**changes))


def test_the_published_parabola():
    for answer in (run("x^2-2x", 4, rate=0.4).answer, example("A good learning rate").answer):
        assert answer["path"][1:4, 0] == pytest.approx([1.6, 1.12, 1.024])
        assert (answer["point"][0], answer["value"]) == pytest.approx((1, -1), abs=1e-4)


def test_momentum_and_newton_by_hand():
    path = run("x^2", 1, rate=0.1, momentum=0.5, method="momentum").answer["path"]
    assert path[:4, 0] == pytest.approx([1, 0.8, 0.54, 0.302])
    assert run("x^3/3 - 2x", 1, method="newton").answer["path"][1:3, 0] == pytest.approx([3 / 2, 17 / 12])
    assert run("x^2 + xy + y^2 - 3x", [5, 5], method="newton").answer["path"][1] == pytest.approx([2, -1])


@pytest.mark.parametrize(
    ("function", "start", "fields", "words"),
    [
        ("x^4", 3, {"rate": 10}, "Diverges"),
        ("sqrt(x)", 0.1, {"rate": 1}, "cannot be computed"),
        ("3x", 0, {"method": "newton"}, "no inverse"),
        ("x^3", 1, {"method": "newton"}, "stationary point"),
        ("e^x", -20, {}, "stationary point"),
    ],
)
def test_bad_endings_are_told_truly(function, start, fields, words):
    assert words in run(function, start, **fields).summary()


def test_bad_starts_are_refused():
    for function, start in (("ln x", -1), ("xy", [1])):
        with pytest.raises(InputError, match=r"^start"):
            run(function, start)


def test_rate_examples():
    small = example("Learning rate too small").answer
    assert np.all(np.diff(small["values"]) < 0) and small["point"][0] > 2.5
    large = example("Learning rate too large").answer
    sides = large["path"][:, 0] - 1
    assert np.all(sides[1:] * sides[:-1] < 0) and large["verdict"] == "converged"
    assert np.all(np.diff(example("Divergence").answer["values"]) > 0)


def test_landscape_examples():
    deep, hump, shallow = np.sort(np.roots([4, 0, -8, 2]))
    race = example("Two minima", "descent_race").answer
    ends = [
        (example("Local minimum").answer, shallow),
        (example("Local minimum", start=[hump - 0.3]).answer, deep),
        (example("Momentum passes a local minimum").answer, deep),
        (example("Fitting parabolas", "newton_method").answer, shallow),
        (example("Converges to a maximum", "newton_method").answer, hump),
        (race["plain"], shallow),
        (race["newton"], shallow),
        (race["momentum"], deep),
    ]
    assert [answer["point"][0] for answer, _ in ends] == pytest.approx([end for _, end in ends], abs=1e-3)
    assert "saddle" in example("Saddle point").summary()
    assert "minimum" in example("Saddle point", start=[-2, 0.1]).summary()
    x, y = example("Narrow valley").answer["path"].T
    assert np.all(y[1:] * y[:-1] < 0) and np.all(x < 0)


def test_surface_examples():
    hills = [
        example("Several local minima", "descent_surface", start=[1, y]).answer["point"] for y in (0.3, 2.5)
    ]
    assert np.linalg.norm(hills[0] - hills[1]) > 2
    sliding = example("Leaving a saddle point", "descent_surface").answer
    assert np.linalg.norm(sliding["path"], axis=1).min() < 0.05 and sliding["value"] == pytest.approx(-1)
    x, y = example("Curved valley", "descent_surface").answer["path"][10:].T
    assert abs(y - x**2).max() < 0.3 and np.all(np.diff(x) > 0) and x[-1] < 0.9


def test_newton_examples():
    assert len(example("A quadratic", "newton_method").answer["path"]) == 2
    valley = example("Curved valley", "newton_method").answer
    assert valley["point"] == pytest.approx([1, 1], abs=1e-3) and np.diff(valley["values"]).max() > 0
    assert "saddle" in example("Converges to a saddle point", "newton_method").summary()
    assert "minimum" in run("x^2 + y^4/4 - y^2", [-2, 0.5], updates=200).summary()


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("Narrow valley", ["newton", "momentum", "plain"]),
        ("Curved valley", ["newton", "momentum", "plain"]),
        ("Too much momentum", ["newton", "plain", "momentum"]),
    ],
)
def test_race_order(name, order):
    answer = example(name, "descent_race").answer
    first, second, third = (len(answer[method]["path"]) for method in order)
    assert first < second < third and answer[order[2]]["verdict"] == "unfinished"


FUNCTIONS = st.recursive(
    st.sampled_from(["x", "y", "x", "2", "0", "0.5", "1e9"]),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from(["ln", "sqrt", "exp", "abs", "tan", "-"]), inner)
    ),
    max_leaves=5,
)


@pytest.mark.slow
@settings(max_examples=120)
@given(
    FUNCTIONS,
    st.tuples(*[st.sampled_from([0, 1, -2, 0.3, 1e6, 1e-200])] * 2),
    st.sampled_from([1e-9, 0.1, 1e6]),
    st.sampled_from(VIEWS),
)
def test_any_function_is_refused_or_drawn(function, start, rate, view):
    fields = {"function": function, "start": start[: 1 + ("y" in function)], "rate": rate, "updates": 6}
    try:
        problem = validate({"kind": view.kind, **fields})
    except InputError as error:
        assert error.field == "function"
    else:
        assert render(view, problem, None, 4).payload


@pytest.mark.parametrize(
    ("function", "start", "rate", "diverges"),
    [
        ("x^2", 1, 1.05, True),  # each update multiplies x by −1.1
        ("-x^2", 1, 0.1, True),  # by 1.2, so f falls without limit
        ("x^2", 1, 0.01, False),
        ("x^4 - 2x^2", 0.001, 0.01, False),  # the moves grow as it leaves the maximum, but it settles at 1
    ],
)
def test_an_unfinished_run_is_said_to_diverge_only_if_it_does(function, start, rate, diverges):
    fields = {"function": function, "start": [start], "rate": rate}
    alone, race = (engine.solve({"kind": kind, **fields}) for kind in ("gradient_descent", "descent_race"))
    assert alone.answer["verdict"] == "unfinished" and alone.answer["diverges"] == diverges
    assert alone.summary().startswith("Diverges" if diverges else "Not converged")
    assert race.summary().startswith("Plain diverges" if diverges else "Plain has not converged")


@pytest.mark.parametrize(("start", "end"), [([1, 3], [0.8, 3]), ([1], [0.8])])
def test_a_variable_named_only_in_the_heading_is_kept_if_it_has_a_start(start, end):
    fields = {"kind": "gradient_descent", "function": "f(x, y) = x^2", "start": start, "updates": 1}
    assert engine.solve(fields).answer["point"] == pytest.approx(end)
