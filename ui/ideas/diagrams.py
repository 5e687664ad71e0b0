"""A drawing of what a problem gives, such as its graph, network, points or series, with no results.

A topic draws its own in `ui/topics/<topic>/given.py`. Graphs and series need none.
"""

import hashlib
import zlib
from importlib import import_module
from importlib.util import find_spec
from threading import Lock
from typing import Any

import numpy as np
import orjson
from cachetools import LRUCache, cached

from engine import Problem
from engine.data.series import SeriesProblem
from engine.graphs.graph import GraphProblem
from engine.kinds import KINDS
from ui.editors.graph import is_drawable
from ui.editors.graph_drawing import graph_diagram
from ui.editors.series import series_chart
from ui.ideas.format import PictureSpec
from ui.ideas.stills import censored, frozen
from ui.payload import pack_scene
from ui.scene import Panel, Scene
from ui.solving import solved


def diagram(problem: Problem) -> Panel | None:
    if find_spec(module := f"ui.topics.{KINDS[problem.kind].partition('.')[0]}.given"):
        return import_module(module).diagram(problem)
    if isinstance(problem, GraphProblem) and is_drawable(problem.graph):
        return graph_diagram(problem.graph, "")
    return series_chart(problem, "") if isinstance(problem, SeriesProblem) else None


def calculation_diagram(problem: Problem) -> Panel | None:
    """Without the marks in the group "hint", from which a result could be read."""
    exercise = solved(problem).exercise()
    if not (exercise and exercise.givens):  # as when only the size of a graph matters
        return None
    panel = frozen(diagram(problem))
    return panel and censored(panel, PictureSpec(hide=("hint",)), panel.title)


@cached(LRUCache(256), key=lambda problem: problem.digest, lock=Lock())
def diagram_for(problem: Problem) -> dict[str, Any] | None:
    return packed(calculation_diagram(problem))


def packed(panel: Panel | None) -> dict[str, Any] | None:
    """A still panel as `web/picture.js` takes it."""
    if panel is None:
        return None
    content = zlib.decompress(pack_scene(Scene([panel]), None, np.arange(1), 1))
    return {
        "key": hashlib.sha256(content).hexdigest()[:16],
        "panel": orjson.loads(content)["scene"]["panels"][0],
    }
