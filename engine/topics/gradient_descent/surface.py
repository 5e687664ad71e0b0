"""Gradient descent with examples that are worth seeing as a surface."""

from typing import Literal

from engine.kinds import Kind, Preset

from .downhill import Descent, solve
from .examples import BANANA, HILLS, SADDLE


class DescentSurface(Descent):
    kind: Literal["descent_surface"] = "descent_surface"


_NEAR_SADDLE = {**SADDLE, "start": [-1.2, 0.001], "window": [[-1.4, 1.4], [-2.1, 2.1]]}

KIND = Kind(
    DescentSurface,
    solve,
    [
        Preset(
            "Several local minima",
            "The start decides which local minimum is found. Click the contour map to choose another start.",
            {**HILLS, "rate": 0.4, "updates": 50},
        ),
        Preset(
            "Leaving a saddle point",
            "The run almost stops at the saddle point. Then the small derivative in y grows, and f falls again.",
            {**_NEAR_SADDLE, "rate": 0.15, "updates": 60},
        ),
        Preset(
            "Curved valley",
            "The point reaches the bottom of the valley quickly, and then moves slowly along it towards (1, 1).",
            {**BANANA, "rate": 0.03, "updates": 80},
        ),
    ],
)
