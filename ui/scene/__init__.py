"""The language in which Python describes what the player shows."""

from ui.scene.marks import Box, Curve, Dot, Drawing, Edge, Handle, Mark, Raster, Segment, Text
from ui.scene.panels import Axis, Cell, Chart, Diagram, Key, Panel, Row, Scene, Table
from ui.scene.tools import Changes, Gesture, Tool
from ui.scene.values import Each, Rich, either, numbers, plotly_text

__all__ = [
    "Axis", "Box", "Cell", "Changes", "Chart", "Curve", "Diagram", "Dot", "Drawing", "Each", "Edge", "Gesture",
    "Handle", "Key", "Mark", "Panel", "Raster", "Rich", "Row", "Scene", "Segment", "Table", "Text", "Tool",
    "either", "numbers", "plotly_text",
]  # fmt: skip
