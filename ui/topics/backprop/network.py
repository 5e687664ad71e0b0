"""The scene of one update: the network, with the values of the forward pass and then the δs and gradients."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from engine.networks.notation import Index, name
from engine.networks.small_network import ACTIVATION_NAMES, SmallNetwork
from engine.numbers import Ints, subscript, typed
from engine.topics.backprop.one_update import OneUpdate
from ui.figures.network_diagram import SIGNS, NetworkDiagram
from ui.figures.per_frame import per_frame
from ui.figures.signs import brief
from ui.scene import Each, Handle, Key, Scene, Segment, Text, Tool, colours
from ui.scene.future import given
from ui.scene.tools import read, type_field

_TYPE = Tool(
    "Type",
    "Click a weight, an input or a target to type it, or a neuron to type its bias.",
    on_type=type_field,
)
_WIDEST, _LOSS_ROOM = 1130, 210
_COLUMN, _GAP, _CROSSING_GAP = 106, 150, 222
_DIRECTIONS = {"forward": 1, "deltas": -1, "gradients": -1}


def typeable(problem: SmallNetwork, quantity: str, k: int, index: Index) -> dict[str, Any]:
    """The handle and tooltip of a weight, bias, input ("a") or target."""
    j, i = index[0] + 1, index[-1] + 1
    places: dict[str, tuple[list[Any], str]] = {
        "w": (["layers", k - 1, "weights"], f"Layer {k}, weight to {j} from {i}"),
        "b": (["layers", k - 1, "biases"], f"Layer {k}, bias {j}"),
        "a": (["inputs"], f"Input {j}"),
        "y": (["targets"], f"Target {j}"),
    }
    field, tip = places[quantity]
    path: list[Any] = [*field, *index]
    return {"handle": Handle(path, entry=typed(read(problem, path))), "tip": tip}


def headings(problem: SmallNetwork) -> list[str]:
    names = ACTIVATION_NAMES | {"bipolar_sigmoid": "bipolar σ"}  # the full name is wider than a layer
    layers = [f"{k}: {names[each.activation]}" for k, each in enumerate(problem.layers, 1)]
    return ["input x", *layers]


def _width(sizes: Sequence[int]) -> float:
    """No wider than the links' labels need, so that a phone has little or nothing to scroll."""
    gap = _CROSSING_GAP if any(min(pair) > 1 for pair in pairwise(sizes)) else _GAP
    return min(_WIDEST, _LOSS_ROOM + _COLUMN * len(sizes) + gap * (len(sizes) - 1))


def sketch(problem: SmallNetwork) -> Scene:
    """The numbers alone, so that they can be corrected when the loss is not defined."""
    net = NetworkDiagram(problem.sizes, _width(problem.sizes), 380)
    net.headings(headings(problem))
    for i, x in enumerate(problem.inputs):
        net.unit(0, i, brief(x), **typeable(problem, "a", 0, (i,)))
    for k, j, i in net.links():
        w = problem.layers[k - 1].weights[j][i]
        net.link(k, j, i, [w], brief(w), **typeable(problem, "w", k, (j, i)))
    for k, j in net.units(1):
        net.unit(k, j, f"b = {brief(problem.layers[k - 1].biases[j])}", **typeable(problem, "b", k, (j,)))
    return Scene([net.diagram("Network", legend=SIGNS, tools=[_TYPE])])


def one_update(trace: OneUpdate, steps: Ints) -> Scene:
    picture = _Picture(trace, steps)
    for k, j, i in picture.net.links():
        picture.link(k, j, i)
    picture.targets_and_loss()
    picture.inputs()
    for k, j in picture.net.units(1):
        picture.unit(k, j)
    keys = [
        Key("δ = ∂L/∂z, and the gradient ∇ = ∂L/∂w", colours.PURPLE, "square"),
        Key("updated", colours.GREEN, "diamond"),
    ]
    diagram = picture.net.diagram("Network", legend=[*SIGNS, *keys], tools=[_TYPE])
    return Scene([replace(diagram, width=picture.width)], pace=0.6)


class _Picture:
    def __init__(self, trace: OneUpdate, steps: Ints) -> None:
        self.trace, self.problem, self.update, self.steps = trace, trace.problem, trace.update, steps
        self.width = _width(self.problem.sizes)
        self.net = NetworkDiagram(self.problem.sizes, self.width - _LOSS_ROOM, 320, gradients=True)
        self.digits = 4 if self.net.font_size > 15 and len(self.problem.layers) < 4 else 3
        self.last = trace.steps - 1 if trace.loss_after is not None else trace.steps
        shown = [trace.staged_steps[step] for step in steps]
        self.directions = [_DIRECTIONS.get(stage, 0) for stage, _ in shown]
        self.highlights = [{part for line in each.lines for part in line.highlight} for _, each in shown]

    def timeline(self, first: Any, *changes: tuple[int, Any]) -> Any:
        """`first`, and then each value from its step on. A later change hides an earlier one."""
        steps = [self.steps[0] - 1, *self.steps]
        values = [first] * len(steps)
        for since, value in changes:
            values = [value if step >= since else old for step, old in zip(steps, values, strict=True)]
        return per_frame(values[1:]) if values[0] == values[1] else Each(values[1:], values[:1])

    def found(self, quantity: str, k: int, index: Index, text: str = "", digits: int = 0) -> tuple[int, str]:
        """The step that works out a value, and `text` followed by that value."""
        value = self.update.values[quantity, k][index]
        return self.trace.found_at(quantity, k, index), text + brief(value, digits or self.digits)

    def colour(self, backward_step: int, update_step: int) -> Any:
        return self.timeline(colours.INK, (backward_step, colours.PURPLE), (update_step, colours.GREEN))

    def fill(self, step: int) -> Any:
        return self.timeline(colours.PAPER, (step, colours.PANEL), (self.last, colours.GREEN_WASH))

    def link(self, k: int, j: int, i: int) -> None:
        old, new = (self.update.values[quantity, k][j, i] for quantity in ("w", "new w"))
        gradient, updated = self.found("dL/dw", k, (j, i), "∇ ", 3), self.found("new w", k, (j, i), "", 4)
        link, beads = name("w", k, (j, i)), 8 if self.net.is_roomy else 4
        is_used = [link in parts or name("w", k) in parts for parts in self.highlights]
        style = typeable(self.problem, "w", k, (j, i)) | {
            "gradient": Each([gradient[1] if step >= gradient[0] else "" for step in self.steps]),
            "label_colour": self.colour(updated[0], updated[0]),
            "emphasised": given(per_frame([link in parts for parts in self.highlights])),
            "flow": given(per_frame(beads * np.multiply(self.directions, is_used))),
        }
        label = self.timeline(brief(old, 4), updated)
        self.net.link(k, j, i, np.where(self.steps < updated[0], old, new), label, **style)

    def inputs(self) -> None:
        self.net.headings(headings(self.problem))
        for i, x in enumerate(self.problem.inputs):
            self.net.unit(0, i, brief(x, self.digits), **typeable(self.problem, "a", 0, (i,)))
            self.net.note(0, i, 1, f"x{subscript(i + 1)}", colour=colours.MUTED)

    def unit(self, k: int, j: int) -> None:
        net, after, bias = self.net, self.update.after, typeable(self.problem, "b", k, (j,))
        output, delta = self.found("a", k, (j,)), self.found("delta", k, (j,), "δ = ", 3)
        label = self.timeline("", output, (self.last, brief(after.a[k - 1][j], self.digits)))
        old = f"b = {brief(self.problem.layers[k - 1].biases[j], self.digits)}"
        new = self.found("new b", k, (j,), "b = ")
        changed = self.trace.steps if self.problem.biases_frozen else new[0]
        net.unit(k, j, label, fill=self.fill(output[0]), **bias)
        if not net.is_roomy:
            text = self.timeline(old, delta, (changed, new[1]))
            net.note(k, j, 1, text, colour=self.colour(delta[0], changed), **bias)
            return
        z_after = f"z = {brief(after.z[k - 1][j], self.digits)}"
        z = self.timeline("", self.found("z", k, (j,), "z = "), (self.last, z_after))
        net.note(k, j, -1, self.timeline(old, new), colour=self.colour(changed, changed), **bias)
        net.note(k, j, 1, z, colour=colours.MUTED)
        net.note(k, j, 2, self.timeline("", delta, (self.last, "")), colour=colours.PURPLE, bold=True)

    def targets_and_loss(self) -> None:
        net, depth, half = self.net, self.update.depth, self.net.unit_width / 2
        target_x, loss_x = net.x(depth) + 2 * half + 6, self.width - half - 6
        middle = net.y(depth, (net.sizes[-1] - 1) / 2)
        for x, heading in ((target_x, "target y"), (loss_x, "loss L")):
            net.marks.append(Text(x, 9, heading, colour=colours.MUTED))
        for j, target in enumerate(self.problem.targets):
            y, part = net.y(depth, j), name("y", "", (j,))
            wire: dict[str, Any] = {"colour": colours.FAINT, "groups": [part, "y"]}
            net.marks.append(Segment(net.x(depth) + half, y, target_x - half, y, **wire))
            net.marks.append(Segment(target_x + half, y, loss_x - half, middle, **wire))
            handle = typeable(self.problem, "y", depth, (j,))
            net.box(target_x, y, brief(target, self.digits), id=part, groups=["y"], dashed=True, **handle)
        found = self.trace.found_at("L", "")
        before, after = (brief(each.loss, self.digits) for each in (self.update.before, self.update.after))
        label = self.timeline("", (found, before), (self.last, after))
        net.box(loss_x, middle, label, id="L", fill=self.fill(found), colour=colours.INK)
