"""NeuroStep's mathematics. It loads neither Streamlit nor Plotly, so it also serves notebooks."""

from engine.kinds import solve
from engine.problem import InputError, Problem
from engine.trace import Trace

__all__ = ["InputError", "Problem", "Trace", "solve"]
