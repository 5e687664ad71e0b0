"""Scenes of one patch of membrane: the textbook spike, and inputs adding up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.topics.membrane.action_potential import SpikeTrace
from engine.topics.membrane.phases import Phase, Refractory
from engine.topics.membrane.summation import GRID, MAX_STRENGTH, SummationTrace
from ui.figures.axes import span
from ui.figures.curves import growing, lines_up_to
from ui.figures.per_frame import text_per_frame
from ui.scene import (
    Axis,
    Box,
    Chart,
    Curve,
    Dot,
    Each,
    Gesture,
    Handle,
    Key,
    Mark,
    Scene,
    Segment,
    Text,
    Tool,
    colours,
    either,
)
from ui.scene.future import from_step

from .charts import current_value_dot, cursor, recorded_line, rest_and_threshold, voltage_axis
from .section import POTASSIUM, SODIUM, cross_section

# The colour of the line and of the area under it.
_PHASE_COLOURS = {
    Phase.DEPOLARISATION: (SODIUM, colours.ORANGE_WASH),
    Phase.REPOLARISATION: (POTASSIUM, colours.BLUE_WASH),
    Phase.HYPERPOLARISATION: (colours.PURPLE, colours.PURPLE_WASH),
}


def _intervals(labels: Ints) -> list[tuple[int, int, int]]:
    """(label, first index, one past the last) of each run of equal labels."""
    edges = [0, *(np.flatnonzero(labels[1:] != labels[:-1]) + 1).tolist(), len(labels)]
    return [(int(labels[start]), start, end) for start, end in pairwise(edges)]


def _phases(trace: SpikeTrace, steps: Ints) -> tuple[list[Mark], list[dict[str, Any]]]:
    """The curve of V in the colour of each phase, and the shaded areas between it and rest."""
    t, v = trace.recording.t, trace.recording.v
    curves, areas = list[Mark](), []
    for label, start, end in _intervals(trace.phases):
        colour, wash = _PHASE_COLOURS.get(Phase(label), (colours.INK, ""))
        name, first = Phase(label).name.lower(), max(start - 1, 0)
        xs, ys, upto = t[first:end], v[first:end], Each((steps + 1 - first).clip(0, end - first))
        curves.append(Curve(xs.round(2), ys.round(2), upto=upto, colour=colour, width=4.5, tip=f"V: {name}"))
        if wash:
            area = {"fill": "toself", "fillcolor": wash, "hoverinfo": "skip", "name": f"area of {name}"}
            shaded = recorded_line(np.r_[xs[0], xs, xs[-1]], np.r_[v[0], ys, v[0]], wash, 0, **area)
            areas.append(from_step(end - 1, steps, shaded))
    return curves, areas


def _phase_names(trace: SpikeTrace, steps: Ints, top: float) -> Iterator[Mark]:
    for place, (phase, (colour, _)) in enumerate(_PHASE_COLOURS.items()):
        if phase in trace.phases:
            now = trace.phases[steps] == phase
            text = Text(trace.problem.duration, top, phase.name.lower(), anchor="end", size=17, colour=colour)
            text = replace(text, dx=-6, dy=52 + 23 * place, bold=Each(now), opacity=either(now, 1, 0.8))
            yield from_step(int(np.argmax(trace.phases == phase)), steps, text)


def _refractory_bars(trace: SpikeTrace, steps: Ints, bottom: float, height: float) -> Iterator[Mark]:
    t = trace.recording.t
    for label, start, end in _intervals(trace.refractory):
        if label != Refractory.NO:
            name, length = Refractory(label).name.lower(), t[min(end, len(t) - 1)] - t[start]
            share = length / trace.problem.duration
            bar = Box(t[start], bottom, length, height, radius=5, width=1.5, size=14)
            bar.fill = colours.RED_WASH if label == Refractory.ABSOLUTE else colours.PANEL
            bar.colour = either((start <= steps) & (steps < end), colours.INK, colours.NONE)
            bar.label = f"{name} refractory" if share > 0.36 else name if share > 0.16 else None
            bar.tip = f"The {name} refractory period"
            bar.so_far = {"w": Each(np.clip(t[steps] - t[start], 0, length).round(2))}
            from_step(start, steps, bar)
            yield from_step(end - 1, steps, bar, label="")


def _stimulus(t: Floats, current: Floats, bottom: float, height: float) -> list[Mark]:
    pulse = bottom + height * (0.15 + (current - min(0, current.min())) / max(40, np.ptp(current)))
    corners = np.r_[0, np.flatnonzero(np.diff(pulse)) + 1, len(t) - 1]
    xs, ys = np.repeat(t[corners], 2)[1:].round(2), np.repeat(pulse[corners], 2)[:-1].round(2)
    return [
        Curve(xs, ys, colour=colours.GREEN, width=2.5, tip="The stimulus, not to scale"),
        Text(t[-1], pulse[-1], "stimulus", anchor="end", dx=-4, dy=-9, colour=colours.GREEN),
    ]


def spike(trace: SpikeTrace, steps: Ints) -> Scene:
    recording, problem = trace.recording, trace.problem
    t, v, end = recording.t, recording.v, recording.t[-1]
    low, top = span(v, (-80, 42), room=0.05)
    bar_height = 0.085 * (top - low)
    floor = low - 2.3 * bar_height
    if np.any(v[t > 0.62 * problem.duration] > -20):
        top += 0.7 * (top - low)  # a late spike would run into the captions
    curves, areas = _phases(trace, steps)
    voltages = text_per_frame(v[steps].round().astype(int), lambda value: f"{value:+} mV".replace("-", "−"))
    dot = current_value_dot(t, v, steps, colours.INK)
    dot.tween, dot.tip = True, "V now"
    marks = [
        *rest_and_threshold(recording),
        *_refractory_bars(trace, steps, low - bar_height, bar_height),
        *_stimulus(t, trace.stimulus, floor, bar_height),
        *curves,
        *_phase_names(trace, steps, top),
        dot,
        Text(end, top, voltages, anchor="end", dx=-6, dy=20, size=28, bold=True),
    ]
    ticks = {"tickvals": np.arange(-80, 41, 20)} if np.ptp(v) < 180 else {}
    up = Axis("membrane potential V (mV)", (floor, top), options={"zeroline": False, **ticks})
    traces = [*areas, recorded_line(t, v, colours.FAINT, name="V at all times", ahead=True)]
    chart = Chart("The action potential", Axis("time (ms)", (0, end)), up, traces, marks)
    return Scene([chart, cross_section(recording, steps)], share=0.47, pace=15)


def _placed(gesture: Gesture) -> dict[str, float]:
    return {
        "time": min(max(gesture.x, 0), GRID.duration),
        "strength": min(max(gesture.y, -MAX_STRENGTH), MAX_STRENGTH),
    }


_EDIT = Tool(
    "Edit",
    "Click to add or remove an input; drag to move one.",
    on_space=lambda problem, gesture: {"inputs": [*problem.inputs, _placed(gesture)]},
    on_drag=lambda problem, gesture: {
        "inputs": [_placed(gesture) if i == gesture.key else one for i, one in enumerate(problem.inputs)]
    },
    on_mark=lambda problem, gesture: {
        "inputs": [one for i, one in enumerate(problem.inputs) if i != gesture.key]
    },
)


def summation(trace: SummationTrace, steps: Ints) -> Scene:
    recording, inputs = trace.recording, trace.problem.inputs
    t, v, end = recording.t, recording.v, recording.t[-1]
    across, fixed = Axis("time (ms)", (0, end)), {"margin": {"l": 64, "r": 10, "t": 6, "b": 46}}
    # A whole spike would make the inputs look tiny, so the axis stops a little above the threshold.
    up = voltage_axis((min(v.min(), -76), recording.cell.threshold + 12))
    voltage = Chart(
        "Membrane potential, without the peaks",
        across,
        up,
        [recorded_line(t, one, colours.MUTED, 1.2, dashed=True) for one in trace.alone],
        [
            *rest_and_threshold(recording),
            *growing(t.round(4), v.round(2), steps, colours.INK),
            *(
                from_step(
                    t.searchsorted(time),
                    steps,
                    Text(
                        time, recording.cell.threshold + 10, "fires", anchor="end", dx=-12, bold=True, size=17
                    ),
                )
                for time in recording.spike_times.tolist()
            ),
        ],
        legend=[Key("all inputs", colours.INK), Key("each input alone", colours.MUTED, "dashed")],
        layout=fixed,
    )
    reach = max([0.2, *trace.g.max(axis=1), *(abs(one.strength) for one in inputs)])
    strength = Axis("strength (mS/cm²)", (-1.15 * reach, 1.15 * reach))
    marks = [cursor(t[steps], strength)]
    for index, one in enumerate(inputs):
        excites = one.strength >= 0
        colour = colours.BLUE if excites else colours.ORANGE
        dot = Dot(one.time, one.strength, 7, fill=colour, colour=colours.PAPER, id=f"input{index}")
        dot.shape, dot.handle = "circle" if excites else "square", Handle(index, "xy")
        dot.tip = f"{show(one.strength)} mS/cm² at {show(one.time)} ms"
        marks += [Segment(one.time, 0, one.time, one.strength, colour=colour, width=2.5), dot]
    area = partial(recorded_line, t, width=1, fill="tozeroy", hoverinfo="skip")
    areas = [
        area(trace.g[0], colours.BLUE, fillcolor=colours.BLUE_WASH),
        area(-trace.g[1], colours.ORANGE, fillcolor=colours.ORANGE_WASH),
    ]
    keys = [Key("excitatory", colours.BLUE, "circle"), Key("inhibitory", colours.ORANGE, "square")]
    timeline = Chart("Inputs", across, strength, areas, marks, legend=keys, tools=[_EDIT], layout=fixed)
    return Scene([timeline, lines_up_to(t[steps].round(4), voltage)], share=0.48, pace=20)
