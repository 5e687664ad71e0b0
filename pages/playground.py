"""The playground: train a network on points in the plane, or on a drawn curve."""

from typing import Any, get_args

from engine.networks import dense_layers, optimisers
from engine.networks.small_network import ACTIVATION_NAMES
from engine.topics.playground import algorithm
from engine.topics.playground.curve_fitting import MAX_UNITS, CurveFitting
from engine.topics.playground.data import INPUTS
from engine.topics.playground.setup import MAX_CLASSES, HiddenActivation
from engine.topics.playground.training import PlaygroundTrace, Training
from ui.editors.controls import next_seed, type_numbers, type_sizes
from ui.editors.labelled_table import load_points
from ui.editors.points import MAX_DRAWN, NO_POINTS, type_points
from ui.form import Form
from ui.topics.playground import editor, scenes
from ui.topics.playground.data_sets import choose_data
from ui.views import View

ACTIVATIONS = {name: ACTIVATION_NAMES[name] for name in get_args(HiddenActivation)}
OPTIMISERS = {"sgd": "Plain", "momentum": "Momentum", "adam": "Adam"}
STRENGTHS = (0.0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)


def data_controls(form: Form[Training]) -> None:
    problem = form.problem
    if problem.data != "own":
        form.slider("noise", "Noise", 0.0, 2.0, 0.05)
        form.slider("count", "Points", 20, MAX_DRAWN, 10)
    form.slider("test_share", "Fraction of points in the test set", 0.0, 0.9, 0.05)
    label = "New split" if problem.data == "own" else "New sample"
    form.button(label, lambda p: {"data_seed": next_seed(p.data_seed)})
    load_points(form, MAX_CLASSES, lambda *_: {"data": "own", "edits": ()}, scaling="always")
    if problem.data == "own":
        type_points(form, classes=MAX_CLASSES)


def training_controls(form: Form[Training]) -> None:
    form.choice("optimiser", "Optimiser", OPTIMISERS)
    if form.problem.optimiser != "sgd":
        label = "Momentum μ" if form.problem.optimiser == "momentum" else "Adam’s β₁"
        form.slider("momentum", label, 0.0, 0.99, 0.01)
    form.scale("batch", "Batch size", (1, 2, 5, 10, 20, 30, 50, 100, 400))
    form.number("epochs", "Epochs", 50)
    form.number("seed", "Random seed of the training")
    type_sizes(form, "hidden", "Hidden layers", edits=())
    titles = {name: title for name, (title, *_) in INPUTS.items()}
    form.several("inputs", "Inputs", titles, writer=lambda _, names: {"inputs": names, "edits": ()})


def learning_controls(form: Form[Training]) -> None:
    form.choice("activation", "Activation", ACTIVATIONS)
    editor.first_rate(form)


def regularisation_controls(form: Form[Training]) -> None:
    form.scale("l2", "L2 (ridge) penalty λ₂", STRENGTHS)
    form.scale("l1", "L1 (lasso) penalty λ₁", STRENGTHS)
    form.slider("dropout", "Dropout probability p", 0.0, 0.8, 0.05)


def train_further(form: Form[Any]) -> None:
    form.button(
        f"+{editor.MORE_EPOCHS} epochs", lambda problem: {"epochs": problem.epochs + editor.MORE_EPOCHS}
    )


def run_controls(form: Form[Training]) -> None:
    editor.later_rate(form)
    with form.row():
        train_further(form)
        if form.problem.pinned:
            form.button("Unpin", lambda _: {"pinned": None})
        else:
            form.button("Pin this run", lambda problem: {"pinned": problem.setup()})
    editor.forget_changes(form)
    form.fold("Data", data_controls)


def epoch_fold(form: Form[Training]) -> None:
    form.fold("Weights at one epoch", editor.at_one_epoch, costly=True)


def network_controls(form: Form[Training]) -> None:
    editor.picked_weight(form)
    choose_data(form)
    learning_controls(form)
    run_controls(form)
    form.fold("Training", training_controls)
    form.fold("Regularisation", regularisation_controls)
    epoch_fold(form)


def generalisation_controls(form: Form[Training]) -> None:
    def all_training_controls(form: Form[Training]) -> None:
        learning_controls(form)
        training_controls(form)

    choose_data(form)
    regularisation_controls(form)
    run_controls(form)
    form.fold("Training", all_training_controls)
    epoch_fold(form)


def timing(form: Form[Training], _: PlaygroundTrace) -> None:
    form.fold("Vectorisation: time the forward propagation", editor.time_forward_pass, costly=True)


def type_curve(form: Form[CurveFitting]) -> None:
    type_numbers(form, "heights", "Heights at evenly spaced x, with spaces between", lines=5)


def curve_controls(form: Form[CurveFitting]) -> None:
    form.slider("units", "Hidden neurons", 1, MAX_UNITS)
    form.choice("activation", "Activation", ACTIVATIONS)
    form.scale("rate", "Learning rate η", editor.RATES)
    form.number("epochs", "Epochs", editor.MORE_EPOCHS)
    form.number("seed", "Random seed")
    form.fold("Type the curve", type_curve)


VIEWS = [
    View(
        name="network",
        title="Inside the network",
        question="What does each neuron of a multi-layer perceptron learn?",
        kind="training",
        scene=scenes.inside,
        code=[algorithm.layer_activations, dense_layers.forward, dense_layers.backward],
        sketch=scenes.inside_sketch,
        controls=network_controls,
        main=["rate", "activation"],
        below=timing,
        even_frames=True,
        empty=NO_POINTS,
    ),
    View(
        name="generalisation",
        title="Overfitting and regularisation",
        question="Does the network generalise to points that it was not trained on?",
        kind="training",
        scene=scenes.generalisation,
        code=[algorithm.choose_test_points, algorithm.accuracy, algorithm.weight_sums, optimisers.update],
        sketch=scenes.generalisation_sketch,
        controls=generalisation_controls,
        main=["l2", "dropout"],
        even_frames=True,
    ),
    View(
        name="curve",
        title="Universal approximation",
        question="Can one hidden layer approximate any continuous function?",
        kind="curve_fitting",
        scene=scenes.approximation,
        code=[algorithm.unit_terms, algorithm.spread_units, optimisers.adam],
        controls=curve_controls,
        main=["units", "activation"],
        even_frames=True,
        empty={"heights": [0] * 41},
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
