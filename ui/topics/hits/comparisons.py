"""Scenes that compare the methods of HITS with one another, and its rankings with PageRank's."""

from itertools import pairwise

import numpy as np

from engine.graphs.graph import node_id
from engine.numbers import Ints
from engine.topics.hits.methods import HitsMethodsTrace
from engine.topics.hits.model import LETTERS, SIDES
from engine.topics.hits.rankings import MAX_RANKED, MEASURES, RankingsTrace
from ui.editors.graph import is_drawable
from ui.editors.graph_drawing import scores_from_step
from ui.figures.graph_scores import score_table
from ui.figures.iteration_charts import falling_chart
from ui.scene import Box, Cell, Diagram, Each, Mark, Panel, Rich, Scene, Segment, Text, colours
from ui.scene.future import from_step

from .scores import list_title, listed_nodes, score_text, scored_graph

_COLOURS = (colours.BLUE, colours.ORANGE, colours.GREEN)
_WASHES = (colours.BLUE_WASH, colours.ORANGE_WASH, colours.GREEN_WASH)
_LEFT_TO_RIGHT = (0, 2, 1)  # PageRank in the middle, next to both of the others
_WIDTH, _HEIGHT, _HEADER = 500, 360, 30


def methods(trace: HitsMethodsTrace, steps: Ints) -> Scene:
    graph, history, now = trace.graph, trace.history, trace.iterations[steps]
    nodes, iterates = listed_nodes(trace.eigenvector.scores), [history[k] for k in now.tolist()]
    headings: list[Rich | Each] = []
    columns = []
    for side in SIDES:
        letter, colour = LETTERS[side], _COLOURS[side]
        headings += [
            Each([Rich(f"{letter}_{{{k}}}") for k in now.tolist()]),
            Rich(letter),
            Rich(f"{letter}_{{svd}}"),
        ]
        columns.append([Cell(Each([score_text(both[side, node]) for both in iterates])) for node in nodes])
        for direct in (trace.eigenvector, trace.svd):
            cells = [Cell(score_text(score), colour=colour) for score in direct.scores[side, nodes]]
            columns.append(from_step(0, steps, cells))
    title = list_title(graph, "Iteration, eigenvector and SVD")
    ks = np.unique(np.r_[now[now > 0], 1])
    gaps = np.array([trace.gap(history[k]) for k in ks.tolist()])
    panels: list[Panel] = [
        score_table(graph, title, nodes, headings, columns, pick=False),
        falling_chart("Distance from the eigenvector's scores", "distance", gaps, now, None, ks=ks),
    ]
    if is_drawable(graph):
        panels.insert(0, scored_graph(graph, "Scores in this iteration", np.array(iterates), pick=False))
    return Scene(panels, share=0.52)


def rankings(trace: RankingsTrace, steps: Ints) -> Scene:
    graph, visits = trace.graph, np.full(trace.graph.n, trace.steps - 1)
    visits[list(trace.visited)] = np.arange(len(trace.visited))
    if is_drawable(graph):
        drawing = scored_graph(graph, "Hubs and authorities", trace.hits_scores[np.newaxis])
        first: Panel = scores_from_step(visits, steps, graph, drawing)
    else:
        nodes = np.array(trace.visited)
        places = [[f"{place:,}" for place in row] for row in trace.places[:, nodes].tolist()]
        first = table = score_table(
            graph, "Positions of the best nodes in each ranking", nodes, MEASURES, places, pick=True
        )
        for step, row in enumerate(table.rows):
            row.so_far = {"since": int(steps.searchsorted(step))}
    return Scene([first, _ranking_columns(trace, steps, visits)], share=0.52, pace=0.5)


def _ranking_columns(trace: RankingsTrace, steps: Ints, visits: Ints) -> Diagram:
    """The rankings side by side, with a line joining each node's places. `visits` has each node's step."""
    names, orders = trace.graph.nodes, trace.orders[:, :MAX_RANKED]
    pitch = min(56, (_HEIGHT - _HEADER) / orders.shape[1])
    card = 112 if len(names) <= MAX_RANKED and max(map(len, names)) <= 2 else 142
    lefts = dict(zip(_LEFT_TO_RIGHT, np.linspace(3, _WIDTH - card - 3, 3).tolist(), strict=True))
    ys = [
        {node: _HEADER + (row + 0.5) * pitch for row, node in enumerate(order)} for order in orders.tolist()
    ]
    marks: list[Mark] = [
        from_step(
            visits[node],
            steps,
            Segment(
                lefts[a] + card,
                y,
                lefts[b],
                ys[b][node],
                colour=colours.MUTED,
                width=1.5,
                groups=[node_id(node)],
            ),
        )
        for a, b in pairwise(_LEFT_TO_RIGHT)
        for node, y in ys[a].items()
        if node in ys[b]
    ]
    height, digits = min(34, pitch - 5), 3 if len(names) <= 100 else 5
    for measure, left in lefts.items():
        marks.append(
            Text(left + card / 2, 14, MEASURES[measure], colour=_COLOURS[measure], size=17, bold=True)
        )
        for node, y in ys[measure].items():
            place, score = trace.places[measure, node], trace.scores[measure, node]
            marks += [
                Box(
                    left, y - height / 2, card, height, radius=6, fill=_WASHES[measure], colour=_COLOURS[measure],
                    width=1, groups=[node_id(node)], highlights=[node_id(node)], pick=f"node:{node}",
                    tip=f"{names[node]}: {MEASURES[measure]} {score:.6g}",
                ),
                Text(left + 6, y, f"{place}.", anchor="start", colour=colours.MUTED, size=14),
                Text(left + 28, y, trace.graph.label(node, 6), anchor="start", size=15, bold=True),
                Text(left + card - 6, y, f"{score:.{digits}f}", anchor="end", size=15),
            ]  # fmt: skip
            from_step(visits[node], steps, marks[-4:])
    whole = len(names) <= MAX_RANKED
    title = "Three rankings" if whole else f"The top {MAX_RANKED} of each ranking"
    return Diagram(title, _WIDTH, _HEADER + pitch * orders.shape[1], marks)
