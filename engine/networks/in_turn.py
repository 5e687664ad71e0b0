"""Several trainings as one piece of work, with one measure of progress."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from contextvars import copy_context
from typing import TypeVar

from engine import progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_turn(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Like `map`, with each item an equal part of the progress."""
    listed, results = list(items), []
    for index, item in enumerate(listed):
        with progress.part(index, len(listed)):
            results.append(work(item))
    return results


def stretch(start: float, end: float, whole: float) -> AbstractContextManager[None]:
    """What is reported inside covers `start` to `end` of the whole. The parts may be unequal."""
    outside = copy_context()
    return progress.listening(
        lambda share: outside.run(progress.report, (start + share * (end - start)) / whole)
    )
