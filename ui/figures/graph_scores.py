"""Panels for any scores on a graph's nodes, and for any matrix over them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from engine.graphs.graph import Graph, cell_id, node_id
from engine.numbers import Floats, Ints, exact, show
from ui.figures.axes import named_axis
from ui.figures.matrices import shaded_matrix, strengths
from ui.scene import Axis, Box, Cell, Chart, Each, Key, Mark, Row, Table, plotly_text
from ui.scene.values import Label

MAX_LISTED = 40
MAX_BARS = 12
_MAX_ROW_CHARACTERS = 56


def decimals(value: float, places: int = 4) -> str:
    """With a fixed number of decimal places, or three significant digits if it is too small for that."""
    return f"{value:.{places}f}" if value == 0 or value >= 10.0 ** (1 - places) else show(value, 3)


def score_table(
    graph: Graph,
    title: Label,
    nodes: Ints,
    headings: Sequence[Label],
    cells: Sequence[Sequence[Any]],
    *,
    pick: bool,
) -> Table:
    """A row for each of `nodes`, which is highlighted with the node. `cells` holds the columns after the name."""
    rows = [
        Row([graph.label(node, 20), *row], id=node_id(node), pick=f"node:{node}" if pick else None)
        for node, *row in zip(nodes.tolist(), *cells, strict=True)
    ]
    return Table(title, ["Node", *headings], rows, row_headers=True)


def shaded(scores: Floats, places: int = 4) -> list[Cell]:
    largest = float(scores.max()) or 1
    return [Cell(decimals(score, places), shade=round(score / largest, 2)) for score in scores.tolist()]


def score_bars(
    graph: Graph, title: Label, quantity: str, nodes: Ints, series: Mapping[Key, Floats], top: float
) -> Chart:
    """Bars side by side for each of `nodes`. A series has a row for each frame, and is hollow if its key is a line."""
    width = 0.76 / len(series)
    marks: list[Mark] = [
        Box(
            place - 0.38 + order * width,
            0,
            0.9 * width,
            Each(values[:, place].clip(0, 2 * top)),
            fill=None if key.shape == "line" else key.colour,
            colour=key.colour,
            tween=True,
            tip=f"{graph.label(node)}: {key.label}",
        )
        for order, (key, values) in enumerate(series.items())
        for place, node in enumerate(nodes.tolist())
    ]
    names = [plotly_text(graph.label(node, 8)) for node in nodes.tolist()]

    across = "node" if len(nodes) == len(graph.nodes) else f"the {len(nodes)} top-ranked nodes"
    return Chart(
        title, named_axis(across, names), Axis(quantity, (0, 1.05 * top)), marks=marks, legend=list(series)
    )


def cells_of(table: Table) -> list[list[Any]]:
    """The cells of a matrix or of scores, without the names."""
    return [list(row.cells[1:]) for row in table.rows]


def entry_texts(matrix: Floats) -> list[list[str]]:
    """Fractions if all entries are simple ones; otherwise decimals."""
    if matrix.dtype == object:  # exact fractions
        texts = [[str(value).replace("-", "−") for value in row] for row in matrix.tolist()]
        if len(texts) * max(len(text) for row in texts for text in row) <= _MAX_ROW_CHARACTERS:
            return texts
        matrix = matrix.astype(np.float64)
    rows = matrix.round(14).tolist()
    if np.abs(matrix).max() <= 1 and all(exact(value).denominator <= 20 for value in matrix.ravel().tolist()):
        return [[str(exact(value)).replace("-", "−") for value in row] for row in matrix.tolist()]
    return [[show(x, 3 if abs(x) < 1 else 4) for x in row] for row in rows]


def matrix_table(
    graph: Graph,
    titles: Sequence[str],
    corners: Sequence[str],
    matrices: Sequence[Floats],
    stage: Sequence[int],
    *,
    pick: bool = False,
    id_of: Callable[[int, int], str] = cell_id,
) -> Table:
    """Shows the matrix, title and axis names of `stage[frame]`. Matrices may be the top left of larger ones."""
    size = len(matrices[0])
    part = "" if size == len(graph.nodes) else f" (first {size} of {len(graph.nodes):,} nodes)"
    texts, names = [*map(entry_texts, matrices)], [graph.label(node, 8) for node in range(size)]

    def links(i: int, j: int) -> dict[str, Any]:
        return {"id": id_of(i, j), "pick": f"cell:{i}:{j}" if pick else None}

    title, corner = Each([titles[now] + part for now in stage]), Each([corners[now] for now in stage])
    return shaded_matrix(
        title, names, names, texts, strengths(np.array(matrices, float)), stage, links, corner
    )
