"""XOR built by hand, and convex regions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import Delaunay

import engine
from engine.topics.perceptron import convex_region, xor_network

NETWORKS, REGIONS = xor_network.KIND.examples, convex_region.KIND.examples


@pytest.mark.parametrize(
    ("name", "hidden", "outputs", "gates"),
    [
        ("OR, NAND and AND", [[0, 1], [1, 1], [1, 1], [1, 0]], [0, 1, 1, 0], ["OR", "NAND", "AND"]),
        ("Another threshold function", [[]] * 4, [0, 1, 1, 0], ["XOR"]),
        ("One or the other", [[0, 0], [0, 1], [1, 0], [0, 0]], [0, 1, 1, 0], ["", "", "OR"]),
        ("A poor hidden layer", [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 1], ["", "", "OR"]),
    ],
)
def test_truth_tables(name, hidden, outputs, gates):
    answer = engine.solve(NETWORKS[name]).answer
    assert (answer["hidden"], answer["outputs"], NETWORKS[name].gates()) == (hidden, outputs, gates)


def test_a_band_includes_its_ends_exactly():
    problem = NETWORKS["Another threshold function"].replace(output=[0.1, 0.2, 0], band=[0.2, 0.3])
    assert engine.solve(problem).answer["outputs"] == [0, 1, 0, 1]
    with pytest.raises(engine.InputError, match="band: the low end"):
        problem.replace(band=[1, 0])


@pytest.mark.slow
@given(st.integers(3, 10), st.integers(0, 10**6))
def test_inside_matches_a_triangulation(count, seed):
    rng = np.random.default_rng(seed)
    corners, point = rng.normal(size=(count, 2)), rng.normal(size=2) / 2
    trace = engine.solve({"kind": "convex_region", "corners": corners.tolist(), "point": point.tolist()})
    assert trace.answer["inside"] == (Delaunay(corners).find_simplex(point) >= 0)


def test_the_region_examples_do_what_they_say():
    outside = engine.solve(REGIONS["Just outside a triangle"]).answer
    assert (outside["units"][0], outside["hidden"], outside["inside"]) == ([-1, 6, 9], [1, 0, 1], False)
    assert engine.solve(REGIONS["On an edge"]).answer["inside"]
    assert not engine.solve(REGIONS["On an edge"].replace(at_zero="silent")).answer["inside"]
    assert engine.solve(REGIONS["A shape that is not convex"]).answer["hidden"] == [1, 1, 1]


@pytest.mark.parametrize("corners", [[], [[1, 1]] * 3, [[0.1, 0.1], [0.2, 0.3], [0.3, 0.5]]])
def test_a_flat_region_is_refused(corners):
    with pytest.raises(engine.InputError, match="corners: a region needs three"):
        engine.solve({"kind": "convex_region", "corners": corners})


def test_an_xor_question_does_not_list_the_outputs_that_it_asks_for():
    _, inputs = engine.solve(NETWORKS["OR, NAND and AND"]).exercise().givens
    assert [list(row) for row in inputs.rows] == [[0, 0], [0, 1], [1, 0], [1, 1]]
