"""The scenes of many updates, of the gradient check, and of the cost of backpropagation."""

import numpy as np

from engine.numbers import Floats, Ints, counted, show, subscript
from engine.topics.backprop.cost import CostTrace
from engine.topics.backprop.gradient_check import EPSILONS, CheckTrace
from engine.topics.backprop.training import ManyUpdatesTrace
from ui.figures.axes import counting_axis, log_axis, span
from ui.figures.curves import growing, spread
from ui.figures.network_diagram import SIGNS, NetworkDiagram
from ui.figures.per_frame import per_frame
from ui.figures.signs import brief
from ui.figures.traces import line
from ui.scene import Axis, Cell, Chart, Curve, Dot, Each, Key, Panel, Rich, Row, Scene, Table, Tool, colours
from ui.scene.future import from_step
from ui.scene.tools import type_field

from .network import headings, typeable

_TYPE = Tool("Type", "Click a weight or a neuron to type its starting weight or bias.", on_type=type_field)
_CURVE_POINTS = 120
_SMALLEST_LOSS, _SMALLEST_GAP = 1e-20, 1e-17
_DEEPEST = 10


def _texts(values: Floats, prefix: str = "") -> Each:
    return per_frame([prefix + brief(value) for value in values.tolist()])


def training(trace: ManyUpdatesTrace, steps: Ints) -> Scene:
    states = [trace.state(step) for step in steps.tolist()]
    a = [np.array(layer) for layer in zip(*(state.a for state in states), strict=True)]
    losses = np.array([state.losses for state in states])
    panels = [_learning_network(trace, steps, a), _loss_curve(trace, steps, losses.mean(axis=1))]
    return Scene([*panels, _samples(trace, steps, a[-1], losses)], share=0.58, pace=12)


def _learning_network(trace: ManyUpdatesTrace, steps: Ints, a: list[Floats]) -> Panel:
    problem, sample, frames = trace.problem, trace.sample(steps), np.arange(len(steps))
    net = NetworkDiagram(problem.sizes, 590, 370)
    net.headings(headings(problem))
    for k, j, i in net.links():
        w = trace.weights[k - 1][steps, j, i]
        label = _texts(w) if net.labels_every_link(k) else None
        net.link(k, j, i, w, label, **typeable(problem, "w", k, (j, i)))
    for i in range(problem.sizes[0]):
        net.unit(0, i, _texts(trace.x[sample, i]))
    for k, j in net.units(1):
        net.unit(k, j, _texts(a[k - 1][frames, j, sample]), **typeable(problem, "b", k, (j,)))
        net.note(k, j, 1, _texts(trace.biases[k - 1][steps, j], "b = "))
    return net.diagram("Network", legend=SIGNS, tools=[_TYPE])


def _loss_curve(trace: ManyUpdatesTrace, steps: Ints, at_steps: Floats) -> Panel:
    known = dict(zip(steps.tolist(), at_steps.tolist(), strict=True))
    updates = np.union1d(steps, spread(trace.steps, _CURVE_POINTS))
    losses = np.array([known.get(step) or trace.state(step).losses.mean() for step in updates.tolist()])
    losses, name = losses.clip(_SMALLEST_LOSS), "mean loss" if len(trace.x) > 1 else "loss"
    if losses.max() > 100 * losses.min():
        title, up = "Loss curve, log scale", log_axis(name, losses.min() / 2, 2 * losses.max(), ticks=4)
    else:
        title, up = "Loss curve", Axis(name, (0, 1.15 * losses.max()), options={"nticks": 4})
    marks = growing(updates, losses, updates.searchsorted(steps), colours.BLUE)
    return Chart(title, counting_axis("update", trace.steps - 1), up, marks=marks)


def _samples(trace: ManyUpdatesTrace, steps: Ints, outputs: Floats, losses: Floats) -> Panel:
    if len(trace.x) == 1:
        rows = [
            Row([f"ŷ{subscript(j + 1)}", Cell(_texts(outputs[:, j, 0])), show(y)])
            for j, y in enumerate(trace.y[0])
        ]
        return Table("Outputs", ["output", "now", "target"], rows, row_headers=True)

    def listed(values: Floats) -> str:
        return ", ".join(map(brief, values.tolist()))

    rows = []
    for s, (x, y) in enumerate(zip(trace.x, trace.y, strict=True)):
        now = Cell(Each([listed(frame) for frame in outputs[:, :, s]]))
        loss = from_step(0, steps, _texts(losses[:, s]))
        rows.append(Row([listed(x), listed(y), now, loss], id=f"sample{s}"))
    return Table("Samples", ["input x", "target y", "output ŷ", "loss"], rows)


def check(trace: CheckTrace, steps: Ints) -> Scene:
    rows = []
    columns = zip(trace.parameters, trace.gradients, trace.estimates, trace.gaps, trace.agree, strict=True)
    for step, ((quantity, k, index), gradient, estimate, gap, agrees) in enumerate(columns):
        symbol = Rich(f"{quantity}_{{{''.join(str(j + 1) for j in index)}}}^{{({k})}}")
        verdict = Cell("✓" if agrees else "✗", colour=colours.GREEN if agrees else colours.RED)
        results: list[str | Cell] = [show(gradient, 7), show(estimate, 7), brief(gap, 2), verdict]
        rows.append(
            Row([symbol, *results], id=f"step{step}", so_far={"since": int(steps.searchsorted(step))})
        )
    titles = ["", "gradient", "estimate g", "difference", "agree"]
    gaps = np.array([trace.gaps_by_epsilon(step) for step in steps.tolist()]).clip(_SMALLEST_GAP, 1e30)
    now = trace.gaps[steps].clip(_SMALLEST_GAP, 1e30)
    marks = [
        Curve(EPSILONS, Each(gaps), colour=colours.BLUE, width=3, tip="The difference"),
        Dot(trace.problem.epsilon, Each(now), 7, fill=colours.PURPLE),
    ]
    across = (min(EPSILONS[0], trace.problem.epsilon) / 3, 3 * max(EPSILONS[-1], trace.problem.epsilon))
    up = (_SMALLEST_GAP / 10, 10 * np.nanmax([now.max(), 1e-3, *gaps.ravel()]))
    chart = Chart(
        "Error of this estimate at each ε",
        Axis("step size ε", across, log=True),
        Axis("difference (0 is drawn at 10⁻¹⁷)", up, log=True),
        marks=from_step(0, steps, marks),
        legend=[Key("your ε", colours.PURPLE, "circle")],
    )
    return Scene(
        [Table("Backpropagation and numerical estimates", titles, rows, row_headers=True), chart], pace=1
    )


def cost(trace: CostTrace, steps: Ints) -> Scene:
    sizes = trace.problem.sizes
    net = NetworkDiagram(sizes, 560, 400)
    net.headings([Rich(f"n_{{{k}}} = {size}") for k, size in enumerate(sizes)])
    for k, j, i in net.links():
        net.link(k, j, i)
    for k, j in net.units():
        net.unit(k, j)
    costs = trace.by_depth(_DEEPEST)
    keys = [Key("naive chain rule", colours.ORANGE, "square"), Key("backpropagation", colours.BLUE, "circle")]
    curves = []
    for key, counts in zip(keys, np.array(list(costs.values()), float).T, strict=True):
        marker = {"symbol": key.shape, "size": 9}
        curves.append(
            line(list(costs), counts, key.colour, 3, name=key.label, mode="lines+markers", marker=marker)
        )
    chart = Chart(
        f"With more layers of {counted(trace.widest, 'neuron')}",
        Axis(
            f"layers (your network has {len(sizes) - 1})", span(list(costs), room=0.05), options={"dtick": 1}
        ),
        Axis(
            "multiplications",
            (min(map(min, costs.values())) / 2, 2 * max(map(max, costs.values()))),
            log=True,
            options={"dtick": 1},
        ),
        from_step(trace.steps - 1, steps, curves),
        legend=keys,
    )
    return Scene([net.diagram("Paths to the loss"), chart], pace=0.4)
