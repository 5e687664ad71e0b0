"""The functions that can be plotted against one input z, and their properties."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from engine.networks.small_network import ACTIVATION_NAMES
from engine.numbers import show
from engine.working import Expression, function

Shape = Literal[
    "heaviside", "sign", "linear", "sigmoid", "bipolar_sigmoid", "tanh", "relu", "leaky_relu", "prelu", "elu",
    "maxout", "softmax", "rescaled_sigmoid",
]  # fmt: skip
_SPECIAL_TITLES = {"heaviside": "Heaviside", "maxout": "maxout", "rescaled_sigmoid": "2σ(2βz) − 1"}
TITLES: dict[str, str] = {name: (ACTIVATION_NAMES | _SPECIAL_TITLES)[name] for name in get_args(Shape)}


def maximum(terms: Sequence[Expression]) -> Expression:
    return function(r"\max", lambda *values: max(values), len(terms))(*terms)


class Properties(NamedTuple):
    range: str
    zero_centred: str  # outputs of both signs, whose mean is 0 when z is spread evenly about 0
    saturates: str  # where the derivative is 0 or tends to it
    smooth: str  # the derivative exists and is continuous


_CORNER = "no: corner at 0"
_PROPERTIES = {
    "heaviside": Properties("{0, 1}", "no", "both sides", "no: jump at 0"),
    "sign": Properties("{−1, 1}", "yes", "both sides", "no: jump at 0"),
    "linear": Properties("(−∞, ∞)", "yes", "never", "yes"),
    "sigmoid": Properties("(0, 1)", "no", "both sides", "yes"),
    "tanh": Properties("(−1, 1)", "yes", "both sides", "yes"),
    "relu": Properties("[0, ∞)", "no", "below 0", _CORNER),
    "leaky_relu": Properties("(−∞, ∞)", "partly", "never", _CORNER),
    "maxout": Properties("depends on w, b", "depends on w, b", "if some w = 0", "only if linear"),
}
_SAME_AS = {
    "softmax": "sigmoid",
    "bipolar_sigmoid": "tanh",
    "rescaled_sigmoid": "tanh",
    "prelu": "leaky_relu",
}


def properties(name: str, alpha: float) -> Properties:
    """`alpha` is at least 0, and matters to the ReLU family only."""
    name = _SAME_AS.get(name, name)
    if name in ("leaky_relu", "elu") and alpha == 0:
        return _PROPERTIES["relu"]
    if name == "elu":
        return Properties(
            f"({show(-alpha)}, ∞)", "partly", "below 0", "yes, for α = 1" if alpha == 1 else _CORNER
        )
    return _PROPERTIES["linear" if name == "leaky_relu" and alpha == 1 else name]
