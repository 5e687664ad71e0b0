"""Scenes of an RBF network under gradient descent, and beside an MLP."""

import itertools
from collections.abc import Sequence

import numpy as np

from engine.numbers import Floats, Ints
from engine.topics.rbf.descent import DescentTrace
from engine.topics.rbf.growth import GrowthTrace
from engine.topics.rbf.locality import LocalityTrace
from engine.topics.rbf.race import RaceTrace
from ui.figures.axes import counting_axis, log_axis, span
from ui.figures.curves import growing, up_to
from ui.scene import Axis, Chart, Curve, Diagram, Dot, Drawing, Each, Key, Mark, Scene, Segment, Text, colours
from ui.scene.future import from_step, with_before

from .curve import CENTRE_LEVEL, CurvePlot
from .two_step import centre_dot, new_point_dot

RBF, MLP, EXACT = colours.PURPLE, colours.TEAL, colours.MUTED
_BOTH = [Key("RBF network", RBF), Key("MLP", MLP, "dashed")]
_PSEUDO_INVERSE = Key("pseudo-inverse", EXACT, ahead=True)
_SAMPLES = 64
_DECADES = 6


def _costs(runs: Sequence[tuple[Floats, str]], best: float, epochs: Ints) -> Chart:
    """Each run's cost up to the frame's epoch, over the whole of it drawn faintly."""
    top = max(max(costs.max() for costs, _ in runs), 1e-30)
    floor = max(max(costs[0] for costs, _ in runs), 1e-30) * 10.0**-_DECADES
    bottom, last = max(floor, min(best, *(costs.min() for costs, _ in runs))), max(1, int(epochs[-1]))
    level = max(best, floor / 10)
    marks: list[Mark] = [
        Segment(0, level, last, level, colour=EXACT, width=1.5, tip="Pseudo-inverse", ahead=True)
    ]
    for costs, colour in runs:
        xs = np.unique(np.r_[0, epochs].clip(max=len(costs) - 1))
        ys, now = costs[xs].clip(floor / 10), np.searchsorted(xs, epochs, "right")
        name = "MLP" if colour == MLP else "RBF network"
        marks += growing(xs, ys, now - 1, colour, dashed=colour == MLP, tip=name)
    up = log_axis("cost E", bottom / 2, top * 2)
    return Chart("Cost on the training points", counting_axis("epoch", last), up, marks=marks)


def descent(trace: DescentTrace, steps: Ints) -> Scene:
    run, fit, j, epochs = trace.history, trace.fit, trace.shown_unit, steps + 1
    plot = CurvePlot(trace.problem)
    grid = plot.grid(_SAMPLES, run.centres[-1].clip(*plot.across))

    def after(epochs: Ints) -> list[Mark]:
        terms = np.array([run.features(epoch, grid) * run.w[epoch] for epoch in epochs])
        centres = [centre_dot(k, Each(c), CENTRE_LEVEL, RBF) for k, c in enumerate(run.centres[epochs].T)]
        centres[j].colour, centres[j].id = colours.GREEN, "bump"
        return [
            plot.curve(grid, terms[..., j], colour=colours.GREEN, dashed=True),
            plot.curve(grid, terms.sum(axis=2), colour=RBF, width=3.5),
            *centres,
        ]

    exact = plot.curve(grid, fit.predict(grid), colour=EXACT, width=1.5, ahead=True)
    legend = [
        Key("gradient descent", RBF),
        Key(f"weighted basis function {j + 1}", colours.GREEN, "dashed"),
        _PSEUDO_INVERSE,
    ]
    chart = plot.chart("The fit", [exact, *with_before(after(epochs), after(steps[:1]))], legend=legend)
    return Scene([chart, _costs([(run.costs, RBF)], fit.cost, epochs)], share=0.6, pace=6)


def race(trace: RaceTrace, steps: Ints) -> Scene:
    plot = CurvePlot(trace.problem)
    grid = plot.grid(_SAMPLES, trace.fit.centres[:, 0])
    rbf, mlp = zip(*(trace.outputs(step, grid) for step in steps.tolist()), strict=True)
    under = [
        plot.curve(grid, trace.fit.predict(grid), colour=EXACT, width=1.5, ahead=True),
        plot.curve(grid, mlp, colour=MLP, width=3, dashed=True),
        plot.curve(grid, rbf, colour=RBF, width=3),
    ]
    costs = _costs([(trace.history.costs, RBF), (trace.mlp_costs, MLP)], trace.fit.cost, steps)
    fits = plot.chart("The two fits", under, legend=[*_BOTH, _PSEUDO_INVERSE])
    return Scene([fits, costs], share=0.6, pace=10)


def locality(trace: LocalityTrace, steps: Ints) -> Scene:
    x, y = trace.problem.lesson
    reached = trace.outputs(trace.steps, trace.fit.x)
    plot = CurvePlot(trace.problem, [x], [y, reached.min(), reached.max()])
    grid = plot.grid(100, [x, *trace.fit.centres[:, 0]])
    before, after = trace.outputs(0, grid), np.array([trace.outputs(step + 1, grid) for step in steps])
    up = span(after - before, 0, room=0.1)
    under: list[Mark] = []
    changes: list[Mark] = [Segment(x, up[0], x, up[1], colour=colours.RED, width=1, tip="The new point")]
    for k, colour in enumerate((RBF, MLP)):
        style = {"colour": colour, "width": 3, "dashed": colour == MLP, "tween": True}
        under += [
            plot.curve(grid, before[k], colour=colour, width=1, opacity=0.5),
            plot.curve(grid, after[:, k], **style),
        ]
        changes.append(plot.curve(grid, after[:, k] - before[k], tip=str(_BOTH[k].label), **style))
        from_step(0, steps, [under[-1], changes[-1]])
    centres = [centre_dot(j, c, CENTRE_LEVEL, RBF) for j, c in enumerate(trace.fit.centres[:, 0])]
    fits = plot.chart("Before (thin) and now", [*under, *centres], [new_point_dot((x, y))], _BOTH)
    change = Chart(
        "Change in the output", Axis("input x", plot.across), Axis("now − before", up), marks=changes
    )
    return Scene([fits, change], share=0.56, pace=3)


def _lattice(n: int, d: int) -> tuple[str, str]:
    """SVG paths of the grid's lines and its centres. The third axis recedes, and the fourth repeats the cube."""
    side = {1: 340, 2: 230, 3: 170}.get(d, 270 / n)
    axes = np.array([[1, 0], [0, -1], [0.43, -0.31], [0, 0]]) * side / (n - 1)
    axes[3, 0] = 1.6 * side
    indices = np.array(list(itertools.product(range(n), repeat=d)))
    places = indices @ axes[:d]
    places -= (places.max(axis=0) + places.min(axis=0)) / 2
    lines = "".join(
        f"M{x:.0f} {y:.0f}l{dx:.0f} {dy:.0f}"
        for axis, (dx, dy) in enumerate(axes[: min(d, 3)] * (n - 1))
        for x, y in places[indices[:, axis] == 0].tolist()
    )
    return lines, "".join(f"M{x:.0f} {y:.0f}h.1" for x, y in places.tolist())


def growth(trace: GrowthTrace, steps: Ints) -> Scene:
    n, d = trace.problem.per_axis, np.arange(1, trace.steps + 1)
    drawn = 4 if n <= 5 else 3
    grids: list[Mark] = []
    for k, size in enumerate((16, 13, max(7, 24 / n), max(3, 18 / n))[:drawn], 1):
        (lines, dots), shown = _lattice(n, k), Each(np.minimum(d[steps], drawn) == k, [False])
        grids += [
            Drawing(lines, 250, 150, colour=colours.FAINT, width=1, shown=shown),
            Drawing(dots, 250, 150, colour=RBF, width=size, shown=shown),
        ]
    captions = [
        f"{count:,} centres" + (f": {n ** (k - drawn):,} copies of this" if k > drawn else "")
        for k, count in enumerate(trace.centres, 1)
        if k - 1 in steps
    ]
    grid = Diagram(
        "A grid of centres", 500, 320, [*grids, Text(250, 300, Each(captions, [""]), size=17, bold=True)]
    )
    marks: list[Mark] = []
    for name, counts, colour in (("rbf", trace.centres, RBF), ("mlp", trace.mlp_weights, MLP)):
        marks += [
            up_to(d[steps], Curve(d, counts, colour=colour, width=3, dashed=colour == MLP)),
            from_step(
                0,
                steps,
                Dot(
                    Each(d[steps]),
                    Each([counts[step] for step in steps]),
                    7,
                    id=name,
                    fill=colour,
                    tween=True,
                ),
            ),
        ]
    across = Axis("inputs d", (0.5, trace.steps + 0.5), options={"dtick": 1})
    up = log_axis("count", 1, 5 * max(trace.centres[-1], trace.mlp_weights[-1]))
    legend = [Key("basis functions M", RBF), Key("the MLP's weights and biases W", MLP, "dashed")]
    chart = Chart("Size of the network", across, up, marks=marks, legend=legend)
    return Scene([grid, chart], share=0.5, pace=1)
