"""Names by which a slide selects a part of a picture."""

from collections.abc import Iterable

from ui.scene import Mark


def in_group(name: str, marks: Iterable[Mark]) -> list[Mark]:
    members = list(marks)
    for mark in members:
        mark.groups = [*(mark.groups or ()), name]
    return members
