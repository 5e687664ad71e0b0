"""Backpropagation through time in Elman's network: a gradient for each copy of a weight, then their sum."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.networks.formulas import delta_formula, derivative_formula, loss_formula
from engine.networks.loss_functions import Loss
from engine.numbers import Floats, show, subscript
from engine.problem import Convention, require_length
from engine.recurrent.fields import Single
from engine.recurrent.notation import in_full, line_for
from engine.trace import Exercise, Given, Trace
from engine.working import Expression, Line, Symbol, Working, total

from .algorithms.bptt import backward, copy_gradients, update
from .by_hand import Inputs, RnnHistory, given_inputs, is_good_question, random_weights
from .simple_network import WEIGHTS, SimpleNetwork


class Bptt(SimpleNetwork):
    """One input, one hidden unit and one output."""

    output_tex: ClassVar[str] = r"\hat{y}"
    kind: Literal["bptt"] = "bptt"
    inputs: Inputs
    w_i: Single = 1.0
    w_h: Single = 0.8
    b: Single = 0.0
    w_o: Single = 2.0
    b_o: Single = 0.0
    hidden: Literal["tanh", "sigmoid", "relu", "linear"] = "tanh"
    output: Literal["sigmoid", "linear"] = "sigmoid"
    h0: Single = 0.0
    targets: Inputs
    """One for each input. With `scored` "last", only the last counts."""
    scored: Literal["every", "last"] = "every"
    rate: Annotated[float, Field(gt=0, le=10)] = 0.1
    loss: Annotated[
        Literal["squared", "half_squared"],
        Convention("Squared loss", {"squared": "loss (ŷ − y)²", "half_squared": "loss ½(ŷ − y)²"}),
    ] = "squared"
    over_time: Annotated[
        Literal["sum", "mean"],
        Convention("Loss over time", {"sum": "summed over time", "mean": "averaged over time"}),
    ] = "sum"
    short_question: bool = False
    """A question leaves out the weights' gradients."""

    @model_validator(mode="after")
    def _a_target_each(self) -> Self:
        require_length("targets", self.targets, len(self.inputs), "one for each input")
        return self

    @property
    def scored_times(self) -> range:
        return range(1 if self.scored == "every" else len(self.inputs), len(self.inputs) + 1)

    @property
    def divisor(self) -> int:
        return len(self.scored_times) if self.over_time == "mean" else 1

    @property
    def loss_function(self) -> Loss:
        return Loss(self.loss, activation(self.output))


@dataclass(frozen=True, eq=False)
class BpttTrace(Trace[Bptt]):
    history: RnnHistory
    loss: float
    errors: dict[str, Floats]  # by time: δʸ, e and δ
    copies: Mapping[str, Floats]  # by time, for each weight
    updated: dict[str, float]
    loss_after: float | None  # None if it is too large to hold

    @cached_property
    def plan(self) -> list[tuple[str, int]]:
        """Each step's stage and time."""
        times = range(1, len(self.problem.inputs) + 1)
        back = [(stage, time) for time in reversed(times) for stage in ("error", "copy")]
        return [*(("forward", time) for time in times), ("loss", 0), *back, ("sum", 0), ("update", 0)]

    @cached_property
    def gradients(self) -> dict[str, float]:
        return {name: float(values.sum()) for name, values in self.copies.items()}

    @property
    def steps(self) -> int:
        return len(self.plan)

    def opening_step(self) -> int:
        return self.plan.index(("error", max(1, len(self.problem.inputs) - 1)))

    def working(self, step: int) -> Working:
        stage, time = self.plan[step]
        if time:
            return {"forward": self._forward, "error": self._error, "copy": self._copy}[stage](time)
        return {"loss": self._loss, "sum": self._sum, "update": self._update}[stage]()

    def _target(self, time: int) -> Symbol:
        return Symbol(f"d@{time}", "y_{#}", self.problem.targets[time - 1], [time])

    def _averaged(self, summed: Expression) -> Expression:
        return summed if self.problem.divisor == 1 else summed / Symbol("n", "n", self.problem.divisor)

    def _error_symbol(self, name: str, time: int) -> Symbol:
        tex = {"delta_y": r"\delta^{y}_{#}", "e": "e_{#}", "delta": r"\delta_{#}"}[name]
        return Symbol(f"{name}@{time}", tex, float(self.errors[name][time - 1]), [time])

    def _copy_gradient(self, name: str, time: int) -> Symbol:
        """A bias multiplies 1, so its copy's gradient is the δ itself."""
        if name in ("b", "b_o"):
            return self._error_symbol("delta" if name == "b" else "delta_y", time)
        value = float(self.copies[name][time - 1])
        return Symbol(f"G_{name}@{time}", f"G_{{{WEIGHTS[name]}}}^{{#}}", value, [f"({time})"])

    def _gradient(self, name: str) -> Symbol:
        return Symbol(f"G_{name}@sum", f"G_{{{WEIGHTS[name]}}}", self.gradients[name])

    def _time_loss(self, time: int) -> Line:
        y_hat, y, loss_function = (
            self.history.symbol("y", time),
            self._target(time),
            self.problem.loss_function,
        )
        value = loss_function.value(y_hat.value, y.value)
        return Line(
            f"L@{time}",
            "L_{#}",
            loss_formula(loss_function, y_hat, y),
            value,
            [time],
            highlight=[f"y@{time}"],
        )

    def _forward(self, time: int) -> Working:
        lines = self.problem.lines(self.history, time, "h")
        sentence = "This time step has no target, so only the hidden state a is needed."
        if time in self.problem.scored_times:
            lines += [*self.problem.lines(self.history, time, "y"), self._time_loss(time)]
            sentence = (
                "The output ŷ is compared with its target y. The hidden state a is stored for the backward "
                "pass."
            )
        return Working(f"Forward pass, time {time}", sentence, lines, highlight=[f"h@{time}"])

    def _loss(self) -> Working:
        times = self.problem.scored_times
        line = Line("L@total", "L", self._averaged(total(map(self._time_loss, times))), self.loss)
        sentence = "Backpropagation through time computes the gradient of this loss for each weight."
        highlight = [f"y@{time}" for time in times]
        return Working("The loss of the sequence", sentence, [line], highlight=highlight)

    def _error(self, time: int) -> Working:
        problem, history, lines, parts = self.problem, self.history, [], {}
        if time in problem.scored_times:
            z, y = history.symbol("z_y", time), history.symbol("y", time)
            output = delta_formula(problem.loss_function, z, y, self._target(time))
            lines.append(
                line_for(self._error_symbol("delta_y", time), self._averaged(output), f"down@{time}")
            )
            parts["its own output"] = self.problem.weight("w_o") * lines[0]
        if time < len(problem.inputs):
            parts["the next time step"] = self.problem.weight("w_h") * self._error_symbol("delta", time + 1)
        e = line_for(self._error_symbol("e", time), total(parts.values()), f"back@{time}")
        if len(parts) == 2:
            mistake = (
                "Wrong: the error from the next time step is left out. Right: add Wₕ times the δ of the next "
                "time step."
            )
            e.mistakes = {mistake: parts["its own output"]}
        formula: Expression = e
        mistakes: dict[str, Expression] = {}
        if problem.hidden != "linear":
            z, h = history.symbol("z_h", time), history.symbol("h", time)
            formula = e * derivative_formula(activation(problem.hidden), z, h)
            mistakes = {
                "Wrong: δ equals e. Right: multiply e by the derivative of the activation function.": e
            }
        delta = line_for(self._error_symbol("delta", time), formula, f"h@{time}", mistakes)
        sentence = (
            f"The error e comes from {' and from '.join(parts)}. Multiplying it by the derivative f′ gives δ."
        )
        highlight = [f"{part}@{time}" for part in ("h", "down", "back")]
        return Working(f"Backward pass, time {time}", sentence, [*lines, e, delta], highlight=highlight)

    def _copy(self, time: int) -> Working:
        history, delta = self.history, self._error_symbol("delta", time)
        h = history.symbol("h", time)
        products = {"w_i": delta * history.x(time), "w_h": delta * history.symbol("h", time - 1)}
        if time in self.problem.scored_times:
            products["w_o"] = self._error_symbol("delta_y", time) * h
        lines = [line_for(self._copy_gradient(w, time), products[w], f"{w}@{time}") for w in products]
        lines[1].mistakes = {
            "Wrong: δ is multiplied by the new a. Right: Wₕ acts on the previous a, so use that.": delta * h
        }
        sentence = (
            "The gradient of a copy is the δ of the unit that it leads to, times its input. For a bias "
            "it is δ."
        )
        highlight = [f"{name}@{time}" for name in ("copy", *products)]
        return Working(f"The copies of the weights at time {time}", sentence, lines, highlight=highlight)

    def _sum(self) -> Working:
        lines, every = [], range(1, len(self.problem.inputs) + 1)
        for name in WEIGHTS:
            times = self.problem.scored_times if name.endswith("_o") else every
            summed = total(self._copy_gradient(name, time) for time in times)
            lines.append(line_for(self._gradient(name), summed, name))
            if len(times) > 1:
                lines[-1].mistakes = {
                    "Wrong: the gradients of the copies are averaged. Right: they are added.": summed
                    / len(times)
                }
        sentence = "All copies are one shared weight, so its gradient is the sum of their gradients."
        return Working("The gradients of the shared weights", sentence, lines, highlight=["sum"])

    def _update(self) -> Working:
        rate, lines = Symbol("rate", r"\eta", self.problem.rate), []
        for name, value in self.updated.items():
            formula = self.problem.weight(name) - rate * self._gradient(name)
            lines.append(
                Line(f"{name}@new", rf"{WEIGHTS[name]}^{{\text{{new}}}}", formula, value, highlight=[name])
            )
        return Working(
            "One gradient descent update",
            "The new value of each weight is used at every time step.",
            lines,
            highlight=["sum"],
        )

    def results(self) -> Mapping[str, Any]:
        return {
            "loss": self.loss,
            "copies": {name: (values + 0.0).tolist() for name, values in self.copies.items()},
            "gradients": self.gradients,
            "updated": self.updated,
            "loss_after": self.loss_after,
        }

    def summary(self) -> str:
        after = "a number too large to compute" if self.loss_after is None else show(self.loss_after)
        return (
            f"∂L/∂Wₕ is {show(self.gradients['w_h'])}. "
            f"One update changes the loss from {show(self.loss)} to {after}."
        )

    def exercise(self) -> Exercise:
        problem, times = self.problem, self.problem.scored_times
        loss = f"{'½' if problem.loss == 'half_squared' else ''}(ŷ − y)²"
        how = "summed" if problem.over_time == "sum" else "averaged"
        where = (
            f"{how} over the n = {len(times)} time steps" if len(times) > 1 else "at the last time step only"
        )
        text = (
            f"An Elman network with one hidden unit starts from a₀ = {in_full(problem.h0)}. "
            f"{problem.in_words('ŷ')} The loss L is {loss} {where}, where y is the target. In the forward "
            "pass, find each weighted sum z and the loss. Then use backpropagation through time to find "
            "δʸ (∂L/∂z at the output), e = ∂L/∂a and δ (∂L/∂z at the hidden unit)."
        )
        steps = list(range(self.steps - 1))
        if problem.short_question:
            steps = [step for step in steps if self.plan[step][0] not in ("copy", "sum")]
        else:
            text += (
                " Find G = ∂L/∂W for each time step’s copy of each weight W, and then for the shared weights."
            )
        targets = Given(
            "Targets", [f"y{subscript(t)}" for t in times], [[problem.targets[t - 1] for t in times]]
        )
        return Exercise(text, [problem.given_weights(), given_inputs(problem.inputs), targets], steps)


@np.errstate(over="ignore", invalid="ignore")  # the updated weights may be very large
def _total_loss(problem: Bptt, weights: Mapping[str, float]) -> float:
    history, loss = problem.forward(weights), problem.loss_function
    return (
        sum(loss.value(history.at("y", t), problem.targets[t - 1]) for t in problem.scored_times)
        / problem.divisor
    )


def solve(problem: Bptt) -> BpttTrace:
    history = problem.forward(problem.weights)
    z_a, a, z_y, y_hat = (history.values[name][:, 0] for name in ("z_h", "h", "z_y", "y"))
    delta_y = problem.loss_function.delta(z_y, y_hat, np.array(problem.targets)) / problem.divisor
    delta_y[: -len(problem.scored_times)] = 0
    e, delta = backward(delta_y, z_a, activation(problem.hidden), problem.w_h, problem.w_o)
    copies = copy_gradients(problem.inputs, problem.h0, a, delta, delta_y)
    updated = update(problem.weights, copies, problem.rate)
    before, after = _total_loss(problem, problem.weights), _total_loss(problem, updated)
    errors = {"delta_y": delta_y, "e": e, "delta": delta}
    return BpttTrace(
        problem, history, before, errors, copies, updated, after if math.isfinite(after) else None
    )


def question(random: np.random.Generator, difficulty: int) -> Bptt:
    while True:
        problem = Bptt(
            inputs=random.choice([-1, 0.5, 1], 2).tolist(),
            targets=random.choice([-1, 0, 1, 2], 2).tolist(),
            scored="every" if difficulty == 3 else "last",
            hidden="linear" if difficulty == 1 else "tanh",
            output="linear",
            short_question=difficulty == 1,
            **dict(zip(WEIGHTS, random_weights(random, len(WEIGHTS)), strict=True)),
        )
        trace = solve(problem)
        if abs(trace.errors["delta"]).min() > 0.05 and is_good_question(trace):
            return problem


_LAST_SCORED = {
    "inputs": [1] * 5,
    "targets": [0] * 5,
    "scored": "last",
    "hidden": "linear",
    "output": "linear",
    "w_o": 1,
}
PRESETS = (
    Preset(
        "Three time steps",
        "Before the last time step, each hidden state receives an error from its own output and from "
        "the next time step.",
        {"inputs": [1, 0.5, -1], "targets": [0, 1, 1], "w_i": 0.5, "w_o": 1, "output": "linear"},
    ),
    Preset(
        "A vanishing gradient",
        "Only the last output has a target. With Wₕ = 0.5, δ halves at each time step backwards.",
        {**_LAST_SCORED, "w_h": 0.5, "rate": 0.02},
    ),
    Preset(
        "An exploding gradient",
        "With Wₕ = 2, δ doubles at each time step backwards. Even a small learning rate makes the "
        "loss much larger.",
        {**_LAST_SCORED, "w_h": 2, "w_i": 0.1, "rate": 0.02},
    ),
    Preset(
        "A saturated tanh",
        "Wₕ is 2 again, but the derivative of tanh is almost 0 at these values, so δ vanishes.",
        {**_LAST_SCORED, "w_h": 2, "hidden": "tanh"},
    ),
)

KIND = Kind(Bptt, solve, PRESETS, question)
