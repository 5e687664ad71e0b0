"""Convolution, pooling, and a small network that reads digits."""

from functools import partial
from typing import Any

from engine import InputError
from engine.vision.convolution import Convolution
from engine.vision.digit_model import MOST_FILTERS, SETTINGS
from engine.vision.digit_reading import DigitReading, next_sample
from engine.vision.digits import CREDIT
from engine.vision.invariance import Invariance
from engine.vision.parameter_count import ParameterCount
from engine.vision.pooling import LARGEST_WINDOW, Pooling
from ui.editors.kernels import choose_kernel, clear_image, type_image, type_kernel
from ui.figures import digit_network, invariance, sliding_windows
from ui.form import Form, chooser
from ui.shell import run
from ui.views import View

SLIDE = r"""
### The idea
A kernel is one small neuron that is used at every position of an image. Lay it on a window, multiply each pixel
by the weight on top of it, and add. The sums form a feature map, which shows where the kernel's pattern occurs:

$$z_{i,j} = \sum_{u=1}^{k}\sum_{v=1}^{k} w_{u,v}\; x_{(i-1)s+u-p,\;(j-1)s+v-p} + b$$

$$H_\text{out} = \left\lfloor \frac{H + 2p - k}{s} \right\rfloor + 1$$

Signal processing flips the kernel first, reversing both its rows and its columns, and calls the unflipped sum
cross-correlation. Neural networks usually skip the flip, since a learnt kernel can as easily be learnt the other
way round.

### Symbols
$x$ is the image, $H$ by $W$, with rows and columns counted from 1. $w$ is the kernel, of side $k$, and $b$ its
bias. The stride $s$ is how far the window moves, and the padding $p$ is the number of rings of zeros round the
image. $r_u$ is the sum over row $u$ of the window. Blue is positive and orange negative. Numbers in the
pictures are rounded.

### Common mistakes
- Taking a matrix product. Each weight multiplies only the pixel under it.
- Counting the padding once. It is on both sides.
- Leaving out the $+1$ in the output's size, or rounding up.
- Adding the bias to every product. It is added once for each output cell.
"""

POOL = r"""
### The idea
Pooling shrinks a feature map by summing up each window in one number. The maximum says whether a feature is
anywhere in the window, and the mean says how much of it there is. Both forget where in the window it was.
There are no weights, and each map is pooled by itself.

### Symbols
$x$ is the feature map, $H$ by $W$. The window has side $k$ and moves by the stride $s$. $m$ is a window's maximum
and $a$ its mean. A window that would reach past the edge is left out.

### Common mistakes
- Moving one cell at a time when the stride is 2.
- Taking $-7$ as larger than $2$.
- Dividing the sum by $k$. The window has $k^2$ cells.
"""

MOVE = r"""
### The idea
Shift the image, and each feature map shifts with it: convolution is *equivariant* to shifts, apart from at the
edges. Pooling turns that into *invariance*, which means no change at all. A 2 × 2 window hides a shift only while
the peak stays inside it. The maximum over a whole map hides any shift that keeps the peak in view.

A turn is different: a kernel need not match its own pattern turned. But pooling can also run across detectors.
If they are turned copies of one kernel, a turn of the image passes the peak from one to another, and the largest
of their maxima stays the same. Four copies cover quarter turns, and promise nothing for angles between.

### Symbols
Each feature map is $\max(0, z)$, where $z$ is the detector's convolution with the image, plus the bias. A negative
bias silences partial matches. $m_{90°}$ is the maximum of the map of the detector turned 90° clockwise, and $y$
is the largest $m$.

### Common mistakes
- Calling convolution shift-invariant. Its output moves.
- Expecting 2 × 2 pooling to hide every shift of one pixel.
- Expecting an ordinary convolutional network to cope with turns that it was not trained on.
"""

TRAIN = rf"""
### The idea
The kernels are weights like any others, so backpropagation can learn them. A kernel is used at every position,
and its gradient is the sum over all of them. This network follows LeNet's plan: 3 × 3 convolutions with padding 1,
each followed by ReLU and 2 × 2 pooling, and then a dense softmax readout. It trains with Adam, in batches of 32.

A random fifth of the digits is held out and never trained on, though the same writers may appear in both parts.
With extra images on, each training digit is joined by three slanted, stretched and shifted copies. There are also
160 generated upright 4s and 9s, since the network otherwise tends to confuse them when they are drawn.

### Symbols
$p_\text{{true}}$ is the probability given to an image's true digit. The loss $L$ is the mean of
$-\ln p_\text{{true}}$ over the epoch, with each image scored as its batch came up.

### Common mistakes
- Judging a network by the digits that it trained on.
- Reading much into one seed. A single held-out digit is worth 0.3 percentage points.
- Expecting each learnt kernel to be a tidy edge detector.

{CREDIT}
"""

READ = rf"""
### The idea
Each kernel of the first layer makes one map, showing where its pattern occurs. Pooling halves each side. A kernel
of the second layer reads all the maps above it at once, with a 3 × 3 slice for each, so it can respond to
combinations of strokes. The readout weighs the last maps to give each digit a score.

Your drawing is centred, scaled to the full height, thickened and reduced to 8 × 8, so that it resembles the
training digits. Drawing does not train the network. It has the settings of *Train on digits*.

### Symbols
$X$ is a window of one map and $W$ the weights that lie on it; $\odot$ multiplies them cell by cell. $s_c$ is the
sum that map $c$ contributes, $z$ the total with the bias $b$, $a$ its ReLU, $h$ a pooled value and $p$ a
probability. Red dots mark the cell being worked out and those that it reads. Each row of maps has its own colour
scale. A step shows the strongest cell of its layer.

### Common mistakes
- Taking a high probability as proof. The network has no answer for "not a digit".
- Giving a second-layer kernel nine weights. It has nine for each map that it reads.

{CREDIT}
"""

COUNT = r"""
### The idea
A convolution saves parameters twice: each cell reads only a small window, and all cells of a map share their
weights. Its count does not depend on the size of the image. A dense layer with the same inputs and the same
number of units has a weight for every pair:

$$P = F\,(k^2 C + 1) \qquad D = F m^2\,(C n^2 + 1)$$

A dense network with far fewer units can also read small digits well. The comparison shows what it would cost to
compute these same maps without sharing.

### Symbols
A layer reads $C$ maps of side $n$. It has $F$ kernels of side $k$ and padding $p$, and makes $F$ maps of side $m$,
which 2 × 2 pooling then halves. A dense layer has $U$ units and $I$ inputs.

### Common mistakes
- Forgetting the channels: a kernel is $k \times k \times C$.
- Giving each cell a bias. There is one for each kernel.
- Counting parameters for pooling.
"""


def kernel_controls(form: Form[Convolution]) -> None:
    choose_kernel(form)
    form.choice("stride", "Stride s", {s: str(s) for s in range(1, 5)})
    form.choice("padding", "Padding p", {p: str(p) for p in range(3)})
    clear_image(form)
    form.fold("Type the kernel", type_kernel)
    form.fold("Type the image", type_image)


def pooling_controls(form: Form[Pooling]) -> None:
    form.choice("size", "Window size k", {k: str(k) for k in range(2, LARGEST_WINDOW + 1)})
    form.choice("stride", "Stride s", {s: str(s) for s in range(1, 5)})
    clear_image(form)
    form.fold("Type the feature map", type_image)


def detector_controls(form: Form[Invariance]) -> None:
    form.choice("detectors", "Detectors", {count: str(count) for count in (1, 2, 4)})
    clear_image(form)
    form.fold("Type the kernel", type_kernel)
    form.fold("Type the image", partial(type_image, square=True))


def layer_controls(form: Form[Any]) -> None:
    form.slider("filters.0", "Kernels in layer 1", 1, MOST_FILTERS)
    form.control(
        "second layer",
        sum(form.problem.filters[1:]),
        chooser(
            "Kernels in layer 2", {0: "No second layer"} | {n + 1: str(n + 1) for n in range(MOST_FILTERS)}
        ),
        lambda problem, count: {"filters": (problem.filters[0], count) if count else problem.filters[:1]},
    )
    form.choice("pooling", "Pooling", {"max": "Max", "average": "Average"})


def schedule_controls(form: Form[Any]) -> None:
    form.slider("epochs", "Epochs", 0, 40)
    form.scale("rate", "Learning rate", (0.0001, 0.001, 0.005, 0.02, 0.1, 1.0))
    form.toggle("distort", "Add extra images")
    form.number("seed", "Seed")


def training_controls(form: Form[Any]) -> None:
    layer_controls(form)
    form.fold("Training", schedule_controls)


def reading_controls(form: Form[DigitReading]) -> None:
    form.button("Next held-out digit", next_sample)
    form.fold("Layers", layer_controls)
    form.fold("Training", schedule_controls)


def type_sizes(form: Form[ParameterCount], field: str, label: str) -> None:
    def write(_: ParameterCount, text: str) -> dict[str, list[int]]:
        words = text.replace(",", " ").split()
        if not all(word.isdecimal() and len(word) < 10 for word in words):
            raise InputError(field, "needs whole numbers with commas between them, such as 6, 16")
        return {field: [int(word) for word in words]}

    form.text(field, label, ", ".join(map(str, getattr(form.problem, field))), write)


def count_controls(form: Form[ParameterCount]) -> None:
    def more(form: Form[ParameterCount]) -> None:
        form.number("channels", "Image channels C")
        form.number("padding", "Padding p")
        type_sizes(form, "hidden", "Units in each hidden dense layer")
        form.number("classes", "Classes")

    form.number("side", "Image side n")
    type_sizes(form, "filters", "Kernels in each convolution")
    form.number("size", "Kernel side k")
    form.fold("More sizes", more)


VIEWS = [
    View(
        name="kernel",
        title="Slide a kernel",
        question="How does a kernel turn an image into a feature map?",
        kind="convolution",
        scene=sliding_windows.convolution,
        sketch=sliding_windows.image_only,
        controls=kernel_controls,
        explanation=SLIDE,
    ),
    View(
        name="pooling",
        title="Pooling",
        question="What does pooling keep, and what does it lose?",
        kind="pooling",
        scene=sliding_windows.pooling,
        sketch=sliding_windows.image_only,
        controls=pooling_controls,
        explanation=POOL,
    ),
    View(
        name="invariance",
        title="Shift and turn",
        question="What changes when the image is shifted or turned?",
        kind="invariance",
        scene=invariance.moves,
        sketch=sliding_windows.image_only,
        controls=detector_controls,
        explanation=MOVE,
    ),
    View(
        name="training",
        title="Train on digits",
        question="Can a network learn its own kernels?",
        kind="digit_training",
        scene=digit_network.training,
        controls=training_controls,
        shares=SETTINGS,
        explanation=TRAIN,
    ),
    View(
        name="drawing",
        title="Draw a digit",
        question="What does each layer see in your digit?",
        kind="digit_reading",
        scene=digit_network.reading,
        controls=reading_controls,
        shares=SETTINGS,
        explanation=READ,
    ),
    View(
        name="parameters",
        title="Count the weights",
        question="How many parameters does sharing a kernel save?",
        kind="parameter_count",
        scene=digit_network.counts,
        controls=count_controls,
        explanation=COUNT,
    ),
]

if __name__ == "__main__":
    run()
