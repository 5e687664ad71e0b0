"""Autoencoders: encoding the digits in a few numbers, and rebuilding them."""

from typing import Any

from engine.topics.autoencoder import algorithm
from engine.topics.autoencoder.algorithm import HIDDEN
from engine.topics.autoencoder.codes import AutoencoderCodes
from engine.topics.autoencoder.problem import MAX_EPOCHS
from engine.topics.autoencoder.step import MAX_CODE, MAX_INPUTS, MAX_UPDATES, AutoencoderStep
from engine.topics.backprop.algorithm import gradient_descent
from ui.editors.controls import resized, subscripted, zeros
from ui.editors.digits import NO_DIGIT, own_digit_controls
from ui.editors.matrix import matrix, vector
from ui.form import Form
from ui.scene import Changes
from ui.topics.autoencoder import learning as figures
from ui.topics.autoencoder.codes import code_plane
from ui.topics.autoencoder.step import by_hand
from ui.views import View

_NEW = 0.5  # a new weight or input


def _schedule(form: Form[Any]) -> None:
    form.slider("epochs", "Epochs", 1, MAX_EPOCHS)
    form.scale("rate", "Learning rate η", (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5))
    form.number("seed", "Seed")


def network_controls(form: Form[Any]) -> None:
    form.choice("network", "Network", {"deep": "Deep", "linear": "Linear"})
    if "image" in type(form.problem).model_fields:
        own_digit_controls(form)
    form.fold("Epochs, learning rate and seed", _schedule)


def learning_controls(form: Form[Any]) -> None:
    form.slider("code", "Code size", 1, HIDDEN)
    network_controls(form)


def code_controls(form: Form[AutoencoderCodes]) -> None:
    matrix(
        form,
        "walk",
        "Codes",
        lambda problem: [problem.start, problem.end],
        lambda _, rows: {"start": rows[0], "end": rows[1]},
        rows=["A", "B"],
        columns=["c₁", "c₂"],
        fields=("start", "end"),
    )
    network_controls(form)


def denoising_controls(form: Form[Any]) -> None:
    form.slider("noise", "Training noise σ", 0, 1, 0.05)
    learning_controls(form)


def _weights(form: Form[AutoencoderStep]) -> None:
    inputs, code = len(form.problem.inputs), subscripted("c", len(form.problem.encoder))
    matrix(form, "encoder", "Encoder W", rows=code, columns=subscripted("x", inputs))
    matrix(form, "decoder", "Decoder V", rows=subscripted("x̂", inputs), columns=code)
    form.choice("erased", "Input erased by noise", dict(enumerate(["None", *subscripted("x", inputs)])))


def hand_controls(form: Form[AutoencoderStep]) -> None:
    problem, names = form.problem, subscripted("x", len(form.problem.inputs))
    shapes = {(n, k): f"{n}-{k}-{n}" for n in range(2, MAX_INPUTS + 1) for k in range(1, MAX_CODE + 1)}
    shape = len(problem.inputs), len(problem.encoder)
    form.choice("shape", "Units", shapes, value=shape, writer=_resized, reversible=True)
    vector(form, "inputs", "Input", names)
    form.slider("rate", "Learning rate η", 0.01, 0.3, 0.01)
    form.slider("updates", "Updates", 1, MAX_UPDATES)
    form.fold("Weights and noise", _weights)


def _resized(problem: AutoencoderStep, shape: tuple[int, int]) -> Changes:
    """Keeps the numbers that still have a place."""
    inputs, code = shape
    return {
        "inputs": resized([problem.inputs], 1, inputs, _NEW)[0],
        "encoder": resized(problem.encoder, code, inputs, _NEW),
        "decoder": resized(problem.decoder, inputs, code, _NEW),
        "erased": problem.erased if problem.erased <= inputs else 0,
    }


VIEWS = [
    View(
        name="learning",
        title="Encode and decode",
        question="How well can a digit be reconstructed from a few numbers?",
        kind="autoencoder",
        scene=figures.learning,
        code=[algorithm.architecture, algorithm.learn, algorithm.mean_error],
        controls=learning_controls,
        main=["code", "network"],
        empty=NO_DIGIT,
    ),
    View(
        name="codes",
        title="The code space",
        question="Which image does the decoder produce from each code?",
        kind="autoencoder_codes",
        scene=code_plane,
        code=[algorithm.architecture, algorithm.standardise_code],
        controls=code_controls,
        main=["network"],
        extra=True,
    ),
    View(
        name="denoising",
        title="Denoising",
        question="Can an autoencoder learn to remove noise?",
        kind="autoencoder_denoising",
        scene=figures.denoising,
        code=[algorithm.learn_to_denoise, algorithm.reconstruct],
        controls=denoising_controls,
        main=["noise"],
        extra=True,
        empty=NO_DIGIT,
    ),
    View(
        name="pca",
        title="Comparison with PCA",
        question="When is an autoencoder better than principal component analysis (PCA)?",
        kind="autoencoder_sizes",
        scene=figures.against_pca,
        code=[algorithm.pca, algorithm.mean_error],
        controls=network_controls,
        main=["network"],
        extra=True,
        empty=NO_DIGIT,
    ),
    View(
        name="hand",
        title="By hand",
        question="How does one update change the encoder and the decoder?",
        kind="autoencoder_step",
        scene=by_hand,
        code=[algorithm.linear_updates, gradient_descent],
        controls=hand_controls,
        main=["rate", "updates"],
        empty={"inputs": [0, 0, 0], "encoder": zeros(1, 3), "decoder": zeros(3, 1)},
        separate={"rate": "the learning rate of gradient descent, where the other views use Adam"},
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
