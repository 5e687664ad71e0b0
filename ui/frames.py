"""Which steps of a run go to the browser."""

from typing import Any, NamedTuple

import numpy as np

from engine.numbers import Ints
from engine.trace import Trace

MAX_FRAMES = 200
_OVERVIEW = 78
_LOOK_BACK = 20
_WORKED_BEHIND, _WORKED_AHEAD = 4, 10
OPENING = -1
"""Stands for the step at which a run opens."""


class Focus(NamedTuple):
    """The stretch of a long run that the user asked to see in full."""

    step: int
    stride: str = ""


def choose_frames(trace: Trace[Any], focus: Focus | None, even: bool = False) -> Ints:
    """Every step of a short run. Of a long one, an overview and every step around the focus.

    With no focus, the dense stretch is the opening, unless `even` asks for the overview alone.
    """
    last = trace.steps - 1
    if trace.steps <= MAX_FRAMES + 1:
        return np.arange(trace.steps)
    if focus is None and even:
        return np.union1d(_spread(last, MAX_FRAMES), [trace.opening_step()])
    step, stride = focus or Focus(trace.opening_step())
    step = min(max(step, 0), last)
    strides = trace.strides()
    stops = max(strides.values(), key=len, default=np.empty(0, np.int64))
    overview = stops[_spread(len(stops) - 1, _OVERVIEW)] if len(stops) else _spread(last, _OVERVIEW)
    if len(overview) < _OVERVIEW:
        overview = np.union1d(overview, _spread(last, _OVERVIEW - len(overview)))
    width = MAX_FRAMES - _OVERVIEW - 2
    if stride in strides:
        first = max(0, int(np.searchsorted(strides[stride], step)) - _LOOK_BACK)
        dense = strides[stride][first : first + width]
    else:
        first = max(0, min(step - _LOOK_BACK, trace.steps - width))
        dense = np.arange(first, first + width)
    return np.unique(np.r_[0, step, last, overview, dense])


def frame_at(trace: Trace[Any], frames: Ints, step: int) -> int:
    """The frame nearest to a step, which may be past the end."""
    step = trace.opening_step() if step == OPENING else min(step, trace.steps)
    return int(np.abs(frames - step).argmin())


def frames_near(frame: int, count: int) -> set[int]:
    """Those that a few presses of the transport's buttons can reach."""
    near = {0, 1, *range(frame - _WORKED_BEHIND, frame + _WORKED_AHEAD + 1), count - 2, count - 1}
    others = set(range(count)) - near
    # A second request would cost more than a few more frames do.
    return set(range(count)) - (others if len(others) > _WORKED_AHEAD else set())


def _spread(last: int, count: int) -> Ints:
    return np.unique(np.linspace(0, last, count).round().astype(np.int64))
