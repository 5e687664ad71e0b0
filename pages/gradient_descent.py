"""Gradient descent, momentum and Newton's method on a typed function."""

from typing import Any

from engine.topics.gradient_descent.algorithm import gradient_descent, momentum_descent, newton
from engine.topics.gradient_descent.rules import METHODS, DescentProblem
from engine.topics.gradient_descent.typed_function import read_function
from ui.editors.matrix import vector
from ui.form import Form
from ui.scene import Changes
from ui.topics.gradient_descent import downhill as figures
from ui.views import View

ONE_VARIABLE = {"function": "x^2", "start": [1]}
RATES = [0.001, 0.002, *(n / 200 for n in range(1, 10)), *(n / 20 for n in range(1, 25))]
TYPING = (
    "One or two variables: x and y, w and b, x1 and x2, or w1 and w2. Write x^2 or x², 3xy, |x|, e^x, pi, "
    "sin, cos, tan, tanh, exp, ln and sqrt. The picture's title shows how it was read."
)


def set_function(problem: DescentProblem, text: str) -> Changes:
    size = len(read_function(text).variables)
    return {"function": text, "start": (*problem.start, 1)[:size], "window": ()}


def stopping_controls(form: Form[Any]) -> None:
    form.number("updates", "Maximum number of updates", 10)
    form.number("tolerance", "Stop when the gradient's norm is below", 1e-4)


def controls(form: Form[Any]) -> None:
    method = getattr(form.problem, "method", "race")
    form.text("function", "Function f", writer=set_function, help=TYPING, reversible=True)
    vector(form, "start", "Start", form.problem.f.names)
    if form.problem.kind in ("gradient_descent", "descent_surface"):
        form.choice("method", "Method", METHODS)
    if form.problem.kind != "newton_method":
        form.scale("rate", "Learning rate η", RATES)
    if method in ("momentum", "race"):
        form.slider("momentum", "Momentum μ", 0, 0.99, 0.01)
    if form.problem.kind == "newton_method":
        form.slider("start.0", f"Starting {form.problem.f.names[0]}", -4, 4, 0.1)
    form.fold("When to stop", stopping_controls)


VIEWS = [
    View(
        name="downhill",
        title="Update by update",
        question="How does gradient descent find a minimum of a function?",
        kind="gradient_descent",
        scene=figures.downhill,
        code=[gradient_descent, momentum_descent],
        controls=controls,
        main=["rate"],
        empty=ONE_VARIABLE,
    ),
    View(
        name="surface",
        title="3D surface",
        question="What path does gradient descent take on a function of two variables?",
        kind="descent_surface",
        scene=figures.surface,
        code=[gradient_descent],
        controls=controls,
        main=["rate"],
        empty={"function": "x^2 + y^2", "start": [1, 1]},
    ),
    View(
        name="newton",
        title="Newton's method",
        question="How does Newton's method use the second derivatives (the Hessian)?",
        kind="newton_method",
        scene=figures.newton,
        code=[newton],
        controls=controls,
        main=["start.0"],
        empty=ONE_VARIABLE,
        separate={"method": "always Newton's method"},
    ),
    View(
        name="race",
        title="Compare methods",
        question="Which method reaches a minimum in the fewest updates?",
        kind="descent_race",
        scene=figures.race,
        code=[gradient_descent, momentum_descent, newton],
        controls=controls,
        main=["rate", "momentum"],
        extra=True,
        empty=ONE_VARIABLE,
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
