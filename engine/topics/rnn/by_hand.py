"""What the recurrent networks that are worked by hand share: the lines of a layer, and their questions."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from engine.networks.activation_functions import activation
from engine.networks.formulas import activation_formula
from engine.numbers import subscript
from engine.recurrent.fields import Single
from engine.recurrent.history import History
from engine.recurrent.notation import line_for, sigma
from engine.trace import Given, Trace
from engine.working import Expression, Line, Symbol, evaluate, tanh

MAX_TIMES = 5
Inputs = Annotated[tuple[Single, ...], Field(min_length=1, max_length=MAX_TIMES)]
FUNCTIONS = {"tanh": "tanh", "sigmoid": "the sigmoid", "relu": "ReLU", "softmax": "softmax"}


class RnnHistory(History):
    def x(self, time: int) -> Symbol:
        return Symbol(f"x@{time}", "x_{#}", self.inputs[time - 1], [time])

    def layer_lines(
        self, layer: str, time: int, unit: int | None, weighted_sum: Expression, f: str
    ) -> list[Line]:
        """The weighted sum z and the value f(z) of one unit, or with `unit` None of them all."""
        highlight = f"{self.tag}{layer}@{time}"
        z = line_for(self.symbol(f"z_{layer}", time, unit), weighted_sum, highlight)
        if f == "sigmoid":
            formula, mistakes = sigma(z), {"Wrong: tanh is used. Right: this unit uses the sigmoid.": tanh(z)}
        else:
            formula = activation_formula(activation(f), z)
            mistakes = (
                {}
                if f == "linear"
                else {f"Wrong: the sigmoid is used. Right: this unit uses {FUNCTIONS[f]}.": sigma(z)}
            )
        return [z, line_for(self.symbol(layer, time, unit), formula, highlight, mistakes)]


def given_inputs(inputs: Sequence[float]) -> Given:
    return Given("Inputs", [f"x{subscript(t + 1)}" for t in range(len(inputs))], [list(inputs)])


def is_good_question(trace: Trace[Any]) -> bool:
    """No state is 0, which would hide the feedback. No other value is nearly 0, and no common mistake is so
    close to the right value that it looks like rounding."""
    exercise = trace.exercise()
    assert exercise
    for step in exercise.steps:
        for line in trace.working(step).lines:
            if line.quantity().split()[-1].startswith("h") and not np.all(line.value):
                return False
            gaps = [abs(evaluate(mistake) - line.value) for mistake in line.mistakes.values()]
            margin = 0.02 * max(np.max(np.abs(line.value)), 0.5)
            if any(1e-12 < np.max(gap) < margin for gap in [2 * abs(line.value), *gaps]):
                return False
    return True


def random_weights(random: np.random.Generator, *shape: int) -> Any:
    return random.choice([-1.5, -1, -0.5, 0.5, 1, 1.5], shape).tolist()
