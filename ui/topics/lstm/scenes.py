"""Scenes of an LSTM, wired by hand or trained."""

from collections.abc import Sequence

import numpy as np

from engine.numbers import Floats, Ints
from engine.recurrent.recall_task import LETTERS
from engine.topics.lstm.cell import LstmTrace
from engine.topics.lstm.history import STAGES
from engine.topics.lstm.probe import ProbeTrace
from engine.topics.lstm.recall import RecallTrace
from ui.figures.axes import counting_axis, span
from ui.figures.curves import growing, up_to
from ui.figures.per_frame import text_per_frame
from ui.figures.recurrent import chance_level
from ui.scene import Axis, Box, Chart, Curve, Diagram, Each, Key, Mark, Scene, Segment, Text, Tool, colours
from ui.scene.future import from_step
from ui.scene.marks import Shape

from .cell import cell_diagram
from .editor import BRUSHES, INSPECT
from .maps import HeatMaps

_SHAPES: Sequence[Shape] = ("circle", "square", "diamond", "triangle")
_PERCENT = {"tickformat": ".0%"}


def inside_the_cell(trace: LstmTrace, steps: Ints) -> Scene:
    unit = trace.problem.unit - 1
    maps = _time_maps(trace, steps, "Over time", slice(unit, unit + 1), (365, 400), BRUSHES)
    return Scene([cell_diagram(trace.history, unit, steps), maps], share=0.635, pace=1.2)


def over_time(trace: LstmTrace, steps: Ints) -> Scene:
    history, unit = trace.history, trace.problem.unit - 1
    maps = _time_maps(trace, steps, "Gates and states", slice(None), (600, 380), (INSPECT, *BRUSHES))
    now, stage = np.divmod(steps, len(STAGES))
    times, others = np.arange(history.times + 1), np.delete(history.from_start("c"), unit, axis=1).T
    marks: list[Mark] = [
        up_to(now + (stage >= STAGES.index("c")), Curve(times, c, colour=colours.MUTED, dashed=True))
        for c in others
    ]
    for name, colour, shape in (("c", colours.BLUE, _SHAPES[0]), ("h", colours.RED, _SHAPES[1])):
        values = history.from_start(name)[:, unit]
        marks += growing(times, values, now + (stage >= STAGES.index(name)), colour, shape=shape, id=name)
    states = np.r_[0, history.from_start("c").ravel(), history.from_start("h")[:, unit]]

    chart = Chart(
        f"Unit {unit + 1}" if len(others) else "Cell state and hidden state",
        counting_axis("time step", history.times),
        Axis("value", span(states, -0.01, 0.01, room=0.1)),
        marks=marks,
        legend=[
            Key("cell state c", colours.BLUE, _SHAPES[0]),
            Key("hidden state h", colours.RED, _SHAPES[1]),
            *([Key("c of other units", colours.MUTED, "dashed")] if len(others) else []),
        ],
    )
    return Scene([maps, chart], share=0.6, pace=4)


def learning(trace: RecallTrace, steps: Ints) -> Scene:
    last, chance = trace.steps - 1, 1 / len(LETTERS)
    curve = Chart(
        "Accuracy on the test sequences",
        counting_axis("epoch", last),
        Axis("accuracy", (0, 1.08), options=_PERCENT),
        marks=[
            *chance_level(0, last, chance, last, anchor="end"),
            *growing(np.arange(trace.steps), trace.accuracy, steps, colours.BLUE, id="accuracy"),
        ],
        legend=[Key("accuracy", colours.BLUE)],
    )
    bands = {name: values[steps] for name, values in trace.gates.items()}
    maps = HeatMaps(bands, trace.problem.probe, 540, 420)
    gates = Diagram("Gates and cell state for your sequence (one row per unit)", 540, 420, maps.marks())
    return Scene([gates, curve, _answer(trace.probabilities[steps], steps)], share=0.53, pace=4)


def probing(trace: ProbeTrace, steps: Ints) -> Scene:
    history = trace.history
    bands, done = {name: history.values[name].T for name in STAGES}, Each(steps + 1, steps[:1])
    maps = HeatMaps(bands, trace.problem.probe, 560, 340, dict.fromkeys(STAGES, done))
    marks = [*maps.marks(), *maps.cursor(steps), *maps.forced(history.forced), *maps.pointers(trace.unit)]
    gates = Diagram("Gates and states (one row per unit)", 560, 340, marks, tools=(INSPECT, *BRUSHES))
    times = np.arange(1, history.times + 1)
    styles = list(zip(LETTERS, colours.SERIES, _SHAPES, strict=False))
    chart = Chart(
        "The answer so far",
        counting_axis("time step", history.times, first=1),
        Axis("probability", (-0.04, 1.06), options=_PERCENT),
        marks=[
            mark
            for k, (letter, colour, shape) in enumerate(styles)
            for mark in growing(times, trace.probabilities[:, k], steps, colour, shape=shape, id=letter)
        ],
        legend=[Key(*style) for style in styles],
    )
    return Scene([gates, chart], share=0.6, pace=2)


def _time_maps(
    trace: LstmTrace, steps: Ints, title: str, units: slice, size: tuple[int, int], tools: Sequence[Tool]
) -> Diagram:
    history, (now, stage) = trace.history, np.divmod(steps, len(STAGES))
    bands = {"x": history.inputs.T} | {name: history.values[name].T[units] for name in STAGES}
    done = {name: Each(now + (stage >= k), (now + (stage > k))[:1]) for k, name in enumerate(STAGES)}
    maps = HeatMaps(bands, [str(time + 1) for time in range(history.times)], *size, done)
    marks = [*maps.marks(), *maps.cursor(now, [STAGES[k] for k in stage]), *maps.forced(history.forced)]
    return Diagram(title, *size, marks, tools=tools)


def _answer(probabilities: Floats, steps: Ints) -> Diagram:
    marks: list[Mark] = [Segment(14, 100, 446, 100, colour=colours.FAINT)]
    for k, letter in enumerate(LETTERS):
        x, height = 30 + 110 * k, (76 * probabilities[:, k]).round(1)
        is_largest = probabilities.argmax(axis=1) == k
        labels = text_per_frame(probabilities[:, k], "{:.0%}".format)
        output = [
            Box(x, Each(100 - height), 70, Each(height), fill=colours.SERIES[k], radius=4, tween=True),
            Text(x + 35, Each(88 - height), labels, bold=Each(is_largest), tween=True),
        ]
        marks += [
            *from_step(0, steps, output),
            Text(x + 35, 115, letter, size=18, bold=True, groups=["answer"]),
        ]
    return Diagram("The output for your sequence", 460, 128, marks)
