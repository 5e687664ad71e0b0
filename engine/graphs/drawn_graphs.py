"""A short way to write an example graph."""

from typing import Any


def drawn(links: str, **places: tuple[int, int]) -> dict[str, Any]:
    """Links are pairs of one-letter names."""
    return {
        "nodes": list(places),
        "edges": [list(link) for link in links.split()],
        "positions": list(places.values()),
    }
