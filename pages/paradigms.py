"""Learning with no labels, a few, all of them, or rewards; and a map of the field."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.topics.paradigms.algorithms.apriori import apriori, association_rules
from engine.topics.paradigms.algorithms.kmeans import kmeans, kmeans_plus_plus
from engine.topics.paradigms.algorithms.label_propagation import nearest_neighbours, propagate
from engine.topics.paradigms.algorithms.q_learning import q_learning, value_iteration
from engine.topics.paradigms.algorithms.self_training import self_train
from engine.topics.paradigms.algorithms.supervised import fit_svm, make_network, network_output
from engine.topics.paradigms.association_rules import AssociationRules
from engine.topics.paradigms.field_map import AREAS, FieldMap, MapTrace
from engine.topics.paradigms.grid_world import FLOOR, GOAL, MAX_SIDE, START
from engine.topics.paradigms.kmeans_clustering import MAX_CLUSTERS, KMeans
from engine.topics.paradigms.q_learning import QLearning
from ui.catalogue import CATALOGUE
from ui.editors.controls import next_seed, numerals
from ui.editors.labelled_table import own_points
from ui.editors.matrix import Rows, matrix
from ui.editors.points import NO_POINTS
from ui.form import Form
from ui.scene import Changes
from ui.topics.paradigms import few_labels, field_map, grid, plane, supervised, unsupervised
from ui.views import View


def kmeans_controls(form: Form[KMeans]) -> None:
    def set_count(_: KMeans, k: int) -> Changes:
        return {"clusters": k, "centres": ()}

    def new_start(problem: KMeans) -> Changes:
        return {"centres": (), "seed": next_seed(problem.seed)}

    form.choice(
        "clusters", "Clusters k", numerals(range(1, MAX_CLUSTERS + 1)), writer=set_count, reversible=True
    )
    if form.problem.centres or form.trace:
        rows = [f"centre {j + 1}" for j in range(len(form.problem.centres) or form.problem.clusters)]
        matrix(
            form,
            "centres",
            "Starting centres",
            lambda p: p.starts().tolist(),
            rows=rows,
            columns=["x₁", "x₂"],
        )
    form.button("New random start", new_start, anew=True)
    own_points(form, lambda *_: {"centres": ()}, scaling="never", unlabelled=("x₁", "x₂"))


def basket_controls(form: Form[AssociationRules]) -> None:
    def write(_: Any, text: str) -> Changes:
        rows = [[item.strip() for item in line.split(",") if item.strip()] for line in text.splitlines()]
        return {"baskets": [row for row in rows if row]}

    typed = "\n".join(", ".join(basket) for basket in form.problem.baskets)
    form.text("baskets", "Baskets: one a line, with commas", value=typed, writer=write, lines=8)
    form.slider("min_support", "Minimum support", 0.05, 1, 0.05)
    form.slider("min_confidence", "Minimum confidence", 0, 1, 0.05)


def type_new_point(form: Form[Any]) -> None:
    def read(problem: Any) -> Rows:
        return [problem.new_point(problem.probe).tolist()] if problem.points else []

    matrix(form, "probe", "The new point", read, lambda _, rows: {"probe": rows[0]}, columns=["x₁", "x₂"])


def self_training_controls(form: Form[Any]) -> None:
    def fit_to_table(data: Changes, _: Any) -> Changes:
        return {"probe": None, "per_round": max(form.problem.per_round, len(data["points"]) // 20)}

    form.slider("given", "Labels per class", 1, 10)
    form.slider("per_round", "Pseudo-labels per round", 1, max(40, len(form.problem.points) // 10))
    form.slider("threshold", "Minimum confidence", 0.5, 0.99, 0.01)
    own_points(form, fit_to_table, scaling="never")
    form.fold("Type the new point", type_new_point)


def propagation_controls(form: Form[Any]) -> None:
    form.slider("given", "Labels per class", 1, 10)
    form.slider("neighbours", "Nearest neighbours k", 1, 15)
    form.scale("tolerance", "Stop when changes are below", [1e-6, 1e-4, 0.001, 0.005, 0.02])
    own_points(form, scaling="never")


def supervised_controls(form: Form[Any]) -> None:
    def training(form: Form[Any]) -> None:
        form.number("epochs", "Epochs", 50)
        form.number("seed", "Random seed")

    form.slider("hidden", "Hidden neurons", 1, 6)
    form.choice("kernel", "SVM: kernel", {"linear": "Linear", "rbf": "Gaussian"})
    form.scale("penalty", "SVM: penalty C", [0.01, 0.1, 1.0, 10.0, 100.0])
    unlabelled = ("input x", "target y") if form.problem.kind == "supervised_regression" else None
    own_points(form, lambda *_: {"probe": None}, scaling="never", unlabelled=unlabelled)
    form.fold("Type the new point", type_new_point)
    form.fold("The network's training", training)


def grid_controls(form: Form[QLearning]) -> None:
    def resized(problem: QLearning, size: Sequence[int]) -> Changes:
        return {"grid": problem.resized(*size)}

    def world(form: Form[QLearning]) -> None:
        size = [len(form.problem.grid), len(form.problem.grid[0])]
        for part, label in enumerate(("Rows", "Columns")):
            form.slider(
                f"size.{part}", label, 1, MAX_SIDE, value=size, part=part, writer=resized, reversible=True
            )
        for name in ("move", "goal", "coin", "pit"):
            form.number(f"{name}_reward", f"Reward for a {name}", 1)
        form.toggle("start_anywhere", "Start each episode anywhere")
        form.number("seed", "Random seed")

    form.slider("exploration", "Exploration ε", 0, 1, 0.05)
    form.slider("rate", "Learning rate η", 0.05, 1, 0.05)
    form.slider("discount", "Discount factor γ", 0, 0.99, 0.01)
    form.number("episodes", "Episodes", 50)
    form.fold("Size, rewards and starts", world)


def map_controls(form: Form[FieldMap]) -> None:
    form.choice("area", "Area", AREAS)


def milestone_links(form: Form[Any], trace: MapTrace) -> None:
    form.note("Open the simulation of a milestone:")
    with form.row():
        for milestone in trace.milestones:
            stem, _slash, view = milestone.topic.partition("/")
            if any(entry.stem == stem for entry in CATALOGUE):
                form.page_link(f"{milestone.year} {milestone.name}", stem, view)


on_drawing = partial(View, empty=NO_POINTS, sketch=plane.sketch)

VIEWS = [
    on_drawing(
        name="kmeans",
        title="k-means",
        question="Unsupervised learning: which clusters are in unlabelled data?",
        kind="kmeans_clustering",
        scene=unsupervised.kmeans,
        code=[kmeans, kmeans_plus_plus],
        sketch=partial(plane.sketch, classes=False),
        controls=kmeans_controls,
        main=["clusters", "New random start"],
    ),
    View(
        name="baskets",
        title="Association",
        question="Unsupervised learning: which items are often bought together?",
        kind="association_rules",
        scene=unsupervised.rules,
        code=[apriori, association_rules],
        controls=basket_controls,
        main=["min_support", "min_confidence"],
        extra=True,
        empty={"baskets": []},
    ),
    on_drawing(
        name="self_training",
        title="Self-training",
        question="Semi-supervised, inductive learning: can a model learn from its own predictions?",
        kind="self_training",
        scene=few_labels.self_training,
        code=[self_train],
        controls=self_training_controls,
        main=["given", "per_round"],
    ),
    on_drawing(
        name="propagation",
        title="Label propagation",
        question="Semi-supervised, transductive learning: can a few labels classify the other points?",
        kind="label_propagation",
        scene=few_labels.propagation,
        code=[nearest_neighbours, propagate],
        controls=propagation_controls,
        main=["neighbours"],
        extra=True,
    ),
    on_drawing(
        name="classify",
        title="Classification",
        question="Supervised learning: how do a network and a support vector machine (SVM) classify?",
        kind="supervised_classification",
        scene=supervised.classification,
        code=[make_network, network_output, fit_svm],
        controls=supervised_controls,
        main=["hidden", "kernel"],
    ),
    on_drawing(
        name="regress",
        title="Regression",
        question="Supervised learning: how do a network and a support vector machine (SVM) predict a number?",
        kind="supervised_regression",
        scene=supervised.regression,
        code=[make_network, network_output, fit_svm],
        sketch=partial(plane.sketch, classes=False),
        controls=supervised_controls,
        main=["hidden", "kernel"],
    ),
    View(
        name="q_learning",
        title="Q-learning",
        question="Reinforcement learning: can an agent learn the best route from rewards?",
        kind="q_learning",
        scene=grid.q_learning,
        code=[q_learning, value_iteration],
        sketch=grid.sketch,
        controls=grid_controls,
        main=["exploration", "discount"],
        extra=True,
        empty={"grid": [[START, FLOOR, FLOOR], [FLOOR] * 3, [FLOOR, FLOOR, GOAL]]},
    ),
    View(
        name="map",
        title="AI map",
        question="How are artificial intelligence (AI), machine learning and neural computing related?",
        kind="field_map",
        scene=field_map.field_map,
        controls=map_controls,
        main=["area"],
        below=milestone_links,
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
