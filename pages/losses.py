"""Losses, costs, norms and penalties."""

from collections.abc import Sequence
from typing import Any

from engine import InputError
from engine.learning.class_log_loss import CLASSES, ClassLogLoss
from engine.learning.lasso_ridge import LassoRidge
from engine.learning.outlier_fit import OutlierFit
from engine.learning.sample_losses import KIND as SAMPLES
from engine.learning.sample_losses import SampleLosses
from engine.learning.sparsest_solution import SparsestSolution
from engine.learning.vector_norms import VectorNorms
from engine.numbers import subscript
from ui.editors.matrix import Rows, matrix, vector
from ui.figures import losses, norms
from ui.form import Form, Writer, chooser
from ui.scene import Changes
from ui.shell import run
from ui.views import View

LOSS = r"""
### The idea
A **loss** scores one prediction. The **cost** $J$ is the mean loss over the samples, and is what training
lowers. Learning feels a loss only through its derivative.

| Loss | $L$ | $\partial L/\partial\hat y$ | Cost |
|---|---|---|---|
| L1 | $\lvert\hat y - y\rvert$ | $\operatorname{sgn}(\hat y - y)$ | mean absolute error |
| L2 | $(\hat y - y)^2$ | $2(\hat y - y)$ | mean squared error |
| Binary log | $-y\ln\hat y - (1 - y)\ln(1 - \hat y)$ | $\frac{1 - y}{1 - \hat y} - \frac{y}{\hat y}$ | mean log loss |

A good loss is least where the prediction equals the target and grows as they part. It helps if it is also
continuous, differentiable and convex; L1 has no derivative at zero error. L1 and L2 suit regression, which
predicts a number, and log loss suits classification, which predicts a category.

### Symbols
$\hat y$ is the prediction, $y$ the target and $n$ the number of samples. For log loss, $\hat y$ is the
probability of class 1, and $0 \ln 0$ counts as 0.

### Common mistakes
- Summing the losses and forgetting to divide by $n$.
- Writing $2(y - \hat y)$, which has the wrong sign.
- Pressing a calculator's log key, which is base 10, in place of ln.
"""

CLASS = r"""
### The idea
With $N$ classes the prediction is a list of probabilities, and the target is 1 for the true class and 0 for
the others. So the log loss, or cross-entropy, keeps a single term:

$$L = -\sum_k y_k \ln \hat y_k = -\ln \hat y_{\text{true}}$$

It is 0 for a sure, right answer, and grows without limit as the true class's probability nears 0.

### Symbols
$\hat y_k$ is the probability given to class $k$, and $J$ the mean loss over $n$ samples. $0 \ln 0$ counts as 0.

### Common mistakes
- Using the largest probability, where the true class's belongs.
- Adding $\ln(1 - \hat y_k)$ terms for the other classes.
- Giving $\hat y - y$ as the derivative. That is with respect to the inputs of a softmax.
"""

OUTLIER = r"""
### The idea
Each point pulls on the line as hard as its loss is steep. Under L2 the pull is twice the error, so one far point
can outweigh many near ones. Under L1 every point off the line pulls with strength 1, so moving an outlier further up
changes nothing. It is the difference between a mean and a median.

### Symbols
Each line is $\hat y = wx + b$. $\bar x$ and $\bar y$ are means over the $n$ points. MSE is the mean of
$(\hat y - y)^2$ and MAE the mean of $|\hat y - y|$. A point on the L1 line is drawn with no pull, though it can
hold the line with any strength up to 1.

### Common mistakes
- Comparing an MSE with an MAE. They have different units.
- Measuring the error at right angles to the line. It is vertical.
"""

NORMS = r"""
### The idea
A norm measures a vector's size: $\|\mathbf{x}\|_p = \left(\sum_i |x_i|^p\right)^{1/p}$. Its unit ball holds the
vectors of size at most 1: a diamond for L1, a disc for L2, and a square in the limit L∞. L0 counts the entries
that are not 0, so in the plane its ball is the two axes.

### Symbols
$x_i$ is an entry of $\mathbf{x}$. The bracket $[x_i \ne 0]$ is 1 when that holds and 0 otherwise.

### Common mistakes
- Dropping the absolute values, or the final root.
- Treating L0 as a true norm. Doubling $\mathbf{x}$ does not double it. For $0 < p < 1$ it is the triangle
  inequality that fails.
"""

SPARSE = r"""
### The idea
With more unknowns than equations, $A\mathbf{x} = \mathbf{b}$ usually has endless solutions, and a norm picks
among them. L0 picks the sparsest. Here it is found by freeing no unknown, then each one, then each pair, and so
on. There are $2^n$ such sets, and the problem is NP-hard. The least L1 is a linear programme, which is quick and often
finds the same solution. The least L2 is quick too, but is seldom sparse.

In learning, a small L0 means that few features are used, which guards against overfitting.

### Symbols
$\mathbf{a}_j$ is column $j$ of $A$. The free unknowns take their least-squares values and the rest are 0. The
miss is the length of $\mathbf{b} - A\mathbf{x}$. $\mathbf{x}_{\text{L1}}$ is the solution with the least L1 norm.

### Common mistakes
- Reading "small" as "sparse". Many small entries have a large L0.
- Assuming that L1 always agrees with L0.
"""

PENALTY = r"""
### The idea
Regularisation adds a price for large weights to the cost of the model $\hat y = \mathbf{w}\cdot\mathbf{x} + b$:

$$J_{\text{lasso}} = \text{MSE} + \lambda\|\mathbf{w}\|_1$$

$$J_{\text{ridge}} = \text{MSE} + \lambda\|\mathbf{w}\|_2^2$$

The best weights lie where a contour of the MSE just touches a ball of the norm. The diamond is often touched at
a corner, where a weight is exactly 0. The circle has no corners. The working checks one weight against the
others: at the optimum each is the best that it can be, given the rest.

### Symbols
With the means taken off the data, $G = X^\top X/n$ and $\mathbf{c} = X^\top\mathbf{y}/n$. $\rho$ is what is
left of $c_j$ once the other weights have done their part. $\operatorname{shrink}(\rho, t)$ moves $\rho$ towards
0 by $t$, and stops at 0. The cross marks the least-squares weights.

### Common mistakes
- Penalising the bias. Here it is free.
- Mixing features of different scales, which makes the penalty uneven.
- Comparing $\lambda$ across books. scikit-learn's `alpha` is $\lambda/2$ for lasso and $n\lambda$ for ridge.
"""


def numbered(letter: str, count: int) -> list[str]:
    return [f"{letter}{subscript(j + 1)}" for j in range(count)]


def beside(rows: Sequence[Sequence[float]], last: Sequence[float]) -> Rows:
    """A rectangle, even if a link left some rows short."""
    width = max(map(len, rows))
    return [
        [*row, *[0] * (width - len(row)), end]
        for row, end in zip(rows, [*last, *[0] * len(rows)], strict=False)
    ]


def resized(rows: Sequence[Sequence[float]], width: int) -> Rows:
    return [[*row, *[0] * width][:width] for row in rows]


def set_loss(problem: SampleLosses, loss: str) -> Changes:
    """Log loss needs probabilities, so other numbers give way to its example."""
    if loss == "log" and not all(0 <= value <= 1 for value in (*problem.predictions, *problem.targets)):
        return SAMPLES.examples["Binary log loss"].model_dump(include={"predictions", "targets", "loss"})
    return {"loss": loss}


def loss_controls(form: Form[SampleLosses]) -> None:
    form.choice("loss", "Loss", {"absolute": "L1", "squared": "L2", "log": "Binary log"}, writer=set_loss)
    matrix(
        form,
        "predictions",
        "Samples",
        lambda p: beside([[a] for a in p.predictions], p.targets),
        lambda _, rows: {"predictions": [row[0] for row in rows], "targets": [row[1] for row in rows]},
        columns=["prediction ŷ", "target y"],
        grow_rows=True,
    )


def class_controls(form: Form[ClassLogLoss]) -> None:
    def write(_: Any, rows: Rows) -> Changes:
        size = len(rows[0]) - 1
        if any(row[-1] not in range(size) for row in rows):
            raise InputError("true class", f"must be a whole number from 0 (A) to {size - 1}")
        # A new row starts as a pure guess.
        chances = [row[:-1] if any(row) else [1 / size] * size for row in rows]
        return {"probabilities": chances, "targets": [row[-1] for row in rows]}

    def set_count(problem: ClassLogLoss, count: int) -> Changes:
        rows = [
            [*row[:-1], row[-1] + sum(old[count:])]
            for row, old in zip(resized(problem.probabilities, count), problem.probabilities, strict=True)
        ]
        return {"probabilities": rows, "targets": [min(true, count - 1) for true in problem.targets]}

    size = len(form.problem.probabilities[0])
    count_control(form, "Classes", size, set_count)
    label = "Probabilities, and the true class (A is 0)"
    matrix(
        form,
        "probabilities",
        label,
        lambda p: beside(p.probabilities, p.targets),
        write,
        columns=[*CLASSES[:size], "true"],
        grow_rows=True,
    )


def count_control(form: Form[Any], label: str, count: int, writer: Writer) -> None:
    form.control(
        label, count, chooser(label, {size: str(size) for size in sorted({count, *range(2, 7)})}), writer
    )


def outlier_controls(form: Form[OutlierFit]) -> None:
    form.fold(
        "Type the points", lambda form: matrix(form, "points", "Points", columns=["x", "y"], grow_rows=True)
    )
    form.button("Remove all points", lambda _: {"points": ()})


def norm_controls(form: Form[VectorNorms]) -> None:
    vector(form, "vector", "The vector x", numbered("x", len(form.problem.vector)), grow=True)
    form.scale("p", "p", [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 10, 20])


def table_with_targets(form: Form[Any], field: str, label: str, letter: str, last: str) -> None:
    matrix(
        form,
        field,
        label,
        lambda p: beside(getattr(p, field), p.targets),
        lambda _, rows: {field: [row[:-1] for row in rows], "targets": [row[-1] for row in rows]},
        columns=[*numbered(letter, len(getattr(form.problem, field)[0])), last],
        grow_rows=True,
    )


def sparse_controls(form: Form[SparsestSolution]) -> None:
    count_control(
        form, "Unknowns", len(form.problem.matrix[0]), lambda p, count: {"matrix": resized(p.matrix, count)}
    )
    table_with_targets(form, "matrix", "A and b, a row for each equation", "a", "b")


def penalty_controls(form: Form[LassoRidge]) -> None:
    size = len(form.problem.inputs[0])

    def data(form: Form[LassoRidge]) -> None:
        count_control(
            form, "Features", size, lambda p, count: {"inputs": resized(p.inputs, count), "follow": 0}
        )
        table_with_targets(form, "inputs", "A row for each sample", "x", "y")

    form.number("strength", "Largest λ", 1)
    form.choice("follow", "Show the working for", dict(enumerate(numbered("w", size))))
    form.fold("Type or paste the data", data)


VIEWS = [
    View(
        name="loss",
        title="Loss and cost",
        question="What does each error cost, and which way does it push?",
        kind="sample_losses",
        scene=losses.loss_curves,
        controls=loss_controls,
        explanation=LOSS,
    ),
    View(
        name="classes",
        title="N classes",
        question="How is a list of probabilities scored?",
        kind="class_log_loss",
        scene=losses.class_losses,
        controls=class_controls,
        explanation=CLASS,
    ),
    View(
        name="outlier",
        title="Outlier",
        question="Which fit follows an outlier?",
        kind="outlier_fit",
        scene=losses.two_fits,
        sketch=losses.fit_sketch,
        controls=outlier_controls,
        explanation=OUTLIER,
    ),
    View(
        name="norms",
        title="Norms",
        question="How big is a vector?",
        kind="vector_norms",
        scene=norms.balls,
        controls=norm_controls,
        explanation=NORMS,
    ),
    View(
        name="sparse",
        title="Sparsest solution",
        question="Which solution uses the fewest unknowns?",
        kind="sparsest_solution",
        scene=norms.sparsest,
        controls=sparse_controls,
        explanation=SPARSE,
    ),
    View(
        name="penalties",
        title="Lasso and ridge",
        question="Why does lasso set weights to exactly 0?",
        kind="lasso_ridge",
        scene=norms.penalties,
        controls=penalty_controls,
        explanation=PENALTY,
    ),
]

if __name__ == "__main__":
    run()
