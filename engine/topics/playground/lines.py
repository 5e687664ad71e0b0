"""The working of a playground run: an epoch's losses, one unit, one weight, and the outcome in words."""

import math
import operator

import numpy as np

from engine.networks.divergence import blows_up
from engine.networks.formulas import activation_formula
from engine.networks.notation import name
from engine.numbers import counted, show
from engine.topics.backprop.algorithm import backpropagate
from engine.working import PRODUCT, Line, Operator, Symbol, Working, total

from .trained_network import Score, TrainedNetwork

_OVER = Operator(r"#1 \,/\, #2", operator.truediv, binds=PRODUCT, needs=(PRODUCT, PRODUCT))
_OVERFIT_RATIO, _OVERFIT_RISE = 1.25, 0.05


def mean_loss(part: str, loss: float, count: int, epoch: int) -> Line:
    """`part` is "train" or "test"."""
    label = rf"_{{\mathrm{{{part}}}}}"
    summed = Symbol(f"sum of {part} losses@{epoch}", rf"\Sigma L{label}", loss * count)
    n = Symbol(f"{part} points", f"n{label}", count)
    return Line(f"{part} loss@{epoch}", f"E{label}", _OVER(summed, n), loss)


def epoch_working(fit: TrainedNetwork, epoch: int) -> Working:
    setup = fit.setup
    lines = [mean_loss("train", float(fit.training.loss[epoch]), fit.training.points, epoch)]
    if fit.test:
        lines.append(mean_loss("test", float(fit.test.loss[epoch]), fit.test.points, epoch))
    if setup.l1 or setup.l2:
        lines.append(_penalty(fit, epoch))
    updates = counted(math.ceil(fit.training.points / setup.batch), "update")
    sentence = (
        f"{updates} with learning rate {show(setup.rate_after(epoch - 1))}."
        if epoch
        else "The weights are initialised at random."
    )
    edited = [edit for edit in setup.edits if edit.epoch == epoch]
    if edited:
        sentence += f" Then you set {counted(len(edited), 'weight')}."
    sentence += (
        " The next epoch diverges." if fit.diverged_at == epoch + 1 else f" {_score_sentence(fit, epoch)}"
    )
    highlight = [item_name(edit.layer, edit.unit, edit.source) for edit in edited]
    return Working(f"Epoch {epoch}.", sentence, lines, highlight=highlight)


def _penalty(fit: TrainedNetwork, epoch: int) -> Line:
    l1, l2 = Symbol("l1", r"\lambda_1", fit.setup.l1), Symbol("l2", r"\lambda_2", fit.setup.l2)
    absolute = Symbol(f"sum of |w|@{epoch}", r"\Sigma |w|", float(fit.absolute_sums[epoch]))
    squares = Symbol(f"sum of w²@{epoch}", r"\Sigma w^2", float(fit.square_sums[epoch]))
    terms = [l1 * absolute] * bool(l1.value) + [_OVER(l2 * squares, 2)] * bool(l2.value)
    return Line(f"penalty@{epoch}", "R", total(terms), float(fit.penalties[epoch]))


def _right_count(score: Score, epoch: int) -> str:
    assert score.accuracy is not None
    return f"{round(score.accuracy[epoch] * score.points):,} of {score.points:,}"


def _score_sentence(fit: TrainedNetwork, epoch: int) -> str:
    if fit.setup.is_regression:
        error = math.sqrt(fit.training.loss[epoch] / fit.loss.scale)
        return f"On the training points the root-mean-square error is {show(error, 3)}."
    tested = f" and {_right_count(fit.test, epoch)} test" if fit.test else ""
    return f"{_right_count(fit.training, epoch)} training{tested} points are classified correctly."


def outcome(fit: TrainedNetwork) -> str:
    rate = show(fit.setup.rate_after(max(0, (fit.diverged_at or fit.last) - 1)))
    if fit.diverged_at:
        return (
            f"Diverged in epoch {fit.diverged_at}: a weight passed 10¹⁵ or the loss overflowed. Epoch {fit.last} is"
            " kept. Usually each update has passed the minimum and met a larger gradient."
            f" Reduce the learning rate from {rate}, or standardise large inputs."
        )
    text = f"After {counted(fit.last, 'epoch')}: {scores(fit)}."
    if blows_up(fit.training.loss[0], fit.training.loss[-1]) and not fit.setup.edits:
        return f"{text} It diverges: reduce the learning rate from {rate}."
    if fit.training.loss[-1] > fit.training.loss[0] * _OVERFIT_RATIO and not fit.setup.edits:
        return f"{text} The loss ended above its start: the learning rate {rate} is probably too large."
    if fit.test:
        best = int(fit.test.loss.argmin())
        rose = fit.test.loss[-1] > fit.test.loss[best] * _OVERFIT_RATIO + _OVERFIT_RISE
        if rose and fit.training.loss[-1] < fit.training.loss[best]:
            return f"{text} It overfits: the test loss was lowest at epoch {best}."
    return text


def scores(fit: TrainedNetwork) -> str:
    def describe(part: str, score: Score) -> str:
        right = "" if score.accuracy is None else f" ({math.floor(100 * score.accuracy[-1] + 1e-9)}% correct)"
        return f"{part} loss {score.loss[-1]:.3g}{right}"

    return describe("training", fit.training) + (f", {describe('test', fit.test)}" if fit.test else "")


def item_name(layer: int, unit: int, source: int) -> str:
    """The id of a link, or with source 0 of the unit itself."""
    return name("w", layer, (unit - 1, source - 1)) if source else name("a", layer, (unit - 1,))


def picked_working(fit: TrainedNetwork, epoch: int, layer: int, unit: int, source: int) -> Working:
    """A unit's output, or a weight's gradient, at the first training point."""
    layers, (x, y), k, j = fit.layers(epoch), fit.data(on_test=False), layer - 1, unit - 1
    with np.errstate(all="ignore"):
        result = backpropagate(layers, x[0], y[0], fit.loss)
    first = int(np.flatnonzero(~fit.is_test)[0])
    where = f"the training point ({', '.join(show(value) for value in fit.points[first].tolist())})"
    highlight = [item_name(layer, unit, source), f"point{first}"]
    weights, biases, f = layers[k]
    if source:
        delta = Symbol("delta", r"\delta", result.delta[k][j])
        sent = Symbol("sent", r"a_{\mathrm{in}}", result.x[k][source - 1])
        gradient = result.weight_gradients[k][j, source - 1]
        lines = [
            Line("w", "w", weights[j, source - 1], weights[j, source - 1]),
            Line("gradient", r"\partial L / \partial w", delta * sent, gradient),
        ]
        sentence = f"At {where}, its gradient is the δ of its neuron times the input that it multiplies."
        return Working(f"Epoch {epoch}, one weight.", sentence, lines, highlight=highlight)
    products = [
        Symbol(f"w{i}", "w_{#}", w, [i]) * Symbol(f"a{i}", "a_{#}", a, [i])
        for i, (w, a) in enumerate(zip(weights[j], result.x[k], strict=True), 1)
    ]
    if len(products) > 4:
        products = [Symbol("weighted", r"\Sigma w_i a_i", weights[j] @ result.x[k])]
    z = Line("z", "z", total([*products, Symbol("b", "b", biases[j])]), result.z[k][j])
    if f.name == "softmax":
        top = result.z[k].max()
        shares = np.exp(result.z[k] - top)
        own = Symbol("own", r"e^{z - m}", shares[j])
        every = Symbol("all", r"\Sigma e^{z_i - m}", shares.sum())
        a, where = _OVER(own, every), f"{where}, with m = {show(top)} the largest z"
    else:
        a = activation_formula(f, z)
    title, lines = f"Epoch {epoch}, layer {layer}, neuron {unit}.", [z, Line("a", "a", a, result.a[k][j])]
    return Working(title, f"Its output at {where}.", lines, highlight=highlight)
