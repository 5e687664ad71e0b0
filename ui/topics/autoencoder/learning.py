"""The autoencoder's pictures: rebuilt digits beside a chart of the error."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.numbers import Floats, Ints, counted
from engine.topics.autoencoder.denoising import LEVELS, NoiseTrace
from engine.topics.autoencoder.learning import LearningTrace
from engine.topics.autoencoder.sizes import SIZES, SizesTrace
from ui.editors.digit_sheets import PAINTING, caption, digit, digit_row, own_digit, pixel_frames
from ui.figures.axes import counting_axis, log_axis
from ui.figures.curves import growing, moving_dot, up_to
from ui.figures.per_frame import text_per_frame
from ui.figures.signs import brief, signed
from ui.scene import Axis, Chart, Curve, Diagram, Each, Key, Mark, Raster, Scene, Text, colours, numbers
from ui.scene.future import from_step
from ui.scene.marks import Shape
from ui.scene.values import Label

_WIDTH, _HEIGHT, _SHARE = 600, 330, 0.6
_CODE_ROWS = 8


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
            marks += [
                up_to(xs[steps], Curve(xs, values, colour=colour, width=2.5)),
                moving_dot(xs, values, steps, colour, **dot),
            ]
    legend = [Key(line.label, line.colour, line.shape) for line in series]
    return Chart("Reconstruction error", x, y, marks=marks, legend=legend)


def _log_error_axis(title: str, errors: Floats) -> Axis:
    return log_axis(title, 0.7 * errors.min(), 1.4 * errors.max())


def _funnel(wide: float, narrow: float, label: str) -> list[Mark]:
    shape = Curve([wide, narrow, narrow, wide], [28, 72, 120, 164], fill=colours.PANEL, colour=colours.FAINT)
    return [shape, caption((wide + narrow) / 2, 96, label, colour=colours.INK)]


def _code(codes: Floats) -> list[Mark]:
    """Eight units to a column, with their values if one column holds them. The colours span the whole run."""
    size, style = codes.shape[1], signed(codes, 1.5)
    rows, columns = min(size, _CODE_ROWS), -(-size // _CODE_ROWS)
    w, h = 60 / max(columns, 1.2), min(28, 144 / rows)
    marks: list[Mark] = []
    for k, values in enumerate(codes.T):
        x, y = _WIDTH / 2 + (k // rows - columns / 2) * w, 96 + (k % rows - rows / 2) * h
        marks.append(
            Raster(x, y, w, h, Each(values.reshape(-1, 1, 1)), colour=colours.MUTED, width=1, **style)
        )
        if columns == 1:
            marks.append(
                Text(x + w / 2, y + h / 2, Each(text_per_frame(values.round(1), brief).values, [""]), size=14)
            )
    return marks


def learning(trace: LearningTrace, steps: Ints) -> Scene:
    side, left, right = 144, 8, _WIDTH - 152
    errors = numbers(trace.own_errors[steps], 3, "Output x̂: E = {}")
    marks = [
        caption(left + side / 2, 8, "Your digit x" if any(trace.problem.image) else "Your digit (empty)"),
        caption(_WIDTH / 2, 8, f"Code of {trace.problem.code}"),
        from_step(0, steps, caption(right + side / 2, 8, errors), text="Output x̂"),
        *own_digit(left, 24, side, trace.digits[0]),
        *_funnel(160, 264, "Encoder"),
        *_code(trace.codes[steps]),
        *_funnel(440, 336, "Decoder"),
        *digit(
            right,
            24,
            side,
            trace.rebuilt[steps, 0],
            id="rebuilt",
            pick="pixel",
            tip="The reconstruction of your digit",
        ),
        *pixel_frames(left, 24, side),
        *pixel_frames(right, 24, side),
        caption(2, 192, "Test digits and their reconstructions", anchor="start"),
        *digit_row(2, 206, 60, trace.digits[1:], copied=True),
        *digit_row(2, 268, 60, trace.rebuilt[steps, 1:]),
    ]
    _hold_back_outputs(steps, marks)
    epochs = trace.epochs.astype(float)
    series = [
        _Series("training", "training", colours.GREEN, "square", trace.train_errors),
        _Series("held out", "test", colours.BLUE, "circle", trace.held_out_errors),
    ]
    y = _log_error_axis("Mean error E", np.r_[trace.train_errors, trace.held_out_errors, trace.pca_error])
    chart = _error_chart(counting_axis("Epoch", epochs[-1]), epochs, series, steps, y, grows=True)
    pca = Curve(epochs[[0, -1]], [trace.pca_error] * 2, colour=colours.ORANGE, dashed=True)
    chart.marks = [pca, *chart.marks]
    chart.legend = [*chart.legend, Key("PCA, test", colours.ORANGE, "dashed")]
    sheet = Diagram("Encoding and decoding", _WIDTH, _HEIGHT, marks, tools=PAINTING)
    return Scene([sheet, chart], share=_SHARE, pace=3)


def _hold_back_outputs(steps: Ints, marks: Sequence[Mark]) -> None:
    outputs = [mark for mark in marks if isinstance(mark, Raster) and isinstance(mark.values, Each)]
    from_step(0, steps, outputs, upto=0)


def _comparison(
    title: Label, clean: Floats, versions: Floats, series: Sequence[_Series], steps: Ints
) -> Diagram:
    """The user's digit and its versions across the top, and under them a row of held-out digits for each."""
    side, pitch, left = 120, 46, 140
    across = 158
    first = _WIDTH - side - 4 - across * len(series)
    marks = [
        caption(first + side / 2, 8, "Your digit" if clean[0].any() else "Your digit (empty)"),
        *own_digit(first, 20, side, clean[0]),
        caption(left - 10, 173, "test digits", anchor="end"),
        *digit_row(left, 152, pitch, clean[1:], copied=True),
    ]
    for k, line in enumerate(series, start=1):
        x, y, images = first + k * across, 152 + k * pitch, versions[:, k - 1]
        marks.append(caption(x + side / 2, 8, line.label, colour=line.colour, bold=True))
        marks += digit(x, 20, side, images[:, 0])
        marks.append(caption(left - 10, y + 21, line.label, anchor="end", colour=line.colour, bold=True))
        marks += digit_row(left, y, pitch, images[:, 1:])
    _hold_back_outputs(steps, marks)
    return Diagram(title, _WIDTH, 152 + pitch * (len(series) + 1), marks, tools=PAINTING)


def denoising(trace: NoiseTrace, steps: Ints) -> Scene:
    noisy, plain, denoised = trace.errors.T
    series = [
        _Series("noisy", "noisy input", colours.MUTED, "diamond", noisy),
        _Series("plain", "standard", colours.ORANGE, "square", plain),
        _Series("denoising", "denoising", colours.BLUE, "circle", denoised),
    ]
    top = float(trace.errors.max())
    y = Axis("Mean test error E", (-0.04 * top, 1.05 * top))
    chart = _error_chart(Axis("Test noise σ", (-0.02, LEVELS[-1] + 0.02)), LEVELS, series, steps, y)
    return Scene(
        [
            _comparison(
                "Noisy inputs and their reconstructions", trace.clean, trace.versions[steps], series, steps
            ),
            chart,
        ],
        share=_SHARE,
    )


def against_pca(trace: SizesTrace, steps: Ints) -> Scene:
    series = [
        _Series("autoencoder", "autoencoder", colours.BLUE, "circle", trace.errors[:, 0]),
        _Series("PCA", "PCA", colours.ORANGE, "square", trace.errors[:, 1]),
    ]
    x = Axis("Code size", (0.85, 38), log=True, options={"tickvals": SIZES})
    chart = _error_chart(
        x, np.array(SIZES, float), series, steps, _log_error_axis("Mean test error E", trace.errors)
    )
    title = text_per_frame(
        np.array(SIZES)[steps], lambda size: f"Reconstructed from {counted(size, 'number')}"
    )
    sheet = _comparison(title, trace.clean, trace.rebuilt[steps], series, steps)
    return Scene([sheet, chart], share=_SHARE, pace=1)
