"""Shares the server between edits and previews. Previews get only the time that edits leave."""

from collections import deque
from threading import Lock
from typing import NamedTuple

_WINDOW_SECONDS = 2.0
_STREAMLIT_SECONDS = 0.004  # what a run costs outside our code
_LONGEST_COUNTED = 0.25  # one long job takes turns, and so does not fill the server
_STOPPED_SECONDS = 10.0  # longer than a drag
_FULL, _MAX_PREVIEW_SHARE, _BUSY = 0.9, 0.6, 2.0


class Run(NamedTuple):
    ended: float
    seconds: float
    """On the clock. It includes waiting for the processor, so a slow or crowded server counts as fuller."""
    dragger: str
    """The visit, if the run was a preview."""


class Advice(NamedTuple):
    preview_period: float
    """The least time between two previews of one visitor, in seconds."""
    is_busy: bool


class Load:
    def __init__(self) -> None:
        self._runs: deque[Run] = deque()
        self._lock = Lock()

    def add(self, run: Run) -> Advice:
        with self._lock:
            self._runs.append(run._replace(seconds=min(run.seconds, _LONGEST_COUNTED) + _STREAMLIT_SECONDS))
            while self._runs[0].ended < run.ended - _WINDOW_SECONDS:
                self._runs.popleft()
            edits = sum(each.seconds for each in self._runs if not each.dragger) / _WINDOW_SECONDS
            costs = {each.dragger: each.seconds for each in self._runs if each.dragger}
        spare = min(_FULL - edits, _MAX_PREVIEW_SHARE)
        period = min(sum(costs.values()) / spare, _STOPPED_SECONDS) if spare > 0 else _STOPPED_SECONDS
        return Advice(period, edits > _BUSY)
