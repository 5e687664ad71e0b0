"""Autoencoders: squeezing the digits through a bottleneck and back."""

from collections.abc import Sequence
from typing import Any

from engine.numbers import subscript
from engine.vision.autoencoder_codes import AutoencoderCodes
from engine.vision.autoencoder_step import MOST_CODE, MOST_INPUTS, MOST_UPDATES, AutoencoderStep
from engine.vision.autoencoding import HIDDEN, MOST_EPOCHS
from engine.vision.digits import CREDIT
from ui.editors.matrix import matrix, vector
from ui.figures import autoencoder as figures
from ui.figures.autoencoder_codes import code_plane
from ui.figures.autoencoder_step import by_hand
from ui.form import Form, chooser
from ui.scene import Changes
from ui.shell import run
from ui.views import View

NETWORK = rf"""
### The network and the data
The deep network is 64 pixels → 32 ELU units → a linear code → 32 ELU units → 64 sigmoid outputs. The linear one
goes straight from pixels to code to outputs. Both train with Adam on 1,438 digits in batches of 32, and are
scored on 359 others. The seed chooses that split, the starting weights and the shuffling. Painting or dragging
never trains the network again.

An image’s error is $E = \sum_j (\hat x_j - x_j)^2$ over its 64 pixels, $e$ is one pixel’s part of it, and
$\bar E$ is the mean over $N$ images. An output unit has weights $\mathbf{{v}}$ and bias $b$, and $\mathbf{{h}}$ is
the layer before it.

{CREDIT}
"""

LEARNING = r"""
### The idea
An autoencoder is trained to copy its input, $\hat{\mathbf{x}} \approx \mathbf{x}$, so it needs no labels. The
copy has to pass through a *bottleneck*: the encoder turns 64 pixels into a short code, and the decoder sees
nothing else. To do well, the code must keep whatever varies most among the digits, and leave to the decoder’s
weights what they have in common.

### Common mistakes
- Taking it for a general compressor. It rebuilds things that resemble its training data, which is why a large
  error can flag an unusual input.
- Judging by the training error. The held-out error says how it does on digits that it has never seen.
"""

CODES = r"""
### The idea
With two code units, each digit is a point in a plane, and the decoder turns *any* point into a picture. The walk
takes the code $\mathbf{c} = A + t\,(B - A)$ as $t$ goes from 0 to 1. After training, each code unit is rescaled
to mean 0 and standard deviation 1, and the decoder is adjusted to match.

While you drag A, its picture is blended from the nearest tiles. When you let go, it is decoded exactly.

### Common mistakes
- Reading a meaning into $c_1$ or $c_2$. Another seed gives another map.
- Expecting a digit everywhere. Where no training digit lands, nothing told the decoder what to draw.
"""

DENOISING = r"""
### The idea
A denoising autoencoder is given $\tilde{\mathbf{x}} = \mathbf{x} + \sigma\boldsymbol{\varepsilon}$ and asked for
the clean $\mathbf{x}$. Copying no longer pays, so it has to learn what digits look like. Here
$\boldsymbol{\varepsilon}$ is normal noise, drawn afresh for each epoch, and pixels are clipped to between 0
and 1. The plain network has the same shape and starting weights, but trained on clean digits. The player raises
the noise that both are tested with.

### Common mistakes
- Using the noisy image as the target. That trains a plain autoencoder on noisy data.
- Thinking that it recovers what the noise destroyed. It guesses, and with enough noise it draws the wrong digit.
"""

PCA = r"""
### The idea
Principal component analysis keeps the $k$ directions $U$ in which the training digits vary most, and rebuilds
$\hat{\mathbf{x}} = \boldsymbol{\mu} + UU^\top(\mathbf{x} - \boldsymbol{\mu})$. No linear encoder and decoder
with $k$ numbers have a lower squared error on the training digits. With activations, an autoencoder can follow
a *curved* surface and do better. A separate network is trained for each size.

### Common mistakes
- Assuming that the network must win. PCA is exact, while descent stops somewhere short of the best weights.
- Expecting a linear autoencoder’s units to be the principal components. At best they span the same space.
"""

BY_HAND = r"""
### The idea
This is ordinary backpropagation, with the input as the target. With no activations and no biases,

$$\mathbf{c} = W\mathbf{x} \qquad \hat{\mathbf{x}} = V\mathbf{c} \qquad \mathbf{e} = \hat{\mathbf{x}} - \mathbf{x}$$

For $L = \tfrac12\|\mathbf{e}\|^2$ the outputs have $\boldsymbol{\delta}_{\hat x} = \mathbf{e}$ and the code has
$\boldsymbol{\delta}_c = V^\top\boldsymbol{\delta}_{\hat x}$. Without the half, both double.

### Symbols
$W$ is the encoder and $V$ the decoder, each with a row for each receiving unit. $\eta$ is the learning rate,
$\tilde{\mathbf{x}}$ is the input with an entry erased, and a prime marks the weights after the update.

### Common mistakes
- Updating $V$ first, and sending the error back through the new $V$.
- Assuming $V = W^\top$. Some autoencoders tie their weights like that; this one does not.
"""


def _schedule(form: Form[Any]) -> None:
    form.slider("epochs", "Epochs", 1, MOST_EPOCHS)
    form.scale("rate", "Learning rate η", (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5))
    form.number("seed", "Seed")


def network_controls(form: Form[Any]) -> None:
    form.choice("network", "Network", {"deep": "Deep", "linear": "Linear"})
    form.fold("Epochs, rate and seed", _schedule)


def learning_controls(form: Form[Any]) -> None:
    form.slider("code", "Numbers in the code", 1, HIDDEN)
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
    )
    network_controls(form)


def denoising_controls(form: Form[Any]) -> None:
    form.slider("noise", "Noise σ in training", 0, 1, 0.05)
    learning_controls(form)


def _names(letter: str, count: int) -> list[str]:
    return [letter + subscript(k + 1) for k in range(count)]


def _weights(form: Form[AutoencoderStep]) -> None:
    inputs, code = len(form.problem.inputs), _names("c", len(form.problem.encoder))
    matrix(form, "encoder", "Encoder W", rows=code, columns=_names("x", inputs))
    matrix(form, "decoder", "Decoder V", rows=_names("x̂", inputs), columns=code)
    form.choice("erased", "Input erased by noise", dict(enumerate(["None", *_names("x", inputs)])))


def hand_controls(form: Form[AutoencoderStep]) -> None:
    problem, names = form.problem, _names("x", len(form.problem.inputs))
    form.control(
        "shape",
        (len(problem.inputs), len(problem.encoder)),
        chooser(
            "Units",
            {(n, k): f"{n}-{k}-{n}" for n in range(2, MOST_INPUTS + 1) for k in range(1, MOST_CODE + 1)},
        ),
        _resized,
    )
    vector(form, "inputs", "Input", names)
    form.number("rate", "Learning rate η", 0.05)
    form.slider("updates", "Updates", 1, MOST_UPDATES)
    form.fold("Weights and noise", _weights)


def _resized(problem: AutoencoderStep, shape: tuple[int, int]) -> Changes:
    """Keeps the numbers that still have a place."""
    inputs, code = shape

    def fitted(old: Sequence[Sequence[float]], rows: int, columns: int) -> list[list[float]]:
        return [[*row, *[0.5] * columns][:columns] for row in [*old, *[()] * rows][:rows]]

    return {
        "inputs": fitted([problem.inputs], 1, inputs)[0],
        "encoder": fitted(problem.encoder, code, inputs),
        "decoder": fitted(problem.decoder, inputs, code),
        "erased": problem.erased if problem.erased <= inputs else 0,
    }


VIEWS = [
    View(
        name="learning",
        title="Squeeze and rebuild",
        question="How much of a digit survives the bottleneck?",
        kind="autoencoder",
        scene=figures.learning,
        controls=learning_controls,
        shares=("image",),
        explanation=LEARNING + NETWORK,
    ),
    View(
        name="codes",
        title="The code space",
        question="What lies between the digits?",
        kind="autoencoder_codes",
        scene=code_plane,
        controls=code_controls,
        explanation=CODES + NETWORK,
    ),
    View(
        name="denoising",
        title="Denoising",
        question="Can it learn to remove noise?",
        kind="autoencoder_denoising",
        scene=figures.denoising,
        controls=denoising_controls,
        shares=("image",),
        explanation=DENOISING + NETWORK,
    ),
    View(
        name="pca",
        title="Against PCA",
        question="When does it beat a flat projection?",
        kind="autoencoder_sizes",
        scene=figures.against_pca,
        controls=network_controls,
        shares=("image",),
        explanation=PCA + NETWORK,
    ),
    View(
        name="hand",
        title="By hand",
        question="What does one update do?",
        kind="autoencoder_step",
        scene=by_hand,
        controls=hand_controls,
        explanation=BY_HAND,
    ),
]

if __name__ == "__main__":
    run()
