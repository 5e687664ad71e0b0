"""Newton's method: go to the flat point of the quadratic that matches f here,  p ← p − H⁻¹∇f."""

from typing import Literal

import numpy as np

from engine.kinds import Kind, Preset

from .downhill import Descent, solve
from .examples import BANANA, RAVINE, SADDLE, TWO_DIPS


class NewtonMethod(Descent):
    kind: Literal["newton_method"] = "newton_method"
    method: Literal["newton"] = "newton"


def question(rng: np.random.Generator, difficulty: int) -> NewtonMethod:
    """A cubic, then a bowl, then a bowl whose curvature changes."""
    while True:
        a, b, x, y = rng.integers(2, 8), rng.integers(2, 10), rng.integers(1, 5), rng.integers(-3, 4)
        function = (f"x^3 + {a}x^2 - {b}x", f"{a}x^2 + xy + y^2 - {b}x", f"x^3 + xy + {a}y^2 - {b}x")
        problem = NewtonMethod(function=function[difficulty - 1], start=(float(x), float(y))[:difficulty])
        if solve(problem).path.updates:
            return problem.replace(updates=1) if difficulty == 1 else problem


KIND = Kind(
    NewtonMethod,
    solve,
    [
        Preset(
            "Fitting parabolas",
            "Each update goes to the minimum of the parabola with the same first and second derivatives as f.",
            TWO_DIPS,
        ),
        Preset("A quadratic", "The quadratic approximation equals f, so one update is enough.", RAVINE),
        Preset(
            "Curved valley",
            "A few updates reach the minimum at (1, 1), although not all of them reduce f.",
            {**BANANA, "start": [-1, 0.5]},
        ),
        Preset(
            "Converges to a maximum",
            "The second derivative is negative here, so the parabola has a maximum, and the method goes to it.",
            {**TWO_DIPS, "start": [-0.4]},
        ),
        Preset(
            "Converges to a saddle point",
            "Newton's method finds any point with a zero gradient. From here, gradient descent finds a minimum.",
            {**SADDLE, "start": [-2, 0.5]},
        ),
    ],
    question,
)
