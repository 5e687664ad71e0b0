"""What a question gives, drawn with no results."""

from typing import Any

from engine.networks.small_network import SmallNetwork
from engine.numbers import show
from ui.figures.network_diagram import SIGNS, NetworkDiagram
from ui.scene import Panel

from .network import headings


def diagram(problem: Any) -> Panel | None:
    if not isinstance(problem, SmallNetwork):
        return None
    sizes = problem.sizes
    net = NetworkDiagram(sizes, 200 * len(sizes), 22 + 95 * max(sizes))
    net.headings(headings(problem))
    for i, x in enumerate(problem.inputs):
        net.unit(0, i, show(x))
    for k, j in net.units(1):
        net.unit(k, j, f"b = {show(problem.layers[k - 1].biases[j])}")
    for k, j, i in net.links():
        w = problem.layers[k - 1].weights[j][i]
        net.link(k, j, i, [w], show(w) if net.labels_every_link(k) else None)
    return net.diagram("", legend=SIGNS)
