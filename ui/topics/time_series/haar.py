"""The scene of APCA, which for the Haar heuristic starts with the wavelets."""

import numpy as np

from engine.numbers import Ints
from engine.topics.time_series.algorithms.haar import Staircase, block
from engine.topics.time_series.apca import ApcaTrace
from engine.topics.time_series.haar_working import HaarSearch
from ui.editors.series import series_chart, value_range
from ui.figures.bars import bar
from ui.figures.traces import bars
from ui.scene import Axis, Chart, Curve, Each, Key, Mark, Panel, Scene, colours
from ui.scene.future import from_step

from .segments import SHARE, band, fit_marks, residual_chart, segment_by_segment


def adaptive_means(trace: ApcaTrace, steps: Ints) -> Scene:
    if trace.haar is None:
        return segment_by_segment(trace, steps)
    fit, search = trace.fit, trace.haar
    states = [_state(search, step) for step in steps.tolist()]
    done = np.maximum(steps - search.steps + 1, 0)
    searching = done == 0
    left, right = np.minimum([part for _, part in states], len(fit.x)).T + 0.5
    left = np.where(searching, left, fit.edges[done - 1])
    right = np.where(searching, right, fit.edges[done])
    span = value_range(fit.x, *(stairs.levels for stairs, _ in states))
    final = fit_marks(fit, done, span)
    final[0].shown = Each(~searching)
    xs = Each([np.repeat(stairs.cuts + 0.5, 2)[1:-1] for stairs, _ in states])
    ys = Each([np.repeat(stairs.levels, 2) for stairs, _ in states])
    rebuilding = steps < len(search.rebuilt)
    colour = Each([colours.PURPLE if early else colours.BLUE for early in rebuilding])
    marks = [
        band(left, right, span),
        Curve(xs, ys, colour=colour, width=3, shown=Each(searching, [False])),
        *final,
    ]
    legend = [Key("from wavelets", colours.PURPLE), Key("exact means", colours.BLUE)]
    chart = series_chart(trace.problem, "Series and segments", marks, legend, span)
    return Scene([chart, _weights(search, steps), residual_chart(fit, done)], share=SHARE)


def _state(search: HaarSearch, step: int) -> tuple[Staircase, tuple[int, int]]:
    """What a step of the search draws, and the times that it concerns."""
    count = len(search.rebuilt)
    if step < count:
        return search.rebuilt[step], block(search.wavelets.ranking[step], len(search.wavelets.d))[::2]
    if count < step < search.steps:
        before, k = search.stages[step - count - 1], search.merges[step - count - 1][0]
        return before, (before.cuts[k], before.cuts[k + 2])
    if step == count:
        return search.stages[0], (0, 0)
    return Staircase(search.cuts[:2], search.stages[0].levels[:1]), (0, 0)  # hidden, so as little as possible


def _weights(search: HaarSearch, steps: Ints) -> Panel:
    count = len(search.rebuilt)
    listed = search.wavelets.ranking[: max(8, 2 * count)]
    weights, places = abs(search.wavelets.normalised[listed]), np.arange(1, len(listed) + 1)
    every = bars(places, weights, colours.FAINT) | {"hoverinfo": "y", "ahead": True}
    corners = np.add.outer(places, [-0.4, -0.4, 0.4, 0.4]).ravel(), np.outer(weights, [0, 1, 1, 0]).ravel()
    rank = np.minimum(steps, count - 1)
    marks: list[Mark] = [
        Curve(*corners, upto=Each(4 * rank + 4), fill=colours.PURPLE),
        bar(rank + 1, Each(weights[rank]), 0.8, fill=colours.PURPLE, id="coefficient"),
    ]
    ticks = {"tickvals": places, "ticktext": list(map(str, listed))} if len(listed) <= 16 else {}
    across = Axis("coefficient" if ticks else "rank", (0.4, len(listed) + 0.6), options=ticks)
    up = Axis("weight w", (0, 1.1 * weights.max() or 1))
    return Chart("Haar coefficients, largest weight first", across, up, [every], from_step(0, steps, marks))
