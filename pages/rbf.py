"""Radial basis function networks."""

from functools import partial
from typing import Any

from engine.topics.paradigms.algorithms.kmeans import kmeans
from engine.topics.rbf import algorithm
from engine.topics.rbf.network import MAX_CENTRES
from ui.editors.labelled_table import load_points
from ui.editors.points import NO_POINTS, POINT_FIELDS, type_points
from ui.form import Form
from ui.topics.rbf import training, two_step
from ui.topics.rbf.editor import centres_for, fresh_centres, load_curve, type_centres, type_curve, with_count
from ui.views import View

PLANE_FIELDS = (*POINT_FIELDS, "centres", "placement")
TWO_STEPS = [algorithm.widths, algorithm.design_matrix, algorithm.output_weights, kmeans]


def width(form: Form[Any]) -> None:
    if form.problem.widths == "shared":
        form.slider("sigma", "Width σ", 0.1, 3, 0.05)
    else:
        form.slider("spread", "Width factor λ", 0.05, 3, 0.05)


def basis_functions(form: Form[Any]) -> None:
    count, fields = len(form.problem.centres), ("centres",)
    form.slider(
        "count",
        "Basis functions",
        1,
        MAX_CENTRES,
        value=count,
        writer=with_count,
        reversible=True,
        fields=fields,
    )
    width(form)
    form.choice("placement", "Centres", {"k-means": "By k-means", "fixed": "By hand"})
    form.button("New random centres", lambda p: fresh_centres(p, len(p.centres), None), anew=True)


def curve_numbers(form: Form[Any]) -> None:
    load_curve(form)
    type_centres(form)
    type_curve(form)


def curve_controls(form: Form[Any]) -> None:
    basis_functions(form)
    form.fold("Type or load the data", curve_numbers)


def plane_numbers(form: Form[Any], grow: bool = True) -> None:
    load_points(form, also=partial(centres_for, form.problem))
    type_centres(form, grow)
    type_points(form)


def plane_controls(form: Form[Any]) -> None:
    basis_functions(form)
    form.fold("Type or load the data", plane_numbers)


def feature_controls(form: Form[Any]) -> None:
    width(form)
    form.fold("Type or load the data", partial(plane_numbers, grow=False))


def setup_folds(form: Form[Any]) -> None:
    form.fold("The basis functions", basis_functions)
    form.fold("Type or load the data", curve_numbers)


def schedule(form: Form[Any]) -> None:
    form.scale("rate", "Learning rate η", (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2))
    form.number("epochs", "Epochs", 10)


def mlp(form: Form[Any]) -> None:
    form.number("hidden", "Hidden neurons of the MLP")
    form.number("seed", "Seed of its starting weights")


def descent_controls(form: Form[Any]) -> None:
    form.choice("learns", "Train", {"weights": "Weights", "all": "All parameters"})
    schedule(form)
    form.choice(
        "bump", "Working for", {j + 1: f"Basis function {j + 1}" for j in range(len(form.problem.centres))}
    )
    setup_folds(form)


def race_controls(form: Form[Any]) -> None:
    schedule(form)
    mlp(form)
    setup_folds(form)


def locality_controls(form: Form[Any]) -> None:
    form.slider("lesson.0", "New point: input x", 0, 10, 0.1)
    form.slider("lesson.1", "New point: target y", -2, 2, 0.1)
    mlp(form)
    setup_folds(form)


def growth_controls(form: Form[Any]) -> None:
    form.slider("per_axis", "Centres per axis, n", 2, 10)
    form.slider("dimensions", "Largest number of inputs, d", 1, 15)
    form.number("hidden", "Hidden neurons of the MLP, h", 10)


curve_view = partial(View, sketch=two_step.curve_sketch, empty={"points": [], "centres": [0]})
plane_view = partial(View, sketch=two_step.plane_sketch, empty={**NO_POINTS, "centres": [[0, 0], [1, 1]]})

VIEWS = [
    curve_view(
        name="curve",
        title="Fit a curve",
        question="How does a sum of radial basis functions (RBFs) fit a curve?",
        kind="rbf_regression",
        scene=two_step.curve,
        code=TWO_STEPS,
        controls=curve_controls,
        main=["count", "spread"],
    ),
    plane_view(
        name="classes",
        title="Two classes",
        question="How do radial basis functions (RBFs) give a curved decision boundary?",
        kind="rbf_classifier",
        scene=two_step.plane,
        code=TWO_STEPS,
        controls=plane_controls,
        main=["count", "spread"],
        separate=dict.fromkeys(PLANE_FIELDS, "two classes in the plane"),
    ),
    plane_view(
        name="xor",
        title="XOR",
        question="How do two radial basis functions (RBFs) make XOR linearly separable?",
        kind="rbf_features",
        scene=two_step.feature_space,
        code=[algorithm.design_matrix, algorithm.output_weights],
        controls=feature_controls,
        main=["sigma", "spread"],
        separate=dict.fromkeys(PLANE_FIELDS, "XOR, with exactly two centres"),
    ),
    curve_view(
        name="descent",
        title="Gradient descent",
        question="Does gradient descent find the same weights as the pseudo-inverse?",
        kind="rbf_descent",
        scene=training.descent,
        code=[algorithm.gradient_descent],
        controls=descent_controls,
        main=["rate", "learns"],
    ),
    curve_view(
        name="race",
        title="RBF and MLP",
        question="Which learns faster: an RBF network or a multi-layer perceptron (MLP)?",
        kind="rbf_race",
        scene=training.race,
        code=[algorithm.gradient_descent],
        controls=race_controls,
        main=["rate"],
        even_frames=True,
    ),
    curve_view(
        name="locality",
        title="Locality",
        question="How far does one new point affect an RBF network and a multi-layer perceptron (MLP)?",
        kind="rbf_locality",
        scene=training.locality,
        code=[algorithm.update_rbf, algorithm.update_mlp],
        controls=locality_controls,
        main=["lesson.0", "lesson.1"],
    ),
    View(
        name="growth",
        title="Curse of dimensionality",
        question="How many radial basis functions (RBFs) are needed for many inputs?",
        kind="rbf_growth",
        scene=training.growth,
        code=[algorithm.grid_centres, algorithm.mlp_parameters],
        controls=growth_controls,
        main=["per_axis", "dimensions"],
        separate={"hidden": "a size that is only counted"},
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
