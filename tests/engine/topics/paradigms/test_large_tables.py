"""More points than are drawn."""

import json
import zlib

import numpy as np
import pytest
from sklearn.neighbors import kneighbors_graph

from engine.topics.paradigms.algorithms.label_propagation import nearest_by_tree, nearest_neighbours
from engine.topics.paradigms.label_propagation import nearest_links
from pages.paradigms import VIEWS
from ui.rendering import render
from ui.solving import solved

LABELS = np.arange(1200) % 2
POINTS = np.random.default_rng(0).normal(size=(1200, 2)) + 3 * LABELS[:, np.newaxis]


def test_links_match_scikit_learn():
    graph = kneighbors_graph(POINTS, 4).toarray()
    assert nearest_links(POINTS, 4).T.tolist() == np.argwhere(graph + graph.T).tolist()


def test_of_equally_near_points_the_earlier_is_linked():
    corners = np.array([[0.1, 0.1], [0.1, 0.3], [0.3, 0.1], [0.3, 0.3]])
    assert [(a, b) for a, b in nearest_links(corners, 1).T.tolist() if a < b] == [(0, 1), (0, 2), (1, 3)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "view", [view for view in VIEWS if "points" in view.empty], ids=lambda view: view.name
)
def test_a_sample_is_drawn_and_each_dot_stands_for_its_own_point(view):
    more = {"per_round": 100} if view.kind == "self_training" else {}
    problem = view.engine.model(points=POINTS.tolist(), labels=LABELS.tolist(), **more)
    assert solved(problem).steps
    chart = json.loads(zlib.decompress(render(view, problem, None, 4).payload))["scene"]["panels"][0]
    dots = [mark for mark in chart["marks"] if mark.get("id", "").startswith("point")]
    assert len(dots) == 400 and "400 of 1,200 points shown" in json.dumps(chart["legend"])
    for dot in dots:
        index = int(dot["id"].removeprefix("point"))
        assert [index, dot["x"], dot["y"]] == dot["handle"]["key"] == [index, *POINTS[index]]
        assert dot.get("pick", str(index)) == str(index)


@pytest.mark.slow
@pytest.mark.parametrize("k", [1, 4, 30])
@pytest.mark.parametrize("layout", ["scattered", "grid", "two places", "one far outlier"])
def test_the_tree_finds_the_same_neighbours_as_comparing_all_pairs(layout, k):
    rng = np.random.default_rng(k)
    x = {
        "scattered": rng.normal(size=(400, 2)),
        "grid": rng.integers(0, 9, (400, 2)) / 10,
        "two places": np.repeat(rng.integers(0, 2, (400, 1)), 2, axis=1).astype(float),
        "one far outlier": np.r_[rng.normal(size=(399, 2)), [[1e7, 0]]],
    }[layout]
    found, unsure = nearest_by_tree(x, k)
    sure = np.setdiff1d(np.arange(400), unsure)
    assert found[sure].tolist() == [row.tolist() for row in nearest_neighbours(x, k, sure)]
    assert layout == "one far outlier" or len(sure) > 380


@pytest.mark.slow
def test_links_from_the_tree_match_scikit_learn():
    points = np.random.default_rng(1).normal(size=(5000, 2))
    graph = kneighbors_graph(points, 4)
    expected = sorted(np.transpose((graph + graph.T).nonzero()).tolist())
    assert nearest_links(points, 4).T.tolist() == expected
