"""Activation functions, and what each does to a signal and its gradient."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from engine.networks import activation_functions as functions
from engine.networks.optimisers import adam
from engine.topics.activations import algorithm
from engine.topics.activations.curves import ActivationCurves
from engine.topics.activations.dying_relu import DyingRelu
from engine.topics.activations.linear_collapse import MAX_LAYERS, LinearCollapse
from engine.topics.activations.maxout_fit import MaxoutFit
from engine.topics.activations.prelu_learning import PreluLearning
from engine.topics.activations.shapes import TITLES
from engine.topics.activations.softmax import Softmax
from engine.topics.activations.target_curve import CURVES
from engine.topics.activations.vanishing_gradient import DeepFunction, VanishingGradient
from engine.topics.backprop.algorithm import backward
from ui.editors.controls import subscripted, type_numbers, zeros
from ui.editors.matrix import matrix, vector
from ui.form import Form
from ui.scene import Changes
from ui.topics.activations import curves, depth, training
from ui.views import View

FLAT_CURVE = {"curve": [0] * 21}
FUNCTIONS = [
    *(functions.sigmoid, functions.sigmoid_derivative, functions.tanh, functions.tanh_derivative),
    *(functions.bipolar_sigmoid, functions.bipolar_sigmoid_derivative),
    *(functions.relu, functions.relu_derivative, functions.leaky_relu, functions.leaky_relu_derivative),
    *(functions.elu, functions.elu_derivative, algorithm.maxout, algorithm.softmax_output),
]


def titled(names: Sequence[str]) -> dict[str, str]:
    return {name: TITLES[name] for name in names}


def choose_functions(form: Form[Any], names: Sequence[str]) -> None:
    form.choice("function", "Function", titled(names))
    form.several("others", "Compare with", titled(names))


def constants(form: Form[ActivationCurves], names: Sequence[str]) -> None:
    if {*functions.S_SHAPED, "rescaled_sigmoid"} & set(names):
        form.scale("beta", "Slope parameter β", (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 10))
    for name in ("leaky_relu", "prelu", "elu"):
        if name in names:
            form.number(f"{name}_alpha", f"α of {TITLES[name]}")
    if "maxout" in names:
        matrix(form, "pieces", "Lines of maxout", columns=["w", "b"], grow_rows=True)
    if "softmax" in names:
        vector(form, "rivals", "Other logits of softmax", grow=True)


def own_z(form: Form[ActivationCurves]) -> None:
    form.slider("z", "Weighted sum z", -4, 4, 0.1, anew=True)


def curves_controls(form: Form[ActivationCurves]) -> None:
    choose_functions(form, list(TITLES))
    own_z(form)
    constants(form, form.problem.shown)


def table_controls(form: Form[ActivationCurves]) -> None:
    own_z(form)
    form.fold("Constants", lambda form: constants(form, list(TITLES)))


def softmax_controls(form: Form[Softmax]) -> None:
    def write(problem: Softmax, rows: list[list[float]]) -> Changes:
        logits = [logit for row in rows for logit in row]
        return {"logits": logits, "target": min(problem.target, len(logits) - 1)}

    classes = range(len(form.problem.logits))
    names = subscripted("z", len(classes))
    matrix(form, "logits", "Logits", lambda p: [[z] for z in p.logits], write, rows=names, grow_rows=True)
    form.choice("target", "Target class", {i: str(i + 1) for i in classes})
    form.scale("temperature", "Temperature T", (0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10))


def collapse_controls(form: Form[LinearCollapse]) -> None:
    def read(problem: LinearCollapse) -> list[list[float]]:
        return [[*w, b] for layer in problem.layers for w, b in zip(layer.weights, layer.biases, strict=True)]

    def write(_: LinearCollapse, rows: list[list[float]]) -> Changes:
        pairs = zip(rows[::2], rows[1::2], strict=True)
        return {"layers": [{"weights": [top[:2], low[:2]], "biases": [top[2], low[2]]} for top, low in pairs]}

    def resize(problem: LinearCollapse, count: int) -> Changes:
        return {"layers": [*problem.layers, *[{"weights": [[1, 0], [0, 1]]}] * count][:count]}

    count = len(form.problem.layers)
    form.choice("activation", "After each layer", titled(["linear", "relu", "tanh", "sigmoid"]))
    form.slider("depth", "Layers", 2, MAX_LAYERS, value=count, writer=resize, reversible=True)
    names = [name for k in range(count) for name in (f"layer {k + 1}", "")]
    matrix(form, "layers", "Weights and biases", read, write, rows=names, columns=["w₁", "w₂", "b"])
    vector(form, "x", "The point x", ["x₁", "x₂"])


def vanishing_controls(form: Form[VanishingGradient]) -> None:
    choose_functions(form, get_args(DeepFunction))
    form.slider("depth", "Layers", 1, 100)
    form.slider("gain", "Weight scale", 0.1, 4, 0.1)

    def more(form: Form[VanishingGradient]) -> None:
        form.number("width", "Neurons per layer")
        form.number("seed", "Seed")

    form.fold("Width and seed", more)


def own_curve(form: Form[Any]) -> None:
    def content(form: Form[Any]) -> None:
        for name, heights in CURVES.items():
            form.button(name, partial(lambda curve, _: {"curve": curve}, heights), anew=True)
        type_numbers(form, "curve", "Heights, evenly spaced from x = −2 to 2", lines=4)

    form.fold("Choose or type the curve", content)


def dying_controls(form: Form[DyingRelu]) -> None:
    form.scale("rate", "Learning rate η", (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4))
    form.slider("bias", "Starting biases", -10, 2, 0.5)
    form.choice("rival", "Compare with", titled(["leaky_relu", "elu"]))
    form.number("seed", "Seed")
    own_curve(form)

    def more(form: Form[DyingRelu]) -> None:
        form.number("units", "Hidden neurons")
        form.number("updates", "Updates", 10)
        form.number("alpha", f"α of {TITLES[form.problem.rival]}")

    form.fold("Size and α", more)


def prelu_controls(form: Form[PreluLearning]) -> None:
    form.slider("alpha", "Starting α", -2, 2, 0.05)
    form.slider("rate", "Learning rate η", 0.01, 0.4, 0.01)
    form.number("updates", "Updates", 10)
    form.fold(
        "Type the samples", lambda form: matrix(form, "points", "Samples", columns=["z", "y"], grow_rows=True)
    )


def maxout_controls(form: Form[MaxoutFit]) -> None:
    form.choice("units", "Maxout units", {1: "One", 2: "Two"})
    form.slider("pieces", "Lines per unit, k", 1, 12)
    form.number("probe", "Show the working at x")
    own_curve(form)

    def more(form: Form[MaxoutFit]) -> None:
        form.number("rate", "Learning rate η", 0.01)
        form.number("updates", "Updates", 100)
        form.number("seed", "Seed")

    form.fold("Training", more)


VIEWS = [
    View(
        name="curves",
        title="Curves",
        question="What are the output and the derivative of each activation function?",
        kind="activation_curves",
        scene=curves.curves,
        code=[*FUNCTIONS, algorithm.rescaled_sigmoid],
        controls=curves_controls,
        main=["z", "function"],
    ),
    View(
        name="properties",
        title="Properties",
        question="Which activation functions are bounded, zero-centred, saturating or smooth?",
        kind="activation_curves",
        scene=curves.table,
        code=FUNCTIONS,
        controls=table_controls,
        main=["z"],
    ),
    View(
        name="softmax",
        title="Softmax",
        question="How does softmax turn real numbers into probabilities?",
        kind="softmax",
        scene=curves.softmax,
        code=[algorithm.softmax_with_loss, functions.softmax],
        controls=softmax_controls,
        main=["temperature"],
        empty={"logits": [0, 0, 0]},
    ),
    View(
        name="linear",
        title="Linear layers",
        question="Why does a deep network need a non-linear activation function?",
        kind="linear_collapse",
        scene=depth.collapse,
        code=[algorithm.merge_linear_layers],
        controls=collapse_controls,
        main=["activation"],
        empty={"layers": [{"weights": zeros(2, 2)}] * 2},
    ),
    View(
        name="vanishing",
        title="Vanishing gradients",
        question="How much gradient reaches the first layer?",
        kind="vanishing_gradient",
        scene=depth.vanishing,
        code=[algorithm.gradient_sizes, backward],
        controls=vanishing_controls,
        main=["depth", "gain"],
    ),
    View(
        name="dying",
        title="Dying ReLU",
        question="Why can a rectified linear unit (ReLU) stop learning permanently?",
        kind="dying_relu",
        scene=training.dying,
        code=[algorithm.train_hidden_layer],
        controls=dying_controls,
        main=["rate"],
        empty=FLAT_CURVE,
    ),
    View(
        name="prelu",
        title="PReLU",
        question="How does a parametric ReLU (PReLU) learn its parameter α?",
        kind="prelu_learning",
        scene=training.prelu,
        code=[algorithm.train_prelu],
        sketch=training.prelu_sketch,
        controls=prelu_controls,
        main=["alpha", "rate"],
        empty={"points": []},
        separate={"alpha": "the parameter that is learnt"},
    ),
    View(
        name="maxout",
        title="Maxout",
        question="Which curves can one or two maxout units fit?",
        kind="maxout_fit",
        scene=training.maxout,
        code=[algorithm.train_maxout, adam],
        controls=maxout_controls,
        main=["pieces", "units"],
        empty=FLAT_CURVE,
        separate={"units": "maxout units", "pieces": "the number of lines"},
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
