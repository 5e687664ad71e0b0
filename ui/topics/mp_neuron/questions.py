"""Pictures for this topic's questions on ideas."""

import numpy as np

from engine.topics.mp_neuron.network import MpNetwork
from engine.topics.mp_neuron.working import node_id
from ui.scene import Diagram, Dot

from .layout import lay_out
from .rojas import RojasDiagram


def rojas_diagram(problem: MpNetwork, with_values: bool = False) -> Diagram:
    """No neuron shows its output. The inputs show their values if `with_values`."""
    layout, rows = lay_out(problem.inputs, problem.units, 360), np.array([problem.row])
    diagram = RojasDiagram(problem.circuit(), layout, rows, signals_shown=np.array([False])).diagram("")
    values = dict(zip(map(node_id, problem.inputs), problem.values, strict=True))
    for mark in diagram.marks if with_values else ():
        if isinstance(mark, Dot) and mark.id in values:
            mark.label = str(values[mark.id])
    return diagram
