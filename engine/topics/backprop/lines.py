"""The values of one update, and their lines of working. The index () gives a line in matrix form."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from engine.networks.activation_functions import S_SHAPED, activation
from engine.networks.formulas import (
    activation_formula,
    delta_formula,
    derivative_formula,
    entrywise,
    loss_derivative_formula,
)
from engine.networks.loss_functions import Loss
from engine.networks.notation import Index, column, name, notation, paths_to_loss, summed_loss
from engine.networks.small_network import SmallNetwork
from engine.numbers import show
from engine.problem import InputError
from engine.working import FREE, PRODUCT, Expression, Line, Operator, Symbol, exp, total

from .algorithm import Layer, backpropagate, changes, descend

NO_HALF = (
    "Wrong: the ½ in the loss is left out. Right: this loss has a ½, which halves it and every gradient."
)
EXTRA_HALF = "Wrong: a ½ is put into the loss. Right: this loss has no ½, so its derivative is 2(ŷ − y)."
TRANSPOSED = "Wrong: W and Wᵀ are swapped. Right: forward propagation uses W, and backpropagation uses Wᵀ."
UPDATED_TOO_EARLY = "Wrong: an updated weight is used. Right: every δ is found with the old weights."
NO_BIAS = "Wrong: the bias is left out. Right: z is the weighted sum plus the bias."
ERROR_REVERSED = "Wrong: the error is taken as y − ŷ. Right: the derivative of the loss has ŷ − y."
DERIVATIVE_FROM_Z = "Wrong: z is put into the derivative's formula. Right: it uses the output a = f(z)."
NO_DERIVATIVE = "Wrong: the derivative f′(z) is left out. Right: δ is f′(z) times ∂L/∂a."
WRONG_END = (
    "Wrong: δ is multiplied by the neuron's own output. Right: use the input that the weight multiplies."
)
GRADIENT_TRANSPOSED = (
    "Wrong: the gradient is transposed. Right: it is δ as a column times the layer's input as a row."
)
STEP_ADDED = "Wrong: η times the gradient is added. Right: gradient descent subtracts it."
NO_RATE = "Wrong: the learning rate is left out. Right: the gradient is multiplied by η."
NO_MOMENTUM = "Wrong: the momentum term is left out. Right: add μ times the previous change."
WHOLE_CHANGE = "Wrong: all of the previous change is added. Right: it is multiplied by μ first."

Mistakes = dict[str, Expression]
_SAFE_EXPONENT = 30
_CHAIN = Operator(
    r"\frac{\partial L}{\partial z} \, \frac{\partial z}{\partial w} = #1 \, #2",
    operator.mul,
    filled=r"#1 \times #2",
    binds=PRODUCT,
    needs=(FREE, PRODUCT),
)


class Update:
    """One update on the first sample of a problem. `values` holds each result by quantity and layer.

    With `inline`, derivatives are written as ∂L/∂w and not as fractions, so that more lines fit in a step.
    """

    def __init__(self, problem: SmallNetwork, inline: bool = True) -> None:
        self.problem, self.inline = problem, inline
        self.sizes, self.depth = problem.sizes, len(problem.layers)
        self.rate = Symbol("rate", r"\eta", problem.rate)
        self.momentum = Symbol("momentum", r"\mu", problem.momentum)
        self.previous = [(table[:, :-1], table[:, -1]) for table in problem.change_tables]
        self.x, self.y = np.array(problem.inputs), np.array(problem.targets)
        layers: list[Layer] = []
        for layer in problem.layers:
            f = activation(layer.activation, problem.relu_at_zero if layer.activation == "relu" else None)
            layers.append(Layer(np.array(layer.weights), np.array(layer.biases), f))
        self.layers, self.loss = layers, Loss(problem.loss, layers[-1].activation, problem.log_base)
        with np.errstate(all="ignore"):
            self.before = before = backpropagate(layers, self.x, self.y, self.loss)
            self._require_defined_loss()
            self.changes = changes(before, problem.rate, problem.momentum, self.previous)
            self.updated = descend(layers, self.changes, problem.biases_frozen)
            self.after = backpropagate(self.updated, self.x, self.y, self.loss)
        dL_da = [layer.weights.T @ delta for layer, delta in zip(layers[1:], before.delta[1:], strict=True)]
        if not self.derivatives_cancel:
            dL_da.append(self.loss.derivative(before.a[-1], self.y))
        by_layer = {
            "w": [layer.weights for layer in layers],
            "b": [layer.biases for layer in layers],
            "z": before.z,
            "a": before.a,
            "slope": [f.derivative(z, a) for (_, _, f), z, a in zip(layers, before.z, before.a, strict=True)],
            "dL/da": dL_da,
            "delta": before.delta,
            "dL/dw": before.weight_gradients,
            "dL/db": before.delta,
            "previous change of w": [dW for dW, _ in self.previous],
            "previous change of b": [db for _, db in self.previous],
            "new w": [layer.weights for layer in self.updated],
            "new b": [layer.biases for layer in self.updated],
        }
        self.values = {(q, k): value for q, values in by_layer.items() for k, value in enumerate(values, 1)}
        self.values |= {("a", 0): self.x, ("y", self.depth): self.y}

    def _require_defined_loss(self) -> None:
        for prefix, sample in self.problem.named_samples() if self.loss.name == "log" else ():
            if not all(0 <= y <= 1 for y in sample.targets):
                raise InputError(f"{prefix}targets", "must lie between 0 and 1 for log loss")
        outside = [a for a in self.before.a[-1].tolist() if not 1e-100 < a < 1]
        if self.loss.form == "binary_log" and outside:
            cause = f"log loss needs outputs strictly between 0 and 1, but one is {show(outside[0])}"
            raise InputError("loss", f"{cause}; give the last layer a sigmoid or softmax")

    @property
    def derivatives_cancel(self) -> bool:
        """Log loss after a sigmoid or softmax gives δ in one line."""
        return self.loss.form in ("sigmoid_log", "softmax_log")

    @property
    def cancelling_sentence(self) -> str:
        """Base 2, or softmax targets that do not add up to 1, leave more than ŷ − y."""
        error = self.before.a[-1] - self.y
        left = ", which leaves ŷ − y" if np.allclose(self.before.delta[-1], error, atol=0) else ""
        return f"The derivatives of the log loss and the activation function partly cancel{left}."

    def symbol(self, quantity: str, k: int, index: Index = ()) -> Symbol:
        tex, labels = notation(quantity, k, index, self.depth, self.inline)
        return Symbol(name(quantity, k, index), tex, self.values[quantity, k][index], labels)

    def symbols(self, quantity: str, k: int) -> list[Symbol]:
        return [self.symbol(quantity, k, (j,)) for j in range(self.sizes[k])]

    def line(
        self,
        quantity: str,
        k: int,
        index: Index,
        expression: Expression,
        highlight: Sequence[str],
        mistakes: Mistakes | None = None,
    ) -> Line:
        symbol = self.symbol(quantity, k, index)
        return Line(
            symbol.name,
            symbol.tex,
            expression,
            symbol.value,
            symbol.labels,
            highlight=highlight,
            mistakes=mistakes,
        )

    def _is_square(self, k: int) -> bool:
        return self.sizes[k] == self.sizes[k - 1] > 1

    def _paths_from_z(self, k: int, index: Index) -> list[str]:
        """Under softmax, one unit's z reaches the loss through every output."""
        return paths_to_loss(self.sizes, k, () if self.layers[k - 1].activation.name == "softmax" else index)

    def _half_mistake(self, written_with: Callable[[Loss], Expression]) -> Mistakes:
        if self.loss.name == "half_squared":
            return {NO_HALF: written_with(replace(self.loss, name="squared"))}
        if self.loss.name == "squared":
            return {EXTRA_HALF: written_with(replace(self.loss, name="half_squared"))}
        return {}

    def weighted_sum(self, k: int, index: Index) -> Line:
        """z = Wa + b"""
        b = self.symbol("b", k, index)
        highlight = [name("a", k - 1), name("a", k, index)]
        if not index:
            w, a = self.symbol("w", k), self.symbol("a", k - 1)
            mistakes = {NO_BIAS: w @ a} | ({TRANSPOSED: w.T @ a + b} if self._is_square(k) else {})
            return self.line("z", k, index, w @ a + b, [*highlight, w.name], mistakes)
        received = list(enumerate(self.symbols("a", k - 1)))
        products = [self.symbol("w", k, (*index, i)) * a_i for i, a_i in received]
        mistakes = {NO_BIAS: total(products)}
        if self._is_square(k):
            mistakes[TRANSPOSED] = total(self.symbol("w", k, (i, *index)) * a_i for i, a_i in received) + b
        links = [name("w", k, (*index, i)) for i, _ in received]
        return self.line("z", k, index, total([*products, b]), [*highlight, *links], mistakes)

    def output(self, k: int, index: Index) -> list[Line]:
        """a = f(z)"""
        f, z, highlight = self.layers[k - 1].activation, self.symbol("z", k, index), [name("a", k, index)]
        if f.name != "softmax" or not index:
            return [self.line("a", k, index, activation_formula(f, z), highlight)]
        logits = self.values["z", k]
        shift = logits.max() if abs(logits.max()) > _SAFE_EXPONENT else 0
        powers = [exp(z_j - shift if shift else z_j) for z_j in self.symbols("z", k)]
        whole = Line("S", "S", total(powers), np.exp(logits - shift).sum(), highlight=[name("a", k)])
        return [whole, self.line("a", k, index, powers[index[0]] / whole, highlight)]

    def loss_line(self, indices: Sequence[Index]) -> Line:
        """The loss summed over these outputs; one output among several gives its own term."""
        a, y, z = ([self.symbol(q, self.depth, index) for index in indices] for q in "ayz")
        mistakes = self._half_mistake(lambda loss: summed_loss(loss, a, y, z))
        expression = summed_loss(self.loss, a, y, z)
        if len(indices) == self.sizes[-1] or not indices[0]:
            highlight = paths_to_loss(self.sizes, self.depth)
            return Line("L", "L", expression, self.before.loss, highlight=highlight, mistakes=mistakes)
        (index,) = indices
        term = self.loss.terms(*(self.values[q, self.depth] for q in "ayz"))[index]
        highlight, j = paths_to_loss(self.sizes, self.depth, index), index[0] + 1
        return Line(f"L[{j}]", "L_{#}", expression, term, [j], highlight=highlight, mistakes=mistakes)

    def loss_derivative(self, k: int, index: Index) -> Line:
        """∂L/∂a: from the loss at the output, and before that Wᵀδ of the next layer."""
        highlight, a = paths_to_loss(self.sizes, k, index), self.symbol("a", k, index)
        if k == self.depth:
            y = self.symbol("y", k, index)
            derivative = loss_derivative_formula(self.loss, a, y)
            mistakes = self._half_mistake(lambda loss: loss_derivative_formula(loss, a, y))
            if self.loss.name != "log":
                mistakes[ERROR_REVERSED] = -derivative
            return self.line("dL/da", k, index, derivative, highlight, mistakes)
        if not index:
            w, delta = self.symbol("w", k + 1), self.symbol("delta", k + 1)
            mistakes = {UPDATED_TOO_EARLY: (w - self.rate * (delta @ a.T)).T @ delta}
            if self._is_square(k + 1):
                mistakes[TRANSPOSED] = w @ delta
            return self.line("dL/da", k, index, w.T @ delta, highlight, mistakes)
        deltas = list(enumerate(self.symbols("delta", k + 1)))
        onward = [(self.symbol("w", k + 1, (m, *index)), delta_m) for m, delta_m in deltas]
        mistakes = {UPDATED_TOO_EARLY: total((w_m - self.rate * d * a) * d for w_m, d in onward)}
        if self._is_square(k + 1):
            mistakes[TRANSPOSED] = total(self.symbol("w", k + 1, (*index, m)) * d for m, d in deltas)
        return self.line("dL/da", k, index, total(w_m * d for w_m, d in onward), highlight, mistakes)

    def delta(self, k: int, index: Index) -> list[Line]:
        """δ = f′(z) ⊙ ∂L/∂a, after the lines for its factors."""
        f, highlight = self.layers[k - 1].activation, self._paths_from_z(k, index)
        z, a = self.symbol("z", k, index), self.symbol("a", k, index)
        if k == self.depth and self.derivatives_cancel:
            direct = delta_formula(self.loss, z, a, self.symbol("y", k, index), column(self.symbols("y", k)))
            return [self.line("delta", k, index, direct, highlight, {ERROR_REVERSED: -direct})]
        dL_da = self.loss_derivative(k, index)
        if f.name == "softmax" and index:
            mean = total(map(operator.mul, self.symbols("a", k), self.symbols("dL/da", k)))
            return [self.line("delta", k, index, a * (dL_da - mean), highlight)]
        mistakes = {DERIVATIVE_FROM_Z: derivative_formula(f, z, z)} if f.name in S_SHAPED else {}
        derivative = self.line("slope", k, index, derivative_formula(f, z, a), [a.name], mistakes)
        product = derivative @ dL_da if f.name == "softmax" else entrywise(derivative, dL_da)
        return [dL_da, derivative, self.line("delta", k, index, product, highlight, {NO_DERIVATIVE: dL_da})]

    def weight_gradient(self, k: int, index: Index) -> Line:
        """∂L/∂W = δaᵀ"""
        unit, sender = index[:1], index[1:]
        delta, a = self.symbol("delta", k, unit), self.symbol("a", k - 1, sender)
        highlight = [a.name, name("w", k, index), *self._paths_from_z(k, unit)]
        if index:
            product = delta * a if self.inline else _CHAIN(delta, a)
            mistakes = {WRONG_END: delta * self.symbol("a", k, unit)}
            return self.line("dL/dw", k, index, product, highlight, mistakes)
        mistakes = {GRADIENT_TRANSPOSED: a @ delta.T} if self._is_square(k) else {}
        return self.line("dL/dw", k, index, delta @ a.T, highlight, mistakes)

    def bias_gradient(self, k: int, index: Index) -> Line:
        """∂L/∂b = δ"""
        return self.line("dL/db", k, index, self.symbol("delta", k, index), self._paths_from_z(k, index))

    def new_value(self, quantity: str, k: int, index: Index) -> Line:
        """new w = w − η ∂L/∂w + μ Δw, and the same for b."""
        old = self.symbol(quantity, k, index)
        highlight = [old.name if quantity == "w" else name("a", k, index)]
        if quantity == "b" and self.problem.biases_frozen:
            return self.line("new b", k, index, old, highlight)
        gradient = self.symbol("dL/dw" if quantity == "w" else "delta", k, index)
        new = old - self.rate * gradient
        mistakes = {STEP_ADDED: old + self.rate * gradient, NO_RATE: old - gradient}
        if self.problem.momentum:
            previous = self.symbol(f"previous change of {quantity}", k, index)
            mistakes = {text: wrong + self.momentum * previous for text, wrong in mistakes.items()}
            mistakes |= {NO_MOMENTUM: new, WHOLE_CHANGE: new + previous}
            new += self.momentum * previous
        return self.line(f"new {quantity}", k, index, new, highlight, mistakes)

    @property
    def momentum_clause(self) -> str:
        return ", and add μ times its previous change" if self.problem.momentum else ""
