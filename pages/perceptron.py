"""The perceptron and its relatives."""

from functools import partial
from typing import Any

import streamlit as st

from engine.neurons.adaline import Adaline, steady_rate
from engine.neurons.convex_region import ConvexRegion
from engine.neurons.madaline import Madaline
from engine.neurons.perceptron import Perceptron
from engine.neurons.xor_network import BAND, OR_AND_NAND, XorNetwork
from ui.editors.labelled_table import own_points
from ui.editors.matrix import matrix, vector
from ui.editors.points import POINT_FIELDS, type_points
from ui.explanations import perceptron as explanations
from ui.figures.neurons import adaline, combined_perceptrons, perceptron, separability
from ui.form import Form, chooser
from ui.scene import Changes, Rich
from ui.shell import run
from ui.views import View

UNIT: list[str | Rich] = [Rich("w_{1}"), Rich("w_{2}"), "b"]


def starting_weights(form: Form[Any], as_threshold: bool = False) -> None:
    sign, offset = (-1, "θ") if as_threshold else (1, "b")

    def write(_: Any, rows: list[list[float]]) -> Changes:
        return {"weights": rows[0][:-1], "bias": sign * rows[0][-1] + 0.0}

    columns: list[str | Rich] = [*(Rich(f"w_{{{j + 1}}}") for j in range(len(form.problem.weights))), offset]
    matrix(
        form,
        "weights",
        "Starting weights",
        lambda p: [[*p.weights, sign * p.bias + 0.0]],
        write,
        columns=columns,
    )


def rule_controls(form: Form[Perceptron]) -> None:
    starting_weights(form, form.problem.bias_form == "threshold")
    form.number("rate", "Learning rate η")
    limit = partial(st.number_input, "Epoch limit", value=None, step=1, placeholder="Automatic")
    form.control("epochs", form.problem.epochs, limit, lambda _, epochs: {"epochs": epochs})
    own_points(form, lambda _: {"weights": (), "bias": 0})


def adaline_controls(form: Form[Adaline]) -> None:
    starting_weights(form)
    form.number("rate", "Learning rate η", 0.01)
    if form.problem.rate >= form.problem.rate_limit:
        form.button("Use a steady rate", lambda problem: {"rate": steady_rate(problem)})
    form.number("epochs", "Epochs")
    own_points(form, lambda data: {"weights": (), "bias": 0, "rate": steady_rate(Adaline(**data))})


def madaline_controls(form: Form[Madaline]) -> None:
    names = [f"unit {k + 1}" for k in range(len(form.problem.units))]
    matrix(form, "units", "Starting weights", rows=names, columns=UNIT, grow_rows=True)
    form.number("rate", "Learning rate η")
    form.number("epochs", "Epoch limit")
    own_points(form)


def xor_controls(form: Form[XorNetwork]) -> None:
    problem, designs = form.problem, {True: "Hidden layer", False: "One unit"}
    form.control(
        "design",
        bool(problem.hidden),
        chooser("Design", designs),
        lambda _, deep: OR_AND_NAND if deep else BAND,
    )
    if problem.hidden:
        matrix(form, "hidden", "Hidden units", rows=["h₁", "h₂"], columns=UNIT)
    vector(form, "output", "Output unit", [Rich("v_{1}"), Rich("v_{2}"), "c"] if problem.hidden else UNIT)
    if problem.band:
        vector(form, "band", "The band in which it fires", ["from ℓ", "to u"])
    form.fold("Type the points", type_points)


def region_controls(form: Form[ConvexRegion]) -> None:
    vector(form, "point", "The point x", ["x₁", "x₂"])
    form.fold(
        "Type the corners",
        lambda form: matrix(form, "corners", "Corners", columns=["x₁", "x₂"], grow_rows=True),
    )
    form.button("Remove all corners", lambda _: {"corners": ()})


VIEWS = [
    View(
        name="rule",
        title="Learning rule",
        question="How does a mistake move the line?",
        kind="perceptron",
        scene=perceptron.learning_rule,
        sketch=perceptron.sketch,
        controls=rule_controls,
        shares=POINT_FIELDS,
        explanation=explanations.RULE,
    ),
    View(
        name="table",
        title="Hand table",
        question="What should each row of my table say?",
        kind="perceptron",
        scene=perceptron.hand_table,
        sketch=perceptron.sketch,
        controls=rule_controls,
        shares=POINT_FIELDS,
        explanation=explanations.RULE,
    ),
    View(
        name="separable",
        title="Separability",
        question="Can any line part these classes?",
        kind="separability",
        scene=separability.proof,
        sketch=perceptron.sketch,
        controls=own_points,
        shares=POINT_FIELDS,
        explanation=explanations.SEPARABLE,
    ),
    View(
        name="adaline",
        title="ADALINE",
        question="What changes if the error is measured before the threshold?",
        kind="adaline",
        scene=adaline.beside_perceptron,
        sketch=perceptron.sketch,
        controls=adaline_controls,
        shares=POINT_FIELDS,
        explanation=explanations.ADALINE,
    ),
    View(
        name="madaline",
        title="MADALINE",
        question="Can several ADALINEs learn XOR?",
        kind="madaline",
        scene=adaline.madaline,
        sketch=perceptron.sketch,
        controls=madaline_controls,
        explanation=explanations.MADALINE,
    ),
    View(
        name="xor",
        title="Building XOR",
        question="How do we get XOR from units that cannot do it alone?",
        kind="xor_network",
        scene=combined_perceptrons.xor,
        sketch=perceptron.sketch,
        controls=xor_controls,
        explanation=explanations.XOR,
    ),
    View(
        name="region",
        title="Convex region",
        question="How do half-planes fence in a shape?",
        kind="convex_region",
        scene=combined_perceptrons.region,
        sketch=combined_perceptrons.region_sketch,
        controls=region_controls,
        explanation=explanations.REGION,
    ),
]

if __name__ == "__main__":
    run()
