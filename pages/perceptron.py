"""The perceptron and its relatives."""

from typing import Any

from engine.neurons.perceptron import Perceptron
from ui.editors.matrix import matrix
from ui.editors.points import type_points
from ui.figures import perceptron as figures
from ui.form import Form
from ui.scene import Rich
from ui.shell import run
from ui.views import View

DATA = ("points", "labels", "features", "classes")

RULE = r"""
### The idea
A perceptron weighs its inputs, $z = \mathbf{w}\cdot\mathbf{x} + b$, and fires if the sum reaches zero:
$y = H(z)$. The inputs with $z = 0$ form a line, and $\mathbf{w}$ points to the side that fires. Learning visits
the samples in order and changes the weights only after a mistake:

$$\mathbf{w}' = \mathbf{w} + \eta\,(t - y)\,\mathbf{x} \qquad b' = b + \eta\,(t - y)$$

Fold the bias in as one more weight, on an input that is always 1, and $z$ is the dot product of
$(\mathbf{w}, b)$ and $(\mathbf{x}, 1)$. The unit fires when the angle between them is acute. Adding
$\mathbf{x}$ narrows that angle and subtracting it widens it. If some line parts the classes, the rule finds
one after a finite number of updates. If none does, it never settles.

### Symbols
$t$ is the target, $y$ the output, $e = t - y$ the error and $\eta$ the learning rate. A prime marks a value
after the update. An epoch is one pass over all the samples. A threshold is a bias with the sign turned:
$\theta = -b$.

### Common mistakes
- Leaving out the bias, in the sum or in the update.
- Breaking a tie the other way. Check whether your course has $H(0) = 1$.
- Reading an acute angle as "correct". It means "fires", which is right for class 1 only.
- Stopping at the last update. The run ends after a whole epoch with no mistake.
"""


def rule_controls(form: Form[Perceptron]) -> None:
    sign, offset = (-1, "θ") if form.problem.bias_form == "threshold" else (1, "b")

    def write(_: Any, rows: list[list[float]]) -> dict[str, Any]:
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
    form.number("rate", "Learning rate η")
    form.fold("Type the points", type_points)


VIEWS = [
    View(
        name="rule",
        title="Learning rule",
        question="How does a mistake move the line?",
        kind="perceptron",
        scene=figures.learning_rule,
        sketch=figures.sketch,
        controls=rule_controls,
        shares=DATA,
        explanation=RULE,
    ),
    View(
        name="table",
        title="Hand table",
        question="What should each row of my table say?",
        kind="perceptron",
        scene=figures.hand_table,
        sketch=figures.sketch,
        controls=rule_controls,
        shares=DATA,
        explanation=RULE,
    ),
]

if __name__ == "__main__":
    run()
