"""Scenes of recall that show each neuron as a pixel."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from engine import InputError
from engine.numbers import Ints, show
from engine.topics.hopfield.algorithm import Array, overlaps
from engine.topics.hopfield.history import RecallProblem
from engine.topics.hopfield.recall import RecallTrace
from ui.editors.pixels import brush, canvas, picture
from ui.figures.axes import counting_axis, named_axis, span
from ui.figures.bars import bar
from ui.figures.curves import growing, spread
from ui.figures.per_frame import text_per_frame
from ui.figures.signs import SIGNED, sign_colour
from ui.scene import (
    Axis,
    Changes,
    Chart,
    Diagram,
    Dot,
    Each,
    Gesture,
    Key,
    Mark,
    Panel,
    Rich,
    Scene,
    Segment,
    Text,
    Tool,
    colours,
    either,
)
from ui.scene.future import given, once_answered

MAX_SHOWN = 12
_WIDTH, _HEIGHT, _LARGE, _SMALL, _GAP = 640, 344, 196, 88, 22
_ON_OFF: dict[str, Any] = {"low": 0, "high": 1, "colours": (colours.PANEL, colours.BLUE)}


def recall(trace: RecallTrace, steps: Ints) -> Scene:
    states, pace = trace.state(steps), min(20, trace.problem.neurons / 5) if trace.order else 1.5
    if not trace.problem.patterns:
        brushes = [replace(tool, hint="Drag on the initial state.") for tool in _TOOLS[:2]]
        marks = _probe_and_state(trace, steps, states, 27)
        sheet = Diagram("Recall", _WIDTH, _LARGE + 30, marks, tools=brushes)
        return Scene([sheet, energy(trace, steps)], share=0.64, pace=pace)
    shown = _shown_patterns(trace)
    marks = [*_stored_patterns(trace, shown), *_probe_and_state(trace, steps, states, _HEIGHT - _LARGE - 3)]
    title = "Stored patterns and recall"
    if hidden := len(trace.problem.patterns) - len(shown):
        title = f"The {len(shown)} nearest patterns; {hidden} more are stored"
    sheet = Diagram(title, _WIDTH, _HEIGHT, marks, tools=_TOOLS)
    panels = [sheet, energy(trace, steps), _overlap_chart(trace, states, shown)]
    return Scene(panels, share=0.64, pace=pace)


def _pattern_at(gesture: Gesture) -> int:
    field, *place = gesture.key[0]
    if field != "patterns":
        raise InputError("drawing", "click one of the stored patterns")
    return int(place[0])


def _use_as_probe(problem: RecallProblem, gesture: Gesture) -> Changes:
    return {"start": problem.patterns[_pattern_at(gesture)]}


def _forget(problem: RecallProblem, gesture: Gesture) -> Changes:
    if len(problem.patterns) == 1:
        raise InputError("patterns", "store another pattern before you remove the last one")
    patterns = list(problem.patterns)
    del patterns[_pattern_at(gesture)]
    return {"patterns": patterns}


_TOOLS = [
    replace(brush("Paint", 1, "■", colours.BLUE), hint="Drag on the initial state or on a stored pattern."),
    brush("Erase", -1, "□", colours.MUTED),
    Tool("Start from", "Click a stored pattern.", "↓", on_mark=_use_as_probe),
    Tool("Remove", "Click a stored pattern.", "✕", on_mark=_forget),
]


def _shown_patterns(trace: RecallTrace) -> list[int]:
    closeness = abs(overlaps(trace.problem.x, trace.states)).max(axis=0)
    return sorted(np.argsort(-closeness, kind="stable")[:MAX_SHOWN].tolist())


def _stored_patterns(trace: RecallTrace, shown: list[int]) -> list[Mark]:
    rows, columns = trace.problem.shape
    pitch = min(_SMALL + _GAP, (_WIDTH + 6) / len(shown))
    size = min(_SMALL, pitch - 10)
    cell, marks = size / max(rows, columns), []
    for place, mu in enumerate(shown):
        left, wrong = 2 + place * pitch, trace.unstable[mu]
        image, top = trace.problem.x[mu].reshape(rows, columns), 2 + _SMALL - rows * cell
        name = f"Pattern {mu + 1}: " + (f"unstable in {wrong} of its pixels" if wrong else "stable")
        marks += canvas(("patterns", mu), left, top, cell, image, name=name, id=f"pattern{mu}", **_ON_OFF)
        verdict = ("unstable" if wrong else "stable") if pitch > 76 else ("✗" if wrong else "✓")
        label, colour = Rich(f"x^{{{mu + 1}}} {verdict}"), colours.RED if wrong else colours.GREEN
        marks.append(Text(left + size / 2, _SMALL + 15, label, colour=colour, size=16 if pitch > 90 else 14))
    return marks


def _probe_and_state(trace: RecallTrace, steps: Ints, states: Array, top: int) -> list[Mark]:
    shape = trace.problem.shape
    cell = _LARGE / max(shape)
    lefts = [2 + place * (_LARGE + _GAP) for place in range(3)]
    captions = zip(lefts, ("Initial state", "State s", "Net input h (blue is +)"), strict=True)
    probe, images = np.reshape(trace.problem.start, shape), Each(states.reshape(-1, *shape))
    h = (trace.fields(steps) / trace.network.divisor).reshape(-1, *shape).astype(np.float64)
    # The shades start at 3 of 8, so that the sign of a weak field is still visible.
    shades = Each(np.sign(h) * (2 + np.ceil(6 * abs(h) / (abs(h).max() or 1) - 1e-6)))
    marks = [
        *(Text(left, top - 12, text, anchor="start", bold=True, size=17) for left, text in captions),
        *canvas("start", lefts[0], top, cell, probe, name="Initial state", id="probe", **_ON_OFF),
        *picture(lefts[1], top, cell, shape, images, pick="pixel", tip="State", id="state", **_ON_OFF),
        *picture(
            lefts[2],
            top,
            cell,
            shape,
            shades,
            low=-8,
            high=8,
            colours=SIGNED,
            pick="pixel",
            tip="Net inputs",
            so_far={"upto": 0},  # they say what the state will become
        ),
    ]
    if trace.order:
        row, column = np.divmod([trace.neuron(step) for step in steps], shape[1])
        cursor = partial(Dot, shape="square", colour=colours.GOLD, width=4, shown=Each(steps > 0))
        for left in lefts[1:]:
            x, y = (left + (column + 0.5) * cell).round(1), (top + (row + 0.5) * cell).round(1)
            marks.append(given(cursor(Each(x), Each(y), cell / 1.8 + 2)))
        used = trace.fields(np.maximum(steps - 1, 0))[np.arange(len(steps)), row * shape[1] + column]
        marks[-1].so_far = {"fill": Each([sign_colour(value, colours.NONE) for value in used.tolist()])}
        once_answered(steps, marks[-1], fill=colours.NONE)
    return marks


def energy(trace: RecallTrace, steps: Ints) -> Panel:
    energies = (trace.energies / trace.network.divisor).astype(np.float64)
    drawn = np.union1d(steps, spread(trace.steps, 100))
    marks = growing(drawn, energies[drawn], np.searchsorted(drawn, steps), colours.PURPLE)
    across, up = counting_axis("update", trace.steps - 1), Axis("E", span(energies, room=0.15))
    return Chart("Energy", across, up, marks=marks, legend=[Key("energy E", colours.PURPLE)])


def _overlap_chart(trace: RecallTrace, states: Array, shown: list[int]) -> Panel:
    marks: list[Mark] = [
        Segment(-0.5, level, len(shown) - 0.5, level, colour=colours.FAINT, dashed=True, width=1, tip=tip)
        for level, tip in ((-1, "a pattern’s inverse"), (1, "a pattern itself"))
    ]
    for place, (mu, m) in enumerate(
        zip(shown, overlaps(trace.problem.x[shown], states).T.round(2), strict=True)
    ):
        fill = either(m < 0, colours.ORANGE, colours.BLUE)
        marks.append(
            bar(place, Each(m), 0.6, fill=fill, highlights=[f"pattern{mu}"], tip=f"pattern {mu + 1}")
        )
        if len(shown) <= 6:
            marks.append(
                Text(place, 0, text_per_frame(m, show), dy=Each(np.where(m < 0, -11, 12)), bold=True)
            )
    across = named_axis("pattern", [str(mu + 1) for mu in shown], tickangle=0)
    return Chart(
        "Overlap (similarity) with each pattern",
        across,
        Axis("m", (-1.1, 1.1), options={"dtick": 1}),
        marks=marks,
    )
