"""Convolution, pooling, and a small network that reads digits."""

from functools import partial
from typing import Any

from engine.networks.image_layers import lenet
from engine.topics.convolution import algorithm
from engine.topics.convolution.digit_model import MAX_FILTERS
from engine.topics.convolution.digit_reading import DigitReading, next_sample
from engine.topics.convolution.invariance import Invariance
from engine.topics.convolution.kernel import Convolution
from engine.topics.convolution.parameter_count import ParameterCount
from engine.topics.convolution.pooling import MAX_WINDOW_SIDE, Pooling
from ui.editors.controls import numerals, type_sizes, zeros
from ui.editors.digits import type_strokes
from ui.form import Form
from ui.scene import Changes
from ui.solving import solved
from ui.topics.convolution import digit_network, digit_reading, invariance, parameter_counts, sliding_windows
from ui.topics.convolution.editor import choose_kernel, clear_image, type_channels, type_image, type_kernel
from ui.views import Feed, View


def kernel_controls(form: Form[Convolution]) -> None:
    choose_kernel(form)
    form.choice("stride", "Stride s", numerals(range(1, 5)))
    form.choice("padding", "Padding p", numerals(range(5)))
    clear_image(form)
    form.fold("Type the kernel", type_kernel)
    form.fold("Type the image", type_channels)


def pooling_controls(form: Form[Pooling]) -> None:
    form.choice("size", "Window size k", numerals(range(2, MAX_WINDOW_SIDE + 1)))
    form.choice("stride", "Stride s", numerals(range(1, 5)))
    clear_image(form)
    form.fold("Type the feature map", type_image)


def detector_controls(form: Form[Invariance]) -> None:
    form.choice("detectors", "Detectors", numerals((1, 2, 4)))
    clear_image(form)
    form.fold("Type the kernel", partial(type_kernel, square=True))
    form.fold("Type the image", partial(type_image, square=True))


def layer_controls(form: Form[Any]) -> None:
    form.slider("filters.0", "Kernels in layer 1", 1, MAX_FILTERS)
    form.choice(
        "second layer",
        "Kernels in layer 2",
        {0: "No second layer"} | numerals(range(1, MAX_FILTERS + 1)),
        value=sum(form.problem.filters[1:]),
        writer=lambda problem, count: {
            "filters": (problem.filters[0], count) if count else problem.filters[:1]
        },
    )
    form.choice("pooling", "Pooling", {"max": "Max", "average": "Average"})


def schedule_controls(form: Form[Any]) -> None:
    form.slider("epochs", "Epochs", 0, 40)
    form.scale("rate", "Learning rate η", (0.0001, 0.001, 0.005, 0.02, 0.1, 1.0))
    form.toggle("distort", "Add distorted copies")
    form.number("seed", "Random seed")


def training_controls(form: Form[Any]) -> None:
    layer_controls(form)
    form.fold("Training", schedule_controls)


def reading_controls(form: Form[DigitReading]) -> None:
    form.button("Next test digit", next_sample)
    form.fold("Type the strokes", type_strokes)
    form.fold("Layers", layer_controls)
    form.fold("Training", schedule_controls)


def count_controls(form: Form[ParameterCount]) -> None:
    def more(form: Form[ParameterCount]) -> None:
        form.number("channels", "Image channels C")
        form.number("padding", "Padding p")
        type_sizes(form, "hidden", "Neurons in each hidden dense layer")
        form.number("classes", "Classes")

    form.number("side", "Image width n")
    type_sizes(form, "filters", "Kernels in each convolution")
    form.number("size", "Kernel width k")
    form.fold("More sizes", more)


def feature_map(problem: Convolution) -> Changes:
    return {"image": tuple(map(tuple, solved(problem).answer["output"].tolist()))}


EMPTY = {"image": zeros(5, 5), "kernel": zeros(3, 3)}

VIEWS = [
    View(
        name="kernel",
        title="Convolutional layer",
        question="How does a kernel turn an image into a feature map?",
        kind="convolution",
        scene=sliding_windows.convolution,
        code=[algorithm.convolve_channels],
        sketch=sliding_windows.image_only,
        controls=kernel_controls,
        main=["named kernel", "stride"],
        empty=EMPTY,
    ),
    View(
        name="pooling",
        title="Pooling",
        question="What does pooling keep, and what does it lose?",
        kind="pooling",
        scene=sliding_windows.pooling,
        code=[algorithm.max_pool, algorithm.average_pool],
        sketch=sliding_windows.image_only,
        controls=pooling_controls,
        main=["size", "stride"],
        empty={"image": zeros(4, 4)},
        separate={"image": "a feature map", "stride": "the stride of the pooling window"},
        feed=Feed("convolution", "Use the feature map from “Convolutional layer”", feature_map),
    ),
    View(
        name="invariance",
        title="Invariance",
        question="How does pooling detect a feature that is translated or rotated?",
        kind="invariance",
        scene=invariance.moves,
        code=[algorithm.rotated_detectors, algorithm.max_pool],
        sketch=sliding_windows.image_only,
        controls=detector_controls,
        main=["detectors"],
        empty=EMPTY,
    ),
    View(
        name="training",
        title="Train on digits",
        question="How does a convolutional neural network (CNN) learn its kernels?",
        kind="digit_training",
        scene=digit_network.training,
        code=[algorithm.learn_kernels, lenet],
        controls=training_controls,
        main=["filters.0"],
    ),
    View(
        name="drawing",
        title="Draw a digit",
        question="Which feature maps does a convolutional neural network compute for your digit?",
        kind="digit_reading",
        scene=digit_reading.reading,
        code=[algorithm.feature_maps, algorithm.max_pool, algorithm.readout],
        controls=reading_controls,
        main=["Next test digit"],
    ),
    View(
        name="parameters",
        title="Count the parameters",
        question="How many parameters does weight sharing save?",
        kind="parameter_count",
        scene=parameter_counts.counts,
        code=[algorithm.output_side, algorithm.convolution_parameters, algorithm.dense_parameters],
        controls=count_controls,
        main=["side", "size"],
        extra=True,
        separate=dict.fromkeys(("filters", "size", "padding"), "a size in a network that is only counted"),
        empty={"side": 28, "filters": [4]},
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
