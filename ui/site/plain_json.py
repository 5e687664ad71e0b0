"""The part of orjson that we use, on the standard library. orjson has no build for browsers."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

OPT_PASSTHROUGH_DATACLASS = OPT_SERIALIZE_NUMPY = 0
loads = json.loads


@dataclass(frozen=True)
class Fragment:
    contents: bytes


def _finite(item: Any, default: Callable[[Any], Any]) -> Any:
    """JSON has no NaN or infinity, and orjson writes null for them."""
    if isinstance(item, float):
        return item if math.isfinite(item) else None
    if isinstance(item, dict):
        return {name: _finite(value, default) for name, value in item.items()}
    if isinstance(item, list | tuple):
        return [_finite(value, default) for value in item]
    return item if item is None or isinstance(item, str | int) else _finite(default(item), default)


def dumps(content: Any, default: Callable[[Any], Any] | None = None, option: int = 0) -> bytes:
    def plain(item: Any) -> Any:
        if isinstance(item, Fragment):
            return json.loads(item.contents)
        if default:
            return default(item)
        if isinstance(item, np.ndarray | np.generic):
            return item.tolist()
        raise TypeError(f"A {type(item).__name__} cannot be written as JSON")

    encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=plain)
    try:
        return encoder.encode(content).encode()
    except ValueError:
        return encoder.encode(_finite(content, plain)).encode()
