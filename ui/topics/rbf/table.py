"""The table that fills as the two-step procedure runs: centres, widths and weights above the rows of Φ."""

from typing import Any

import numpy as np

from engine.numbers import Ints, show, without_rounding_error
from engine.topics.rbf.steps import TwoStepTrace
from ui.figures.signs import brief
from ui.scene import Cell, Each, Rich, Row, Table, colours
from ui.scene.values import Label

_MAX_ROWS = 60


def unit_colour(j: int) -> str:
    return colours.SERIES[j % len(colours.SERIES)]


def _brief(value: float) -> str:
    return brief(without_rounding_error(value, 1, 1e-12))


def phi_table(trace: TwoStepTrace[Any], steps: Ints) -> Table:
    fit, units = trace.fit, trace.fit.units

    def from_step(step: int, value: Any, before: Any = "") -> Each:
        hidden = int(np.searchsorted(steps, step))
        return Each([before] * hidden + [value] * (len(steps) - hidden), [before] * (not step))

    def unit_row(name: Label, texts: list[Each], last: Label = "", **options: Any) -> Row:
        cells = [Cell(text, pick=f"centre:{j}") for j, text in enumerate(texts)]
        return Row([name, *cells, *[last] * fit.has_bias, "", ""], **options)

    solved, places = trace.step_of("weights"), trace.centres_at(steps).T.tolist()
    names = ["t"] if len(places) == 1 else ["t: x₁", "t: x₂"]
    rows = [
        unit_row(name, [Each([_brief(value) for value in path]) for path in paths])
        for name, paths in zip(names, places, strict=True)
    ]
    sigmas = [from_step(trace.step_of("widths", j), _brief(sigma)) for j, sigma in enumerate(fit.sigmas)]
    weights = [from_step(solved, _brief(w)) for w in fit.w]
    rows += [unit_row("σ", sigmas), unit_row("w", weights[:units], weights[-1], id="weights")]
    for i, entries in enumerate(fit.phi[:_MAX_ROWS, :units].round(3).tolist()):
        known, pick = trace.step_of("row", i), f"point:{i}"
        cells = [Cell(from_step(known, f"{phi:.2f}"), shade=from_step(known, phi, 0)) for phi in entries]
        for j, cell in enumerate(cells):
            cell.id, cell.pick = f"phi{i}-{j}", f"phi:{i}:{j}"
        ones = [from_step(known, "1")] * fit.has_bias
        output = Cell(from_step(solved, _brief(fit.y_hat[i])), pick=pick)
        rows.append(Row([Cell(f"row {i + 1}", pick=pick), *cells, *ones, show(fit.y[i]), output]))
    phis = [Rich(f"φ_{{{j + 1}}}") for j in range(units)]
    columns: list[Label] = ["", *phis, *["bias"] * fit.has_bias, "y", "ŷ"]
    cut = f", first {_MAX_ROWS} rows" if len(fit.y) > _MAX_ROWS else ""
    return Table(f"Centres t, widths σ, weights w and Φ{cut}", columns, rows, row_headers=True)
