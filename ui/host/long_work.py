"""Long work shows a bar and takes turns. Most runs take a few milliseconds, and meet neither."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic, thread_time

from streamlit.delta_generator import DeltaGenerator

from engine.progress import listening

_QUIET_SECONDS = 0.4
_SECONDS_BETWEEN = 0.15
_FREE_CPU_SECONDS = 0.1
# Whoever has the turn may be waiting for a result that this work will share, so no wait is for ever.
_LONGEST_WAIT = 2
_turn = Lock()  # one long job at a time leaves a core for everyone else


class _Job:
    def __init__(self, parent: DeltaGenerator) -> None:
        self.parent = parent
        self.bar: DeltaGenerator | None = None
        self.due, self.free_until = monotonic() + _QUIET_SECONDS, thread_time() + _FREE_CPU_SECONDS
        self.has_turn = False

    def on_progress(self, share: float) -> None:
        if not self.has_turn and thread_time() > self.free_until:
            self.has_turn = _turn.acquire(blocking=False)
            if not self.has_turn:
                self._show(share, "Waiting for a turn")
                self.has_turn = _turn.acquire(timeout=_LONGEST_WAIT)
        if monotonic() >= self.due:
            self._show(share, "Calculating")

    def _show(self, share: float, text: str) -> None:
        self.bar = self.bar or self.parent.empty()
        self.bar.progress(min(max(float(share), 0.0), 1.0), f"{text}: {share:.0%}")
        self.due = monotonic() + _SECONDS_BETWEEN


@contextmanager
def long_work(parent: DeltaGenerator) -> Iterator[None]:
    """The bar becomes the last child of `parent`. An edit made meanwhile stops the work at its next report."""
    job = _Job(parent)
    try:
        with listening(job.on_progress):
            yield
    finally:
        if job.has_turn:
            _turn.release()
    if job.bar:
        job.bar.empty()
