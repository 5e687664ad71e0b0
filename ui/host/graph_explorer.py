"""A movable picture of part of a graph that is too large to draw, for exploring it and picking a node."""

import streamlit as st

from engine.graphs.graph import Graph
from engine.graphs.short_names import short
from engine.graphs.subgraphs import best_first, edges_among, neighbourhood
from engine.numbers import Floats, Ints, counted
from ui.host.text import plain, show_error
from ui.requests import Explorer

MAX_EXPLORED = 200
_MAX_EDGES = 1_500
_CENTRE = "explorer-centre"
# The picture is in a frame of its own, out of the theme's reach, so these suit both themes.
_NODE, _CHOSEN, _EDGE = "#3585e4", "#e8801a", "#8890a0"
_FONT = {"size": 22, "color": "#1b2330", "strokeWidth": 5, "strokeColor": "#ffffff"}


def explore(explorer: Explorer) -> None:
    """Shows the best nodes by their scores, or one node's neighbourhood."""
    graph, scores = explorer.graph, explorer.scores
    st.subheader("Explore the graph", anchor=False)
    left, right = st.columns(2)
    name = left.text_input(
        "Neighbourhood of", key=_CENTRE, placeholder="A node's name; leave empty for the best nodes"
    )
    limit = right.slider("Maximum number of nodes", 10, MAX_EXPLORED, 50, 10, key="explorer-most")
    centre = graph.index.get(name, graph.index.get(name.strip()))
    if name and centre is None:
        show_error(f"No node is called “{short(name, 40)}”, so the best nodes are shown.")
    candidates = best_first(scores) if centre is None else neighbourhood(graph, centre, scores)
    nodes = candidates[:limit]
    edges = list(edges_among(graph, nodes))
    shown_edges = sorted(edges, key=lambda ends: (centre not in ends, -scores[ends[0]] - scores[ends[1]]))[
        :_MAX_EDGES
    ]
    among = (
        f"{len(shown_edges):,} of the {len(edges):,}"
        if len(shown_edges) < len(edges)
        else f"the {len(edges):,}"
    )
    st.caption(
        f"{len(nodes):,} of {counted(len(candidates), 'node')}, and {among} edges among them. "
        "Drag, zoom, or click a node."
    )
    clicked = _picture(graph, scores, nodes, shown_edges, centre)
    picked = centre if clicked is None else clicked
    if picked is None:
        return
    st.markdown(f"**Node {plain(graph.nodes[picked])}** {plain(explorer.describe(picked))}")
    if picked != centre:
        st.button(
            f"Show the neighbourhood of {plain(graph.label(picked, 40))}",
            on_click=lambda: st.session_state.update({_CENTRE: graph.nodes[picked]}),
        )


def _picture(
    graph: Graph, scores: Floats, nodes: Ints, edges: list[tuple[int, int]], centre: int | None
) -> int | None:
    from streamlit_agraph import Config, Edge, Node, agraph

    places = {f"n{node}": node for node in nodes.tolist()}
    largest = float(scores[nodes].max()) or 1
    dots = []
    for key, node in places.items():
        size = 6 + 26 * (max(0.0, float(scores[node])) / largest) ** 0.5
        colour = _CHOSEN if node == centre else _NODE
        dot = Node(key, label=graph.label(node, 24), size=round(size, 1), color=colour, font=_FONT)
        dot.title = (
            ""  # the component would write a title into the page as HTML, and open it on a double click
        )
        dots.append(dot)
    config = Config(height=480, directed=graph.directed, solver="forceAtlas2Based")
    config.width = "100%"
    config.layout["randomSeed"] = 1
    config.physics["stabilization"]["iterations"] = 150
    lines = [Edge(f"n{a}", f"n{b}", color=_EDGE, smooth=False) for a, b in edges]
    return places.get(agraph(dots, lines, config))
