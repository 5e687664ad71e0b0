"""The limits of a file that is made from a deck."""

from time import monotonic

from engine import InputError

MAX_SECONDS = 60
MAX_BYTES = 20 * 2**20


class Allowance:
    """The time and the size that one file may take. Each slide alone is within the limits of its problem."""

    def __init__(self, label: str) -> None:
        self.label, self.deadline, self.size = label, monotonic() + MAX_SECONDS, 0

    def spend(self, size: int, slides: int) -> None:
        """`slides` have been made so far, and were within both limits."""
        self.size += size
        if self.size > MAX_BYTES or monotonic() > self.deadline:
            limit = "20 MB" if self.size > MAX_BYTES else "one minute of calculation"
            cause = f"slide {slides + 1} takes it past the limit of {limit}; make a shorter lecture"
            raise InputError(self.label, cause)
