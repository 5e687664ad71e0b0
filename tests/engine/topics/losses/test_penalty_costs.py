import numpy as np
import pytest
from sklearn.metrics import mean_squared_error

import engine
from engine.topics.losses.lasso_ridge import KIND

GIVEN = KIND.examples["The cost of given weights"]


def test_the_example_matches_a_calculation_by_hand():
    # ŷ = (3, −0.5, 2.5, 5.5), so the errors are 1, 0.5, −1.5 and 0.5.
    expected = {"mse": 3.75 / 4, "l1": 3.5, "l2_squared": 9.25, "lasso": 2.6875, "ridge": 5.5625}
    assert engine.solve(GIVEN).answer["costs"] == pytest.approx(expected)


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_no_given_weights_cost_less_than_the_fitted_ones(difficulty):
    for seed in range(5):
        problem = KIND.question(np.random.default_rng(seed), difficulty)
        answer = engine.solve(problem).answer
        predictions = np.dot(problem.inputs, problem.weights) + problem.bias
        assert answer["costs"]["mse"] == pytest.approx(mean_squared_error(problem.targets, predictions))
        for method in ("lasso", "ridge"):
            best = problem.replace(weights=answer[method]["weights"].tolist(), bias=answer[method]["bias"])
            assert engine.solve(best).answer["costs"][method] <= answer["costs"][method] + 1e-9


def test_many_samples_have_costs_but_no_exercise():
    trace = engine.solve(KIND.examples["Five features"].replace(weights=[3, -2, 0, 0, 0]))
    assert trace.exercise() is None and trace.working(trace.steps - 1).title == "Regularised costs."


def test_the_weights_must_match_the_features():
    with pytest.raises(engine.InputError, match="one per feature"):
        engine.solve(GIVEN.replace(weights=[1, 2, 3]))
