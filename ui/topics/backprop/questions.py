"""Functions for the expressions in questions.toml."""

from engine import solve
from engine.networks.small_network import SmallNetwork
from ui.figures.network_diagram import SIGNS, NetworkDiagram
from ui.figures.signs import brief
from ui.scene import Diagram

from .network import headings


def output(problem: SmallNetwork, inputs: list[float]) -> float:
    return float(solve(problem.replace(inputs=inputs)).answer["outputs"][0])


def network(problem: SmallNetwork) -> Diagram:
    """The inputs and the weights. The neurons are empty, so that a badge fits in each."""
    net = NetworkDiagram(problem.sizes, 620, 270)
    net.headings(headings(problem))
    for k, j in net.units():
        net.unit(k, j, None if k else brief(problem.inputs[j]))
    for k, j, i in net.links():
        w = problem.layers[k - 1].weights[j][i]
        net.link(k, j, i, [w], brief(w))
    return net.diagram("", legend=SIGNS)
