"""Softmax and its loss:  pᵢ = e^(zᵢ/T) / Σⱼ e^(zⱼ/T),  L = −ln p of the target."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.networks.formulas import activation_formula
from engine.networks.small_network import LogBase
from engine.numbers import Floats, show, subscript
from engine.problem import Convention, InputError, Number, Problem
from engine.trace import Exercise, Given, Trace
from engine.working import Expression, Line, Operator, Symbol, Working, exp, ln, total

from .algorithm import softmax_output, softmax_with_loss
from .shapes import maximum

_MAX_UNSHIFTED_EXPONENT = 30
_LINES_A_STEP = 4
_NO_EXPONENTIAL = "Wrong: the logits are divided by their sum. Right: use their exponentials."
_SIGMOID = activation("sigmoid")


class Softmax(Problem):
    kind: Literal["softmax"] = "softmax"
    logits: Annotated[tuple[Number, ...], Field(min_length=2, max_length=20)]
    target: Annotated[int, Field(ge=0)] = 0
    temperature: Annotated[float, Field(ge=0.01, le=100)] = 1
    shift: Annotated[
        bool,
        Convention("Largest logit", {False: "largest subtracted only if needed", True: "largest subtracted"}),
    ] = False
    base: LogBase = "e"


@dataclass(frozen=True, eq=False)
class SoftmaxTrace(Trace[Softmax]):
    shifted: bool
    exponents: Floats
    p: Floats
    loss: float
    gradient: Floats

    @property
    def steps(self) -> int:
        return len(self._stages)

    @property
    def lead(self) -> float:
        """How far the target's exponent is above ln Σ of the others' exponentials."""
        rest = np.delete(self.exponents, self.problem.target)
        return float(self.exponents[self.problem.target] - np.logaddexp.reduce(rest))

    def at_leads(self, leads: Floats) -> tuple[Floats, Floats]:
        """The target's softmax when its logit is moved to each lead, and the sigmoid of that lead."""
        rest = np.delete(self.exponents, self.problem.target)
        rest = rest - rest.max()
        return softmax_output(leads + np.logaddexp.reduce(rest), rest)[0], _SIGMOID.value(leads)

    def opening_step(self) -> int:
        return self.first_step("Probabilities.")

    def first_step(self, title: str) -> int:
        return next(step for step, stage in enumerate(self._stages) if stage.title == title)

    def working(self, step: int) -> Working:
        return self._stages[step]

    @cached_property
    def _stages(self) -> list[Working]:
        problem, t, classes = self.problem, self.problem.target, range(len(self.p))

        def class_line(i: int, letter: str, formula: Expression, values: Floats, **more: Any) -> Line:
            tex = {"∂L/∂z": r"\partial L / \partial z", "p": r"\hat{y}"}.get(letter, letter) + "_{#}"
            return Line(
                f"{letter}{i + 1}@0", tex, formula, values[i], [i + 1], highlight=[f"class{i}"], **more
            )

        z = [Symbol(f"z{i + 1}", "z_{#}", problem.logits[i], [i + 1]) for i in classes]
        m = Line("m@0", "m", maximum(z), max(problem.logits))
        u = [self._over_temperature(each - m if self.shifted else each) for each in z]
        powers = np.exp(self.exponents)
        e = [class_line(i, "E", exp(u[i]), powers) for i in classes]
        s = Line("S@0", "S", total(e), powers.sum())
        wrong = [{_NO_EXPONENTIAL: z[i] / total(z)} if sum(problem.logits) else {} for i in classes]
        p = [class_line(i, "p", e[i] / s, self.p, mistakes=wrong[i]) for i in classes]
        natural = ln(s) - u[t] if self.shifted else -ln(p[t])
        mistakes = (
            {"Wrong: the logarithm to base 10. Right: the natural logarithm, ln.": -ln(p[t]) / ln(10)}
            if self.p[t]
            else {}
        )
        loss = Line("L@0", "L", self._in_base(natural), self.loss, highlight=[f"class{t}"], mistakes=mistakes)
        errors = [self._in_base(self._over_temperature(p[i] - int(i == t))) for i in classes]
        gradient = [class_line(i, "∂L/∂z", errors[i], self.gradient) for i in classes]
        raised = "The inputs z are called logits. The exponential makes each of them positive and keeps their order."
        if self.shifted:
            raised = "Subtracting the largest logit m from every logit changes no probability, and prevents overflow."
        return [
            *_split("Exponentials.", raised, [m, *e] if self.shifted else e),
            *_split(
                "Probabilities.", "Each exponential is divided by the sum, so they add up to 1.", [s, *p]
            ),
            Working("Loss.", f"The loss uses only the probability of the target, class {t + 1}.", [loss]),
            *_split(
                "Gradient.", "Gradient descent raises the target's logit and lowers the others.", gradient
            ),
            self._as_sigmoid(u),
        ]

    def _in_base(self, natural: Expression) -> Expression:
        return natural if self.problem.base == "e" else natural / ln(2)

    def _over_temperature(self, logit: Expression) -> Expression:
        temperature = self.problem.temperature
        return logit if temperature == 1 else logit / Symbol("T", "T", temperature)

    def _as_sigmoid(self, u: list[Expression]) -> Working:
        t = self.problem.target
        rest = u[:t] + u[t + 1 :]
        sentence = "With two classes, softmax is the sigmoid of d, the difference of the logits"
        sentence += "." if self.problem.temperature == 1 else " divided by T."
        pooled = rest[0]
        if len(rest) > 1:
            sentence = "Softmax is the sigmoid of d, the target's logit minus the combined logit of the other classes."
            powers = " + ".join(f"e^{{#{j + 1}}}" for j in range(len(rest)))
            pooled = Operator(rf"\ln\left({powers}\right)", lambda *each: np.logaddexp.reduce(each))(*rest)
        d = Line("d@0", "d", u[t] - pooled, self.lead, highlight=["lead"])
        sigmoid = activation_formula(_SIGMOID, d)
        p = Line("p as a sigmoid@0", r"\hat{y}_{#}", sigmoid, self.p[t], [t + 1], highlight=["lead"])
        return Working("As a sigmoid.", sentence, [d, p])

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if len(self.p) > 6:
            return None
        text = (
            f"The target is class {problem.target + 1}. Find the exponential E of each logit z, their sum S, "
            "the softmax probabilities ŷ, the log loss L and its gradient with respect to the logits."
        )
        if problem.temperature != 1:
            text += f" Divide each logit by the temperature T = {show(problem.temperature)} first."
        if self.shifted:
            text += " Subtract the largest logit m from each logit first."
        logits = Given("Logits", [f"z{subscript(i + 1)}" for i in range(len(self.p))], [problem.logits])
        return Exercise(text, [logits], range(self.steps - 1))

    def results(self) -> Mapping[str, Any]:
        return {"probabilities": self.p.tolist(), "loss": self.loss, "gradient": self.gradient.tolist()}

    def summary(self) -> str:
        t = self.problem.target
        return f"The target, class {t + 1}, gets probability {show(self.p[t])}, and the loss is {show(self.loss)}."


def _split(title: str, sentence: str, lines: list[Line]) -> list[Working]:
    starts = range(0, len(lines), _LINES_A_STEP)
    return [Working(title, sentence, lines[start : start + _LINES_A_STEP]) for start in starts]


def solve(problem: Softmax) -> SoftmaxTrace:
    z, temperature = np.array(problem.logits, float), problem.temperature
    if problem.target >= len(z):
        raise InputError("target", f"counts from 0, so with {len(z)} logits it must be at most {len(z) - 1}")
    shifted = problem.shift or bool(abs(z).max() / temperature > _MAX_UNSHIFTED_EXPONENT)
    z = z - z.max() if shifted else z
    p, loss, gradient = softmax_with_loss(z, problem.target, temperature)
    ln_base = 1 if problem.base == "e" else math.log(2)
    return SoftmaxTrace(problem, shifted, z / temperature, p, loss / ln_base, gradient / ln_base)


def question(random: np.random.Generator, difficulty: int) -> Softmax:
    logits = random.choice(np.arange(-4, 7) / 2, difficulty + 1, replace=False)
    target = int(random.integers(len(logits)))
    return Softmax(logits=logits.tolist(), target=target, temperature=2 if difficulty == 3 else 1)


KIND = Kind(
    Softmax,
    solve,
    [
        Preset(
            "Three classes",
            "A logit that is larger by 1 makes a class e ≈ 2.718 times as probable. Drag a logit.",
            {"logits": [2, 1, -0.5]},
        ),
        Preset(
            "Two classes are a sigmoid",
            "ŷ₁ is σ(z₁ − z₂) = σ(1.5), not σ(z₁). Move both logits by the same amount and nothing changes.",
            {"logits": [2, 0.5]},
        ),
        Preset(
            "Huge logits",
            "e⁷⁸⁹ is too large for a computer's numbers. After subtracting the largest logit, the loss is 666.",
            {"logits": [123, 456, 789]},
        ),
        Preset(
            "A low temperature",
            "At temperature 0.2, the class with the largest logit has a probability above 0.99.",
            {"logits": [2, 1, -0.5], "temperature": 0.2},
        ),
        Preset(
            "Confident and wrong",
            "The target's probability is near 0, but its gradient is near −1, so the gradient does not vanish.",
            {"logits": [-3, 4, 0]},
        ),
    ],
    question,
)
