"""A linear autoencoder small enough to train by hand: c = Wx, x̂ = Vc, and the target is x itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.networks.divergence import overflows
from engine.networks.loss_functions import Loss
from engine.numbers import Floats, Ints, counted, show, subscript
from engine.problem import Convention, InputError, Matrix, Positive, Problem, Vector, require_length
from engine.topics.backprop.algorithm import Pass
from engine.trace import Exercise, Given, Trace
from engine.working import Expression, Line, Operator, Symbol, Working

from .algorithm import linear_updates

MAX_INPUTS, MAX_CODE, MAX_UPDATES = 4, 2, 30
STAGES = ("encode", "decode", "backward", "gradients", "update")
_LOSSES = Convention("Loss", {"half_squared": "L = ½ Σ (x̂ − x)²", "squared": "L = Σ (x̂ − x)²"})
_SQUARED_LENGTH = Operator(r"\left\|#1\right\|^2", lambda vector: np.sum(vector**2))


class AutoencoderStep(Problem):
    kind: Literal["autoencoder_step"] = "autoencoder_step"
    inputs: Annotated[Vector, Field(min_length=2, max_length=MAX_INPUTS)]
    encoder: Annotated[Matrix, Field(min_length=1, max_length=MAX_CODE)]
    decoder: Matrix
    rate: Positive = 0.1
    updates: Annotated[int, Field(ge=1, le=MAX_UPDATES)] = 1
    erased: Annotated[int, Field(ge=0, le=MAX_INPUTS)] = 0
    """The input, counted from 1, that noise sets to 0. The target keeps it."""
    loss: Annotated[Literal["half_squared", "squared"], _LOSSES] = "half_squared"
    short_question: bool = False
    """A question stops before the gradients."""

    @model_validator(mode="after")
    def _shapes_agree(self) -> Self:
        require_length("decoder", self.decoder, len(self.inputs), "a row for each input")
        for k, row in enumerate(self.encoder):
            require_length(f"encoder[{k}]", row, len(self.inputs), "one for each input")
        for k, row in enumerate(self.decoder):
            require_length(f"decoder[{k}]", row, len(self.encoder), "one for each code unit")
        if self.erased > len(self.inputs):
            raise InputError("erased", f"must be at most {len(self.inputs)}, the number of inputs")
        return self

    @property
    def noisy_inputs(self) -> Floats:
        return np.where(np.arange(len(self.inputs)) + 1 == self.erased, 0.0, self.inputs)


@dataclass(frozen=True, eq=False)
class StepTrace(Trace[AutoencoderStep]):
    """The lists have an entry for the start and for each update. The last update is followed by a forward pass."""

    encoders: list[Floats]
    decoders: list[Floats]
    passes: list[Pass]

    @property
    def updates(self) -> int:
        return len(self.passes) - 1

    @property
    def steps(self) -> int:
        return len(STAGES) * self.updates + 2

    def strides(self) -> Mapping[str, Ints]:
        return {"update": np.arange(1, self.steps, len(STAGES))}

    def _weights(self, t: int) -> tuple[Symbol, Symbol]:
        return Symbol(f"W@{t}", "W", self.encoders[t]), Symbol(f"V@{t}", "V", self.decoders[t])

    def _forward(self, t: int) -> tuple[Symbol, Line, Line, Line]:
        (w, v), result = self._weights(t), self.passes[t]
        x = given = Symbol("x", r"\mathbf{x}", np.array(self.problem.inputs))
        mistakes = {}
        if self.problem.erased:
            given = Symbol("noisy x", r"\tilde{\mathbf{x}}", self.problem.noisy_inputs)
            mistakes = {
                "Wrong: the clean input is encoded. Right: the encoder receives the noisy input.": w @ x
            }
        code = Line(f"code@{t}", r"\mathbf{c}", w @ given, result.a[0], highlight=["a1"], mistakes=mistakes)
        rebuilt = Line(f"rebuilt@{t}", r"\hat{\mathbf{x}}", v @ code, result.a[1], highlight=["a2"])
        mistakes = (
            {"Wrong: the noisy input is the target. Right: the target is the clean input.": rebuilt - given}
            if mistakes
            else {}
        )
        error = Line(
            f"miss@{t}",
            r"\mathbf{e}",
            rebuilt - x,
            result.a[1] - x.value,
            highlight=["a2"],
            mistakes=mistakes,
        )
        return given, code, rebuilt, error

    def working(self, step: int) -> Working:
        t, stage = divmod(step, len(STAGES))
        (w, v), result, (given, code, rebuilt, error) = self._weights(t), self.passes[t], self._forward(t)
        when = f"Update {t + 1}" if t < self.updates else f"After {counted(t, 'update')}"
        halved = self.problem.loss == "half_squared"
        if stage == 0:
            sentence = (
                f"The encoder maps {len(given.value)} numbers to a code of "
                f"{counted(len(code.value), 'number')}."
            )
            return Working(f"{when}: encode", sentence, [code])
        if stage == 1:
            length = _SQUARED_LENGTH(error)
            loss = Line(f"loss@{t}", "L", length / 2 if halved else length, result.loss, highlight=["loss"])
            sentence = "The only input of the decoder is the code. Its target is the clean input x."
            return Working(f"{when}: decode", sentence, [rebuilt, error, loss])

        delta: Expression = error if halved else 2 * error
        out = Line(
            f"output delta@{t}", r"\boldsymbol{\delta}_{\hat{x}}", delta, result.delta[1], highlight=["a2"]
        )
        inner = Line(
            f"code delta@{t}", r"\boldsymbol{\delta}_c", v.T @ out, result.delta[0], highlight=["a1"]
        )
        inner.mistakes = {
            "Wrong: δ is multiplied by the encoder’s weights W. Right: multiply it by the transpose of "
            "the decoder’s weights V.": w @ out
        }
        if stage == 2:
            sentence = (
                "The error is propagated back to the code, with the decoder’s weights from before the update."
            )
            return Working(f"{when}: backpropagate", sentence, [out, inner])

        of_w, of_v = result.weight_gradients
        dv = Line(f"V gradient@{t}", r"\nabla_V L", out @ code.T, of_v, highlight=["w2"])
        dw = Line(f"W gradient@{t}", r"\nabla_W L", inner @ given.T, of_w, highlight=["w1"])
        dw.mistakes = {
            "Wrong: the reconstruction is used. Right: the gradient of W uses the input of the encoder.": inner
            @ rebuilt.T
        }
        if stage == 3:
            sentence = "The gradient of a weight is the δ of the unit that it leads to, times its input."
            return Working(f"{when}: gradients", sentence, [dv, dw])

        rate = Symbol("rate", r"\eta", self.problem.rate)
        moved = []
        for old, new, gradient in zip((w, v), self._weights(t + 1), (dw, dv), strict=True):
            line = Line(
                new.name, f"{old.tex}'", old - rate * gradient, new.value, highlight=gradient.highlight
            )
            line.mistakes = {
                "Wrong: the gradient is added. Right: gradient descent subtracts it.": old + rate * gradient,
                "Wrong: the learning rate is left out. Right: multiply the gradient by the learning rate.": old
                - gradient,
            }
            moved.append(line)
        sentence = "Gradient descent updates the encoder and the decoder at the same time."
        if not (of_w.any() or of_v.any()):
            sentence = "Every gradient is 0, so no weight changes."
        return Working(f"{when}: update the weights", sentence, moved)

    def exercise(self) -> Exercise:
        problem = self.problem
        inputs = [f"x{subscript(k + 1)}" for k in range(len(problem.inputs))]
        codes = [f"c{subscript(k + 1)}" for k in range(len(problem.encoder))]
        noise = ""
        if problem.erased:
            noise = f" Noise sets input {problem.erased} to 0, giving x̃; the target is still x."
        text = (
            f"A linear autoencoder without biases has the encoder W and the decoder V.{noise} Find the code c, the "
            f"output x̂, the error e = x̂ − x, the loss {_LOSSES.options[problem.loss]}, and δ, the derivative of L "
            "with respect to each unit’s value."
        )
        if not problem.short_question:
            text += (
                " Then find the gradients of L, and the weights W′ and V′ after one update at the learning rate η "
                f"= {show(problem.rate)}."
            )
        givens = [
            Given("Input x", inputs, [problem.inputs]),
            Given("Encoder W, a row for each code unit", inputs, problem.encoder),
            Given("Decoder V, a row for each output", codes, problem.decoder),
        ]
        steps = STAGES.index("gradients") if problem.short_question else len(STAGES)
        return Exercise(text, givens, range(steps))

    def results(self) -> Mapping[str, Any]:
        return {
            "losses": [result.loss for result in self.passes],
            "encoder": self.encoders[-1],
            "decoder": self.decoders[-1],
            "rebuilt": self.passes[-1].a[1],
        }

    def summary(self) -> str:
        first, last = show(self.passes[0].loss), show(self.passes[-1].loss)
        return f"In {counted(self.updates, 'update')} the loss goes from {first} to {last}."


@np.errstate(all="ignore")
def solve(problem: AutoencoderStep) -> StepTrace:
    W, V, x = np.array(problem.encoder), np.array(problem.decoder), np.array(problem.inputs)
    history = list(
        linear_updates(W, V, problem.noisy_inputs, x, Loss(problem.loss), problem.rate, problem.updates)
    )
    for update, (layers, result) in enumerate(history):
        if update and overflows(layers, result.loss):
            raise InputError("rate", f"makes the weights overflow in update {update}; try a smaller one")
    encoders, decoders = ([layers[k].weights for layers, _ in history] for k in (0, 1))
    return StepTrace(problem, encoders, decoders, [result for _, result in history])


def question(random: np.random.Generator, difficulty: int) -> AutoencoderStep:
    """2-1-2, then 3-1-3, then 3-2-3 with an input erased."""
    inputs, code = {1: (2, 1), 2: (3, 1), 3: (3, 2)}[difficulty]
    while True:
        problem = AutoencoderStep(
            inputs=random.choice([-1, 1, 2], inputs).tolist(),
            encoder=random.choice([-1, -0.5, 0.5, 1], (code, inputs)).tolist(),
            decoder=random.choice([-1, -0.5, 0.5, 1], (inputs, code)).tolist(),
            erased=int(random.integers(1, inputs + 1)) if difficulty == 3 else 0,
            short_question=difficulty == 1,
        )
        before, after = solve(problem).passes
        if all(values.all() for values in (before.a[0], *before.delta)) and after.loss < before.loss:
            return problem


_SMALL = {"inputs": (1, 2, 1), "encoder": ((0.5, 0.5, -0.5),), "decoder": ((0.5,), (1,), (-0.5,))}

PRESETS = (
    Preset("Three inputs, one code unit", "Every number of one update is shown. The loss falls.", _SMALL),
    Preset(
        "Twenty updates",
        "A single input vector can be reconstructed exactly, even from one number, because the "
        "weights memorise it.",
        _SMALL | {"updates": 20},
    ),
    Preset(
        "An input erased",
        "The encoder receives 0 for x₃, so that weight never changes. The decoder learns to predict x₃.",
        _SMALL | {"erased": 3, "updates": 20},
    ),
    Preset(
        "All weights zero",
        "The gradient of W has the factor V, and the gradient of V has the factor W, so no weight "
        "ever changes.",
        _SMALL | {"encoder": ((0, 0, 0),), "decoder": ((0,), (0,), (0,))},
    ),
)

KIND = Kind(AutoencoderStep, solve, PRESETS, question)
