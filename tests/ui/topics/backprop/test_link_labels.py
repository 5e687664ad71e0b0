from itertools import combinations

import numpy as np
import pytest

import engine
from engine.networks.small_network import reshaped
from pages.backprop import VIEWS
from ui.scene import Box, Each, Segment

SHAPES = [
    "1-1",
    "2-2-2",
    "3-3-3",
    "3-4-2",
    "4-4-4",
    "6-1",
    "1-6-1",
    "2-3-3-2",
    "5-6-5",
    "3-3-3-3-3",
    "6-6-6-6-6",
]


def drawn(view, shape):
    example = view.engine.examples["Mazur's example"]
    trace = engine.solve(example.replace(**reshaped(example, [int(n) for n in shape.split("-")])))
    steps = np.unique(np.linspace(0, trace.steps - 1, 12).astype(int))
    return trace, view.scene(trace, steps).panels[0], len(steps)


def at(value, frame):
    return value.values[frame] if isinstance(value, Each) else value


def boxes(diagram, frame):
    shown = (m for m in diagram.marks if isinstance(m, Box) and m.label and at(m.shown, frame) is not False)
    return [(at(m.x, frame), at(m.y, frame), m.w, m.h, at(m.label, frame), m.highlights) for m in shown]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("view", VIEWS[:3], ids=lambda view: view.name)
def test_no_label_covers_another_label_or_a_neuron(view, shape):
    _, diagram, frames = drawn(view, shape)
    for frame in range(frames):
        for (x1, y1, w1, h1, *a), (x2, y2, w2, h2, *b) in combinations(boxes(diagram, frame), 2):
            across, down = min(x1 + w1, x2 + w2) - max(x1, x2), min(y1 + h1, y2 + h2) - max(y1, y2)
            assert min(across, down) < 0.01, (frame, a, b)


def test_links_cross_only_before_their_labels():
    _, diagram, _ = drawn(VIEWS[0], "3-3-3")
    ends = {m.id: m.x2 for m in diagram.marks if isinstance(m, Segment) and m.id}
    labels = [(x, links[0]) for x, *_, links in boxes(diagram, 0) if links]
    assert len(labels) == 18 and all(x >= ends[link] for x, link in labels)


def test_a_gradient_is_shown_beside_its_weight_and_not_in_its_place():
    trace = engine.solve(VIEWS[0].engine.examples["Mazur's example"])
    diagram = VIEWS[0].scene(trace, np.array([0, trace.found_at("dL/dw", 2, (0, 0))])).panels[0]
    first, later = ([text for *_, text, links in boxes(diagram, f) if links == ["w2[1,1]"]] for f in (0, 1))
    assert (first, later) == (["0.4"], ["0.4", "∇ 0.0822"])  # Mazur's ∂E/∂w5 is 0.082167041
