"""Solves a problem and builds its scene, once for everyone who asks for the same thing."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Condition
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from engine import InputError, Problem, Trace, solve
from ui.frames import Focus, choose_frames
from ui.payload import pack_scene
from ui.scene import Scene, Tool
from ui.views import View

_TRACE_BYTES = 160 * 2**20
_SCENE_BYTES = 32 * 2**20
_OBJECT_BYTES_PER_CHARACTER = 6


@dataclass(frozen=True)
class Staged:
    key: str
    payload: bytes
    tools: Sequence[Sequence[Tool]]
    """For each panel."""


def _array_bytes(item: Any, depth: int = 3) -> int:
    if isinstance(item, np.ndarray):
        return item.nbytes * (8 if item.dtype == object else 1)
    if depth == 0 or isinstance(item, Problem):
        return 0
    if isinstance(item, list | tuple):
        return len(item) * (64 + _array_bytes(item[0], depth - 1)) if item else 0
    parts = item if isinstance(item, dict) else getattr(item, "__dict__", {})
    return sum(_array_bytes(part, depth - 1) for part in parts.values())


def _trace_bytes(trace: Trace[Any] | InputError) -> int:
    if isinstance(trace, InputError):
        return 4096
    size = 4096 + _OBJECT_BYTES_PER_CHARACTER * len(trace.problem.as_json) + _array_bytes(trace)
    return min(size, _TRACE_BYTES)  # a trace too large to keep would be solved again at each click


@cached(LRUCache(_TRACE_BYTES, _trace_bytes), key=lambda problem: problem.digest, condition=Condition())
def outcome(problem: Problem) -> Trace[Any] | InputError:
    """The trace, or why there is none."""
    try:
        return solve(problem)
    except InputError as error:
        return InputError(
            error.field, error.cause
        )  # without the traceback, which holds on to the solver's arrays


def solved(problem: Problem) -> Trace[Any]:
    trace = outcome(problem)
    if isinstance(trace, InputError):
        raise InputError(trace.field, trace.cause)
    return trace


@cached(
    LRUCache(_SCENE_BYTES, lambda staged: 2048 + len(staged.payload)),
    key=lambda view, problem, focus, digits: (view, problem.digest, focus, digits),
    condition=Condition(),
)
def staged(view: View, problem: Problem, focus: Focus | None, digits: int) -> Staged:
    trace = outcome(problem)
    if isinstance(trace, InputError):
        scene = view.sketch(problem) if view.sketch else Scene([])
        payload = pack_scene(scene, None, np.arange(1), digits)
    else:
        frames = choose_frames(trace, focus, view.even_frames)
        scene = view.scene(trace, frames)
        payload = pack_scene(scene, trace, frames, digits)
    return Staged(hashlib.sha256(payload).hexdigest()[:16], payload, [panel.tools for panel in scene.panels])
