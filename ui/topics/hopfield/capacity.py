"""The scene of the capacity experiment."""

from itertools import pairwise

import numpy as np

from engine.numbers import Ints
from engine.topics.hopfield.capacity import (
    CRITICAL_LOAD,
    RECALLED_OVERLAP,
    SUPPORT_BINS,
    CapacityTrace,
    normal_cdf,
)
from ui.figures.curves import moving_dot, up_to
from ui.figures.traces import markers
from ui.scene import Axis, Box, Chart, Curve, Each, Key, Mark, Panel, Scene, Segment, Text, colours
from ui.scene.future import from_step, given


def experiment(trace: CapacityTrace, steps: Ints) -> Scene:
    return Scene([_recall(trace, steps), _crosstalk(trace, steps)], share=0.55, pace=1)


def _recall(trace: CapacityTrace, steps: Ints) -> Panel:
    loads, means, trials = trace.loads, trace.overlaps.mean(axis=1), trace.problem.trials
    side_by_side = loads[:, np.newaxis] + (np.arange(trials) - (trials - 1) / 2) * 0.011 / trials
    dots = markers(side_by_side.ravel().round(4), trace.overlaps.ravel(), colours.MUTED, size=5, opacity=0.55)
    dots["hoverinfo"] = "y"  # trials are nudged sideways, so x is not their load
    dots["so_far"] = {
        axis: Each([dots[axis][: trials * (step + 1)] for step in steps], [[]]) for axis in "xy"
    }
    low, right = min(0, trace.overlaps.min()) - 0.03, loads[-1] + 0.015
    left = Each(loads[steps] - 0.009)
    marks = [
        given(
            Box(left, low, 0.018, 1.05 - low, fill=colours.GOLD, opacity=0.25, tween=True, tip="this load")
        ),
        Segment(0, RECALLED_OVERLAP, right, RECALLED_OVERLAP, colour=colours.GREEN, dashed=True, width=1.5),
        Segment(
            CRITICAL_LOAD, low, CRITICAL_LOAD, 1.05, colour=colours.RED, dashed=True, tip="limit for large n"
        ),
        Text(CRITICAL_LOAD, low, "0.138", anchor="end", dx=-6, dy=-14, colour=colours.RED, bold=True),
        up_to(loads[steps], Curve(loads, means, colour=colours.BLUE, width=3)),
        moving_dot(loads, means, steps, colours.BLUE, r=7, tween=True),
    ]
    legend = [
        Key("one trial", colours.MUTED, "circle"),
        Key("mean", colours.BLUE),
        Key("counts as recalled", colours.GREEN, "dashed"),
    ]
    across, up = Axis("load P / n (patterns per neuron)", (0, right)), Axis("final overlap m", (low, 1.05))
    return Chart("Recall of the first pattern", across, up, [dots], marks, legend=legend)


def _crosstalk(trace: CapacityTrace, steps: Ints) -> Panel:
    shares = 100 * trace.supports[steps]
    marks: list[Mark] = [Box(-1, 0, 1, 100, fill=colours.ORANGE_WASH, tip="xᵢhᵢ is below 0")]
    for index, (left, right) in enumerate(pairwise(SUPPORT_BINS.tolist())):
        fill = colours.ORANGE if left + right < 0 else colours.BLUE
        height = Each(shares[:, index].round(2))
        marks.append(Box(left, 0, right - left, height, fill=fill, colour=colours.PAPER, width=1, tween=True))
    spreads = [trace.spread(step) for step in steps.tolist()]
    centres, half = np.linspace(-1, 3, 61), (SUPPORT_BINS[1] - SUPPORT_BINS[0]) / 2
    below = np.vectorize(normal_cdf)
    upper, lower = (below((centres + side - 1) / np.c_[spreads]) for side in (half, -half))
    expected = 100 * (upper - lower)
    marks.append(Curve(centres, Each(expected.round(2)), colour=colours.INK, tween=True))
    from_step(0, steps, marks[1:])
    top = 1.05 * max(shares.max(), expected.max())
    legend = [
        Key("unstable", colours.ORANGE, "square"),
        Key("stable", colours.BLUE, "square"),
        Key("theory", colours.INK),
    ]
    across, up = Axis("xᵢhᵢ = signal (1) + crosstalk", (-1, 3)), Axis("% of neurons", (0, top))
    return Chart("Neurons of that pattern", across, up, marks=marks, legend=legend)
