"""Scenes of forecasting with a reservoir."""

import numpy as np

from engine.data.series import outline
from engine.numbers import Ints, show
from engine.topics.echo_state.forecast import FIRST_FORECAST, METHODS, POWERS, EchoForecastTrace
from ui.editors.series import series_chart, value_range
from ui.figures.axes import log_axis
from ui.figures.curves import lines_up_to, moving_dot
from ui.figures.signs import SIGNED
from ui.figures.traces import line
from ui.scene import (
    Axis,
    Box,
    Chart,
    Curve,
    Diagram,
    Dot,
    Each,
    Handle,
    Key,
    Mark,
    Raster,
    Scene,
    Segment,
    Text,
    Tool,
    colours,
    numbers,
)
from ui.scene.future import from_step
from ui.scene.marks import Shape

_COLOURS = {"reservoir": colours.BLUE, "time_delay": colours.ORANGE, "last_value": colours.MUTED}
_SHAPES: dict[str, Shape] = {"reservoir": "circle", "time_delay": "square", "last_value": "diamond"}
_BUCKETS, _UNITS_SHOWN = 300, 20
_PENALTY = Tool(
    "Ridge",
    "Drag the diamond to set λ.",
    on_drag=lambda _, gesture: {"ridge": 10.0 ** round(np.clip(gesture.x, POWERS[0], POWERS[-1]))},
)


def three_forecasts(trace: EchoForecastTrace, steps: Ints) -> Scene:
    panels = [_held_out(trace, steps, list(METHODS)), _whole_series(trace), _scores(trace, steps)]
    return Scene(panels, arrange="above", share=0.54, pace=6)


def readout(trace: EchoForecastTrace, steps: Ints) -> Scene:
    panels = [_ridge_curve(trace, steps), _states(trace, steps), _held_out(trace, steps, ["reservoir"])]
    return Scene(panels, share=0.42, pace=6)


def _latest(trace: EchoForecastTrace, steps: Ints) -> tuple[Ints, Each]:
    """Each frame's forecast, and whether forecasting has begun."""
    return np.clip(steps - FIRST_FORECAST, 0, len(trace.times) - 1), Each(steps >= FIRST_FORECAST)


def _time_axis(trace: EchoForecastTrace) -> Axis:
    options = {"showgrid": False, "exponentformat": "none"}
    return Axis("time t", (trace.times[0] - 0.5, trace.times[-1] + 0.5), options=options)


def _held_out(trace: EchoForecastTrace, steps: Ints, methods: list[str]) -> Chart:
    (now, begun), times, places = _latest(trace, steps), trace.times, outline(trace.actual, _BUCKETS)
    upto = Each(np.searchsorted(places, now, "right"))
    marks: list[Mark] = []
    legend = [Key("true value", colours.FAINT)]
    for method in methods:
        values, colour, dashed = trace.forecasts[method], _COLOURS[method], method == "last_value"
        curve = Curve(times[places], values[places], upto=upto, colour=colour, dashed=dashed, shown=begun)
        dot = moving_dot(times, values, now, colour, r=5, shape=_SHAPES[method], id=method, shown=begun)
        marks = [curve, dot, *marks]
        legend.append(Key(METHODS[method], colour, "dashed" if dashed else _SHAPES[method]))
    up = Axis("x", value_range(trace.actual, *(trace.forecasts[method] for method in methods)))
    truth = line(times[places], trace.actual[places], colours.FAINT, 7)
    chart = Chart("Forecasts on the test set", _time_axis(trace), up, [truth], marks, legend=legend)
    return lines_up_to(times[now] - (steps < FIRST_FORECAST), chart)


def _whole_series(trace: EchoForecastTrace) -> Chart:
    problem = trace.problem
    (low, high), edge = value_range(problem.x), problem.split + 0.5
    marks = [
        Box(0.5, low, problem.split, high - low, fill=colours.GREEN, opacity=0.12),
        Segment(edge, low, edge, high, colour=colours.GREEN, id="training"),
    ]
    return series_chart(problem, "The series", marks, [Key("training", colours.GREEN_WASH, "area")])


def _scores(trace: EchoForecastTrace, steps: Ints) -> Diagram:
    now, begun = _latest(trace, steps)
    scores = {method: trace.running_rmse(method)[now] for method in METHODS}
    worst = np.max(list(scores.values()), axis=0)
    marks: list[Mark] = []
    for row, (method, rmse) in enumerate(scores.items()):
        y, length = 22 + 38 * row, 200 * rmse / np.where(worst > 0, worst, 1)
        marks += [
            Text(160, y, METHODS[method], anchor="end", size=16),
            Box(170, y - 13, Each(length), 26, fill=_COLOURS[method], shown=begun),
            Text(Each(178 + length), y, numbers(rmse), anchor="start", bold=True, size=16, shown=begun),
        ]
    return Diagram("Test error so far (RMSE)", 470, 120, marks)


def _states(trace: EchoForecastTrace, steps: Ints) -> Chart:
    (now, begun), times = _latest(trace, steps), trace.times
    states = trace.states[:: -(-len(times) // (2 * _BUCKETS)), :_UNITS_SHOWN].T
    columns = Each((now + 1) * states.shape[1] // len(times) * (steps >= FIRST_FORECAST))
    top, at = len(states) + 0.5, Each(times[now])

    return Chart(
        f"The states of {len(states)} of {trace.problem.size} units",
        _time_axis(trace),
        Axis("unit", (0.5, top), options={"showgrid": False}),
        marks=[
            Raster(
                times[0] - 0.5,
                0.5,
                len(times),
                len(states),
                states,
                low=-1,
                colours=SIGNED,
                so_far={"upto": columns},
            ),
            Segment(at, 0.5, at, top, shown=begun),
        ],
        legend=[Key("−1", colours.ORANGE, "square"), Key("+1", colours.BLUE, "square")],
    )


def _ridge_curve(trace: EchoForecastTrace, steps: Ints) -> Chart:
    floor = 1e-9 * trace.spread  # a perfect fit has no place on a log axis
    curve, at = np.maximum(trace.ridge_curve, floor), float(np.log10(trace.problem.ridge))
    training, held_out = (
        max(rmse, floor) for rmse in (trace.training_rmse, trace.answer["rmse"]["reservoir"])
    )
    low, high = curve.min() / 1.5, 1.5 * curve.max()
    ticks = POWERS[::4].astype(int).tolist()
    labels = {"tickvals": ticks, "ticktext": [f"10<sup>{show(power)}</sup>" for power in ticks]}
    handle = Handle("ridge", "x")
    chart = Chart(
        f"Error against penalty; now ‖v‖ = {show(np.linalg.norm(trace.v), 3)}",
        Axis("ridge penalty λ", (POWERS[0] - 0.6, POWERS[-1] + 0.6), options=labels | {"zeroline": False}),
        log_axis("RMSE", low, high),
        [line(POWERS, curve[:, 0], colours.GREEN, 3), line(POWERS, curve[:, 1], colours.BLUE, 3)],
        [
            Segment(at, low, at, high, colour=colours.MUTED, dashed=True, width=1, tip="this λ"),
            Dot(at, training, 6, fill=colours.GREEN, id="training"),
            Dot(
                at,
                held_out,
                8,
                shape="diamond",
                fill=colours.BLUE,
                id="ridge",
                handle=handle,
                tip="Penalty λ",
            ),
        ],
        legend=[Key("training", colours.GREEN, "circle"), Key("test", colours.BLUE, "diamond")],
        tools=[_PENALTY],
    )
    fitted, tested = FIRST_FORECAST - 1, trace.steps - 1
    from_step(fitted, steps, chart, title="Error against penalty")
    from_step(fitted, steps, chart.marks[1])
    from_step(tested, steps, chart.marks[2])
    chart.traces = [
        from_step(step, steps, each) for step, each in zip((fitted, tested), chart.traces, strict=True)
    ]
    return chart
