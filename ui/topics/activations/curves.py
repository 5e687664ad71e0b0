"""Scenes of the activation functions themselves: their curves, their properties, and softmax."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.numbers import Floats, Ints, show, typed
from engine.topics.activations.curves import CurvesTrace
from engine.topics.activations.shapes import TITLES, properties
from engine.topics.activations.softmax import SoftmaxTrace
from ui.figures.axes import numbered_axis, span
from ui.figures.bars import bar
from ui.figures.traces import line, markers
from ui.scene import (
    Axis,
    Cell,
    Chart,
    Dot,
    Each,
    Handle,
    Key,
    Mark,
    Row,
    Scene,
    Segment,
    Table,
    Text,
    Tool,
    colours,
    numbers,
)
from ui.scene.future import from_step
from ui.scene.tools import drag_field, type_field

# Colour and dash together tell the functions apart, and each keeps its own in every view.
STYLES = {
    "heaviside": (colours.PURPLE, False),
    "sign": (colours.RED, True),
    "linear": (colours.MUTED, True),
    "sigmoid": (colours.BLUE, False),
    "bipolar_sigmoid": (colours.BLUE, True),
    "tanh": (colours.ORANGE, False),
    "relu": (colours.GREEN, False),
    "leaky_relu": (colours.PURPLE, True),
    "prelu": (colours.TEAL, True),
    "elu": (colours.RED, False),
    "maxout": (colours.TEAL, False),
    "softmax": (colours.ORANGE, True),
    "rescaled_sigmoid": (colours.INK, True),
}
_LOGITS = Tool(
    "Move", "Drag a logit up or down, or click it to type.", on_drag=drag_field("y"), on_type=type_field
)
_MAX_LABELLED = 6


def key(name: str) -> Key:
    colour, dashed = STYLES[name]
    return Key(TITLES[name], colour, "dashed" if dashed else "line")


def _with_gaps(z: Floats, y: Floats, jumps: ArrayLike) -> tuple[Floats, Floats]:
    """Leaves a gap at each jump, where a joining line would show values that are never taken."""
    places = np.flatnonzero(jumps) + 1
    return np.insert(z, places, np.nan), np.insert(y, places, np.nan)


def curves(trace: CurvesTrace, steps: Ints) -> Scene:
    problem, z, limit = trace.problem, trace.z[steps], float(trace.z[-1])
    # Dense near 0, where a large β puts all the change.
    fine = limit * np.linspace(-1, 1, 200) * abs(np.linspace(-1, 1, 200))
    fine = np.union1d(fine, trace.z[trace.z != 0]) if "maxout" in problem.shown else fine
    values, slopes, heights, steepest = [], [], [], []
    dots: list[Mark] = []
    slope_dots: list[Mark] = []
    for name in problem.shown:
        (a, slope), (colour, dashed) = problem.curve(name, fine), STYLES[name]
        is_chosen = name == problem.function
        a_jumps = (np.diff(a) != 0) & (name in ("heaviside", "sign"))
        has_corner = not trace.has_derivative(name, int(trace.z.searchsorted(0)))
        slope_jumps = (np.diff(fine > 0) & has_corner) | ((np.diff(slope) != 0) & (name == "maxout"))
        drawn: dict[str, Any] = {"width": 4 if is_chosen else 2.5, "dashed": dashed, "name": TITLES[name]}
        values.append(line(*_with_gaps(fine, a, a_jumps), colour, **drawn))
        slopes.append(line(*_with_gaps(fine, slope, slope_jumps), colour, **drawn))
        heights.append(a if is_chosen else a.clip(-2, 2))
        steepest.append(slope)
        style: dict[str, Any] = {"r": 8 if is_chosen else 5.5, "fill": colour, "pick": name}
        style["tip"] = f"{TITLES[name]} at this z"
        dots.append(Dot(Each(z), Each(trace.a[name][steps]), id=name, **style))
        slope_dots.append(Dot(Each(z), Each(trace.derivative[name][steps]), id=f"d-{name}", **style))
    a, slope, run = trace.a[problem.function][steps], trace.derivative[problem.function][steps], limit / 3
    exists = Each([trace.has_derivative(problem.function, step) for step in steps.tolist()])
    ends = (Each(end) for end in (z - run, a - run * slope, z + run, a + run * slope))
    tangent = Segment(*ends, colour=colours.INK, width=2, shown=exists, tip="tangent")
    from_step(0, steps, [tangent, dots, slope_dots])
    across = Axis("weighted sum z", (-1.04 * limit, 1.04 * limit))
    legend = [*map(key, problem.shown), Key("tangent", colours.INK)]
    up, steep = Axis("a = f(z)", span(*heights, 0, room=0.08)), Axis("f′(z)", span(*steepest, 0))
    output = Chart("Output", across, up, values, [tangent, *dots], legend=legend)
    derivative = Chart("Derivative: the slope of the tangent", across, steep, slopes, slope_dots)
    return Scene([output, derivative], share=0.54, pace=10)


def table(trace: CurvesTrace, steps: Ints) -> Scene:
    rows = []
    for name in list(TITLES)[:-1]:
        now = [Cell(numbers(values[name][steps], 4)) for values in (trace.a, trace.derivative)]
        facts = properties(name, trace.problem.alpha(name))
        rows.append(Row([TITLES[name], *facts, *from_step(0, steps, now)], id=f"row-{name}", pick=name))
    columns = ["", "range", "zero-centred", "saturates", "smooth"]
    live = [numbers(trace.z[steps], 4, pattern) for pattern in ("f({})", "f′({})")]
    title = "Properties. Click a row to see its working"
    return Scene([Table(title, [*columns, *live], rows, row_headers=True)], pace=5)


def softmax(trace: SoftmaxTrace, steps: Ints) -> Scene:
    problem, count = trace.problem, len(trace.p)
    labelled, is_divided = count <= _MAX_LABELLED, steps >= trace.first_step("Probabilities.")
    powers = np.exp(trace.exponents)
    logits: list[Mark] = []
    bars: list[Mark] = []
    for i, z in enumerate(problem.logits):
        colour, group = colours.BLUE if i == problem.target else colours.MUTED, [f"class{i}"]
        dot = Dot(i + 1, z, 10 if labelled else 6, id=f"logit{i}", fill=colour, tip=f"Logit {i + 1}")
        dot.handle = Handle(["logits", i], "y", typed(z))
        dot.caption, dot.caption_angle = show(z) if labelled else None, 270 if z >= 0 else 90
        logits += [Segment(i + 1, 0, i + 1, z, colour=colour, width=4), dot]
        height = Each(np.where(is_divided, trace.p[i], powers[i] / powers.max()))
        bars.append(bar(i + 1, height, fill=colour, groups=group, tween=True, tip=f"Class {i + 1}"))
        if labelled:
            value = numbers(np.where(is_divided, trace.p[i], powers[i]))
            size = 18 if count * max(map(len, value.values)) < 25 else None
            bars.append(Text(i + 1, height, value, dy=-16, size=size, tween=True))
    from_step(0, steps, bars)
    classes = numbered_axis("class", count)
    title = Each(
        ["Probabilities" if done else "Exponentials, before dividing" for done in is_divided.tolist()]
    )
    limit = max(6, 1.2 * abs(trace.lead))
    leads = np.union1d(np.linspace(-6, 6, 25), [-limit, limit])
    by_softmax, by_sigmoid = trace.at_leads(leads)
    samples = markers(leads, by_softmax, colours.ORANGE)
    lead = f"d: target's logit − {'the other' if count == 2 else 'the rest'}"
    up, target = (
        Axis("logit z", span(problem.logits, -1, 1, room=0.22)),
        Key("target", colours.BLUE, "circle"),
    )
    share = Axis("share", (0, 1.12), options={"showticklabels": False, "title": ""})
    own = Dot(trace.lead, trace.p[problem.target], 9, id="lead", fill=colours.BLUE)
    panels = [
        Chart("Logits", classes, up, marks=logits, legend=[target], tools=[_LOGITS]),
        Chart(title, classes, share, marks=bars),
        Chart(
            "The target's probability",
            Axis(lead, (-limit, limit)),
            Axis("probability", (-0.06, 1.06)),
            [line(leads, by_sigmoid, colours.BLUE, 3), samples],
            [from_step(trace.first_step("Probabilities."), steps, own)],
            legend=[Key("σ(d)", colours.BLUE), Key("softmax", colours.ORANGE, "circle")],
        ),
    ]
    return Scene(panels, arrange="row", share=0.33, pace=0.5)
