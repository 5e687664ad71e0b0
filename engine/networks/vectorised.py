"""Compiling the kernel. Importing this loads numba, so `compiled_kernel` waits until it is needed."""

import hashlib
import inspect
import math
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.networks import (
    activation_functions,
    elementary,
    interpreter,
    lanes,
    linking,
    loss_functions,
    operations,
    products,
)

_TAYLOR = tuple(1 / math.factorial(power) for power in range(13))
_ROUNDER = 1.5 * 2**52 + 1023  # adding it rounds to a whole number, which is left in the sum's lowest bits
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10


def exp(x: Any) -> Any:
    """eˣ = 2ᵏeʳ for x ≤ 0, within 10⁻¹⁵ of its value. Unlike the C library's, it runs in vector registers."""
    rounded = x * 1.4426950408889634 + _ROUNDER
    k = rounded - _ROUNDER
    r = x - k * _LN2_HIGH - k * _LN2_LOW
    # The series is 1 + r + r²(even + r·odd). Neither half waits for the other.
    square, even, odd = r * r, _TAYLOR[12], _TAYLOR[11]
    even = even * square + _TAYLOR[10]
    for power in range(8, 0, -2):
        even, odd = even * square + _TAYLOR[power], odd * square + _TAYLOR[power + 1]
    series = 1 + (r + square * (even + r * odd))
    return elementary.choose(x < -708, 0.0, series * lanes.as_exponent(rounded))


def hyperbolic_tangent(x: Any) -> Any:
    small = elementary.exp(-2 * abs(x))
    return math.copysign((1 - small) / (1 + small), x)


def _functions(*modules: ModuleType) -> list[Callable[..., Any]]:
    members = [
        (module, function)
        for module in modules
        for _, function in inspect.getmembers(module, inspect.isfunction)
    ]
    return [function for module, function in members if function.__module__ == module.__name__]


def _kernel() -> Callable[..., int]:
    formulas, loops = (activation_functions, loss_functions), (products, operations, interpreter)
    bodies = {function: function for function in _functions(*formulas, *loops)}
    for body in (exp, hyperbolic_tangent, products.add_product, products.add_outer):
        bodies[getattr(elementary, body.__name__)] = body

    # numba notices changes only in the kernel's own file, but it names its cache after the function.
    sources = [__file__, *map(inspect.getfile, (elementary, lanes, linking, *formulas, *loops))]
    digest = hashlib.sha256(b"".join(Path(source).read_bytes() for source in sources)).hexdigest()
    interpreter.run_epochs.__qualname__ = f"run_epochs_{digest[:12]}"
    return linking.compile_together(
        interpreter.run_epochs,
        bodies,
        [exp, hyperbolic_tangent, products.add_outer_of, *_functions(*formulas)],
    )


run_epochs = _kernel()
