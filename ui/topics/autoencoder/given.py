"""What a question gives, drawn with no results."""

from typing import Any

from engine.numbers import show, subscript
from ui.figures.network_diagram import SIGNS, NetworkDiagram
from ui.scene import Panel


def diagram(problem: Any) -> Panel | None:
    if problem.kind != "autoencoder_step":
        return None
    width = len(problem.inputs)
    net = NetworkDiagram((width, len(problem.encoder), width), 600, 22 + 95 * max(2, width))
    net.headings(["input x̃" if problem.erased else "input x", "code c", "output x̂"])
    for k, j in net.units():
        net.unit(k, j, (show(problem.noisy_inputs[j]) if k == 0 else ("c", "x̂")[k - 1] + subscript(j + 1)))
    for k, j, i in net.links():
        w = (problem.encoder, problem.decoder)[k - 1][j][i]
        net.link(k, j, i, [w], show(w) if net.labels_every_link(k) else None)
    return net.diagram("", legend=SIGNS)
