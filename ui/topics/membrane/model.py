"""Scenes of the full Hodgkin–Huxley model: its gates and currents, and its firing rate."""

import numpy as np

from engine.numbers import Ints
from engine.topics.membrane.firing_rate import GRID, FiringRateTrace
from engine.topics.membrane.hodgkin_huxley import GATES, HodgkinHuxleyTrace
from ui.figures.axes import span
from ui.figures.curves import growing, lines_up_to
from ui.figures.traces import line
from ui.scene import Axis, Chart, Curve, Each, Key, Mark, Scene, Segment, Text, colours, either, numbers
from ui.scene.future import from_step

from .charts import current_value_dot, cursor, recorded_line, voltage_axis
from .section import POTASSIUM, SODIUM

_LETTER_HEIGHT = 0.08  # on the axis of the gates
_INTERVALS = 200


def gates_and_currents(trace: HodgkinHuxleyTrace, steps: Ints) -> Scene:
    recording = trace.recording
    t, v, now = recording.t, recording.v, recording.t[steps]
    across = Axis("time (ms)", (-0.025 * t[-1], 1.025 * t[-1]), options={"zeroline": False})
    up = voltage_axis(v, (-80, 45))
    marks = [cursor(now, up), current_value_dot(t, v, steps, colours.INK)]
    voltage = Chart("Membrane potential", across, up, [recorded_line(t, v, colours.INK, 3, name="V")], marks)

    share = Axis("fraction open", (-0.1, 1.1), options={"dtick": 0.5})
    curves, marks = [], [cursor(now, share)]
    for (name, meaning), colour in zip(GATES.items(), (SODIUM, colours.PURPLE, POTASSIUM), strict=True):
        values = getattr(recording, name)
        curves.append(recorded_line(t, values, colour, dashed=name == "h"))
        dot = current_value_dot(t, values, steps, colour, name)
        covered = np.zeros(len(steps), bool)
        for later in list(GATES)[list(GATES).index(name) + 1 :]:
            covered |= abs(values - getattr(recording, later))[steps] < _LETTER_HEIGHT
        dot.r, dot.label, dot.label_colour, dot.bold = 12, either(covered, "", name), colours.PAPER, True
        dot.pick, dot.tip = name, f"{name}: {meaning}"
        marks.append(dot)
    keys = [
        Key("m: Na⁺ activation", SODIUM),
        Key("h: Na⁺ not inactivated", colours.PURPLE, "dashed"),
        Key("n: K⁺ activation", POTASSIUM),
    ]
    gates = Chart("Gates", across, share, curves, marks, legend=keys)

    flow = Axis("µA/cm²", span(*recording.currents, room=0.08))
    parts = list(zip(recording.currents, (SODIUM, POTASSIUM, colours.GREEN), strict=True))
    curves = [recorded_line(t, values, colour) for values, colour in parts]
    marks = [cursor(now, flow), *(current_value_dot(t, values, steps, colour) for values, colour in parts)]
    from_step(0, steps, marks[1:])
    keys = [Key("Na⁺", SODIUM), Key("K⁺", POTASSIUM), Key("leak", colours.GREEN)]
    currents = Chart("Currents (outward is +)", across, flow, curves, marks, legend=keys)
    return Scene(
        [lines_up_to(now.round(4), chart) for chart in (gates, voltage, currents)], share=0.52, pace=15
    )


def rate_curve(trace: FiringRateTrace, steps: Ints) -> Scene:
    currents, rates, early = trace.currents, trace.rates, steps < trace.steps / 2
    marker = {"color": colours.MUTED, "size": 7}
    points = line(currents, rates, colours.FAINT, mode="lines+markers", marker=marker, ahead=True)
    text = numbers(rates[steps], pattern="{} Hz")
    label = Text(Each(currents[steps]), Each(rates[steps]), text, bold=True, size=17, colour=colours.BLUE)
    label.anchor, label.dx = either(early, "start", "end"), either(early, 16, 4)
    label.dy = either(early & (rates[steps] > 0), 14, -24)
    marks = [
        *growing(currents, rates, steps, colours.BLUE, ahead=False, r=8, id="rate"),
        from_step(0, steps, label),
    ]
    across = Axis("constant input current (µA/cm²)", span(currents, room=0.07))
    up = Axis("firing rate (Hz)", span(rates, (0, 60), room=0.12))
    curve = Chart("Firing rate for each input", across, up, [points], marks)
    return Scene([curve, _spike_train(trace, steps)], share=0.48, pace=3)


def _spike_train(trace: FiringRateTrace, steps: Ints) -> Chart:
    # Each millisecond keeps its lowest and highest V, in the order in which they came.
    intervals = trace.voltages[steps, :-1].reshape(len(steps), _INTERVALS, -1)
    order = np.sort(np.stack([intervals.argmin(axis=2), intervals.argmax(axis=2)], axis=2))
    outline = np.take_along_axis(intervals, order, axis=2).reshape(len(steps), -1)
    starts = np.arange(_INTERVALS)[:, np.newaxis] * intervals.shape[2]
    times = ((starts + order) * GRID.interval).reshape(len(steps), -1)
    top, firing = max(outline.max(), 45) + 8, Each(trace.rates[steps] > 0)
    start, end = np.transpose([trace.spikes[step][-2:] if trace.rates[step] else (0, 0) for step in steps])
    marks: list[Mark] = [
        Curve(Each(times.round(2)), Each(outline.round(1)), colour=colours.INK, width=2),
        Segment(Each(start), top, Each(end), top, id="period", colour=colours.BLUE, width=4, shown=firing),
        Text(Each((start + end) / 2), top, "T", dy=-14, bold=True, colour=colours.BLUE, shown=firing),
    ]
    across, up = Axis("time (ms)", (0, GRID.duration)), voltage_axis(outline, (-80, top + 8))
    return Chart("Membrane potential at this current", across, up, marks=from_step(0, steps, marks))
