"""Compiling the kernel with numba, which is loaded only when it is first needed."""

import hashlib
import inspect
import math
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engine.networks import activation_functions, elementary, interpreter, loss_functions, operations

_TAYLOR = tuple(1 / math.factorial(power) for power in range(12, -1, -1))
_ROUNDER = 1.5 * 2**52  # adding it rounds to a whole number, which is left in the sum's lowest bits
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
_LOCK = threading.Lock()


def exp(x: Any) -> Any:
    """eˣ = 2ᵏeʳ for x ≤ 0, within 10⁻¹⁵ of its value. Unlike the C library's, it runs in vector registers."""
    rounded = np.float64(x * 1.4426950408889634 + _ROUNDER)
    k = rounded - _ROUNDER
    r = x - k * _LN2_HIGH - k * _LN2_LOW
    series = 0.0
    for coefficient in _TAYLOR:
        series = series * r + coefficient
    power_of_two = np.int64((rounded.view(np.int64) + 1023) << 52).view(np.float64)
    return 0.0 if x < -708 else series * power_of_two


def hyperbolic_tangent(x: Any) -> Any:
    small = elementary.exp(-2 * abs(x))
    return math.copysign((1 - small) / (1 + small), x)


def choose(condition: Any, if_true: Any, if_false: Any) -> Any:
    return if_true if condition else if_false


def compiled_kernel() -> Callable[..., int]:
    with _LOCK:  # visitors are threads, and each function may be registered only once
        return _compile()


@cache
def _compile() -> Callable[..., int]:
    import numba
    from numba.extending import overload

    # Counting references (_nrt) only costs time here, but np.dot does not compile without it.
    options: Any = {"error_model": "numpy", "fastmath": {"contract"}, "_nrt": False, "no_cfunc_wrapper": True}
    uses_dot = (operations.weighted_sum, operations.weighted_sum_backward)

    def register(function: Callable[..., Any], body: Callable[..., Any], **more: Any) -> None:
        overload(function, jit_options=options | more, strict=False)(lambda *_: body)

    for body in (exp, hyperbolic_tangent, choose):
        register(getattr(elementary, body.__name__), body, forceinline=True)
    modules = (activation_functions, loss_functions, operations, interpreter)
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register(function, function, forceinline=module in modules[:2], _nrt=function in uses_dot)

    # numba notices changes only in the kernel's own file, but it names its cache after the function.
    sources = [Path(inspect.getfile(module)) for module in modules] + [Path(__file__)]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    interpreter.run_epochs.__qualname__ = f"run_epochs_{digest[:12]}"
    return numba.njit(cache=True, nogil=True, **options)(interpreter.run_epochs)
