"""Numbers and pictures for the questions on ideas."""

import math
from typing import Any

from ui.scene import Panel

from .cell import unnamed_cell


def constant_gates(a: float, f: float = 0.5, i: float = 0.5) -> dict[str, Any]:
    """One unit with weights of 0, and with the biases that give these values."""
    biases = {"f": math.log(f / (1 - f)), "i": math.log(i / (1 - i)), "a": math.atanh(a), "o": 0.0}
    return {gate: {"weights": [[0, 0]], "biases": [bias]} for gate, bias in biases.items()}


def wiring() -> Panel:
    return unnamed_cell()
