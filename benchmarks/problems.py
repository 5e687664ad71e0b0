"""Problems of the sizes that students make, drawn at random, for the first view of each main page."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from engine import Problem

Generator = np.random.Generator


def _graph(rng: Generator) -> dict[str, Any]:
    pairs = [[a, b] for a in "ABCDEFG" for b in "ABCDEFG" if a != b]
    return {"graph": {"nodes": list("ABCDEFG"), "edges": rng.choice(pairs, 12, replace=False).tolist()}}


def _points(rng: Generator) -> dict[str, Any]:
    points = rng.uniform(-4, 4, (10, 2)).round(1)
    return {"points": points.tolist(), "labels": (points @ rng.normal(size=2) > 0).astype(int).tolist()}


def _patterns(rng: Generator) -> dict[str, Any]:
    start, *patterns = rng.choice([-1, 1], (4, 36)).tolist()
    return {"patterns": patterns, "start": start, "columns": 6}


# None stands for the view's hardest random question.
_CHANGES: dict[str, Callable[[Generator], dict[str, Any]] | None] = {
    "membrane": lambda rng: {"current": round(rng.uniform(5, 30), 2), "width": round(rng.uniform(0.5, 2), 1)},
    "mp_neuron": None,
    "perceptron": _points,
    "activations": lambda rng: {"z": round(rng.uniform(-3, 3), 2)},
    "backprop": None,
    "hopfield": _patterns,
    "lstm": lambda rng: {"inputs": rng.uniform(-1, 1, (8, 3)).round(1).tolist()},
    "pagerank": _graph,
    "time_series": lambda rng: {"series": rng.normal(size=120).cumsum().round(1).tolist()},
}
MAIN_PAGES = tuple(_CHANGES)


def own_problem(page: str, rng: Generator) -> Problem:
    kind, changes = import_module(f"pages.{page}").VIEWS[0].engine, _CHANGES[page]
    return next(iter(kind.examples.values())).replace(**changes(rng)) if changes else kind.question(rng, 3)
