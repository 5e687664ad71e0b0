"""Scenes of what depth does: linear layers merge, and gradients vanish."""

from typing import Any

import numpy as np

from engine.networks.activation_functions import activation
from engine.numbers import Floats, Ints, counted, show
from engine.topics.activations.linear_collapse import GRID, CollapseTrace
from engine.topics.activations.shapes import TITLES
from engine.topics.activations.vanishing_gradient import VanishingTrace
from ui.figures.axes import counting_axis, log_axis, span
from ui.figures.curves import growing
from ui.figures.plane import xy
from ui.figures.traces import line
from ui.scene import Axis, Chart, Curve, Dot, Each, Key, Mark, Scene, colours

from .curves import STYLES, key

_UNITS_DRAWN = 24


def collapse(trace: CollapseTrace, steps: Ints) -> Scene:
    def chart(title: Each, outputs: Floats, name: str, letter: str, legend: list[Key]) -> Chart:
        grid = outputs[steps, :, 1:].reshape(len(steps), *GRID.shape)
        marks: list[Mark] = [
            Curve(Each(grid[:, 0, way, k]), Each(grid[:, 1, way, k]), colour=colour, width=2, tween=True)
            for way, colour in enumerate((colours.BLUE, colours.ORANGE))
            for k in range(GRID.shape[2])
        ]
        point = outputs[steps, :, 0]
        places = Each([f"({show(x, 3)}, {show(y, 3)})" for x, y in point.tolist()])
        dot = Dot(*xy(point), 8, id=name, fill=colours.PURPLE, tween=True, caption=places, caption_angle=270)
        across, up = (
            Axis(f"{letter}, entry {j + 1}", span(trace.stacked[:, j], trace.merged[:, j])) for j in (0, 1)
        )
        return Chart(title, across, up, marks=[*marks, dot], equal=True, legend=legend)

    kind = TITLES[trace.problem.activation]
    passed = Each([f"Through {counted(k, f'{kind} layer')}" if k else "The inputs" for k in steps.tolist()])
    merged = Each(["Through one merged linear layer" if k else "The inputs" for k in steps.tolist()])
    keys = [
        Key("x₂ fixed", colours.BLUE),
        Key("x₁ fixed", colours.ORANGE),
        Key("x", colours.PURPLE, "circle"),
    ]
    stack = chart(passed, trace.stacked, "stacked", "h", keys)
    return Scene([stack, chart(merged, trace.merged, "merged", "y", [])], share=0.5, pace=0.6)


def vanishing(trace: VanishingTrace, steps: Ints) -> Scene:
    problem, depth = trace.problem, trace.steps
    layers, front = np.arange(depth, -1, -1), depth - 1 - steps
    drawn = []
    marks: list[Mark] = []
    for name, result in trace.passes.items():
        (colour, dashed), is_chosen = STYLES[name], name == problem.function
        sizes = np.where(result.g > 0, result.g, np.nan)
        drawn.append(result.g[result.g > 0])
        dot: dict[str, Any] = {"r": 8, "id": "front"} if is_chosen else {"r": 5}
        marks += growing(layers, sizes[layers], steps + 1, colour, width=4, dashed=dashed, **dot)
    low, high = span(np.log10(np.concatenate(drawn).clip(1e-250)), -1, 0, room=0.08)
    size_chart = Chart(
        "Size of the gradient, log scale",
        counting_axis("layer: the gradient travels right to left", depth),
        log_axis("size g", 10**low, 10**high),
        marks=marks,
        legend=[key(name) for name in trace.passes],
    )
    f, z = activation(problem.function), trace.passes[problem.function].z[front, :_UNITS_DRAWN]
    limit = float(np.clip(abs(z).max(), 4, 12))
    along, colour = np.linspace(-limit, limit, 240), STYLES[problem.function][0]
    style: dict[str, Any] = {"r": 6, "fill": colour, "opacity": 0.6}
    units = [Dot(Each(sums.clip(-limit, limit)), Each(f.derivative(sums)), **style) for sums in z.T]
    note = " (large values at the edge)" if abs(z).max() > limit else ""
    some = f"{_UNITS_DRAWN} neurons" if problem.width > _UNITS_DRAWN else "the neurons"
    derivatives = Chart(
        Each([f"Derivatives of {some} in layer {k + 1}" for k in front.tolist()]),
        Axis(f"weighted sum z{note}", span([-limit, limit], room=0.03)),
        Axis(f"derivative of {TITLES[problem.function]}", (-0.06, 1.08)),
        [line(along, f.derivative(along), colours.MUTED, width=2)],
        units,
    )
    return Scene([size_chart, derivatives], share=0.6, pace=max(1.5, depth / 8))
