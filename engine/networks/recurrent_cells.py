"""One time step of each recurrent cell: on nodes, on arrays, or on symbols of working.

The LSTM's is `layers.lstm_equations`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.networks.activation_functions import Activation, activation

SIGMOID, TANH = activation("sigmoid"), activation("tanh")


class Arithmetic(NamedTuple):
    """How the equations are carried out."""

    weigh: Callable[[str, list[Any]], Any]  # weigh("r", [h, x]) is Wᵣ[h; x] + bᵣ
    activate: Callable[[Activation, Any], Any]
    wire: Callable[[str, Any], Any]  # may record a named value, or put another in its place

    def layer(self, name: str, f: Activation, *parts: Any) -> Any:
        """f(W[parts] + b), on the wire `name`. Its weighted sum is on the wire `z_name`."""
        return self.wire(name, self.activate(f, self.wire(f"z_{name}", self.weigh(name, list(parts)))))


def elman_equations(do: Arithmetic, x: Any, h: Any, f: Activation = TANH) -> Any:
    """The next h. The hidden state is fed back."""
    return do.layer("h", f, h, x)


def jordan_equations(do: Arithmetic, x: Any, y: Any, f: Activation = TANH, g: Activation = SIGMOID) -> Any:
    """The next y. The output is fed back."""
    h = do.layer("h", f, y, x)
    return do.layer("y", g, h)


def leaky_equations(do: Arithmetic, x: Any, h: Any, alpha: Any, f: Activation = TANH) -> Any:
    """The next h, which keeps the fixed share α of the last."""
    a = do.layer("a", f, h, x)
    return do.wire("h", alpha * h + (1 - alpha) * a)


def gru_equations(do: Arithmetic, x: Any, h: Any, f: Activation = TANH) -> Any:
    """The next h, as in Cho et al. (2014): the update gate u is the share that is kept."""
    r = do.layer("r", SIGMOID, h, x)
    u = do.layer("u", SIGMOID, h, x)
    a = do.layer("a", f, do.wire("reset", r * h), x)
    return do.wire("h", do.wire("kept", u * h) + do.wire("added", (1 - u) * a))


def deep_equations(do: Arithmetic, x: Any, h: Any, depth: int, f: Activation = TANH) -> Any:
    """The next h, after `depth` layers inside the unit: a1, a2, … and h itself. Depth 1 is Elman's cell."""
    parts = [h, x]
    for k in range(1, depth):
        parts = [do.layer(f"a{k}", f, *parts)]
    return do.layer("h", f, *parts)
