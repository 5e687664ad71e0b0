"""The perceptron and its relatives."""

from functools import partial
from math import floor
from typing import Any

import numpy as np

from engine.numbers import show
from engine.topics.perceptron.adaline import Adaline, steady_rate
from engine.topics.perceptron.algorithms.adaline import delta_rule, least_squares, madaline_rule_one
from engine.topics.perceptron.algorithms.perceptron import fires, pocket, train, weighted_sum
from engine.topics.perceptron.algorithms.separability import max_updates, separate
from engine.topics.perceptron.algorithms.threshold_networks import and_network, edge_unit, xor_network
from engine.topics.perceptron.convex_region import ConvexRegion
from engine.topics.perceptron.learning_rule import Perceptron
from engine.topics.perceptron.madaline import Madaline
from engine.topics.perceptron.separability import Separability
from engine.topics.perceptron.xor_network import BAND, OR_AND_NAND, XorNetwork
from ui.editors.controls import zeros
from ui.editors.labelled_table import own_points
from ui.editors.matrix import Rows, matrix, vector
from ui.editors.plain_points import type_or_clear
from ui.editors.points import NO_POINTS, POINT_FIELDS, type_points
from ui.form import Form
from ui.requests import Source
from ui.scene import Changes, Rich
from ui.topics.perceptron import adaline, learning_rule, region, separability, xor
from ui.views import View

UNIT: list[str | Rich] = [Rich("w_{1}"), Rich("w_{2}"), "b"]
RATES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 1, 1.5, 2)
ADALINE_RATES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)


def starting_weights(form: Form[Any], as_threshold: bool = False) -> None:
    sign, offset = (-1, "θ") if as_threshold else (1, "b")

    def write(_: Any, rows: Rows) -> Changes:
        return {"weights": rows[0][:-1], "bias": sign * rows[0][-1] + 0.0}

    def read(problem: Any) -> Rows:
        return [[*problem.weights, sign * problem.bias + 0.0]]

    columns: list[str | Rich] = [*(Rich(f"w_{{{j + 1}}}") for j in range(len(form.problem.weights))), offset]
    matrix(form, "weights", "Starting weights", read, write, columns=columns, fields=("weights", "bias"))


def rule_controls(form: Form[Perceptron]) -> None:
    starting_weights(form, form.problem.bias_form == "threshold")
    form.scale("rate", "Learning rate η", RATES)
    form.number("epochs", "Epoch limit", 1, empty="Automatic")
    own_points(form)
    form.fold("Other learning rules", _other_rules)


def _other_rules(form: Form[Perceptron]) -> None:
    """Books state these rules for labels ±1, so choosing one chooses those labels too."""

    def write_rule(_: Any, rule: str) -> Changes:
        return {"rule": rule} if rule == "error" else {"rule": rule, "coding": "bipolar"}

    def write_dead_zone(_: Any, m: float | None) -> Changes:
        return {"dead_zone": m} if m is None else {"dead_zone": m, "coding": "bipolar"}

    rules = Perceptron.conventions()["rule"]
    form.choice("rule", rules.title, rules.options, writer=write_rule, reversible=True)
    form.number("dead_zone", "Dead zone m", empty="None", writer=write_dead_zone, reversible=True)
    form.note("Where |z| ≤ m, the output is 0. Books often call m the threshold θ.")


def _class_distance(form: Form[Separability]) -> None:
    """A slider that moves class 1 along the first axis. Its step suits the width of the classes."""
    problem = form.problem
    class_0, class_1 = (problem.x[problem.y == label, 0] for label in (0, 1))
    has_both = len(class_0) and len(class_1)
    width = max(np.ptp(class_0), np.ptp(class_1)) if has_both else 0
    step = float(f"{max(width or 1, 1e-5) / 10:.1g}")
    distance = round(floor((class_1.mean() - class_0.mean()) / step + 0.5001) * step, 6) if has_both else 0

    def write(problem: Separability, new: float) -> Changes:
        problem.require_both_classes()
        x = problem.x.copy()
        x[problem.y == 1, 0] = (class_1 + (new - distance)).round(10)
        return {"points": x.tolist()}

    label, reach = "Horizontal position of class 1", 25 * step
    form.slider("shift", label, -reach, reach, step, value=distance, writer=write, fields=["points"])


def separability_controls(form: Form[Separability]) -> None:
    _class_distance(form)
    own_points(form)


def _rate_for_table(problem: Adaline, data: Changes, source: Source) -> Changes:
    changes: dict[str, Any] = {}
    loaded = problem.replace(**data, **changes)
    if loaded.rate >= loaded.rate_limit:
        changes["rate"] = steady_rate(loaded)
        source.note(
            f"η = {show(loaded.rate)} is too high for these points, so it becomes {show(changes['rate'])}."
        )
    return changes


def adaline_controls(form: Form[Adaline]) -> None:
    starting_weights(form)
    form.scale("rate", "Learning rate η", ADALINE_RATES)
    if form.problem.rate >= form.problem.rate_limit:
        form.button("Use a stable learning rate", lambda problem: {"rate": steady_rate(problem)})
    form.number("epochs", "Epochs")
    own_points(form, partial(_rate_for_table, form.problem))


def madaline_controls(form: Form[Madaline]) -> None:
    names = [f"k = {k + 1}" for k in range(len(form.problem.units))]
    matrix(form, "units", "Starting weights", rows=names, columns=UNIT, grow_rows=True)
    form.scale("rate", "Learning rate η", RATES)
    form.number("epochs", "Epoch limit")
    own_points(form)


def xor_controls(form: Form[XorNetwork]) -> None:
    def write(_: Any, has_hidden_layer: bool) -> Changes:
        return OR_AND_NAND if has_hidden_layer else BAND

    problem, designs = form.problem, {True: "Hidden layer", False: "One neuron"}
    form.choice("design", "Design", designs, value=bool(problem.hidden), writer=write, reversible=True)
    if problem.hidden:
        matrix(form, "hidden", "Hidden neurons", rows=["h₁", "h₂"], columns=UNIT)
    vector(form, "output", "Output neuron", [Rich("v_{1}"), Rich("v_{2}"), "c"] if problem.hidden else UNIT)
    if problem.band:
        vector(form, "band", "The interval in which it fires", ["from ℓ", "to u"])
    form.fold("Type the points", type_points)


def region_controls(form: Form[ConvexRegion]) -> None:
    form.slider("point.0", "Input x₁", -5, 5, 0.25)
    form.slider("point.1", "Input x₂", -5, 5, 0.25)
    type_or_clear(form, "corners", ["x₁", "x₂"])


on_plane = partial(View, sketch=learning_rule.sketch)

VIEWS = [
    on_plane(
        name="rule",
        title="Learning rule",
        question="How does a misclassified point move the decision boundary?",
        kind="perceptron",
        scene=learning_rule.learning_rule,
        code=[train, pocket],
        main=["rate"],
        controls=rule_controls,
        empty=NO_POINTS,
    ),
    on_plane(
        name="table",
        title="Training table",
        question="What are the numbers in each step of the training?",
        kind="perceptron",
        scene=learning_rule.hand_table,
        code=[train],
        main=["rate"],
        controls=rule_controls,
    ),
    on_plane(
        name="separable",
        title="Linear separability",
        question="Are these classes linearly separable?",
        kind="separability",
        scene=separability.proof,
        code=[separate, max_updates],
        controls=separability_controls,
        main=["shift"],
        empty=NO_POINTS,
    ),
    on_plane(
        name="adaline",
        title="ADALINE",
        question="How does ADALINE (adaptive linear neuron) differ from the perceptron?",
        kind="adaline",
        scene=adaline.beside_perceptron,
        code=[delta_rule, least_squares, weighted_sum],
        controls=adaline_controls,
        main=["rate"],
        empty=NO_POINTS,
        separate={"epochs": "the number of epochs to run, and not a limit"},
    ),
    on_plane(
        name="madaline",
        title="MADALINE",
        question="Can MADALINE (many ADALINEs) learn XOR, which one ADALINE cannot?",
        kind="madaline",
        scene=adaline.madaline,
        code=[madaline_rule_one, fires],
        controls=madaline_controls,
        main=["rate"],
        extra=True,
        empty=NO_POINTS,
        separate={"epochs": "a limit that is never automatic"},
    ),
    on_plane(
        name="xor",
        title="Building XOR",
        question="How does a multi-layer perceptron compute XOR (exclusive or)?",
        kind="xor_network",
        scene=xor.xor,
        code=[xor_network, fires],
        controls=xor_controls,
        main=["design"],
        empty={"hidden": zeros(2, 3), "output": [0, 0, 0]},
        separate=dict.fromkeys(POINT_FIELDS, "the four points of XOR"),
    ),
    View(
        name="region",
        title="Convex region",
        question="How do several perceptrons recognise a region?",
        kind="convex_region",
        scene=region.region,
        code=[edge_unit, and_network, fires],
        sketch=region.sketch,
        controls=region_controls,
        main=["point.0", "point.1"],
        empty={"corners": []},
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
