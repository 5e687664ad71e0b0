"""The views on the drawn data set. Presets were chosen on seeds below 30."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import kneighbors_graph
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import LabelPropagation
from sklearn.svm import SVC

import engine
from engine.data.toy_data import clouds, moons, ring, wave
from engine.kinds import find_kind
from engine.topics.paradigms.algorithms.label_propagation import propagate
from engine.topics.paradigms.algorithms.self_training import fit_neuron
from engine.topics.paradigms.algorithms.supervised import fit_svm, kernel_values
from pages.paradigms import VIEWS
from ui.rendering import render

SEEDS = range(100, 110)


def runs(kind, name, data=None, **changes):
    """The preset on fresh draws of its data, and with fresh seeds of its own."""
    problem = find_kind(kind).examples[name].replace(**changes)
    fresh = [(data(s) if data else {}) | ({"seed": s} if hasattr(problem, "seed") else {}) for s in SEEDS]
    return [engine.solve(problem), *(engine.solve(problem.replace(**each)) for each in fresh)]


def values(traces, name):
    return np.array([trace.answer[name] for trace in traces])


@pytest.mark.parametrize("seed", SEEDS)
def test_kmeans_matches_scikit_learn_and_j_never_rises(seed):
    x = np.random.default_rng(seed).normal(size=(7 if seed % 2 else 50, 2))
    trace = engine.solve({"kind": "kmeans_clustering", "points": x.tolist(), "centres": x[:2].tolist()})
    reference = KMeans(2, init=x[:2], n_init=1, tol=0).fit(x)
    np.testing.assert_allclose(trace.answer["centres"], reference.cluster_centers_, atol=1e-12)
    assert trace.answer["inertia"] == pytest.approx(reference.inertia_)
    assert np.diff([trace.inertia(s) for s in range(trace.assigning_steps - 1, trace.steps)]).max() < 1e-12


def test_kmeans_presets():
    def agreement(trace):
        share = np.mean(trace.answer["clusters"] == trace.problem.y)
        return max(share, 1 - share)

    two = runs("kmeans_clustering", "Two clusters", clouds)
    assert min(map(agreement, two)) == 1
    assert max(map(agreement, runs("kmeans_clustering", "A ring", ring))) < 0.8
    assert all(
        values(runs("kmeans_clustering", "Too many centres", clouds), "inertia") < values(two, "inertia")
    )
    assert runs("kmeans_clustering", "A bad start")[0].answer["inertia"] == 36
    assert runs("kmeans_clustering", "A bad start", centres=[[0, 0], [3, 2.5]])[0].answer["inertia"] == 4


def test_propagation_matches_scikit_learn():
    x = np.random.default_rng(5).normal(size=(30, 2))
    labels = [0, 1] * 15
    problem = {"points": x.tolist(), "labels": labels, "given": 2, "neighbours": 5, "tolerance": 1e-12}
    graph = kneighbors_graph(x, 5).toarray()
    links = np.maximum(graph, graph.T)
    # Rows that sum to 1 make the reference independent of how it normalises.
    reference = LabelPropagation(
        lambda *_: links / links.sum(axis=1, keepdims=True), max_iter=10**5, tol=1e-12
    )
    shares = reference.fit(x, labels[:4] + [-1] * 26).label_distributions_
    scores = engine.solve({"kind": "label_propagation", **problem}).answer["scores"]
    np.testing.assert_allclose(scores, shares[:, 1] - shares[:, 0], atol=1e-8)


def test_propagation_along_a_path_ends_on_a_straight_line():
    links = np.array([[0, 1, 1, 2, 2, 3, 3, 4], [1, 0, 2, 1, 3, 2, 4, 3]])
    start = np.array([-1.0, 0, 0, 0, 1])
    *_, (f, converged) = propagate(links, start, start != 0, 1e-12)
    assert converged and f.tolist() == [-1, -0.5, 0, 0.5, 1]


def test_propagation_presets():
    assert values(runs("label_propagation", "Two clusters", clouds), "accuracy").mean() > 0.95
    assert values(runs("label_propagation", "Two moons", moons), "accuracy").min() == 1
    assert values(runs("label_propagation", "Too many links", moons), "accuracy").max() < 0.95
    assert all(-1 in labels for labels in values(runs("label_propagation", "Too few links", moons), "labels"))


def test_the_neuron_of_self_training_reaches_the_logistic_regression_of_scikit_learn():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(60, 2))
    t = x @ [1, -0.5] + rng.normal(0.3, 1, 60) > 0
    reference = LogisticRegression(C=np.inf, tol=1e-10).fit(x, t)
    w = fit_neuron(np.c_[x, np.ones(60)], t * 1.0, epochs=1000)
    np.testing.assert_allclose(w, [*reference.coef_[0], *reference.intercept_], atol=1e-5)


def test_self_training_presets():
    gradual = runs("self_training", "Two clusters", clouds)
    assert np.mean(values(gradual, "accuracy") > values(gradual, "first_accuracy")) > 0.9
    assert np.median(values(gradual, "accuracy")) == gradual[0].answer["accuracy"] == 1
    for trace in runs("self_training", "All at once", clouds) + runs("self_training", "Two moons", moons):
        assert any(trace.answer["pseudo_labels"] == 1 - trace.problem.y)


def test_self_training_adopts_the_points_farthest_from_its_line_and_stops_when_unsure():
    trace = runs("self_training", "Two clusters")[0]
    distance = abs(trace.problem.x[2:] @ trace.weights[0, :2] + trace.weights[0, 2])
    assert set(trace.adopted[0]) == set(np.argsort(distance)[-4:] + 2)
    assert engine.solve(trace.problem.replace(threshold=1)).steps == 1


@pytest.mark.slow
def test_classification_presets():
    def accuracies(name, data):
        traces = runs("supervised_classification", name, data)
        return values(traces, "network_accuracy"), values(traces, "svm_accuracy")

    for name, data in (("Two clusters", clouds), ("Two moons", moons)):
        assert np.mean(accuracies(name, data), axis=1).min() > 0.97
    network, svm = accuracies("A ring and a linear SVM", ring)
    assert svm.max() < 0.8 < network.min()
    network, svm = accuracies("A ring and one hidden neuron", ring)
    assert network.max() < 0.85 < svm.min()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_kernel_values_give_the_output_of_scikit_learn(kernel):
    x, t, u = np.array(moons()["points"]), moons()["labels"], np.array([0.3, -0.4])
    svm = fit_svm(x, t, kernel, 1, classify=True)
    f = svm.dual_coef_[0] @ kernel_values(svm, u) + svm.intercept_
    np.testing.assert_allclose(f, svm.decision_function([u]))


def test_the_svm_is_the_documented_one():
    trace = runs("supervised_classification", "Two moons")[0]
    x, t = trace.problem.x, trace.problem.y
    reference = make_pipeline(StandardScaler(), SVC(C=10, gamma=1)).fit(x, t)
    np.testing.assert_allclose(trace.decision(x), reference.decision_function(x), atol=0.01)


@pytest.mark.slow
def test_regression_presets():
    for name in ("network_mse", "svm_mse"):
        assert values(runs("supervised_regression", "A wave", wave), name).max() < 0.3
        assert values(runs("supervised_regression", "Underfitting", wave), name).min() > 0.8
        assert values(runs("supervised_regression", "Two clusters", clouds), name).min() > 0.1


coordinate = st.sampled_from([0, 1, -2.5, 1e-300, 1e15, -1e15, 0.1])


@pytest.mark.slow
@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.tuples(coordinate, coordinate), st.integers(0, 1)), max_size=7))
def test_any_drawing_is_shown_or_refused(rows):
    drawing = {"points": [point for point, _ in rows], "labels": [label for _, label in rows]}
    for view in (view for view in VIEWS if "points" in view.empty):
        problem = view.engine.model(**drawing)
        assert render(view, problem, None, 4).payload
        try:
            assert "undefined" not in engine.solve(problem).summary()
        except engine.InputError as error:
            assert error.field in ("points", "labels", "given", "clusters")
