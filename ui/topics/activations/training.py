"""Scenes of activations in training: ReLUs dying, PReLU learning α, and maxout fitting a curve."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints
from engine.topics.activations.dying_relu import DyingTrace
from engine.topics.activations.maxout_fit import MaxoutTrace
from engine.topics.activations.prelu_learning import PreluLearning, PreluTrace
from engine.topics.activations.shapes import TITLES
from engine.topics.activations.target_curve import MAX_X, CurveProblem
from ui.editors.plain_points import add_point, erase_point, move_point, point_handle
from ui.figures.axes import counting_axis, log_axis, numbered_axis, span
from ui.figures.bars import bar
from ui.figures.curves import growing, lines_up_to, moving_dot
from ui.figures.traces import line, markers
from ui.scene import Axis, Chart, Curve, Dot, Each, Key, Mark, Scene, Segment, Tool, colours, either, numbers
from ui.scene.future import from_step

from .curves import STYLES, key

_DRAW = Tool(
    "Draw",
    "Drag to draw your own target curve.",
    "✎",
    on_stroke=lambda problem, gesture: {"curve": problem.drawn(gesture.points)},
)
_ACROSS = Axis("input x", (-1.05 * MAX_X, 1.05 * MAX_X))
_SAMPLES = Tool(
    "Samples",
    "Click to add a sample. Drag a sample to move it, or click it to remove it.",
    on_space=add_point,
    on_drag=move_point,
    on_mark=erase_point,
)


def _fit(problem: CurveProblem, marks: Sequence[Mark], legend: Sequence[Key]) -> Chart:
    target = markers(problem.x, problem.y, colours.INK)
    legend = [Key("target", colours.INK, "circle"), *legend]
    up = Axis("output ŷ", span(problem.y, room=0.3))
    return Chart("Fit", _ACROSS, up, [target], marks, legend=legend, tools=[_DRAW])


def _losses(updates: Ints, steps: Ints, runs: dict[tuple[str, bool], Floats]) -> Chart:
    """A curve for each (colour, dashed)."""
    whole = []
    marks: list[Mark] = []
    runs = {style: losses[: len(updates)].clip(1e-12) for style, losses in runs.items()}
    for (colour, dashed), losses in runs.items():
        whole.append(line(updates, losses, colour, dashed=dashed))
        marks.append(moving_dot(updates, losses, steps, colour))
    low, high = span(np.log10(list(runs.values())))
    low, high = min(low, high - 1.2), high + 0.1
    up = log_axis("loss", 10**low, 10**high, ticks=4)
    chart = Chart("Mean squared error", counting_axis("update", updates[-1]), up, whole, marks)
    return lines_up_to(updates[steps], chart)


def dying(trace: DyingTrace, steps: Ints) -> Scene:
    problem, relu = trace.problem, trace.relu
    runs = {STYLES["relu"]: relu, STYLES[problem.rival]: trace.other}
    fits = [
        Curve(problem.x, Each(run.outputs[steps].round(3)), colour=colour, dashed=dashed, width=3.5)
        for (colour, dashed), run in runs.items()
    ]
    marks: list[Mark] = []
    for j in range(problem.units):
        unit: dict[str, Any] = {"pick": str(j), "groups": [f"unit{j}"], "tip": f"Neuron {j + 1}"}
        dead = relu.dead[steps, j] > 0
        marks += [
            bar(j + 1, Each(relu.active[steps, j]), 0.76, fill=colours.GREEN, shown=Each(~dead), **unit),
            Dot(j + 1, 0, 7, shape="cross", colour=colours.RED, width=3, shown=Each(dead), **unit),
        ]
    samples = len(problem.curve)
    units = Chart(
        numbers(relu.dead[steps].sum(axis=1), pattern=f"ReLU neurons: {{}} of {problem.units} dead"),
        numbered_axis("neuron", problem.units),
        Axis("samples", (-0.15 * samples, 1.05 * samples)),
        marks=marks,
        legend=[Key("active: z > 0", colours.GREEN, "square"), Key("dead", colours.RED, "cross")],
    )
    losses = _losses(np.arange(trace.steps), steps, {style: run.losses for style, run in runs.items()})
    return Scene([_fit(problem, fits, [key("relu"), key(problem.rival)]), units, losses], share=0.5, pace=3)


def _samples(problem: PreluLearning, marks: Sequence[Mark] = ()) -> Chart:
    z, y = np.array(problem.points, float).reshape(-1, 2).T
    dots = [
        Dot(*point, 7, id=f"point{i}", fill=colours.INK, handle=point_handle(i, point), tip=f"Sample {i + 1}")
        for i, point in enumerate(problem.points)
    ]
    across, up = Axis("weighted sum z", span(z, -3, 2)), Axis("output ŷ", span(y, -1.5, 2))
    legend = [
        Key("target", colours.INK, "circle"),
        Key(TITLES["prelu"], colours.TEAL),
        Key("start", colours.MUTED, "dashed"),
        Key("error e", colours.ORANGE),
    ]
    return Chart("Fit", across, up, marks=[*marks, *dots], legend=legend, tools=[_SAMPLES])


def prelu_sketch(problem: PreluLearning) -> Scene:
    return Scene([_samples(problem)])


def prelu(trace: PreluTrace, steps: Ints) -> Scene:
    alphas, (left, right) = trace.alphas[steps], span(trace.z, -3, 2)
    ends, outputs = trace.outputs(alphas, np.array([left]))[:, 0], trace.outputs(alphas, trace.z)
    marks: list[Mark] = [
        Segment(z, y, z, Each(outputs[:, i]), colour=colours.ORANGE, width=2, tween=True)
        for i, (z, y) in enumerate(trace.problem.points)
    ]
    from_step(0, steps, marks)
    marks += [
        Segment(left, trace.problem.alpha * left, 0, 0, colour=colours.MUTED, dashed=True),
        Segment(left, Each(ends), 0, 0, id="arm", colour=colours.TEAL, width=4, tween=True),
        Segment(0, 0, right, right, colour=colours.TEAL, width=4),
    ]
    limits = span(trace.alphas, trace.alphas[-1] + np.array([-0.5, 0.5]))
    along, visited = np.linspace(*limits, 80), trace.losses(trace.alphas)
    curve, now = trace.losses(along), numbers(alphas, 3, "The loss; now α = {}")
    path = growing(
        trace.alphas, visited, steps, colours.TEAL, ahead=False, width=2, r=8, id="descent", tween=True
    )
    up = Axis("mean squared error", span(curve, 0))
    loss = Chart(now, Axis("α", limits), up, [line(along, curve, colours.MUTED, width=2)], path)
    return Scene([_samples(trace.problem, marks), loss], pace=3)


def maxout(trace: MaxoutTrace, steps: Ints) -> Scene:
    problem, x = trace.problem, np.linspace(-MAX_X, MAX_X, 81)
    # The working's x is evaluated with the others, in the last column.
    z, y = (values[steps] for values in trace.evaluate(np.append(x, problem.probe)))
    ends, h, highest = z[..., [0, -2]], z[..., :-1].max(axis=1), z[..., -1].argmax(axis=1)
    two, unit_colours = problem.units == 2, (colours.BLUE, colours.ORANGE)
    pieces: list[Mark] = []
    for unit, k in np.ndindex(problem.units, problem.pieces):
        left, right = (Each(heights) for heights in ends[:, k, unit].T)
        piece = Segment(-MAX_X, left, MAX_X, right, id=f"piece{unit}-{k}", colour=unit_colours[unit])
        piece.width, piece.opacity = either(highest[:, unit] == k, 2.5, 1.5), 0.3 if two else 0.7
        pieces.append(piece)
    fit: list[Mark] = [
        Curve(x, Each(y[:, :-1].round(3)), colour=colours.TEAL, width=4),
        Dot(
            problem.probe, Each(y[:, -1]), 8, id="probe", groups=[] if two else ["unit0"], fill=colours.PURPLE
        ),
    ]
    losses = _losses(trace.updates, steps, {STYLES["maxout"]: trace.losses})
    probe = Key("point in the working", colours.PURPLE, "circle")
    if not two:
        legend = [Key("lines", colours.BLUE), Key("their maximum", colours.TEAL), probe]
        return Scene([_fit(problem, pieces + fit, legend), losses], share=0.62, pace=8)
    tops = [Curve(x, Each(h[:, unit].round(3)), colour=unit_colours[unit], width=3) for unit in (0, 1)]
    legend = [Key("h₁", colours.BLUE), Key("h₂", colours.ORANGE)]
    units = Chart("Two convex units", _ACROSS, Axis("h", span(h)), marks=[*pieces, *tops], legend=legend)
    difference = _fit(problem, fit, [Key("h₁ − h₂", colours.TEAL), probe])
    return Scene([difference, units, losses], arrange="row", share=0.38, pace=8)
