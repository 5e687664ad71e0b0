"""Losses, fits and norms against scikit-learn, scipy and finite differences, and each example's claim."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn import metrics
from sklearn.linear_model import Lasso, Ridge

import engine
from engine import InputError, solve
from engine.kinds import find_kind, validate
from engine.topics.losses.algorithms.costs import least_absolute_lines, least_squares_line
from engine.topics.losses.algorithms.norms import norm
from engine.topics.losses.algorithms.penalties import lasso, ridge
from engine.typeset import typeset
from pages.losses import VIEWS
from ui.rendering import render

SEEDS = range(8)


def answer(kind, **fields):
    return solve({"kind": kind, **fields}).answer


def example(kind, name, **changes):
    return solve(find_kind(kind).examples[name].replace(**changes)).answer


@pytest.mark.parametrize(
    ("loss", "reference"),
    [
        ("absolute", metrics.mean_absolute_error),
        ("squared", metrics.mean_squared_error),
        ("log", metrics.log_loss),
    ],
)
def test_costs_and_derivatives(loss, reference):
    a, y = np.array([0.6, 0.9, 0.2, 0.7]), [1, 1, 0, 0]
    got = answer("sample_losses", predictions=a.tolist(), targets=y, loss=loss)
    assert got["cost"] == pytest.approx(reference(y, a))
    slopes = [4 * (reference(y, a + h) - reference(y, a - h)) / 2e-6 for h in 1e-6 * np.eye(4)]
    assert got["derivatives"] == pytest.approx(slopes)


def test_class_log_loss():
    got = example("class_log_loss", "Three classes")
    assert got["cost"] == pytest.approx(-np.log(0.5 * 0.8 * 0.1) / 3)
    assert got["derivatives"][2] == pytest.approx([0, 0, -10])
    assert example("class_log_loss", "Equal probabilities")["losses"] == pytest.approx([np.log(4)] * 2)
    assert example("class_log_loss", "Equal probabilities", base="2")["cost"] == pytest.approx(2)
    assert np.ptp(example("class_log_loss", "Only the true class matters")["losses"]) == 0
    rows = find_kind("class_log_loss").examples["Three classes"].with_probability(0, 0, 0.75)
    assert rows[0] == [0.75, 0.15, 0.1]


def test_loss_examples():
    assert abs(example("sample_losses", "L2 loss")["derivatives"]).tolist() == [3, 2, 1, 6]
    assert abs(example("sample_losses", "L1 loss")["derivatives"]).tolist() == [1] * 4
    l2, l1 = (
        example("sample_losses", "One outlier", loss=loss)["losses"] for loss in ("squared", "absolute")
    )
    assert l2[3] / l2.sum() > 0.9 > l1[3] / l1.sum()
    *unsure, sure = example("sample_losses", "Confident and wrong")["losses"]
    assert sure > sum(unsure)


@pytest.mark.parametrize("seed", SEEDS)
def test_fits_match_polyfit_and_a_linear_programme(seed):
    points = np.random.default_rng(seed).integers(-9, 9, (9, 2))
    (x, y), got = points.T, answer("outlier_fit", points=points.tolist())
    assert (got["l2"]["w"], got["l2"]["b"]) == pytest.approx(np.polyfit(x, y, 1))
    equations = np.c_[x, np.ones(9), np.eye(9), -np.eye(9)]
    best = linprog([0, 0, *[1] * 18], A_eq=equations, b_eq=y, bounds=[(None, None)] * 2 + [(0, None)] * 18)
    assert abs(got["l1"]["w"] * x + got["l1"]["b"] - y).sum() == pytest.approx(best.fun)


def test_one_outlier_moves_only_the_least_squares_line():
    x, y = np.arange(5.0), np.array([0, 1, 12, 3, 4.0])  # y = x, but the middle point is 10 too high
    w, b, _ = least_absolute_lines(x, y)
    assert least_squares_line(x, y) == (1, 2) and (set(w), set(b)) == ({1}, {0})


def test_the_norms_of_a_3_4_5_triangle():
    assert [norm(np.array([3.0, 0, -4]), p) for p in (0, 1, 2, np.inf)] == [2, 7, 5, 4]


def test_with_orthonormal_features_lasso_subtracts_and_ridge_divides():
    c, strengths = np.array([3.0, -2, 0.5]), np.array([2.0])
    assert lasso(np.eye(3), c, strengths).tolist() == [[2, -1, 0]]
    np.testing.assert_allclose(ridge(np.eye(3), c, strengths), [c / 3])


def test_outlier_examples():
    trend = find_kind("outlier_fit").examples["One outlier"].points[1:]
    low, high = (answer("outlier_fit", points=[*trend, (9, y)]) for y in (12, 20))
    assert high["l1"]["w"] == pytest.approx(low["l1"]["w"]) and high["l2"]["w"] > low["l2"]["w"] + 0.5
    calm, far = (example("outlier_fit", name) for name in ("No outlier", "An outlier in x"))
    assert calm["l1"]["w"] == pytest.approx(calm["l2"]["w"], abs=0.02)
    assert far["l1"]["w"] < 0 and far["l2"]["w"] < 0
    assert not example("outlier_fit", "Several best lines for L1")["l1_unique"]


@pytest.mark.parametrize("name", find_kind("vector_norms").examples)
def test_norms_match_numpy(name):
    problem = find_kind("vector_norms").examples[name]
    expected = [np.linalg.norm(problem.vector, p) for p in (0, 1, 2, problem.p, np.inf)]
    assert list(solve(problem).answer.values()) == pytest.approx(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_planted_sparse_solution_is_found(seed):
    rng = np.random.default_rng(seed)
    a, planted = rng.normal(size=(4, 6)).round(2), rng.permutation([2, -1, 0, 0, 0, 0])
    b = (a @ planted).round(2)
    got = answer("sparsest_solution", matrix=a.tolist(), targets=b.tolist())
    assert got["l0"] == pytest.approx(planted) and got["l2"] == pytest.approx(np.linalg.pinv(a) @ b)
    assert abs(got["l1"]).sum() == pytest.approx(linprog(np.ones(12), A_eq=np.c_[a, -a], b_eq=b).fun)


def test_sparse_examples():
    one, fooled = (
        example("sparsest_solution", name) for name in ("One column is enough", "L1 differs from L0")
    )
    assert one["l0"].tolist() == one["l1"].tolist() == [0, 0, 2, 0] and one["l2"].all()
    assert (fooled["l0"].tolist(), fooled["l1"].tolist()) == ([0, 0, 4], [1, 1, 0])
    assert len(solve(find_kind("sparsest_solution").examples["The search is exponential"]).attempts) == 22


@pytest.mark.parametrize("seed", SEEDS)
def test_lasso_and_ridge_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(1, 2, (15, 2 + seed % 5)), rng.normal(3, 2, 15)
    got = answer("lasso_ridge", inputs=x.tolist(), targets=y.tolist(), strength=2)
    for step in (3, 17, 40):
        models = {"lasso": Lasso(step / 40, tol=1e-12, max_iter=100_000), "ridge": Ridge(15 * step / 20)}
        for name, model in models.items():
            weights = model.fit(x, y).coef_
            assert got[name]["path"][step] == pytest.approx(weights, abs=1e-8)
            assert np.array_equal(got[name]["path"][step] == 0, weights == 0)
    assert [got[name]["bias"] for name in models] == pytest.approx([m.intercept_ for m in models.values()])


def test_penalty_examples():
    for name, nonzero in (
        ("Lasso gives a zero weight", [0]),
        ("Two similar features", [0]),
        ("Five features", [0, 1]),
    ):
        got = example("lasso_ridge", name)
        assert np.flatnonzero(got["lasso"]["weights"]).tolist() == nonzero and got["ridge"]["weights"].all()
    assert np.ptp(example("lasso_ridge", "Two similar features")["ridge"]["weights"]) < 0.05


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("sample_losses", {"predictions": [0], "targets": [1], "loss": "log"}, "predictions: .*infinite"),
        ("class_log_loss", {"probabilities": [[0.5, 0.2]], "targets": [0]}, "sum to 0.7"),
        ("outlier_fit", {"points": [[1, 1], [1, 2]]}, "points: a line needs"),
        ("sparsest_solution", {"matrix": [[1, 1], [1, 1]], "targets": [1, 2]}, "contradict"),
        (
            "lasso_ridge",
            {"inputs": [[1, 2], [2, 4], [3, 6]], "targets": [1, 2, 3]},
            "inputs: .*linear combination",
        ),
    ],
)
def test_refusals(kind, fields, message):
    with pytest.raises(InputError, match=message):
        answer(kind, **fields)


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from(VIEWS), st.integers(1, 8), st.integers(1, 6), st.integers(0, 10**6))
def test_any_numbers_are_refused_or_drawn(view, rows, columns, seed):
    rng = np.random.default_rng(seed)
    pool = [[0], [0, 1], [0, 0.5, 1], [-3, 0, 1, 2, 0.1], [1e-300, 1e-4, 1, 1e4], [-1e15, 1e6, 1]][seed % 6]
    table, y = rng.choice(pool, (rows, columns)), rng.choice(pool, rows).tolist()
    shares = (abs(table) + 1e-9) / (abs(table) + 1e-9).sum(axis=1, keepdims=True)
    fields = {
        "sample_losses": {
            "predictions": table[:, 0].tolist(),
            "targets": y,
            "loss": str(rng.choice(["absolute", "squared", "log"])),
        },
        "class_log_loss": {"probabilities": shares.tolist(), "targets": [0] * rows},
        "outlier_fit": {"points": np.c_[table[:, 0], y].tolist()},
        "vector_norms": {"vector": y, "p": float(rng.choice([0.25, 20]))},
        "sparsest_solution": {"matrix": table[:4].tolist(), "targets": y[:4]},
        "lasso_ridge": {"inputs": table.tolist(), "targets": y},
    }[view.kind]
    try:
        problem = validate({"kind": view.kind, **fields})
    except InputError as error:
        assert error.field.startswith(tuple(fields))
    else:
        assert render(view, problem, None, 4).payload


def test_a_point_on_the_l1_line_has_no_loss_at_all():
    for problem in find_kind("outlier_fit").examples.values():
        trace = engine.solve(problem)
        assert [trace.working(2 + i).lines[-1].value for i in trace.through] == [0, 0]


def test_lasso_s_zero_is_written_as_exact():
    trace = engine.solve(find_kind("lasso_ridge").examples["Lasso gives a zero weight"])
    assert typeset(trace.working(trace.steps - 1).lines[1]).slots[-2:] == ["=", "0"]
