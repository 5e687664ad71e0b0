"""Scenes of a series being replaced segment by segment."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.data.series import outline
from engine.numbers import Floats, Ints, show
from engine.topics.time_series.fits import Fit
from engine.topics.time_series.pla import PlaTrace
from engine.topics.time_series.segment_working import MAX_TABULATED, SegmentTrace
from ui.editors.series import MAX_DOTTED, series_chart, time_axis, value_range
from ui.figures.signs import brief
from ui.scene import Axis, Box, Cell, Chart, Curve, Dot, Each, Key, Mark, Panel, Row, Scene, Table, colours
from ui.scene.future import from_step, given

SHARE = 0.6
_MAX_DRAWN = 600
_BUCKETS = 300
_LEGEND = (Key("approximation x̂", colours.BLUE), Key("residual x − x̂", colours.ORANGE))


def strokes(left: Any, right: Any) -> Floats:
    """One coordinate of separate strokes, three entries for each."""
    return np.column_stack(np.broadcast_arrays(left, right, np.nan)).ravel()


def segment_strokes(fit: Fit) -> tuple[Floats, Floats]:
    return strokes(fit.edges[:-1], fit.edges[1:]), strokes(*fit.heights())


def residual_strokes(fit: Fit, buckets: int) -> tuple[Floats, Floats]:
    """A vertical stroke for each residual of a short series, or else one line through them."""
    residuals = fit.residuals()
    places = outline(residuals, buckets)
    if len(residuals) <= MAX_DOTTED:
        return strokes(places + 1, places + 1), strokes(0, residuals)
    return places.astype(np.float64) + 1, residuals[places]


def band(left: Floats, right: Floats, span: tuple[float, float]) -> Mark:
    left_edge, width = given(Each(left)), given(Each(right - left))
    return Box(left_edge, span[0], width, span[1] - span[0], fill=colours.BLUE_WASH, tip="this step")


def segment_by_segment(trace: SegmentTrace[Any], steps: Ints) -> Scene:
    fit = trace.fit
    current = np.array([trace.segment_at(step) for step in steps.tolist()])
    done = (steps + 1) // 2 if isinstance(trace, PlaTrace) else current
    span = value_range(fit.x, *fit.heights())
    marks = [band(fit.edges[current - 1], fit.edges[current], span), *fit_marks(fit, done, span)]
    if isinstance(trace, PlaTrace):
        centre = Each(trace.fit.lines.c[current - 1]), Each(fit.means[current - 1])
        dot = Dot(*centre, 6, shape="diamond", fill=colours.PURPLE, id="centre", tip="The centre (c, m)")
        marks.append(from_step(0, steps, dot))
    is_tabulated = trace.cost is not None and len(fit.x) <= MAX_TABULATED
    if is_tabulated:
        detail = _least_errors(trace, done)
    elif trace.cost is not None and len(fit) > 1:
        detail = _moved_boundary(trace, current)
        from_step(trace.steps - 1, steps, detail.marks)  # its errors are those of the whole fit
    else:
        detail = _coefficients(fit, done)
    chart = series_chart(
        trace.problem, "Series and segments", marks, _LEGEND[: 1 + (len(fit.x) <= MAX_DOTTED)], span
    )
    return Scene([chart, residual_chart(fit, done), detail], share=0.52 if is_tabulated else SHARE)


def fit_marks(fit: Fit, done: Ints, span: tuple[float, float]) -> list[Mark]:
    """The first `done` segments in each frame, and for a short series the residuals that they leave."""
    marks: list[Mark] = []
    if len(fit) <= MAX_DOTTED:
        inner = fit.edges[1:-1]
        ys = strokes(np.full(len(inner), span[0]), span[1])
        xs = strokes(inner, inner)
        marks.append(Curve(xs, ys, upto=Each(3 * done, [0]), colour=colours.FAINT, width=1, tip="boundary"))
    if len(fit.x) <= MAX_DOTTED:
        t = np.arange(1, len(fit.x) + 1)
        stems = strokes(t, t), strokes(fit.x, fit.approximation())
        marks.append(Curve(*stems, upto=Each(3 * fit.cuts[done], [0]), colour=colours.ORANGE, width=2.5))
    if len(fit) <= _MAX_DRAWN:
        (xs, ys), upto = segment_strokes(fit), 3 * done
    else:
        approximation = fit.approximation()
        places = outline(approximation, _MAX_DRAWN)
        xs, ys = places.astype(np.float64) + 1, approximation[places]
        upto = np.searchsorted(places, fit.cuts[done])
    style: dict[str, Any] = {"colour": colours.BLUE, "width": 4 if len(fit) <= MAX_DOTTED else 2}
    last = np.maximum(done - 1, 0)
    newest = (
        Each(np.column_stack([fit.edges[last], fit.edges[last + 1]])),
        Each(np.column_stack([heights[last] for heights in fit.heights()])),
    )
    preview = Curve(xs, ys, colour=colours.BLUE, width=2.5, opacity=0.5, ahead=True)
    return [
        preview,
        *marks,
        Curve(xs, ys, upto=Each(upto, [0]), **style),
        Curve(*newest, id="fit", shown=Each(done > 0, [False]), **style),
    ]


def residual_chart(fit: Fit, done: Ints) -> Panel:
    n, (t, residuals) = len(fit.x), residual_strokes(fit, _BUCKETS)
    if n <= MAX_DOTTED:
        upto, width = 3 * fit.cuts[done], float(np.clip(160 / n, 2, 8))
    else:
        upto, width = np.searchsorted(t, fit.cuts[done], "right"), 1.2
    curve = Curve(t, residuals, upto=Each(upto, [0]), colour=colours.ORANGE, width=width, tip="residual")
    preview = replace(curve, upto=None, opacity=0.25, ahead=True)
    limit = 1.15 * float(np.nanmax(abs(residuals))) if fit.sse else 1
    so_far = [f"Residuals: error so far E = {show(fit.totals[k - 1])}" if k else "Residuals" for k in done]
    up = Axis("x − x̂", (-limit, limit))
    return Chart(Each(so_far, ["Residuals"]), time_axis(n), up, marks=[preview, curve])


def _coefficients(fit: Fit, done: Ints) -> Panel:
    listed = np.unique(done[done > 0])
    records = fit.rows(listed - 1)
    rows = [
        Row([show(value) for value in record.values()], id=f"row{k}", since=int(np.searchsorted(done, k)))
        for k, record in zip(listed.tolist(), records, strict=True)
    ]
    names = ["k", *fit.coefficients(), "error e"]
    return Table("Coefficients", names, rows)


def _least_errors(trace: SegmentTrace[Any], done: Ints) -> Panel:
    E, cuts = trace.error_table, trace.fit.cuts

    def cell(k: int, j: int) -> str | Cell:
        if j < k:
            return ""
        shade = 0.5 if j == cuts[k] else None
        return from_step(k, done, Cell(brief(E[k, j]), id=f"cell{k}:{j}", pick=f"{k}:{j}", shade=shade))

    ends = range(1, E.shape[1])
    rows = [Row([str(k), *(cell(k, j) for j in ends)]) for k in range(1, len(E))]
    title = "Least error E(k, j) of j points in k segments"
    return Table(title, ["k \\ j", *map(str, ends)], rows, row_headers=True)


def _moved_boundary(trace: SegmentTrace[Any], current: Ints) -> Chart:
    fit = trace.fit
    boundary = np.minimum(current, len(fit) - 1)
    curves = {}
    for k in np.unique(boundary).tolist():
        errors = trace.errors_if_moved(k)
        places = outline(errors, 40)
        curves[k] = fit.cuts[k - 1] + 1.0 + places, errors[places]
    xs, ys = (Each([curves[k][axis] for k in boundary.tolist()]) for axis in (0, 1))
    marks = [
        Curve(xs, ys, colour=colours.PURPLE, width=2.5, tip="another end"),
        Dot(Each(fit.cuts[boundary]), fit.sse, 6, fill=colours.PURPLE, tip="the best end"),
    ]
    title = Each([f"If segment {k} ended elsewhere" for k in boundary.tolist()])
    spans = {k: value_range(errors) for k, (_, errors) in curves.items()}
    across = {"range": Each([fit.cuts[[k - 1, k + 1]] for k in boundary.tolist()]), "tickformat": ",d"}
    ticks = Each([1 if fit.cuts[k + 1] - fit.cuts[k - 1] < 8 else None for k in boundary.tolist()])
    up = Axis("error E", options={"range": Each([spans[k] for k in boundary.tolist()])})
    return Chart(title, Axis("last t of the segment", options=across | {"dtick": ticks}), up, marks=marks)
