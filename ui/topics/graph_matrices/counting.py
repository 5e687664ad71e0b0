"""Scenes that count with matrices: walks by powers of A, and spanning trees by a determinant."""

from itertools import pairwise

import numpy as np

from engine.graphs.graph import cell_id, edge_id
from engine.numbers import Ints, show
from engine.topics.graph_matrices.spanning_trees import MAX_SHOWN, TreesTrace
from engine.topics.graph_matrices.walks import GraphWalks, WalksTrace, whole_if_exact
from engine.topics.graph_matrices.working import laplacian_id
from ui.editors.graph import HEIGHT, WIDTH, is_drawable
from ui.editors.graph_drawing import Style, node_places, weight_label
from ui.figures.signs import sign_colour
from ui.scene import (
    Box,
    Changes,
    Diagram,
    Drawing,
    Each,
    Gesture,
    Handle,
    Mark,
    Panel,
    Rich,
    Row,
    Scene,
    Table,
    Text,
    Tool,
    colours,
    either,
)
from ui.scene.future import from_step, given, held_back

from .grids import axis_names, graph_panels, grid

_WIDTH, _HEIGHT = 570, 180
_MAX_IN_A_PRODUCT = 6
_THUMBNAILS_ACROSS = 6


def _choose_entry(problem: GraphWalks, gesture: Gesture) -> Changes:
    return {"source": gesture.key[0], "target": gesture.key[1]}


_CHOOSE = Tool("Entry", "Click an entry of the power to see the walks that it counts.", on_mark=_choose_entry)


def _power(p: int) -> Rich:
    return Rich({0: "I", 1: "A"}.get(p, f"A^{{{p}}}"))


def _compact(value: float) -> str:
    return show(whole_if_exact(value) if value < 1e6 else float(value), 2)


def _hold_back_entries(trace: WalksTrace, steps: Ints, powers: list[int], marks: list[Mark]) -> None:
    """An entry that has a step of its own waits for it. The others come with the first step of their power."""
    firsts = {power: step for step, (power, _) in reversed(list(enumerate(trace.sums)))}
    own = {(power, cell_id(trace.source, j)): step for step, (power, j) in enumerate(trace.sums)}
    for mark in marks:
        if mark.id:
            since = np.array([own.get((power, mark.id), firsts[power]) for power in powers])
            held_back(Each(steps >= since, steps > since), given(mark), label="?", label_colour=colours.MUTED)


def _powers(trace: WalksTrace, steps: Ints) -> Diagram:
    graph, shown = trace.graph, trace.shown
    powers = [trace.sums[min(step, len(trace.sums) - 1)][0] for step in steps.tolist()]
    texts = [[[_compact(value) for value in row] for row in matrix] for matrix in trace.powers.tolist()]
    in_full = len(shown) <= _MAX_IN_A_PRODUCT and trace.powers.max() < 1000
    block = _WIDTH / 3 - 12 if in_full else _WIDTH
    w, h = min(block / (len(shown) + 1), 70), min(_HEIGHT / (len(shown) + 1), 36)
    names = axis_names(graph, shown, w)

    def entry(which: list[int], i: int, j: int) -> Style:
        values = [texts[p][i][j] for p in which]
        return {
            "text": Each(values),
            "label_colour": either([text == "0" for text in values], colours.MUTED, colours.INK),
        }

    def result(i: int, j: int) -> Style:
        ends = [graph.nodes[shown[i]], graph.nodes[shown[j]]]
        chosen = {
            "handle": Handle(ends),
            "id": cell_id(shown[i], shown[j]),
            "tip": f"From {ends[0]} to {ends[1]}",
        }
        return {**entry(powers, i, j), **chosen, "bold": True}

    left = _WIDTH - block
    marks = grid(left, 0, w, h, names, result)
    _hold_back_entries(trace, steps, powers, marks)
    title = [_power(p) for p in powers]
    if in_full:
        lower, n = [p - 1 for p in powers], len(shown)
        marks += given(grid(0, 0, w, h, names, lambda i, j: entry(lower, i, j)))
        marks += grid(left / 2, 0, w, h, names, lambda i, j: entry([1] * len(powers), i, j))
        for place, node in enumerate(shown):
            x, y = left / 2 + (place + 1) * w + 3, (place + 1) * h + 3
            marks.append(Box(w + 2, y, n * w - 4, h - 6, groups=[f"row{node}"], colour="none", width=0))
            marks.append(Box(x, h + 2, w - 6, n * h - 4, groups=[f"column{node}"], colour="none", width=0))
        marks += [Text(x - 7, h * (n + 2) / 2, sign, size=22) for x, sign in ((left / 2, "×"), (left, "="))]
        title = [Rich(f"{_power(p - 1).text} × A = {_power(p).text}") for p in powers]
    part = "" if len(shown) == graph.n else f", at {len(shown)} of {graph.n:,} nodes"
    titles = Each([Rich(f"{name.text}{part} (from a row to a column)") for name in title])
    return Diagram(given(titles), _WIDTH, _HEIGHT, marks, tools=[_CHOOSE])


def walks(trace: WalksTrace, steps: Ints) -> Scene:
    graph, numbers = trace.graph, (steps - len(trace.sums)).tolist()
    moves = [list(pairwise(walk)) for walk in trace.walks]
    weighted = trace.problem.weights == "multiplied"
    A = graph.dense(graph.n if is_drawable(graph) else 0)

    def edge(a: int, b: int) -> Style:
        ways = [(a, b)] if graph.directed else [(a, b), (b, a)]
        turns = [[turn for turn, move in enumerate(walk, 1) if move in ways] for walk in moves]
        now = [turns[number] if number >= 0 else [] for number in numbers]
        flows = [
            (7 if moves[number][used[0] - 1] == (a, b) else -7) if used else 0
            for number, used in zip(numbers, now, strict=True)
        ]
        in_walks = [f"walk{number}" for number, used in enumerate(turns) if used]
        weight = weight_label(float(A[a, b])) if weighted else ""
        has_opposite = graph.directed and a != b and A[b, a]
        return {
            "groups": [edge_id(*way) for way in ways] + in_walks,
            "colour": either(flows, colours.ORANGE, colours.MUTED),
            "flow": Each(flows),
            "label": Each([", ".join(f"#{turn}" for turn in used) or weight for used in now]),
            "label_at": 0.3 if has_opposite else None,
        }

    ends = {trace.target: "end", trace.source: "start, end" if trace.source == trace.target else "start"}
    title = either(
        [number >= 0 for number in numbers],
        "One walk, with its moves numbered",
        "The edges of these walks are highlighted",
    )
    drawing = graph_panels(graph, title, lambda i: {"caption": ends.get(i, "")}, edge)
    rows = [
        Row([str(number + 1), trace.walk_text(walk), *[show(float(weight))] * weighted], id=f"walk{number}")
        for number, (walk, weight) in enumerate(zip(trace.walks, trace.walk_weights, strict=True))
    ]
    for number, row in enumerate(rows):
        row.so_far = {"since": int(steps.searchsorted(len(trace.sums) + number))}
    which = "The walks" if len(rows) == trace.answer["count"] else f"The first {len(rows)} walks"
    listing = Table(
        f"{which} of length {trace.problem.length}",
        ["No.", "Walk", *["Weight"] * weighted],
        rows
        or [
            Row(
                ["", "There is none.", *[""] * weighted],
                so_far={"since": int(steps.searchsorted(trace.steps - 1))},
            )
        ],
        so_far={"title": f"Walks of length {trace.problem.length}"},
    )
    return Scene([*drawing, _powers(trace, steps), listing], share=0.43 if drawing else 0.55, pace=0.8)


def _elimination(trace: TreesTrace, plan: list[tuple[str, int]], steps: Ints) -> Diagram:
    size, last = min(trace.graph.n, MAX_SHOWN), len(trace.operations)
    done = [{"degree": 0, "strike": 0, "operation": place + 1}.get(stage, last) for stage, place in plan]
    matrices = {count: trace.matrix(count)[:size, :size].tolist() for count in set(done)}
    texts = {count: [[show(value) for value in row] for row in matrix] for count, matrix in matrices.items()}
    text_colours = {
        count: [[sign_colour(value) for value in row] for row in matrix] for count, matrix in matrices.items()
    }
    struck = [stage != "degree" for stage, _ in plan]
    faint = either(struck, 0.3, 1)
    height = _HEIGHT + 10 if trace.trees else 2 * _HEIGHT
    w, h = min(_WIDTH / (size + 1), 76), min(height / (size + 1), 44)
    left = (_WIDTH - (size + 1) * w) / 2

    def entry(i: int, j: int) -> Style:
        return {
            "text": Each([texts[count][i][j] for count in done]),
            "label_colour": Each([text_colours[count][i][j] for count in done]),
            "id": laplacian_id(i, j),
            "highlights": [edge_id(i, j), edge_id(j, i)] if trace.L[i, j] < 0 else None,
            "opacity": faint if trace.removed in (i, j) else None,
            "bold": i == j,
        }

    marks = grid(left, 0, w, h, axis_names(trace.graph, range(size), w), entry)
    rows = {laplacian_id(i, j): i for i in range(size) for j in range(size)}
    for mark in marks:
        if mark.id in rows and ("degree", rows[mark.id]) in trace.plan:
            step = trace.plan.index(("degree", rows[mark.id]))
            from_step(step, steps, mark, label="?", label_colour=colours.MUTED)
    if trace.removed < size:
        x, y = left + (trace.removed + 1.5) * w, (trace.removed + 1.5) * h
        cross = f"M{left + w} {y}h{size * w}M{x} {h}v{size * h}"
        marks.append(Drawing(cross, colour=colours.MUTED, width=1.5, shown=Each(struck)))
    part = "" if size == trace.graph.n else f" (first {size} of {trace.graph.n:,} nodes)"
    titles = [
        "M during Gaussian elimination"
        if count
        else ("M: L without one row and column" if out else "Laplacian L") + part
        for count, out in zip(done, struck, strict=True)
    ]
    return Diagram(Each(titles), _WIDTH, height, marks)


def _gallery(trace: TreesTrace, current: list[int]) -> Diagram:
    count = len(trace.trees)
    across = 4 if count <= 4 else _THUMBNAILS_ACROSS
    down = min(3, -(-count // across))
    w, h, each = _WIDTH / across, min(_HEIGHT / down, 110), across * down
    places = ((node_places(trace.graph) / (WIDTH, HEIGHT)) * (w - 12, h - 12) + 6).round(1).tolist()
    dots = "".join(f"M{x} {y}h0" for x, y in places)
    pages = np.maximum(current, 0) // each
    open_at = [Each((pages == page).tolist()) if count > each else None for page in range(count // each + 1)]
    marks: list[Mark] = []
    for number, tree in enumerate(trace.trees):
        page, place = divmod(number, each)
        x, y, shown = place % across * w, place // across * h, open_at[page]
        lines = "".join("M{} {}L{} {}".format(*places[a], *places[b]) for a, b in tree)
        marks += [
            Box(
                x + 4,
                y + 4,
                w - 8,
                h - 8,
                fill=colours.PANEL,
                width=0,
                radius=6,
                id=f"tree{number}",
                shown=shown,
            ),
            Drawing(lines, x, y, colour=colours.GREEN, width=2.5, shown=shown),
            Drawing(dots, x, y, colour=colours.INK, width=6 if trace.graph.n <= 12 else 3, shown=shown),
        ]
        held_back(Each(np.array(current) >= number), marks[-3:])
    titles = [
        f"Trees {page * each + 1} to {min(count, (page + 1) * each)} of {count}" for page in pages.tolist()
    ]
    gallery = Diagram(
        Each(titles) if count > each else "Every spanning tree; point at one", _WIDTH, _HEIGHT, marks
    )
    held_back(Each(np.array(current) >= 0), gallery, title="Spanning trees")
    return gallery


def trees(trace: TreesTrace, steps: Ints) -> Scene:
    graph, plan = trace.graph, [trace.plan[step] for step in steps.tolist()]
    current = [place if stage == "tree" else -1 for stage, place in plan]
    drawable = is_drawable(graph)
    A = graph.dense(graph.n if drawable else 0)

    def edge(a: int, b: int) -> Style:
        # Of two opposite arcs, one stands for the pair.
        stands = A[a, b] > 0 and (a < b or not A[b, a])
        within = [stands and (min(a, b), max(a, b)) in tree for tree in trace.trees]
        now = [number >= 0 and within[number] for number in current]
        return {
            "groups": [edge_id(b, a), *(f"tree{number}" for number, used in enumerate(within) if used)],
            "colour": either(now, colours.GREEN, colours.MUTED),
            "width": either(now, 5, 2.5),
            "opacity": either(
                [used or number < 0 for used, number in zip(now, current, strict=True)], 1, 0.4
            ),
            "label": None,
        }

    title = "Graph (directions, weights and self-loops are ignored)"
    panels: list[Panel] = [*graph_panels(graph, title, edge_style=edge), _elimination(trace, plan, steps)]
    if trace.trees and drawable:
        panels.append(_gallery(trace, current))
    return Scene(panels, share=0.43, pace=1)
