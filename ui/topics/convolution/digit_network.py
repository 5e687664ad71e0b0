"""The digit network as it learns: its accuracy, its first kernels and its mistakes."""

from typing import Any

import numpy as np

from engine.data.digits import CLASSES
from engine.numbers import Ints
from engine.topics.convolution.digit_model import KERNEL_SIZE
from engine.topics.convolution.digit_training import DigitTrainingTrace
from ui.editors.digit_sheets import INKED
from ui.editors.pixels import picture
from ui.figures.curves import growing
from ui.figures.per_frame import text_per_frame
from ui.figures.signs import signed
from ui.scene import Axis, Chart, Curve, Diagram, Each, Key, Mark, Raster, Scene, Text, colours
from ui.scene.future import from_step

_MISTAKES, _MISTAKES_ACROSS = 14, 7


def training(trace: DigitTrainingTrace, steps: Ints) -> Scene:
    percent, last = 100 * trace.model.accuracy, max(1, trace.problem.epochs)
    dot: dict[str, Any] = {
        "tween": True,
        "caption_angle": 35,
        "caption": text_per_frame(percent[steps], "{:.1f}%".format),
    }
    marks = [
        Curve([0, last], [100 / CLASSES] * 2, colour=colours.MUTED, dashed=True, width=1.5),
        *growing(np.arange(trace.steps), percent, steps, colours.BLUE, ahead=False, **dot),
    ]
    x = Axis("Epoch", (-0.04 * last, 1.2 * last), options={"dtick": 1 if last < 8 else 5})
    legend = [Key("network", colours.BLUE), Key("random choice", colours.MUTED, "dashed")]
    chart = Chart(
        "Accuracy on the test digits", x, Axis("Accuracy (%)", (0, 104)), marks=marks, legend=legend
    )
    return Scene([chart, _kernels_and_mistakes(trace, steps)], share=0.42, pace=2)


def _kernels_and_mistakes(trace: DigitTrainingTrace, steps: Ints) -> Diagram:
    model, count = trace.model, trace.problem.filters[0]
    kernels = model.kernels("conv1", steps)[:, :, 0]
    pitch, style = min(90, 424 / count), signed(kernels)
    marks: list[Mark] = [
        Text(4, 10, "Kernels of the first layer (blue +, orange −)", anchor="start", bold=True)
    ]
    for k in range(count):
        marks += picture(
            4 + k * pitch, 28, (pitch - 10) / KERNEL_SIZE, (KERNEL_SIZE,) * 2, Each(kernels[:, k]), **style
        )
    wrong = [np.flatnonzero(model.guesses[step] != model.held_out.labels) for step in steps]
    heading = [
        f"Misclassified: {len(found)} of {len(model.held_out)}"
        + (f", first {_MISTAKES} shown" if len(found) > _MISTAKES else "")
        for found in wrong
    ]
    mistakes = len(marks)
    marks.append(Text(4, 138, Each(heading), anchor="start", bold=True))
    for k in range(min(_MISTAKES, max(map(len, wrong)))):
        x, y = 4 + 60 * (k % _MISTAKES_ACROSS), 156 + 86 * (k // _MISTAKES_ACROSS)
        rows = [found[k] if k < len(found) else 0 for found in wrong]
        shown, images = Each([k < len(found) for found in wrong]), Each(model.held_out.images[rows])
        pairs = zip(model.held_out.labels[rows], model.guesses[steps, rows], strict=True)
        marks += [
            Raster(x, y, 54, 54, images, colours=INKED, colour=colours.FAINT, width=1, shown=shown),
            Text(x + 27, y + 66, Each([f"{label} as {guess}" for label, guess in pairs]), shown=shown),
        ]
    from_step(0, steps, marks[mistakes:])
    return Diagram("Learnt kernels and wrong predictions", 428, 330, marks)
