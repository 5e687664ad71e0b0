"""Backpropagation through a small network."""

from functools import partial
from typing import Any

from engine.networks.small_network import LOSSES
from engine.topics.backprop import algorithm
from engine.topics.backprop.gradient_check import EPSILONS
from engine.topics.backprop.one_update import OneUpdate
from ui.editors.controls import zeros
from ui.form import Form
from ui.topics.backprop import editor, network, runs
from ui.views import View

RATES = [0.001, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10]


def network_controls(form: Form[Any], *, learns: bool = True) -> None:
    editor.shape(form)
    form.choice("loss", "Loss function", LOSSES)
    if learns:
        form.scale("rate", "Learning rate η", RATES)
    form.fold("Activation functions", editor.activations)
    form.fold("Weights and biases", editor.weights)
    form.fold("Inputs and targets", editor.samples)
    if learns:
        form.fold("Momentum", editor.momentum)


def update_controls(form: Form[Any]) -> None:
    network_controls(form)
    form.slider("inputs.0", "Input x₁", -2, 2, 0.05)


def next_update_button(form: Form[Any], trace: OneUpdate) -> None:
    label = "Next update: keep the new weights"
    label += " and take the next sample" if trace.problem.more_samples else ""
    form.button(label, lambda problem: type(trace).solve(problem).next_update(), anew=True)


def training_controls(form: Form[Any]) -> None:
    form.scale("updates", "Updates", [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000])
    network_controls(form)


def check_controls(form: Form[Any]) -> None:
    form.scale("epsilon", "Step size ε", EPSILONS)
    network_controls(form, learns=False)


ONE_UPDATE = [algorithm.backpropagate, algorithm.changes, algorithm.descend]
EMPTY = {
    "inputs": [0, 0],
    "targets": [0],
    "layers": [
        {"weights": zeros(units, 2), "biases": [0] * units, "activation": "sigmoid"} for units in (2, 1)
    ],
}
network_view = partial(View, empty=EMPTY, sketch=network.sketch)
update_view = partial(
    network_view,
    scene=network.one_update,
    code=ONE_UPDATE,
    controls=update_controls,
    main=["inputs.0", "rate"],
    below=next_update_button,
)

VIEWS = [
    update_view(
        name="neurons",
        title="Neuron by neuron",
        question="How does a multi-layer perceptron find the gradient of each weight?",
        kind="backprop",
    ),
    update_view(
        name="matrices",
        title="Matrix form",
        question="How is the same update computed with matrices (vectorisation)?",
        kind="backprop_matrices",
    ),
    network_view(
        name="training",
        title="Training",
        question="Do the five steps of training minimise the loss?",
        kind="backprop_training",
        scene=runs.training,
        code=[algorithm.gradient_descent],
        controls=training_controls,
        main=["rate", "updates"],
    ),
    network_view(
        name="check",
        title="Gradient check",
        question="Do the gradients agree with numerical estimates?",
        kind="gradient_check",
        scene=runs.check,
        code=[algorithm.nudged_losses, algorithm.central_difference],
        controls=check_controls,
        main=["epsilon"],
        extra=True,
    ),
    network_view(
        name="cost",
        title="Computational cost",
        question="Why is backpropagation faster than a separate chain rule for each weight?",
        kind="backprop_cost",
        scene=runs.cost,
        code=[algorithm.naive_cost, algorithm.backprop_cost],
        controls=editor.shape,
        main=["shape"],
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
