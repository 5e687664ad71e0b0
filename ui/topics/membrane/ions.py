"""Scenes of the ion gradients: the voltage that they set, and their run-down."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.numbers import Ints, show
from engine.topics.membrane.algorithms.potentials import K_OUT, NA_OUT
from engine.topics.membrane.pump_failure import PumpTrace
from engine.topics.membrane.resting_potential import GOLDMAN_STEP, LABELS, SYMBOLS, RestingTrace
from ui.figures.axes import named_axis, span
from ui.figures.bars import bar
from ui.figures.curves import growing, lines_up_to
from ui.scene import (
    Axis,
    Box,
    Chart,
    Diagram,
    Dot,
    Each,
    Key,
    Mark,
    Scene,
    Segment,
    Text,
    colours,
    either,
    numbers,
)
from ui.scene.marks import Shape

from .charts import current_value_dot, recorded_line, voltage_axis
from .section import POTASSIUM, SODIUM, bilayer

_COLOURS = (POTASSIUM, SODIUM, colours.GREEN)
_SHAPES: tuple[Shape, ...] = ("diamond", "circle", "square")
_ROWS, _COLUMNS = 4, 7
# The order in which places fill: scattered, and the same every time.
_PLACES = [divmod(11 * index % (_ROWS * _COLUMNS), _COLUMNS) for index in range(_ROWS * _COLUMNS)]


def _ion_dots(ion: int, left: float, top: float, concentration: Any, highest: float) -> list[Mark]:
    """The number of dots is proportional to the concentration, which may have a value for each frame."""
    counts = np.atleast_1d(np.ceil(len(_PLACES) * concentration / highest - 0.3)).astype(int).clip(1)
    dots: list[Mark] = []
    for index, (row, column) in enumerate(_PLACES[: counts.max()]):
        x, y = left + 21 * column + 7 * (row % 2), top + 21 * row + 5 * ((row + column) % 2)
        shown = None if counts.min() > index else Each(counts > index)
        dots.append(Dot(x, y, 6, shape=_SHAPES[ion], fill=_COLOURS[ion], shown=shown))
    return dots


def _concentrations(ion: int, x: float, outside: float, inside: Any, highest: float) -> list[Mark]:
    """One ion's dots and labels on both sides of the membrane."""
    pattern, colour = LABELS[ion] + " {} mM", _COLOURS[ion]
    inside_text = numbers(inside, pattern=pattern) if np.ndim(inside) else pattern.format(show(inside))
    return [
        *_ion_dots(ion, x - 66, 48, outside, highest),
        *_ion_dots(ion, x - 66, 244, inside, highest),
        Text(x, 20, pattern.format(show(outside)), colour=colour, bold=True, size=18),
        Text(x, 340, inside_text, colour=colour, bold=True, size=18),
    ]


def _sides(width: int, height: int) -> list[Mark]:
    middle = height // 2
    return [
        Box(0, 0, width, middle, fill=colours.PANEL, radius=12),
        Box(0, middle, width, middle, fill=colours.BLUE_WASH, radius=12),
        *bilayer(0, width, middle, 28),
        Text(14, middle / 2 - 10, "Outside", angle=-90, bold=True, colour=colours.MUTED),
        Text(14, 1.5 * middle + 10, "Inside", angle=-90, bold=True, colour=colours.MUTED),
    ]


def _arrow_across(x: float, outwards: bool, colour: str, width: float | Each, shown: Each) -> Segment:
    start, end = (228, 132) if outwards else (132, 228)
    return Segment(x, start, x, end, head="arrow", colour=colour, width=width, shown=shown)


def resting(trace: RestingTrace, steps: Ints) -> Scene:
    ions = trace.problem.ions
    highest, marks = max(max(ion.inside, ion.outside) for ion in ions), _sides(570, 360)
    for place, (ion, colour) in enumerate(zip(ions, _COLOURS, strict=True)):
        x, known = 116 + 182 * place, Each(steps > place)
        marks += [
            Box(x - 22, 148, 44, 64, fill=colours.PAPER, colour=colour, radius=10, id=SYMBOLS[place]),
            *_concentrations(place, x, ion.outside, ion.inside, highest),
        ]
        if ion.inside != ion.outside:
            leaves, now = ion.inside > ion.outside, Each(steps == place + 1)
            pull = _arrow_across(x + 10, not leaves, colours.INK, 3, now)
            pull.dashed = True
            marks += [_arrow_across(x - 10, leaves, colour, 4, known), pull]
    keys = [Key("diffusion", colours.MUTED), Key("electric force", colours.INK, "dashed")]
    return Scene(
        [Diagram("Ions", 570, 360, marks, legend=keys), _potentials(trace, steps)], share=0.56, pace=0.6
    )


def _potentials(trace: RestingTrace, steps: Ints) -> Chart:
    after_goldman, v = Each(steps >= GOLDMAN_STEP), trace.potential
    highest = max(ion.permeability for ion in trace.problem.ions)
    marks: list[Mark] = [Segment(-0.5, v, 3.7, v, width=3, shown=after_goldman, id="V")]
    for place, (ion, e, colour) in enumerate(zip(trace.problem.ions, trace.nernst, _COLOURS, strict=True)):
        known, pull = Each(steps > place), 1.5 + 7 * (ion.permeability / highest) ** 0.5
        before_goldman, dy = Each((steps > place) & (steps < GOLDMAN_STEP)), -19 if e > v else 21
        ids: dict[str, Any] = {"id": f"E {place}", "groups": [SYMBOLS[place]]}
        marks += [
            bar(place, e, 0.4, fill=colour, opacity=0.2, shown=before_goldman),
            Segment(place - 0.3, e, place + 0.3, e, colour=colour, width=5, shown=known, **ids),
            Text(place, e, f"{show(e)} mV", dy=dy, colour=colour, bold=True, size=17, shown=known),
            Text(place, 0, "?", size=24, colour=colour, shown=Each(steps <= place)),
        ]
        if ion.permeability:
            marks.append(
                Segment(place, v, place, e, head="arrow", colour=colour, width=pull, shown=after_goldman)
            )
    marks.append(
        Text(3.7, v, f"V = {show(v)} mV", anchor="end", dy=-14, bold=True, size=17, shown=after_goldman)
    )
    across = replace(named_axis("", LABELS, tickfont={"size": 17}), range=(-0.5, 3.7))
    up = Axis("potential (mV)", span(trace.nernst, (-80, 60), room=0.32))
    return Chart("Nernst potentials and the resting potential", across, up, [], marks)


def run_down(trace: PumpTrace, steps: Ints) -> Scene:
    problem, t = trace.problem, trace.t
    across = Axis("time (min)", (0, t[-1]))
    restart = min(problem.stops_at + problem.stops_for, t[-1])
    place = {"x0": problem.stops_at, "x1": restart, "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    stopped = {"type": "rect", **place, "fillcolor": colours.RED_WASH, "line": {"width": 0}}
    voltage = Chart(
        "Membrane potential",
        across,
        voltage_axis(trace.v, (-75, 0)),
        marks=growing(t.round(4), trace.v.round(2), steps, colours.INK, id="V"),
        legend=[Key("pump blocked", colours.RED_WASH, "area")],
        layout={"shapes": [stopped]},
    )
    inside = (("K", trace.k, POTASSIUM), ("Na", trace.na, SODIUM))
    concentrations = Chart(
        "Inside the cell",
        across,
        Axis("concentration (mM)", (-10, 160)),
        [recorded_line(t, values, colour) for _, values, colour in inside],
        [current_value_dot(t, values, steps, colour, name) for name, values, colour in inside],
        legend=[Key("K⁺", POTASSIUM), Key("Na⁺", SODIUM)],
        layout={"shapes": [stopped]},
    )
    lines_up_to(t[steps].round(4), concentrations)
    return Scene([_leaks_and_pump(trace, steps), voltage, concentrations], share=0.48, pace=12)


def _leaks_and_pump(trace: PumpTrace, steps: Ints) -> Diagram:
    marks, pump = _sides(500, 360), trace.pump[steps]
    fastest = max(abs(trace.na_leak).max(), abs(trace.k_leak).max(), 3 * trace.pump.max())

    def flow(x: float, up: bool, rate: np.ndarray, colour: str) -> Mark:
        width = Each((1 + 6 * abs(rate) / fastest).round(1))
        return _arrow_across(x, up, colour, width, Each(rate > 0.01 * fastest))

    for place, x, outside, inside, leak in (
        (0, 116, K_OUT, trace.k, trace.k_leak),
        (1, 410, NA_OUT, trace.na, trace.na_leak),
    ):
        marks += [
            Box(
                x - 16,
                148,
                32,
                64,
                fill=colours.PAPER,
                colour=colours.GREEN,
                radius=10,
                tip="A leaky channel",
            ),
            flow(x, place == 0, leak[steps], _COLOURS[place]),
            *_concentrations(place, x, outside, inside[steps], 150),
        ]
    fill, border = (
        either(pump > 0, colours.PURPLE_WASH, colours.PANEL),
        either(pump > 0, colours.PURPLE, colours.MUTED),
    )
    marks += [
        Dot(263, 180, 40, fill=colours.PAPER),
        Dot(263, 180, 40, fill=fill, colour=border),
        flow(248, False, 2 * pump, POTASSIUM),
        flow(278, True, 3 * pump, SODIUM),
        Dot(263, 180, 16, shape="cross", colour=colours.RED, width=5, shown=Each(pump == 0)),
        Text(263, 114, either(pump > 0, "3 Na⁺ out", "pump off"), bold=True, colour=colours.PURPLE, size=17),
        Text(263, 246, either(pump > 0, "2 K⁺ in", ""), bold=True, colour=colours.PURPLE, size=17),
    ]
    return Diagram("Leaky channels and the sodium–potassium pump", 500, 360, marks)
