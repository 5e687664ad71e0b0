"""The playground's network: a map of each unit's output, links drawn by weight, and buttons to reshape it."""

from typing import Any

import numpy as np

from engine.numbers import Ints, counted
from engine.problem import InputError
from engine.topics.playground.data import INPUTS, inputs_of
from engine.topics.playground.lines import item_name
from engine.topics.playground.setup import MAX_LAYERS, MAX_UNITS
from engine.topics.playground.trained_network import TrainedNetwork
from engine.topics.playground.training import PlaygroundTrace, Training
from ui.editors.points import CLASS_STYLES
from ui.figures.network_diagram import SIGNS, NetworkDiagram
from ui.figures.per_frame import per_frame
from ui.figures.signs import SIGNED
from ui.figures.surfaces import Surface
from ui.scene import Box, Changes, Diagram, Dot, Each, Gesture, Handle, Raster, Text, Tool, colours

from .curves import loss_strip, mark_epoch
from .plane import ranges_of, shades

_WIDTH, _HEIGHT = 600, 424
_TOP, _BOTTOM, _LEFT = 54, 322, 68
_NEW_UNITS, _SHADES, _MAP_PIXELS = 4, 7, 2_600
_CROWD, _CROWD_SHADES = 20, 4  # more units than this are drawn coarsely, to keep the payload down


class _MapDiagram(NetworkDiagram):
    """Each unit is a square map of its output. The first column holds every possible input, used or not."""

    @property
    def is_crowded(self) -> bool:
        return sum(self.sizes[1:]) > _CROWD

    def x(self, k: int) -> float:
        return round(_LEFT + k * (_WIDTH - 34 - _LEFT) / (len(self.sizes) - 1), 1)

    def spacing(self, k: int) -> float:
        return min(68, (_BOTTOM - _TOP) / (max(self.sizes[1:]) if k else self.sizes[0]))

    def y(self, k: int, j: float) -> float:
        return round((_TOP + _BOTTOM) / 2 + (j - (self.sizes[k] - 1) / 2) * self.spacing(k), 1)

    def half_width(self, k: int) -> float:
        return round(min(0.86 * self.spacing(k), 0.45 * (self.x(1) - _LEFT))) / 2

    def square(self, k: int, j: int) -> tuple[float, float, float, float]:
        half = self.half_width(k)
        return self.x(k) - half, self.y(k, j) - half, 2 * half, 2 * half

    def map(self, k: int, j: int, images: Any, **style: Any) -> None:
        usual: dict[str, Any] = {"low": -1.15, "high": 1.15, "colours": SIGNED, "smooth": True}
        self.marks.append(Raster(*self.square(k, j), images, **usual | style))

    def frame(self, k: int, j: int, **style: Any) -> None:
        """It has a transparent fill, because a box with no fill takes no clicks."""
        usual: dict[str, Any] = {"radius": 2, "fill": "transparent", "colour": colours.MUTED, "width": 1.2}
        self.marks.append(Box(*self.square(k, j), **usual | style))


def _reshape(problem: Training, gesture: Gesture) -> Changes:
    hidden = list(problem.hidden)
    match gesture.key:
        case ["epoch", left, scale]:
            return mark_epoch(problem, (gesture.x - left) * scale)
        case ["input", chosen]:
            inputs = [name for name in INPUTS if (name in problem.inputs) != (name == chosen)]
            if not inputs:
                raise InputError("inputs", "the network needs at least one")
            return {"inputs": inputs, "edits": ()}
        case ["layers", change]:
            hidden = [*hidden, hidden[-1] if hidden else _NEW_UNITS] if change > 0 else hidden[:-1]
        case [k, change]:
            hidden[k] += change
    return {"hidden": hidden, "edits": ()}


def _buttons(net: _MapDiagram, problem: Training) -> None:
    def minus_and_plus(
        x: float, y: float, offset: float, key: Any, what: str, count: int, limits: range
    ) -> None:
        for change, sign, verb in ((-1, "−", "Remove"), (1, "+", "Add")):
            button = Dot(x + change * offset, y, 12, id=f"{key}{change:+}", label=sign, size=19, width=1)
            button.fill, button.colour, button.tip = colours.PANEL, colours.MUTED, f"{verb} {what}"
            if count + change in limits:
                button.handle = Handle([key, change])
            else:
                button.opacity = 0.3
            net.marks.append(button)

    depth = len(problem.hidden)
    middle = (net.x(0) + net.x(depth + 1)) / 2
    net.marks += [
        Text(net.x(0) - 14, 39, "inputs", colour=colours.MUTED),
        Text(net.x(depth + 1), 39, "output", colour=colours.MUTED),
        Text(middle, 13, counted(depth, "hidden layer"), bold=True, size=16),
    ]
    minus_and_plus(middle, 13, 78, "layers", "a hidden layer", depth, range(MAX_LAYERS + 1))
    for k, units in enumerate(problem.hidden, 1):
        net.marks.append(Text(net.x(k), 39, str(units), bold=True))
        minus_and_plus(net.x(k), 39, 22, k - 1, f"a neuron in layer {k}", units, range(1, MAX_UNITS + 1))


def _images(values: Any, cells: int, levels: int = _SHADES) -> Any:
    """(…, points) as (…, rows, columns) with the top row first. A map that passes ±1 is scaled to fit."""
    finite = np.nan_to_num(values)
    scaled = finite / np.maximum(1, abs(finite).max(axis=-1, keepdims=True))
    return shades(scaled, levels).reshape(*values.shape[:-1], cells, cells)[..., ::-1, :]


def _inputs(net: _MapDiagram, problem: Training) -> None:
    values = inputs_of(Surface(ranges_of(problem.samples()[0]), 20).places(), tuple(INPUTS)).T
    for j, (name, (label, _)) in enumerate(INPUTS.items()):
        used = name in problem.inputs
        tip, ink = f"Switch {label} {'off' if used else 'on'}", colours.INK if used else colours.MUTED
        net.map(0, j, _images(values[j], 20), opacity=1 if used else 0.25)
        net.frame(0, j, id=name, handle=Handle(["input", name]), tip=tip, dashed=not used, colour=ink)
        net.marks.append(
            Text(net.square(0, j)[0] - 5, net.y(0, j), label, anchor="end", colour=ink, bold=used)
        )


def _links(net: _MapDiagram, fit: TrainedNetwork, steps: Ints) -> None:
    history, input_rows = fit.weights(steps), [list(INPUTS).index(name) for name in fit.setup.inputs]
    for k, j in net.units(1):
        weights = history[f"{k}.W"]
        strengths = shades(np.tanh(abs(weights[:, j]) / 2), 5 if net.is_crowded else 14)
        widths = (0.2 + (2.6 if weights[0].size > 30 else 4.4) * strengths).round(1)
        for i, row in enumerate(input_rows if k == 1 else range(net.sizes[k - 1])):
            ids: dict[str, Any] = {"id": item_name(k, j + 1, i + 1), "pick": f"{k}:{j + 1}:{i + 1}"}
            net.link(
                k, j, row, weights[:, j, i], width=per_frame(widths[:, i]), opacity=0.85, groups=None, **ids
            )


def _units(net: _MapDiagram, fit: TrainedNetwork | None, steps: Ints) -> None:
    cells = int(np.clip((_MAP_PIXELS / sum(net.sizes[1:])) ** 0.5, 7, 16))
    levels = _CROWD_SHADES if net.is_crowded else _SHADES
    for k, units in enumerate(net.sizes[1:], 1):
        is_output = k == len(net.sizes) - 1
        if fit:
            values = fit.responses(f"{k}.a", steps, Surface(ranges_of(fit.points), cells).places())
            is_probability = is_output and units == 1 and not fit.setup.is_regression
            images = _images(np.moveaxis(2 * values - 1 if is_probability else values, 2, 0), cells, levels)
        for j in range(units):
            if fit and is_output and units > 1:
                net.map(k, j, Each(images[j]), low=0, colours=(colours.PAPER, CLASS_STYLES[j][0]))
            elif fit:
                net.map(k, j, Each(images[j]))
            pick = f"{k}:{j + 1}:0" if fit else None
            net.frame(k, j, id=item_name(k, j + 1, 0), tip=f"Layer {k}, neuron {j + 1}", pick=pick)


def network(problem: Training, trace: PlaygroundTrace | None, steps: Ints) -> Diagram:
    """Without a trace it can still be reshaped."""
    net = _MapDiagram([len(INPUTS), *problem.hidden, problem.outputs(problem.samples()[1])], _WIDTH, _HEIGHT)
    if trace:
        _links(net, trace.fit, steps)
    _inputs(net, problem)
    _units(net, trace.fit if trace else None, steps)
    _buttons(net, problem)
    if trace:
        net.marks += loss_strip(
            trace, steps, _LEFT - 10, _BOTTOM + 6, _WIDTH - _LEFT + 2, _HEIGHT - _BOTTOM - 28
        )
    tool = Tool("Edit", "Click an input, a link or a neuron to change it.", on_mark=_reshape)
    return Diagram("Network", _WIDTH, _HEIGHT, net.marks, legend=SIGNS, tools=[tool])
