"""The hand-sized autoencoder's wiring, and its loss."""

import numpy as np

from engine.numbers import Ints, show, subscript, typed
from engine.topics.autoencoder.step import STAGES, StepTrace
from ui.figures.axes import counting_axis
from ui.figures.curves import growing
from ui.figures.network_diagram import SIGNS, NetworkDiagram
from ui.scene import Axis, Chart, Diagram, Each, Handle, Scene, Tool, colours, numbers
from ui.scene.future import from_step
from ui.scene.tools import type_field

_TYPE = Tool("Type", "Click a weight to type its initial value.", on_type=type_field)


def _wiring(trace: StepTrace, steps: Ints) -> Diagram:
    problem, (times, stages) = trace.problem, np.divmod(steps, len(STAGES))
    inputs, passes = len(problem.inputs), [trace.passes[t] for t in times]
    net = NetworkDiagram((inputs, len(problem.encoder), inputs), 600, 310)
    going_back = stages >= STAGES.index("backward")
    net.headings(["Input x̃" if problem.erased else "Input x", "Code c", "Output x̂"])
    for j, (noisy, clean) in enumerate(zip(problem.noisy_inputs, problem.inputs, strict=True)):
        net.unit(0, j, show(noisy), dashed=j + 1 == problem.erased)
        target = f"target x{subscript(j + 1)} = {show(clean)}"
        net.note(2, j, 1, target, colour=colours.MUTED, shown=Each(~going_back))
    for k, field, history in ((1, "encoder", trace.encoders), (2, "decoder", trace.decoders)):
        weights = np.array(history)[times + (stages == STAGES.index("update"))]
        values = np.where(stages[:, np.newaxis] >= k - 1, [result.a[k - 1] for result in passes], np.nan)
        flow = Each(np.select([stages == k - 1, (stages == STAGES.index("backward")) & (k == 2)], [5, -5]))
        for j in range(net.sizes[k]):
            net.unit(k, j, Each(numbers(values[:, j]).values, [""]))
            deltas = numbers([result.delta[k - 1][j] for result in passes], pattern="δ = {}")
            net.note(k, j, 1, deltas, colour=colours.RED, shown=Each(going_back))
            for i in range(net.sizes[k - 1]):
                w, handle = weights[:, j, i], Handle([field, j, i], entry=typed(history[0][j, i]))
                tip = f"{field.capitalize()} weight, row {j + 1}, column {i + 1}"
                net.link(k, j, i, w, numbers(w), flow=flow, handle=handle, tip=tip)
    return net.diagram("Encoder W, then decoder V", legend=SIGNS, tools=[_TYPE])


def by_hand(trace: StepTrace, steps: Ints) -> Scene:
    losses, last = np.array([result.loss for result in trace.passes]), trace.updates
    known = np.maximum(steps - 1, 0) // len(STAGES)
    top = float(losses.max()) or 1.0
    x, y = counting_axis("Updates", last), Axis("Loss L", (-0.05 * top, 1.1 * top))
    marks = growing(np.arange(last + 1), losses, known, colours.BLUE, id="loss", shown=Each(steps > 0))
    from_step(1, steps, marks[1])
    chart = Chart("The loss after each update", x, y, marks=marks)
    return Scene([_wiring(trace, steps), chart], share=0.66, pace=1)
