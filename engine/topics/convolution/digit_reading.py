"""One digit, drawn or held out, passing through the trained network, with the sum behind any cell."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.data.digits import CLASSES
from engine.data.handwriting import PAD, scan
from engine.kinds import Kind, Preset
from engine.networks.formulas import activation_formula
from engine.networks.image_layers import RELU
from engine.numbers import Floats
from engine.problem import InputError
from engine.trace import Trace
from engine.working import PRODUCT, Line, Operator, Symbol, Working, exp, total

from .algorithm import average_pool, feature_maps, max_pool, readout, windows
from .digit_model import KERNEL_SIZE, PADDING, SHORT_TRAINING, DigitModel, DigitSettings, trained
from .sliding import largest

MAX_STROKES, MAX_POINTS = 12, 100
_MAX_TERMS = 6  # more would not fit on a line
_Coordinate = Annotated[float, Field(ge=0, le=PAD)]
_Stroke = Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Field(min_length=1, max_length=MAX_POINTS)]
_CellWorking = tuple[str, list[Line], list[tuple[int, int, int]]]  # the sentence, the lines, the cells read
_SUM_OF_PRODUCTS = Operator(r"\sum #1 \odot #2", lambda w, x: (w * x).sum(), binds=PRODUCT)


class DigitReading(DigitSettings):
    kind: Literal["digit_reading"] = "digit_reading"
    strokes: tuple[_Stroke, ...] = Field(default=(), max_length=MAX_STROKES)
    sample: int | None = Field(default=None, ge=0)
    """Which held-out digit to read when there are no strokes."""


def cell_id(layer: str, channel: int, row: int, column: int) -> str:
    return f"{layer}:{channel}:{row}:{column}"


def map_name(layer: str, channel: int) -> str:
    return f"{'Convolution' if layer.startswith('conv') else 'Pooling'} {layer[-1]}, map {channel + 1}"


@dataclass(frozen=True, eq=False)
class DigitReadingTrace(Trace[DigitReading]):
    """A step for each layer, with the working of its largest cell."""

    model: DigitModel
    maps: dict[str, Floats]
    """`input`, `conv1`, `pool1`, … in order, each as (channels, height, width)."""
    sums: dict[str, Floats]
    """Each convolution before its ReLU, and the `readout` before softmax."""
    probabilities: Floats
    label: int | None

    @property
    def steps(self) -> int:
        return len(self.maps)

    @property
    def digit(self) -> int:
        return int(self.probabilities.argmax())

    @property
    def is_empty(self) -> bool:
        return not self.maps["input"].any()

    def working(self, step: int) -> Working:
        if step == self.steps - 1:
            return self._readout(self.digit)
        layer = list(self.maps)[step + 1]
        maps = self.maps[layer]
        return self._cell(layer, *map(int, np.unravel_index(maps.argmax(), maps.shape)))

    def pick(self, item: str, step: int) -> Working:
        layer, *place = item.split(":")
        shape = (CLASSES,) if layer == "readout" else self.maps[layer].shape
        if len(place) != len(shape) or any(
            index not in map(str, range(size)) for index, size in zip(place, shape, strict=True)
        ):
            raise LookupError(item)
        return self._readout(int(place[0])) if layer == "readout" else self._cell(layer, *map(int, place))

    def _cell(self, layer: str, channel: int, i: int, j: int) -> Working:
        names = list(self.maps)
        source, name = names[names.index(layer) - 1], cell_id(layer, channel, i, j)
        explain = self._convolution if layer.startswith("conv") else self._pooling
        sentence, lines, cells = explain(source, layer, channel, i, j)
        highlight = [name, f"{layer}:{channel}", *(cell_id(source, *cell) for cell in cells)]
        title = f"{map_name(layer, channel)}, row {i + 1}, column {j + 1}"
        return Working(title, sentence, lines, highlight=highlight)

    def _pooling(self, source: str, layer: str, c: int, i: int, j: int) -> _CellWorking:
        cells, is_max = (
            [(c, 2 * i + u, 2 * j + v) for u, v in np.ndindex(2, 2)],
            self.problem.pooling == "max",
        )
        xs = [
            Symbol(f"a@{cell_id(source, c, u, v)}", "a_{#}", self.maps[source][c, u, v], [f"{u + 1},{v + 1}"])
            for _, u, v in cells
        ]
        pooled = largest(xs) if is_max else total(xs) / 4
        line = Line(f"pooled@{cell_id(layer, c, i, j)}", "h", pooled, self.maps[layer][c, i, j])
        sentence = (
            f"The {'largest' if is_max else 'mean'} of four neighbouring cells in the convolution’s map."
        )
        return sentence, [line], cells

    def _convolution(self, source: str, layer: str, c: int, i: int, j: int) -> _CellWorking:
        name = cell_id(layer, c, i, j)
        inputs = np.array([windows(np.pad(x, PADDING), KERNEL_SIZE, 1)[i, j] for x in self.maps[source]])
        lines = self._weighted_sum(layer, name, inputs, (c, i, j))
        a = Line(f"a@{name}", "a", activation_formula(RELU, lines[-1]), self.maps[layer][c, i, j])
        cells = [(channel, i + u - PADDING, j + v - PADDING) for channel, u, v in np.ndindex(inputs.shape)]
        sentence = (
            "Multiply the kernel by the window cell by cell, add the products and the bias, and apply ReLU."
            if len(inputs) == 1
            else "Each pooled map of layer 1 gives a sum s over its own window. The largest one is shown in full."
        )
        return sentence, [*lines, a], cells

    def _weighted_sum(self, layer: str, name: str, inputs: Floats, place: tuple[int, ...]) -> list[Line]:
        """z adds a term for each input map, and the bias. If there are several, the largest has its own line."""
        w, bias = (self.model.run.weights()[f"{layer}.{part}"][place[0]] for part in "Wb")
        w, b, z = w.reshape(inputs.shape), Symbol(f"b@{layer}:{place[0]}", "b", bias), self.sums[layer][place]
        sums = (w * inputs).sum(axis=(1, 2))
        c = int(abs(sums).argmax())
        products = _SUM_OF_PRODUCTS(Symbol(f"W@{name}", "W", w[c]), Symbol(f"X@{name}", "X", inputs[c]))
        if len(sums) == 1:
            return [Line(f"z@{name}", "z", products + b, z)]
        terms = [Symbol(f"s{n + 1}@{name}", "s_{#}", value, [n + 1]) for n, value in enumerate(sums)]
        largest_term = Line(terms[c].name, "s_{#}", products, sums[c], [c + 1])
        if len(terms) > _MAX_TERMS:
            terms = [terms[c], Symbol(f"other shares@{name}", r"s_\text{others}", np.delete(sums, c).sum())]
        return [largest_term, Line(f"z@{name}", "z", total([*terms, b]), z)]

    def _readout(self, digit: int) -> Working:
        name = f"readout:{digit}"
        *lines, z = self._weighted_sum("readout", name, list(self.maps.values())[-1], (digit,))
        # Subtracting the highest score does not change the softmax, and it prevents overflow.
        scores = self.sums["readout"]
        top = Symbol("top score", r"z_{\max}", scores.max())
        powers = Symbol("sum of powers", r"\sum_d e^{z_d - z_{\max}}", np.exp(scores - scores.max()).sum())
        p = Line(f"p@{name}", r"\hat{y}_{#}", exp(z - top) / powers, self.probabilities[digit], [digit])
        sentence = (
            "Each pooled map adds a term s to the score z. Softmax turns ten scores into probabilities."
        )
        if self.is_empty:
            sentence = "Nothing is drawn, so this score depends only on the biases. It is not a prediction."
        return Working(f"The score of digit {digit}", sentence, [*lines, z, p], highlight=[name])

    def results(self) -> Mapping[str, Any]:
        maps = {name: values.tolist() for name, values in self.maps.items()}
        return {
            "digit": self.digit,
            "empty": self.is_empty,
            "probabilities": self.probabilities,
            "maps": maps,
        }

    def summary(self) -> str:
        top = self.probabilities.max()
        reading = f"{self.digit}, with probability {'over 99.9%' if top > 0.999 else f'{top:.1%}'}."
        if self.label is not None:
            return f"Classifies this {self.label} from the test set as {reading}"
        if self.is_empty:
            return "There is no digit to classify. Draw one, or choose a test digit."
        return f"Classifies the drawing as {reading}"


def solve(problem: DigitReading) -> DigitReadingTrace:
    model = trained(problem)
    image, label = scan(problem.strokes), None
    if problem.sample is not None and not problem.strokes:
        if problem.sample >= len(model.held_out):
            raise InputError("sample", f"must be less than {len(model.held_out)}, the number of test digits")
        image, label = model.held_out.images[problem.sample], int(model.held_out.labels[problem.sample])
    weights, numbers = model.run.weights(), range(1, len(problem.filters) + 1)
    layers = [(model.kernels(f"conv{k}"), weights[f"conv{k}.b"]) for k in numbers]
    pool = max_pool if problem.pooling == "max" else average_pool
    maps, sums = {"input": image[np.newaxis]}, {}
    for k, (z, a, pooled) in enumerate(feature_maps(image, layers, pool, PADDING), start=1):
        sums[f"conv{k}"], maps[f"conv{k}"], maps[f"pool{k}"] = z, a, pooled
    sums["readout"], probabilities = readout(pooled, weights["readout.W"], weights["readout.b"])
    return DigitReadingTrace(problem, model, maps, sums, probabilities, label)


def next_sample(problem: DigitReading) -> Mapping[str, Any]:
    following = 0 if problem.sample is None else problem.sample + 1
    return {"strokes": (), "sample": following % len(trained(problem).held_out)}


_THREE_X = (30, 42, 58, 68, 64, 46, 64, 72, 65, 47, 29)
_THREE_Y = (22, 15, 15, 25, 40, 48, 53, 67, 81, 86, 79)
_THREE = list(zip(_THREE_X, _THREE_Y, strict=True))

PRESETS = (
    Preset(
        "A test digit",
        "The network was not trained on this digit. Draw over it to replace it. "
        "Click any cell of a map to see its sum.",
        SHORT_TRAINING | {"sample": 0},
    ),
    Preset(
        "A drawn 3",
        "The stroke is centred, scaled and thickened to look like the training digits.",
        SHORT_TRAINING | {"strokes": [_THREE]},
    ),
    Preset(
        "A rotated 3",
        "The network was not trained on digits that are rotated by 90°, and does not classify this one as 3.",
        SHORT_TRAINING | {"strokes": [[(PAD - y, x) for x, y in _THREE]]},
    ),
    Preset(
        "Not a digit",
        "The probabilities of the ten digits always add up to 1, so even a cross is classified as a digit.",
        SHORT_TRAINING | {"strokes": [[(25, 20), (75, 80)], [(75, 20), (25, 80)]]},
    ),
)

KIND = Kind(DigitReading, solve, PRESETS)
