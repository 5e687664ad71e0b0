"""Pictures for this topic's questions on ideas."""

from engine.topics.membrane.action_potential import SpikeTrace
from ui.scene import Axis, Chart, Curve, colours

from .anatomy import plain_neuron
from .charts import voltage_axis

__all__ = ["plain_neuron", "voltage_curve"]


def voltage_curve(trace: SpikeTrace) -> Chart:
    """The first half of the run, in one colour, since the view's colours name the phases."""
    t, v = trace.recording.t, trace.recording.v
    curve = Curve(t.round(2), v.round(2), colour=colours.INK, width=3)
    return Chart("", Axis("time (ms)", (0, t[-1] / 2)), voltage_axis(v, (-90, 40)), marks=[curve])
