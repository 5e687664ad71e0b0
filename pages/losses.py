"""Losses, costs, norms and penalties."""

from typing import Any

import numpy as np

from engine import InputError
from engine.networks import loss_functions
from engine.topics.losses.algorithms.costs import least_absolute_lines, least_squares_line, losses_and_cost
from engine.topics.losses.algorithms.norms import norm, smallest_solutions, try_all_columns
from engine.topics.losses.algorithms.penalties import covariances, lasso, regularised_costs, ridge
from engine.topics.losses.class_log_loss import CLASSES, ClassLogLoss
from engine.topics.losses.lasso_ridge import LassoRidge
from engine.topics.losses.outlier_fit import OutlierFit
from engine.topics.losses.sample_losses import SampleLosses
from engine.topics.losses.sparsest_solution import SparsestSolution
from engine.topics.losses.vector_norms import VectorNorms
from ui.editors.controls import numerals, resized, subscripted
from ui.editors.matrix import Rows, matrix, vector
from ui.editors.plain_points import type_or_clear
from ui.form import Form
from ui.reversible import Writer
from ui.scene import Changes
from ui.topics.losses import losses, norms, outlier
from ui.views import View

LOSS_FUNCTIONS = [
    *(loss_functions.absolute, loss_functions.absolute_derivative),
    *(loss_functions.squared, loss_functions.squared_derivative),
    *(loss_functions.binary_log, loss_functions.binary_log_derivative),
]


def type_samples(
    form: Form[Any], field: str, label: str, columns: list[str], writer: Writer | None = None
) -> None:
    """A grid with `field` on the left and the targets on the right. Without a `writer`, it may have any width."""

    def read(problem: Any) -> Rows:
        samples = [np.ravel(sample).tolist() for sample in getattr(problem, field)]
        # A link may hold rows of different lengths, or too few targets.
        rows = resized(samples, len(samples), max(map(len, samples)))
        (targets,) = resized([problem.targets], 1, len(samples))
        return [[*row, target] for row, target in zip(rows, targets, strict=True)]

    def write(_: Any, rows: Rows) -> Changes:
        return {field: [row[:-1] for row in rows], "targets": [row[-1] for row in rows]}

    options: dict[str, Any] = {"grow_rows": True, "any_size": writer is None, "fields": (field, "targets")}
    matrix(form, field, label, read, writer or write, columns=columns, **options)


def loss_controls(form: Form[SampleLosses]) -> None:
    def write(_: Any, rows: Rows) -> Changes:
        return {"predictions": [row[0] for row in rows], "targets": [row[1] for row in rows]}

    form.choice("loss", "Loss function", {"absolute": "L1", "squared": "L2", "log": "Binary log"})
    type_samples(form, "predictions", "Samples", ["prediction ŷ", "target y"], write)


def class_controls(form: Form[ClassLogLoss]) -> None:
    def write(_: Any, rows: Rows) -> Changes:
        size = len(rows[0]) - 1
        if any(row[-1] not in range(size) for row in rows):
            raise InputError("The true class", f"must be a whole number from 0 (A) to {size - 1}")
        # A new row starts with equal probabilities.
        probabilities = [row[:-1] if any(row) else [1 / size] * size for row in rows]
        return {"probabilities": probabilities, "targets": [row[-1] for row in rows]}

    def set_count(problem: ClassLogLoss, count: int) -> Changes:
        rows = resized(problem.probabilities, len(problem.probabilities), count)
        for row, old in zip(rows, problem.probabilities, strict=True):
            row[-1] += sum(old[count:])
        return {"probabilities": rows, "targets": [min(true, count - 1) for true in problem.targets]}

    size = len(form.problem.probabilities[0])
    count_control(form, "Classes", size, set_count)
    label = "Probabilities, and the true class (A is 0)"
    type_samples(form, "probabilities", label, [*CLASSES[:size], "true"], write)

    def set_true(problem: ClassLogLoss, probability: float) -> Changes:
        if size < 2:
            raise InputError("Classes", "choose at least 2 first")
        return {"probabilities": problem.with_probability(0, true, probability)}

    true = min(max([*form.problem.targets, 0][0], 0), size - 1)
    value = form.problem.probabilities[0][true] if size else 0.5
    form.slider(
        "true probability", "Sample 1: ŷ of true class", 0.01, 0.99, 0.01, value=value, writer=set_true
    )


def count_control(form: Form[Any], label: str, count: int, writer: Writer) -> None:
    options = numerals(sorted({count, *range(2, 7)}))
    form.choice(label, label, options, value=count, writer=writer, reversible=True)


def outlier_controls(form: Form[OutlierFit]) -> None:
    def write(problem: OutlierFit, y: float) -> Changes:
        (x, _), *others = problem.points or [(0, 0)]
        return {"points": [(x, y), *others]}

    type_or_clear(form, "points", ["x", "y"])
    heights = [y for _, y in form.problem.points] or [0]
    low, high = min([0, *heights[1:]]), max([5, *heights[1:]])
    stops = np.linspace(2 * low - high, 4 * high - 3 * low, 51).round(1).tolist()
    form.scale("first y", "y of point 1", sorted({heights[0], *stops}), value=heights[0], writer=write)


def norm_controls(form: Form[VectorNorms]) -> None:
    vector(form, "vector", "The vector x", subscripted("x", len(form.problem.vector)), grow=True)
    form.scale("p", "Order p of the Lp norm", [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 10, 20])


def sparse_controls(form: Form[SparsestSolution]) -> None:
    def set_count(problem: SparsestSolution, count: int) -> Changes:
        return {"matrix": resized(problem.matrix, len(problem.matrix), count)}

    size, label = len(form.problem.matrix[0]), "A and b, a row for each equation"
    count_control(form, "Unknowns", size, set_count)
    type_samples(form, "matrix", label, [*subscripted("a", size), "b"])


def penalty_controls(form: Form[LassoRidge]) -> None:
    size = len(form.problem.inputs[0])

    def set_count(problem: LassoRidge, count: int) -> Changes:
        return {"inputs": resized(problem.inputs, len(problem.inputs), count), "follow": 0, "weights": ()}

    def data(form: Form[LassoRidge]) -> None:
        count_control(form, "Features", size, set_count)
        type_samples(form, "inputs", "A row for each sample", [*subscripted("x", size), "y"])

    def costs(form: Form[LassoRidge]) -> None:
        def write(_: Any, is_on: bool) -> Changes:
            return {"weights": [1] * size if is_on else ()}

        is_on = bool(form.problem.weights)
        form.toggle(
            "find costs", "Find the costs in the last steps", value=is_on, writer=write, reversible=True
        )
        if is_on:
            vector(form, "weights", "Weights", subscripted("w", len(form.problem.weights)))
            form.number("bias", "Bias b", 1)

    form.scale("strength", "Largest λ", [0.1, 0.2, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15, 20])
    form.choice("follow", "Show the working for", dict(enumerate(subscripted("w", size))))
    form.fold("Type or paste the data", data)
    form.fold("The cost of given weights", costs)


VIEWS = [
    View(
        name="loss",
        title="Loss and cost",
        question="What is the loss of each prediction, and what is the cost of all of them?",
        kind="sample_losses",
        scene=losses.loss_curves,
        code=[losses_and_cost, *LOSS_FUNCTIONS],
        controls=loss_controls,
        main=["loss"],
        empty={"predictions": [0], "targets": [0]},
    ),
    View(
        name="classes",
        title="N-class log loss",
        question="How does the log loss (cross-entropy) measure the error of a classifier?",
        kind="class_log_loss",
        scene=losses.class_losses,
        code=[losses_and_cost, loss_functions.class_log, loss_functions.class_log_derivative],
        controls=class_controls,
        main=["true probability"],
        empty={"probabilities": [[0.5, 0.5]], "targets": [0]},
        separate={"targets": "the true classes"},
    ),
    View(
        name="outlier",
        title="Outlier",
        question="Which loss is more sensitive to an outlier, L1 or L2?",
        kind="outlier_fit",
        scene=outlier.two_fits,
        code=[least_squares_line, least_absolute_lines],
        sketch=outlier.sketch,
        controls=outlier_controls,
        main=["first y"],
        empty={"points": []},
    ),
    View(
        name="norms",
        title="Norms",
        question="How do the norms measure the size of a vector?",
        kind="vector_norms",
        scene=norms.balls,
        code=[norm],
        controls=norm_controls,
        main=["p"],
        empty={"vector": [0, 0]},
    ),
    View(
        name="sparse",
        title="Sparsest solution",
        question="Which solution has the fewest non-zero entries (the smallest L0 norm)?",
        kind="sparsest_solution",
        scene=norms.sparsest,
        code=[try_all_columns, smallest_solutions],
        controls=sparse_controls,
        main=["Unknowns"],
        empty={"matrix": [[1, 1]], "targets": [1]},
        separate={"targets": "the right side of the equations"},
    ),
    View(
        name="penalties",
        title="Lasso and ridge",
        question="Why does L1 regularisation (lasso) set weights to 0, while L2 (ridge) does not?",
        kind="lasso_ridge",
        scene=norms.penalties,
        code=[covariances, ridge, lasso, regularised_costs],
        controls=penalty_controls,
        main=["strength"],
        empty={"inputs": [[1, 0], [0, 1], [1, 1]], "targets": [1, 1, 2]},
        separate={"targets": "the values that a line is fitted to"},
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
