"""Scenes of a network beside a support vector machine."""

from typing import Any

import numpy as np

from engine.numbers import Ints
from engine.topics.paradigms.classification import ClassificationTrace
from engine.topics.paradigms.regression import RegressionTrace
from engine.topics.paradigms.supervised_pair import SupervisedTrace
from ui.figures.axes import counting_axis
from ui.figures.curves import growing
from ui.figures.plane import plane_ranges
from ui.figures.signs import SIGNED
from ui.figures.surfaces import Surface
from ui.scene import Axis, Chart, Curve, Dot, Each, Key, Mark, Scene, Segment, colours

from .plane import NEW_POINT, drag_probe, drawn, plane, probe_mark

_CELLS = 30
_SVM_CELLS = 50
_SUPPORT = Key("◯ support vector", colours.NONE)


def _support_rings(trace: SupervisedTrace[Any]) -> list[Mark]:
    ringed = trace.problem.x[np.intersect1d(trace.support, drawn(trace.problem))]
    return [Dot(x, y, 12, colour=colours.GREEN, width=1.5, tip="Support vector") for x, y in ringed.tolist()]


def classification(trace: ClassificationTrace, steps: Ints) -> Scene:
    problem, count = trace.problem, len(trace.problem.points)
    coarse, fine = (Surface(plane_ranges(problem.x), cells) for cells in (_CELLS, _SVM_CELLS))
    places = coarse.places()
    probabilities = np.array([trace.probability(step, places) for step in steps.tolist()])
    shading = coarse.raster(probabilities, low=0.25, high=0.75, colours=SIGNED, opacity=0.3)
    titles = Each(
        [f"Neural network: {right} of {count} correct" for right in map(trace.network_right, steps)]
    )
    network = plane(problem, titles, [shading], [probe_mark(trace.probe)], [NEW_POINT], drag=drag_probe)

    title = f"SVM: {trace.svm_right} of {count} correct"
    legend = [Key("f = 0", colours.GREEN), Key("f = ±1", colours.MUTED, "dashed"), _SUPPORT]
    svm = plane(problem, title, _support_rings(trace), [probe_mark(trace.probe)], legend, drag=drag_probe)
    f = trace.decision(fine.places()).round(3)
    margins = [fine.border(f, level, colours.MUTED, dash="dash", width=1.5) for level in (-1, 1)]
    svm.traces = [trace | {"name": "f"} for trace in (*margins, fine.border(f, 0, colours.GREEN, width=3))]
    network.equal = svm.equal = False
    return Scene([network, svm], share=0.5, pace=4)


def regression(trace: RegressionTrace, steps: Ints) -> Scene:
    problem = trace.problem
    left, right = plane_ranges(problem.x)[0]
    across, at = np.linspace(left, right, 70), trace.probe[:1]
    curves = np.array([trace.network_curve(step, across) for step in steps.tolist()])
    heights = np.array([trace.network_curve(step, at)[0] for step in steps.tolist()])
    under = [
        *_support_rings(trace),
        Curve(across, trace.svm_curve(across), colour=colours.GREEN, width=3, dashed=True),
        Curve(across, Each(curves), colour=colours.PURPLE, width=3, tween=True),
        Segment(at[0], trace.probe[1], at[0], Each(heights), colour=colours.MUTED, width=1, tween=True),
    ]
    legend = [Key("network", colours.PURPLE), Key("SVM", colours.GREEN, "dashed")]
    over = [Dot(at[0], Each(heights), 6, fill=colours.PURPLE, tween=True), probe_mark(trace.probe)]
    keys = [*legend, _SUPPORT, NEW_POINT]
    fits = plane(problem, "Predict y = x₂ from x₁", under, over, keys, classes=False, drag=drag_probe)
    fits.equal = False

    errors, level = trace.network_errors, trace.svm_error
    marks = [
        Segment(0, level, problem.epochs, level, colour=colours.GREEN, width=3, dashed=True, tip="SVM"),
        *growing(trace.training.epochs, errors, steps, colours.PURPLE, tip="Network"),
    ]
    height = Axis("mean squared error", (0, 1.1 * max(errors.max(), trace.svm_error) or 1))
    progress = Chart("Training error", counting_axis("epoch", problem.epochs), height, marks=marks)
    return Scene([fits, progress], share=0.66, pace=4)
