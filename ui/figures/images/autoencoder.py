"""The autoencoder's pictures: rebuilt digits beside a chart of the error."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.vision.autoencoder import LearningTrace
from engine.vision.autoencoder_denoising import LEVELS, NoiseTrace
from engine.vision.autoencoder_sizes import SIZES, SizesTrace
from engine.vision.digits import SIDE
from ui.figures.images.digit_sheets import PAINTING, caption, digit, digit_row, own_digit
from ui.figures.shared.axes import counting_axis, log_axis
from ui.figures.shared.curves import growing, rider
from ui.figures.shared.signs import SIGNED
from ui.scene import Axis, Box, Chart, Curve, Diagram, Each, Key, Mark, Raster, Scene, colours, numbers
from ui.scene.marks import Shape

_WIDTH, _HEIGHT, _SHARE = 600, 330, 0.6


class _Series(NamedTuple):
    name: str
    label: str
    colour: str
    shape: Shape
    values: Floats


def _error_chart(
    x: Axis, xs: Floats, series: Sequence[_Series], steps: Ints, y: Axis, *, grows: bool = False
) -> Chart:
    marks: list[Mark] = []
    for name, _, colour, shape, values in series:
        dot: dict[str, Any] = {"id": name, "shape": shape, "tween": True}
        if grows:
            marks += growing(xs, values, steps, colour, **dot)
        else:
            marks += [Curve(xs, values, colour=colour, width=2.5), rider(xs, values, steps, colour, **dot)]
    legend = [Key(line.label, line.colour, line.shape) for line in series]
    return Chart("Error", x, y, marks=marks, legend=legend)


def _log_error_axis(errors: Floats) -> Axis:
    return log_axis("Mean error E", 0.7 * errors.min(), 1.4 * errors.max())


def _funnel(wide: float, narrow: float, label: str) -> list[Mark]:
    shape = Curve([wide, narrow, narrow, wide], [30, 68, 116, 154], fill=colours.PANEL, colour=colours.FAINT)
    return [shape, caption((wide + narrow) / 2, 92, label, colour=colours.INK)]


def _code(codes: Floats) -> Mark:
    """Eight units to a column. The colours span the largest value of the run."""
    frames, size = codes.shape
    rows, columns, reach = min(size, 8), -(-size // 8), float(abs(codes).max())
    grid = np.pad(codes, ((0, 0), (0, rows * columns - size))).reshape(frames, columns, rows).swapaxes(1, 2)
    cell = min(24, 130 / rows, 52 / columns)
    w, h = cell * columns, cell * rows
    mark = Raster(300 - w / 2, 92 - h / 2, w, h, Each(grid), low=-reach, high=reach, colours=SIGNED)
    mark.colour, mark.width = colours.MUTED, 1
    mark.tip = Each([", ".join(show(value, 2) for value in code) for code in codes.tolist()])
    return mark


def learning(trace: LearningTrace, steps: Ints) -> Scene:
    side, right = 144, _WIDTH - 146
    cell = side / SIDE
    rows, columns = np.divmod([trace.worst_pixel(step) for step in steps], SIDE)
    marks = [
        caption(2 + side / 2, 8, "Your digit: paint it"),
        caption(300, 8, f"Code of {trace.problem.code}"),
        caption(right + side / 2, 8, numbers(trace.own_errors[steps], 3, "Rebuilt: E = {}")),
        *own_digit(2, 20, side, np.array(trace.problem.image)),
        *_funnel(156, 268, "Encoder"),
        _code(trace.codes[steps]),
        *_funnel(444, 332, "Decoder"),
        *digit(right, 20, side, trace.rebuilt[steps], id="rebuilt", pick="pixel"),
        Box(Each(right + cell * columns), Each(20 + cell * rows), cell, cell, colour=colours.ORANGE),
        caption(2, 192, "Held-out digits (click one to copy it), and each one rebuilt", anchor="start"),
        *digit_row(2, 206, 60, trace.samples, copied=True),
        *digit_row(2, 268, 60, trace.rebuilt_samples[steps]),
    ]
    (seen, held_out), epochs = trace.trained.errors, trace.trained.epochs.astype(float)
    series = [
        _Series("training", "training", colours.GREEN, "square", seen),
        _Series("held out", "held out", colours.BLUE, "circle", held_out),
    ]
    x = counting_axis("Epoch", epochs[-1])
    chart = _error_chart(
        x, epochs, series, steps, _log_error_axis(np.r_[seen, held_out, trace.pca_error]), grows=True
    )
    chart.marks = [
        Curve(epochs[[0, -1]], [trace.pca_error] * 2, colour=colours.ORANGE, dashed=True),
        *chart.marks,
    ]
    chart.legend = [*chart.legend, Key("PCA", colours.ORANGE, "dashed")]
    return Scene(
        [Diagram("Through the bottleneck", _WIDTH, _HEIGHT, marks, tools=PAINTING), chart],
        share=_SHARE,
        pace=3,
    )


def _comparison(title: str, clean: Floats, versions: Floats, series: Sequence[_Series]) -> Diagram:
    """One's own digit and its versions across the top, and under them a row of held-out digits for each."""
    side, pitch, left = 120, 46, 140
    across = (_WIDTH - side - 4) / len(series)
    marks = [caption(2 + side / 2, 8, "Your digit: paint it"), *own_digit(2, 20, side, clean[0])]
    marks += [
        caption(left - 10, 173, "held out", anchor="end"),
        *digit_row(left, 152, pitch, clean[1:], copied=True),
    ]
    for k, line in enumerate(series, start=1):
        x, y, images = 2 + k * across, 152 + k * pitch, versions[:, k - 1]
        marks.append(caption(x + side / 2, 8, line.label, colour=line.colour, bold=True))
        marks += digit(x, 20, side, images[:, 0], id=f"own {line.name}")
        marks.append(caption(left - 10, y + 21, line.label, anchor="end", colour=line.colour, bold=True))
        marks += digit_row(left, y, pitch, images[:, 1:])
    return Diagram(title, _WIDTH, 152 + pitch * (len(series) + 1), marks, tools=PAINTING)


def denoising(trace: NoiseTrace, steps: Ints) -> Scene:
    noisy, plain, taught = trace.errors.T
    series = [
        _Series("noisy", "noisy input", colours.MUTED, "diamond", noisy),
        _Series("plain", "plain", colours.ORANGE, "square", plain),
        _Series("denoising", "denoising", colours.BLUE, "circle", taught),
    ]
    top = float(trace.errors.max())
    y = Axis("Mean held-out error E", (-0.04 * top, 1.05 * top))
    chart = _error_chart(Axis("Test noise σ", (-0.02, LEVELS[-1] + 0.02)), LEVELS, series, steps, y)
    return Scene(
        [_comparison("Noise in, digit out", trace.clean, trace.versions[steps], series), chart], share=_SHARE
    )


def against_pca(trace: SizesTrace, steps: Ints) -> Scene:
    series = [
        _Series("autoencoder", "autoencoder", colours.BLUE, "circle", trace.errors[:, 0]),
        _Series("PCA", "PCA", colours.ORANGE, "square", trace.errors[:, 1]),
    ]
    x = Axis("Numbers in the code", (0.85, 38), log=True, options={"tickvals": SIZES})
    chart = _error_chart(x, np.array(SIZES, float), series, steps, _log_error_axis(trace.errors))
    sheet = _comparison("From a code of the same size", trace.clean, trace.rebuilt[steps], series)
    return Scene([sheet, chart], share=_SHARE, pace=1)
