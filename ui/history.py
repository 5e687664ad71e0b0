"""Earlier problems, for Undo and Redo."""

import json
import zlib

from engine import Problem
from engine.kinds import validate

_MOST_PROBLEMS = 100
_MOST_CHARACTERS = 200_000


class History:
    """A stack. All but its top are kept as packed text, a small part of a problem's size in memory."""

    def __init__(self) -> None:
        self._top: Problem | None = None
        self._packed: list[tuple[int, bytes]] = []

    def __len__(self) -> int:
        return len(self._packed) + (self._top is not None)

    def push(self, problem: Problem) -> None:
        if self._top is not None:
            text = self._top.as_json
            self._packed.append(
                (len(text), zlib.compress(text.encode(), 1) if len(text) <= _MOST_CHARACTERS else b"")
            )
        self._top = problem
        while len(self) > _MOST_PROBLEMS or sum(length for length, _ in self._packed) > _MOST_CHARACTERS:
            del self._packed[0]

    def pop(self) -> Problem:
        top, self._top = self._top, None
        return top or validate(json.loads(zlib.decompress(self._packed.pop()[1])))

    def clear(self) -> None:
        self._top, self._packed = None, []
