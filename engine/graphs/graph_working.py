"""What the working of every graph problem needs: short names, and sums over any number of nodes."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.graphs.graph import Graph
from engine.graphs.subgraphs import best_first
from engine.numbers import Floats, show
from engine.problem import InputError
from engine.working import Expression, Symbol, total

MOST_TERMS = 6
_NAME_CHARACTERS = 14


def short(name: str, most: int = _NAME_CHARACTERS) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


def listed(graph: Graph, nodes: Sequence[int], most: int = 4) -> str:
    """Such as "A, B and C", or "A, B, C and 7 more"."""
    names = [short(graph.nodes[node]) for node in nodes[:most]]
    if len(nodes) > most:
        names[-1] = f"{len(nodes) - most + 1:,} more"
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def podium(graph: Graph, scores: Floats) -> str:
    return ", ".join(f"{short(graph.nodes[node])} ({show(scores[node])})" for node in best_first(scores)[:3])


def spelled_sum(
    name: str, values: Floats, term: Callable[[int], Expression], most: int = MOST_TERMS
) -> Expression:
    """The sum of `values`, with `term(i)` standing for each. A long one gathers its smaller terms as "n more"."""
    if len(values) <= most:
        return total(map(term, range(len(values))))
    largest = np.sort(np.argpartition(-abs(values), most - 1)[: most - 1])
    rest = float(np.delete(values, largest).sum())
    others = Symbol(f"rest of {name}", "#", rest, [f"{len(values) - len(largest):,} more"])
    return total([*map(term, largest.tolist()), others])


def picked_places(item: str, size: int) -> list[int]:
    """The node of a pick such as "node:3", or the row and column of one such as "cell:1:2"."""
    places = item.split(":")[1:]
    if not places or not all(place.isdecimal() and int(place) < size for place in places):
        raise InputError("pick", "that node is not in the graph")
    return [int(place) for place in places]
