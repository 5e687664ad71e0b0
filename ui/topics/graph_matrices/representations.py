"""The five representations of a graph in one diagram, and the room that each takes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.graphs.graph import cell_id, edge_id
from engine.numbers import Ints, counted, show
from engine.topics.graph_matrices.representations import RepresentationsTrace, entry_id, offset_id
from engine.topics.graph_matrices.storage import FORMS, MAX_LINEAR_NODES, StorageTrace
from engine.topics.graph_matrices.working import laplacian_corner, laplacian_id
from ui.editors.graph_drawing import Style
from ui.figures.curves import moving_dot, up_to
from ui.figures.groups import in_group
from ui.figures.signs import sign_colour
from ui.scene import Axis, Cell, Chart, Curve, Diagram, Each, Key, Mark, Row, Scene, Table, Text, colours
from ui.scene.future import from_step

from .grids import axis_names, background, entry_box, graph_panels, grid, heading

_WIDEST = 620
_MIN_BLOCK, _MAX_BLOCK, _MIN_LIST = 152, 200, 116  # the minimum sizes are those of the headings
_ARRAYS_LEFT, _ARRAY_ROW, _ARRAYS_HEIGHT = 66, 26, 210
_FAINT = 0.45
_MAX_LISTED = 11


@dataclass
class _FormsLayout:
    trace: RepresentationsTrace
    steps: Ints

    @property
    def block(self) -> int:
        """The room for a matrix and its names, across and down."""
        return min(max(26 * (self.trace.size + 1), _MIN_BLOCK), _MAX_BLOCK)

    @property
    def side(self) -> float:
        return min(36, self.block / (self.trace.size + 1))

    @cached_property
    def weighted(self) -> bool:
        return bool((self.trace.values != 1).any())

    @property
    def max_listed(self) -> int:
        return 4 if self.weighted else _MAX_LISTED

    @cached_property
    def longest_list(self) -> int:
        return int(np.diff(self.trace.offsets[: self.trace.size + 1]).clip(1, self.max_listed).max())

    @cached_property
    def width(self) -> float:
        """No more than the contents need, since a phone scales the diagram to fit."""
        lists = max(self.side + 16 + self.longest_list * (48 if self.weighted else 26), _MIN_LIST)
        return min(max(2 * self.block + 12 + lists, _ARRAYS_LEFT + 22 * self.trace.entries), _WIDEST)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The row and column of each entry that has a step."""
        trace = self.trace
        return list(
            zip(trace.rows[: trace.entries].tolist(), trace.columns[: trace.entries].tolist(), strict=True)
        )

    @cached_property
    def opacities(self) -> dict[tuple[int, int | None], Each]:
        """The opacity of what each step writes: faint until that step."""
        return {
            place: Each([1 if now >= step else _FAINT for now in self.steps.tolist()])
            for step, place in enumerate(self.trace.plan)
        }

    def edges(self, i: int, j: int) -> list[str]:
        return [edge_id(i, j)] if self.trace.graph.directed else [edge_id(i, j), edge_id(j, i)]

    def stored(self, i: int, j: int, value: float) -> dict[str, Any]:
        """The style and the highlights of anything that stands for the edge from i to j."""
        k = self.pairs.index((i, j)) if (i, j) in self.pairs else None
        names = self.trace.graph.nodes
        return {
            "groups": [*self.edges(i, j), *([] if k is None else [entry_id(k)])],
            "highlights": self.edges(i, j),
            "opacity": self.opacities[i, k],
            "label_colour": colours.BLUE,
            "bold": True,
            "tip": f"{names[i]} → {names[j]}, weight {show(value)}",
        }

    def matrices(self, names: list[str]) -> list[Mark]:
        trace, graph, side = self.trace, self.trace.graph, self.side
        A, L = graph.dense(trace.size).tolist(), laplacian_corner(graph, trace.size).tolist()

        def adjacency(i: int, j: int) -> Style:
            zero = {"opacity": self.opacities[i, None], "label_colour": colours.MUTED}
            look = self.stored(i, j, A[i][j]) if A[i][j] else zero
            return {"text": show(A[i][j], 2), "id": cell_id(i, j), **look}

        def joined(i: int, j: int) -> Style:
            either_way = [edge_id(i, j), edge_id(j, i)] if L[i][j] < 0 else None
            return {
                "text": show(L[i][j]),
                "id": laplacian_id(i, j),
                "groups": either_way,
                "highlights": either_way,
                "opacity": self.opacities[i, None],
                "label_colour": sign_colour(L[i][j]),
                "bold": L[i][j] != 0,
            }

        left = [heading(0, 10, "Adjacency matrix A"), *grid(0, 20, side, side, names, adjacency)]
        right = [
            heading(self.block + 8, 10, "Laplacian L = D − S"),
            *grid(self.block + 4, 20, side, side, names, joined),
        ]
        return [*in_group("adjacency", left), *in_group("laplacian", right)]

    def lists(self, names: dict[int, str]) -> list[Mark]:
        trace, side, weighted, max_listed = self.trace, self.side, self.weighted, self.max_listed
        left = 2 * self.block + 12
        room = self.width - left - side - 16
        w = min(room / self.longest_list, 56 if weighted else 36)
        marks: list[Mark] = [heading(left, 10, "Adjacency list")]
        for i in range(trace.size):
            y, name, onward = 20 + (i + 1) * side, names[i], trace.graph.links_from(i)[0]
            marks.append(entry_box(left, y, side, side, name, label_colour=colours.MUTED, bold=True))
            marks.append(entry_box(left + side - 3, y, 18, side, "→", label_colour=colours.MUTED))
            x, cut = left + side + 16, len(onward) > max_listed
            for place, j in enumerate(onward[: max_listed - cut].tolist()):
                value = trace.values[trace.offsets[i] + place]
                text = names[j] + f":{show(value, 2)}" * weighted
                marks.append(background(x + place * w + 1, y + 1, w - 2, side - 2))
                marks.append(
                    entry_box(x + place * w, y, w, side, text, id=f"list{i}-{j}", **self.stored(i, j, value))
                )
            if cut or not len(onward):
                end, text = (x + (max_listed - 1) * w, "…") if cut else (x, "∅")
                marks.append(entry_box(end, y, w, side, text, label_colour=colours.MUTED))
        return marks

    def arrays(self, top: float) -> list[Mark]:
        trace, base = self.trace, self.trace.problem.index_base
        cut = trace.entries < len(trace.values)
        looks = [self.stored(i, j, trace.values[k]) for k, (i, j) in enumerate(self.pairs)]

        def array(
            form: str, y: float, name: str, texts: list[str], styles: list[Any], more: bool
        ) -> list[Mark]:
            w = min(44, (self.width - _ARRAYS_LEFT) / max(len(texts) + more, 1))
            cells = [
                entry_box(
                    _ARRAYS_LEFT + k * w, y, w, _ARRAY_ROW, text, **{"id": f"{form}-{name}{k}", **style}
                )
                for k, (text, style) in enumerate(zip(texts, styles, strict=True))
            ]
            return [
                Text(_ARRAYS_LEFT - 8, y + _ARRAY_ROW / 2, name, anchor="end", colour=colours.MUTED, size=16),
                background(_ARRAYS_LEFT, y + 1, len(texts) * w, _ARRAY_ROW - 2),
                *cells,
                *([entry_box(_ARRAYS_LEFT + len(texts) * w, y, w, _ARRAY_ROW, "…")] * more),
            ]

        offsets = [str(offset + base) for offset in trace.offsets[: trace.size + 1].tolist()]
        rows, columns = ([str(pair[end] + base) for pair in self.pairs] for end in (0, 1))
        values = [show(value, 2) for value in trace.values[: trace.entries].tolist()]
        bounds = [self.offset(i) for i in range(trace.size + 1)]
        y = [top + 22 + line * _ARRAY_ROW + 28 * (line > 2) for line in range(6)]
        csr = [
            heading(0, y[0] - 12, "Compressed sparse row (CSR)"),
            *array("csr", y[0], "offset", offsets, bounds, trace.size < trace.graph.n),
            *array("csr", y[1], "column", columns, looks, cut),
            *array("csr", y[2], "value", values, looks, cut),
        ]
        coordinates = [
            heading(0, y[3] - 12, "Coordinate list"),
            *array("coordinate", y[3], "row", rows, looks, cut),
            *array("coordinate", y[4], "column", columns, looks, cut),
            *array("coordinate", y[5], "value", values, looks, cut),
        ]
        return [*in_group("csr", csr), *in_group("coordinates", coordinates)]

    def offset(self, i: int) -> Style:
        """Pointing at an offset highlights the row that starts there."""
        row = [(k, j) for k, (source, j) in enumerate(self.pairs) if source == i]
        return {
            "id": offset_id(i),
            "groups": [edge for _, j in row for edge in self.edges(i, j)],
            "highlights": [entry_id(k) for k, _ in row],
            "opacity": self.opacities[i - 1, None] if i else None,
            "label_colour": colours.PURPLE,
            "bold": True,
        }


def five_forms(trace: RepresentationsTrace, steps: Ints) -> Scene:
    graph, base, layout = trace.graph, trace.problem.index_base, _FormsLayout(trace, steps)
    listed = {j for i in range(trace.size) for j in graph.links_from(i)[0][:_MAX_LISTED].tolist()}
    nodes = sorted(listed.union(range(trace.size)))
    names = axis_names(graph, nodes, layout.side, base)
    marks = [
        *layout.matrices(names[: trace.size]),
        *in_group("lists", layout.lists(dict(zip(nodes, names, strict=True)))),
        *layout.arrays(layout.block + 28),
    ]

    for mark in marks:
        if isinstance(mark.opacity, Each):  # the pale entries
            mark.so_far = {"shown": Each(np.equal(mark.opacity.values, 1), [False])}

    def edge(a: int, b: int) -> Style:
        own = [entry_id(k) for k, pair in enumerate(layout.pairs) if edge_id(*pair) in layout.edges(a, b)]
        return {"groups": [*layout.edges(a, b), *own]}

    title = "Five representations (later steps fill in the pale entries)"
    counts = (trace.size, graph.n, "nodes"), (trace.entries, len(trace.values), "entries")
    so_far: dict[str, str] | None = {"title": "Five representations"}
    if parts := [f"{shown} of {whole:,} {things}" for shown, whole, things in counts if shown < whole]:
        title, so_far = f"The first {', and '.join(parts)}", None
    drawing = graph_panels(graph, "Graph, with each node's index", lambda i: {"caption": str(i + base)}, edge)
    forms = Diagram(title, layout.width, layout.block + 28 + _ARRAYS_HEIGHT, marks, so_far=so_far)
    if drawing:
        return Scene([*drawing, forms], share=0.41, pace=1)
    rows = [
        Row([str(i + base), graph.label(i, 24), f"{len(graph.links_from(i)[0]):,}"])
        for i in range(trace.size)
    ]
    return Scene([forms, Table("Nodes", ["Index", "Name", "Out-degree"], rows)], share=0.65, pace=1)


def storage(trace: StorageTrace, steps: Ints) -> Scene:
    n, log = trace.n, trace.n > MAX_LINEAR_NODES
    # A log axis has no 0, so an empty graph sits at its end.
    density = 100 * trace.entries.clip(int(log)) / n**2
    top = float(trace.sizes["list"].max()) * (2 if log else 1.05)
    looks: list[tuple[str, Any]] = [
        (colours.ORANGE, "square"),
        (colours.GREEN, "triangle"),
        (colours.BLUE, "circle"),
        (colours.PURPLE, "diamond"),
    ]
    own = float(density[trace.own])
    marks: list[Mark] = [
        Curve([own, own], [int(log), top], colour=colours.MUTED, dashed=True, width=1.5, tip="this graph"),
        Text(own, top, "this graph", anchor="start" if own < 50 else "end", dx=6 if own < 50 else -6, dy=12),
    ]
    for form, (colour, shape) in zip(FORMS, looks, strict=True):
        size = trace.sizes[form].clip(int(log)).astype(np.float64)
        marks.append(up_to(density[steps], Curve(density, size, colour=colour, width=3)))
        tip = f"{FORMS[form]}, at this step"
        marks.append(moving_dot(density, size, steps, colour, r=7, shape=shape, id=form, tween=True, tip=tip))
    ticks = {"dtick": 1} if log else {}
    chart = Chart(
        f"Space for {counted(n, 'node')}",
        Axis(
            "density e/n² (%)", (float(density[0]) / 1.5, 150) if log else (-2, 102), log=log, options=ticks
        ),
        Axis("numbers stored", (int(log), top), log=log, options=ticks),
        marks=marks,
        legend=[Key(name, *look) for name, look in zip(FORMS.values(), looks, strict=True)],
    )
    title = f"This graph: n = {n:,}, e = {trace.entries[trace.own]:,}"
    drawing = graph_panels(trace.graph, title)
    return Scene([drawing[0] if drawing else _own_sizes(trace, title, steps), chart], share=0.41, pace=3)


def _own_sizes(trace: StorageTrace, title: str, steps: Ints) -> Table:
    def row(form: str) -> Row:
        size = int(trace.sizes[form][trace.own])
        thousands = min(3, (len(str(8 * size)) - 1) // 3)
        room = f"{8 * size / 1000**thousands:.4g} {['B', 'kB', 'MB', 'GB'][thousands]}"
        count = Cell(f"{size:,}", shade=0.6 * (form in trace.smallest(trace.own)))
        return Row([FORMS[form], *from_step(trace.own, steps, [count, room])])

    return Table(
        title,
        ["Representation", "Numbers", "At 8 bytes each"],
        [row(form) for form in FORMS],
        row_headers=True,
    )
