"""The working of the lasso cost and the ridge cost of given weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.numbers import Floats, show, subscript
from engine.trace import Given
from engine.working import Line, Symbol, Working, sqrt, total

from .algorithms.penalties import regularised_costs

MAX_BY_HAND = 6  # samples

_NO_BIAS = "Wrong: the bias is left out. Right: ŷ is the weighted sum plus b."
_NO_MEAN = "Wrong: the squared errors are only added. Right: their sum is divided by the number of samples."
_NO_SQUARES = "Wrong: the errors are not squared. Right: the MSE is the mean of the squared errors."
_SIGNS_KEPT = "Wrong: the weights are added with their signs. Right: the L1 norm adds absolute values."
_ROOT_TAKEN = "Wrong: the square root is taken. Right: ridge uses the sum of squares, with no root."
_BIAS_PENALISED = "Wrong: the bias is in the penalty. Right: only the weights are in it."
_NO_STRENGTH = "Wrong: λ is left out. Right: the penalty is multiplied by λ."
_SWAPPED = "Wrong: the penalties are swapped. Right: lasso uses the L1 norm, and ridge the squared L2 norm."


@dataclass(frozen=True, eq=False)
class PenaltyCosts:
    x: Floats
    y: Floats
    w: Floats
    b: float
    strength: float

    @cached_property
    def values(self) -> Mapping[str, float]:
        return regularised_costs(self.x, self.y, self.w, self.b, self.strength)

    @cached_property
    def steps(self) -> list[Working]:
        w = [Symbol(f"given w{j}", "w_{#}", value, [j]) for j, value in enumerate(self.w.tolist(), 1)]
        b, values = Symbol("given b", "b", self.b), self.values
        predictions = [self._prediction(i, w, b) for i in range(len(self.y))] if self.is_small else []
        mse, sizes, squares = self._mse(predictions), total(map(abs, w)), total(each**2 for each in w)
        l1 = Line("L1 norm@given", r"\|\mathbf{w}\|_1", sizes, values["l1"])
        l1.mistakes = {_SIGNS_KEPT: total(w), _BIAS_PENALISED: sizes + abs(b)}
        l2 = Line("squared L2 norm@given", r"\|\mathbf{w}\|_2^2", squares, values["l2_squared"])
        l2.mistakes = {_ROOT_TAKEN: sqrt(squares), _BIAS_PENALISED: squares + b**2}
        strength, costs = Symbol("strength", r"\lambda", self.strength), []
        for name, own, other in (("lasso", l1, l2), ("ridge", l2, l1)):
            cost = Line(f"{name} cost@given", rf"J_{{\text{{{name}}}}}", mse + strength * own, values[name])
            cost.mistakes = {_NO_STRENGTH: mse + own, _SWAPPED: mse + strength * other}
            costs.append(cost)
        steps = [
            ("Predictions.", "The model uses the given weights on each sample.", predictions),
            ("Mean squared error (MSE).", "This part of the cost measures the fit to the data.", [mse]),
            ("Penalties.", "Lasso uses the L1 norm of the weights, and ridge the squared L2 norm.", [l1, l2]),
            ("Regularised costs.", "Each cost is the MSE plus λ times the penalty.", costs),
        ]
        return [Working(title, text, lines, highlight=["given"]) for title, text, lines in steps if lines]

    @property
    def is_small(self) -> bool:
        return len(self.y) <= MAX_BY_HAND

    def _prediction(self, i: int, w: list[Symbol], b: Symbol) -> Line:
        x = [Symbol(f"x{j} of sample {i + 1}", "x_{#}", value, [j]) for j, value in enumerate(self.x[i], 1)]
        weighted = total(w_j * x_j for w_j, x_j in zip(w, x, strict=True))
        formula, value = weighted + b if self.b else weighted, self.x[i] @ self.w + self.b
        mistakes = {_NO_BIAS: weighted} if self.b else {}
        return Line(f"ŷ{i + 1}@given", r"\hat{y}_{#}", formula, value, [i + 1], mistakes=mistakes)

    def _mse(self, predictions: list[Line]) -> Line:
        n, mse = Symbol("n", "n", len(self.y)), self.values["mse"]
        if not predictions:
            summed = Symbol("squared errors@given", r"\sum (\hat{y} - y)^2", mse * len(self.y))
            return Line("MSE@given", r"\text{MSE}", summed / n, mse)
        errors = [a - Symbol(f"y{i + 1}", "y_{#}", self.y[i], [i + 1]) for i, a in enumerate(predictions)]
        squared = total(error**2 for error in errors)
        mistakes = {_NO_MEAN: squared, _NO_SQUARES: total(map(abs, errors)) / n}
        return Line("MSE@given", r"\text{MSE}", squared / n, mse, mistakes=mistakes)

    def statement(self) -> tuple[str, list[Given]]:
        weights = ", ".join(show(value, 8) for value in self.w.tolist())
        text = (
            f"The linear model ŷ = w·x + b has the weights w = ({weights}) and the bias b = {show(self.b, 8)}. "
            "Find each prediction ŷ, the mean squared error (MSE) over the n samples, the L1 norm ‖w‖₁ and the "
            f"squared L2 norm ‖w‖₂². Then find the cost J with lasso and with ridge regularisation of strength "
            f"λ = {show(self.strength, 8)}. Each cost is the MSE plus a penalty on the weights, with no factor ½."
        )
        columns = ["sample", *(f"x{subscript(j + 1)}" for j in range(len(self.w))), "target y"]
        rows = [[i + 1, *x, self.y.item(i)] for i, x in enumerate(self.x.tolist())]
        return text, [Given("Samples", columns, rows)]
