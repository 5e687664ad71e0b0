"""What a question gives, drawn with no results."""

from dataclasses import replace
from typing import Any

import numpy as np

from ui.figures.plane import is_square, plane_axes
from ui.scene import Chart, Dot, Key, Panel, colours

from . import grid


def diagram(problem: Any) -> Panel | None:
    if problem.kind == "q_learning":
        return replace(grid.sketch(problem).panels[0], title="")
    return _points_and_centres(problem) if problem.kind == "kmeans_clustering" else None


def _points_and_centres(problem: Any) -> Chart:
    centres = [
        Dot(x, y, 12, shape="diamond", colour=colours.PURPLE, label=str(j), size=13)
        for j, (x, y) in enumerate(problem.centres or (), 1)
    ]
    points = [Dot(x, y, 6, fill=colours.INK, caption=f"#{i}") for i, (x, y) in enumerate(problem.points, 1)]
    everything = np.array([*problem.points, *(problem.centres or ())])
    legend = [Key("point", colours.INK, "circle"), Key("starting centre", colours.PURPLE, "diamond")]
    return Chart(
        "", *plane_axes(everything), marks=[*centres, *points], equal=is_square(everything), legend=legend
    )
