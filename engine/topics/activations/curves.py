"""Activation functions side by side: a = f(z), the derivative f′(z) and the tangent, for a range of z."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset, QuestionType
from engine.networks.activation_functions import S_SHAPED, Activation, activation
from engine.networks.formulas import activation_formula, derivative_formula
from engine.networks.small_network import ReluAtZero
from engine.numbers import Floats, show
from engine.problem import Convention, InputError, Problem
from engine.trace import Exercise, Given, Trace
from engine.working import Constant, Expression, Line, Symbol, Working, exp, function, total

from .algorithm import maxout, rescaled_sigmoid, softmax_output
from .shapes import TITLES, Shape, maximum

Small = Annotated[float, Field(ge=-50, le=50)]
Alpha = Annotated[float, Field(ge=0, le=10)]
_HALF_SWEEP = 40
_FLAT = 0.05
_PIECES = (-0.5, -1), (0.25, 0), (1.5, -2)


class ActivationCurves(Problem):
    kind: Literal["activation_curves"] = "activation_curves"
    function: Shape = "sigmoid"
    """The function whose tangent and working are shown."""
    others: Annotated[tuple[Shape, ...], Field(max_length=len(TITLES))] = ()
    z: Small = 1
    beta: Annotated[float, Field(ge=0.01, le=100)] = 1
    leaky_relu_alpha: Alpha = 0.1
    prelu_alpha: Alpha = 0.25
    elu_alpha: Alpha = 1
    pieces: Annotated[tuple[tuple[Small, Small], ...], Field(min_length=1, max_length=5)] = _PIECES
    """Maxout's lines, each (w, b)."""
    rivals: Annotated[tuple[Small, ...], Field(min_length=1, max_length=5)] = (0, 1)
    """The other logits of softmax."""
    at_zero: Annotated[
        Literal["fires", "strict"],
        Convention("Threshold at 0", {"fires": "H(0) = 1, sgn(0) = +1", "strict": "H(0) = 0, sgn(0) = −1"}),
    ] = "fires"
    relu_at_zero: ReluAtZero = 0

    @property
    def shown(self) -> list[str]:
        return [name for name in TITLES if name == self.function or name in self.others]

    def alpha(self, name: str) -> float:
        return float(getattr(self, f"{name}_alpha", 0))

    def unit(self, name: str) -> Activation:
        at_zero = int(self.at_zero == "fires")
        constants = {"heaviside": at_zero, "sign": 2 * at_zero - 1, "linear": 1, "relu": self.relu_at_zero}
        constant = self.beta if name in S_SHAPED else constants.get(name, self.alpha(name))
        return activation(name, constant)

    def curve(self, name: str, z: Floats) -> tuple[Floats, Floats]:
        """f(z) and f′(z)."""
        if name == "maxout":
            return maxout(z, *np.array(self.pieces, float).T)
        if name == "softmax":
            return softmax_output(z, np.array(self.rivals))
        if name == "rescaled_sigmoid":
            return rescaled_sigmoid(z, self.beta)
        f = self.unit(name)
        return f.value(z), f.derivative(z)


@dataclass(frozen=True, eq=False)
class CurvesTrace(Trace[ActivationCurves]):
    z: Floats
    a: dict[str, Floats]
    derivative: dict[str, Floats]

    @property
    def steps(self) -> int:
        return len(self.z)

    def opening_step(self) -> int:
        return int(self.z.searchsorted(self.problem.z))

    def has_derivative(self, name: str, step: int) -> bool:
        """False at a jump or a corner, where the derivative that is used is a convention."""
        z, problem = self.z[step], self.problem
        if name == "maxout":
            return len({w for w, b in problem.pieces if abs(w * z + b - self.a[name][step]) < 1e-12}) == 1
        has_corner = name in ("heaviside", "sign", "relu", "leaky_relu", "prelu", "elu")
        return bool(z != 0 or not has_corner or problem.alpha(name) == 1)

    def working(self, step: int) -> Working:
        return self.pick(self.problem.function, step)

    def pick(self, item: str, step: int) -> Working:
        if item not in TITLES:
            raise InputError("pick", "is not one of the functions")
        title = f"{TITLES[item]} at z = {show(self.z.item(step))}."
        return Working(title, self._sentence(item, step), self._lines(item, step), highlight=[f"row-{item}"])

    def _lines(self, name: str, step: int) -> list[Line]:
        problem, z = self.problem, Symbol(f"z@{step}", "z", self.z.item(step))
        value, derivative = self.a[name].item(step), self.derivative[name].item(step)
        output = partial(Line, f"{name}@{step}", "a", result=value, highlight=[name])
        slope = partial(Line, f"{name} slope@{step}", "f'(z)", result=derivative, highlight=[f"d-{name}"])
        if name == "maxout":
            u = _maxout_pieces(problem, z, step)
            weights = [w for w, _ in problem.pieces]
            highest = function(
                r"\text{weight of the highest of}\,", lambda *u: weights[int(np.argmax(u))], len(u)
            )
            wrong = {
                "Wrong: the largest weight. Right: the weight of the highest line at this z.": Constant(
                    max(weights)
                )
            }
            return [*u, output(maximum(u), mistakes=_maxout_mistakes(u)), slope(highest(*u), mistakes=wrong)]
        if name == "softmax":
            others = [Symbol(f"z{k}", f"z_{k}", value) for k, value in enumerate(problem.rivals, 2)]
            a = output(exp(z) / total(exp(logit) for logit in (z, *others)))
            return [a, slope(a * (1 - a))]
        if name == "rescaled_sigmoid":
            f, tanh = problem.unit("sigmoid"), problem.unit("tanh")
            s = Line(f"s@{step}", "s", activation_formula(f, 2 * z), f.value(2 * z.value))
            same = Line(f"tanh@{step}", r"a_{\text{tanh}}", activation_formula(tanh, z), self.a["tanh"][step])
            return [s, output(2 * s - 1), same, slope(4 * derivative_formula(f, z, s))]

        f = problem.unit(name)
        a = output(activation_formula(f, z), mistakes=_output_mistakes(f, z))
        mistakes: dict[str, Expression] = {}
        if name in S_SHAPED:
            mistakes["Wrong: z is used in this formula. Right: it uses the output a."] = derivative_formula(
                f, z, z
            )
            if problem.beta != 1:
                mistakes[
                    "Wrong: the factor β is missing. Right: by the chain rule, the derivative is multiplied by β."
                ] = derivative_formula(activation(name), z, a)
        return [a, slope(derivative_formula(f, z, a), mistakes=mistakes)]

    def _sentence(self, name: str, step: int) -> str:
        slope = self.derivative[name].item(step)
        if name == "rescaled_sigmoid":
            return "Halve the sigmoid's width, double its height and subtract 1. The result equals tanh."
        if not self.has_derivative(name, step):
            return f"There is no derivative at a jump or a corner, so {show(slope)} is used by convention."
        rounds_to_0 = name in (*S_SHAPED, "softmax") or (name == "elu" and self.problem.elu_alpha > 0)
        if slope == 0 and not rounds_to_0:
            return "The derivative is 0 here, so no gradient passes back through the neuron."
        start = "The derivative is almost 0 here (saturation). A" if abs(slope) < _FLAT else "A"
        return f"{start} gradient that passes back through the neuron is multiplied by the derivative f′(z)."

    def exercise(self) -> Exercise | None:
        problem, name = self.problem, self.problem.function
        if name == "maxout":
            text = (
                f"A maxout unit has these lines u = wz + b. At z = {show(problem.z)}, find the value u of each line, "
                "the output a = f(z) of the unit, and the derivative f′(z)."
            )
            rows = [[k, *piece] for k, piece in enumerate(problem.pieces, 1)]
            return Exercise(
                text, [Given("Lines", ["line", "weight w", "bias b"], rows)], [self.opening_step()]
            )
        if name in ("softmax", "rescaled_sigmoid"):
            return None
        constant = f" with α = {show(problem.alpha(name))}" if hasattr(problem, f"{name}_alpha") else ""
        if name in S_SHAPED:
            formula = "2 sigmoid(βz) − 1" if name == "bipolar_sigmoid" else f"{name}(βz)"
            constant = f" with slope parameter β = {show(problem.beta)}, that is, f(z) = {formula}"
        text = (
            f"A neuron's activation function f is {TITLES[name]}{constant}. Find its output a = f(z) and "
            "the derivative f′(z)"
        )
        return Exercise(f"{text} at z = {show(problem.z)}.", [], [self.opening_step()])

    def results(self) -> Mapping[str, Any]:
        name, step = self.problem.function, self.opening_step()
        return {"value": float(self.a[name][step]), "derivative": float(self.derivative[name][step])}

    def summary(self) -> str:
        name, (value, slope) = self.problem.function, map(show, self.results().values())
        gives = f"At z = {show(self.problem.z)}, {TITLES[name]} gives {value}"
        if self.has_derivative(name, self.opening_step()):
            return f"{gives}, and its derivative is {slope}."
        return f"{gives}. It has no derivative there, and {slope} is used by convention."


def _maxout_pieces(problem: ActivationCurves, z: Symbol, step: int) -> list[Line]:
    lines = []
    for k, (weight, bias) in enumerate(problem.pieces, 1):
        w, b = Symbol(f"w{k}", f"w_{k}", weight), Symbol(f"b{k}", f"b_{k}", bias)
        mistakes = {"Wrong: the bias is missing. Right: each line is wz + b.": w * z}
        lines.append(
            Line(f"line {k}@{step}", f"u_{k}", w * z + b, weight * z.value + bias, mistakes=mistakes)
        )
    return lines


def _maxout_mistakes(u: list[Line]) -> dict[str, Expression]:
    farthest = function(r"\text{farthest}", lambda *values: max(values, key=abs), len(u))
    return {
        "Wrong: the lines are added. Right: maxout takes only the largest value.": total(u),
        "Wrong: the value that is farthest from 0. Right: the largest value, with its sign.": farthest(*u),
        "Wrong: 0 is included, as in ReLU. Right: the output of maxout can be negative.": maximum(
            [Constant(0), *u]
        ),
    }


def _output_mistakes(f: Activation, z: Symbol) -> dict[str, Expression]:
    if f.name in ("sigmoid", "bipolar_sigmoid"):
        return {"Wrong: the exponent is +z. Right: the exponent has a minus sign.": activation_formula(f, -z)}
    if f.name == "elu" and z.value < 0:
        return {
            "Wrong: α multiplies only eᶻ. Right: α multiplies the whole of eᶻ − 1.": f.parameter * exp(z) - 1
        }
    return {}


def solve(problem: ActivationCurves) -> CurvesTrace:
    limit = 4 * max(1, np.ceil(abs(problem.z) / 4))
    z = np.union1d(np.arange(-_HALF_SWEEP, _HALF_SWEEP + 1) * limit / _HALF_SWEEP, [problem.z])
    a, derivative = {}, {}
    for name in TITLES:
        a[name], derivative[name] = problem.curve(name, z)
    return CurvesTrace(problem, z, a, derivative)


def question(random: np.random.Generator, difficulty: int) -> ActivationCurves:
    names = {1: ("leaky_relu", "sigmoid"), 2: ("sigmoid", "tanh"), 3: ("tanh", "elu")}
    name = str(random.choice(names[difficulty]))
    z = -int(random.integers(2, 21)) / 10
    if name in ("sigmoid", "tanh"):
        beta = float(random.choice([0.5, 1.5])) if difficulty > 1 else 1
        return ActivationCurves.checked(function=name, z=z * int(random.choice([-1, 1])), beta=beta)
    return ActivationCurves.checked(function=name, z=z, **{f"{name}_alpha": int(random.integers(1, 6)) / 10})


def maxout_question(random: np.random.Generator, difficulty: int) -> ActivationCurves:
    """No two lines are equal at z, so the derivative exists."""
    count, scale = 1 + difficulty, (1, 1, 0.5)[difficulty - 1]
    while True:
        w = random.choice([-3, -2, -1, 1, 2, 3], count, replace=False) * scale
        b = random.choice([-4, -3, -2, -1, 1, 2], count) * scale
        z = float(random.choice([-3, -2, -1, 2, 3]) * scale)
        if len(set(w * z + b)) == count:
            return ActivationCurves.checked(function="maxout", z=z, pieces=np.c_[w, b].tolist())


KIND = Kind(
    ActivationCurves,
    solve,
    [
        Preset(
            "Sigmoid, tanh and ReLU",
            "The derivatives of sigmoid and tanh vanish far from 0. The derivative of ReLU is 1 for every z above 0.",
            {"others": ["tanh", "relu"], "z": -1},
        ),
        Preset(
            "The ReLU family",
            "They are equal above 0. Below 0, only ReLU has the derivative 0, and ELU tends to −α.",
            {"function": "elu", "others": ["relu", "leaky_relu", "prelu"], "z": -1},
        ),
        Preset(
            "Tanh is a rescaled sigmoid",
            "The dashed curve is computed from the sigmoid. It equals tanh for every z and every β.",
            {"function": "rescaled_sigmoid", "others": ["sigmoid", "tanh"], "z": 0.5},
        ),
        Preset(
            "Steep curves become steps",
            "With β = 10, the sigmoid is close to the Heaviside function, and tanh is close to the sign function.",
            {"others": ["heaviside", "sign", "tanh"], "beta": 10, "z": 0.2},
        ),
        Preset(
            "ELU with a corner",
            "With α = 2, the derivative jumps from 2 to 1 at z = 0. ELU is smooth at 0 only if α = 1.",
            {"function": "elu", "elu_alpha": 2, "z": 0},
        ),
        Preset(
            "Leaky ReLU with α above 1",
            "At z = −1 the output is −2, but max(αz, z) would give −1. That formula is right only for α ≤ 1.",
            {"function": "leaky_relu", "others": ["linear"], "leaky_relu_alpha": 2, "z": -1},
        ),
        Preset(
            "Maxout",
            "The output is the highest of the lines. With only the lines (0, 0) and (1, 0), maxout equals ReLU.",
            {"function": "maxout", "others": ["relu"]},
        ),
        Preset(
            "One output of softmax",
            "If the other logits are fixed, one output of softmax is a sigmoid that is shifted sideways.",
            {"function": "softmax", "others": ["sigmoid"]},
        ),
    ],
    question,
    {"maxout": QuestionType("Maxout", maxout_question)},
)
