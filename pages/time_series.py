"""Dimensionality reduction: describing a long series with a few numbers."""

from collections.abc import Callable
from typing import Any

from engine.topics.time_series.algorithms import apca, haar, paa, pla
from engine.topics.time_series.comparison import UNIT, SeriesComparison
from ui.editors.controls import save_csv
from ui.editors.series import series_controls, sketch
from ui.form import Form
from ui.topics.time_series.comparison import equal_storage
from ui.topics.time_series.haar import adaptive_means
from ui.topics.time_series.segments import segment_by_segment
from ui.views import View

_MAX_DRAGGED_SEGMENTS = 64


def segment_controls(form: Form[Any]) -> None:
    form.slider("segments", "Segments N", 1, min(len(form.problem.x), _MAX_DRAGGED_SEGMENTS))
    if form.problem.kind == "pla":
        form.choice("boundaries", "Boundaries", {"equal": "Equal", "adaptive": "Adaptive"})
    if form.problem.kind == "apca":
        form.choice("method", "Boundaries", {"optimal": "Optimum", "haar": "Haar heuristic"})
    series_controls(form)


def comparison_controls(form: Form[SeriesComparison]) -> None:
    form.slider(
        "storage",
        "Maximum storage",
        UNIT,
        max(UNIT, min(len(form.problem.x), 20 * UNIT) // UNIT * UNIT),
        UNIT,
    )
    form.choice("picture", "Show", {"fits": "Fits", "residuals": "Residuals"})
    series_controls(form)


def download(rows: Callable[[Any], list[dict[str, Any]]]) -> Callable[[Form[Any], Any], None]:
    def button(form: Form[Any], trace: Any) -> None:
        save_csv(form, "Save the coefficients", f"{form.problem.kind}-coefficients.csv", lambda: rows(trace))

    return button


FLAT = {"series": [0] * 8}
SEGMENT_VIEW: dict[str, Any] = {
    "controls": segment_controls,
    "below": download(lambda trace: trace.fit.rows()),
    "sketch": sketch,
    "empty": {**FLAT, "segments": 2},
}
BEST_CUTS = [apca.least_errors, apca.backtrack]

VIEWS = [
    View(
        name="paa",
        title="PAA: equal segments",
        question="Dimensionality reduction: how well do segment means describe a series?",
        kind="paa",
        main=["segments"],
        scene=segment_by_segment,
        code=[paa.equal_cuts, paa.segment_means, paa.fractional_means],
        **SEGMENT_VIEW,
    ),
    View(
        name="pla",
        title="PLA: lines",
        question="Which line fits each segment best?",
        kind="pla",
        main=["segments", "boundaries"],
        scene=segment_by_segment,
        code=[pla.fit_lines, paa.segment_means, *BEST_CUTS],
        separate={"boundaries": "equal or adaptive, where PAA chooses how to split a point"},
        **SEGMENT_VIEW,
    ),
    View(
        name="apca",
        title="APCA: adaptive segments",
        question="Which segment boundaries give the least error?",
        kind="apca",
        main=["segments", "method"],
        scene=adaptive_means,
        code=[*BEST_CUTS, paa.segment_means, haar.haar_transform, haar.reconstruct, haar.merge_neighbours],
        **SEGMENT_VIEW,
    ),
    View(
        name="compare",
        title="Equal storage",
        question="Which method gives the least error for the same storage?",
        kind="series_comparison",
        main=["storage", "picture"],
        extra=True,
        scene=equal_storage,
        code=[paa.fractional_means, pla.fit_lines, *BEST_CUTS],
        controls=comparison_controls,
        below=download(lambda trace: trace.coefficient_rows()),
        sketch=sketch,
        empty=FLAT,
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
