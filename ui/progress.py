"""A bar for long work. It appears only when needed, as most runs take a few milliseconds."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from streamlit.delta_generator import DeltaGenerator

from engine.progress import listening

_QUIET_SECONDS = 0.4
_SECONDS_BETWEEN = 0.15


@contextmanager
def progress_bar(parent: DeltaGenerator) -> Iterator[None]:
    """The bar becomes the last child of `parent`. An edit made meanwhile stops the work at its next report."""
    bar, due = None, monotonic() + _QUIET_SECONDS

    def show(share: float) -> None:
        nonlocal bar, due
        if monotonic() >= due:
            bar = bar or parent.empty()
            bar.progress(min(max(float(share), 0.0), 1.0), f"Working it out: {share:.0%}")
            due = monotonic() + _SECONDS_BETWEEN

    with listening(show):
        yield
    if bar:
        bar.empty()
