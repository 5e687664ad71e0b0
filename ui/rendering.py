"""Builds and packs a scene once for all visitors who ask for it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Condition

import numpy as np
from cachetools import LRUCache, cached

from engine import InputError, Problem
from ui.frames import Focus, frame_at, frames_near
from ui.payload import pack_scene
from ui.scene import Diagram, Scene, Tool
from ui.solving import MAX_ENTRIES, solved, trace_or_error
from ui.views import View

_SCENE_BYTES = 32 * 2**20


@dataclass(frozen=True)
class RenderedScene:
    key: str
    """Names the picture, with or without all of its working."""
    payload: bytes
    tools: Sequence[Sequence[Tool]]
    """For each panel."""
    is_partial: bool
    """Whether some frames lack their working."""


@lru_cache(maxsize=256)
def _usual_layout(view: View) -> tuple[Scene, int]:
    """The opening example's scene with empty panels, and the place of its editor."""
    trace = solved(next(iter(view.engine.examples.values())))
    scene = view.scene(trace, np.array([trace.opening_step()]))
    place = next((place for place, panel in enumerate(scene.panels) if panel.tools), 0)
    return replace(scene, panels=[Diagram("", 1, 1, []) for _ in scene.panels]), place


def _in_usual_place(view: View, sketch: Scene) -> Scene:
    """The editor must not move under the user's hand when the problem becomes solvable."""
    opening = next(iter(view.engine.examples.values()))
    if len(sketch.panels) != 1 or isinstance(
        trace_or_error(opening), InputError
    ):  # a host may lack a library
        return sketch
    layout, place = _usual_layout(view)
    return replace(layout, panels=[*layout.panels[:place], *sketch.panels, *layout.panels[place + 1 :]])


@cached(
    LRUCache(_SCENE_BYTES, lambda scene: max(len(scene.payload), _SCENE_BYTES // MAX_ENTRIES)),
    key=lambda view, problem, focus, digits, near=None: (view, problem.digest, focus, digits, near),
    condition=Condition(),
)
def render(
    view: View, problem: Problem, focus: Focus | None, digits: int, near: int | None = None
) -> RenderedScene:
    """Typesetting is most of the cost, so with `near` only the frames near that step get their working."""
    trace, worked = trace_or_error(problem), None
    if isinstance(trace, InputError):
        frames = np.arange(1)
        scene = _in_usual_place(view, view.sketch(problem)) if view.sketch else Scene([])
        payload = pack_scene(scene, None, frames, digits)
    else:
        frames = view.frames(trace, focus)
        scene = view.scene(trace, frames)
        worked = None if near is None else frames_near(frame_at(trace, frames, near), len(frames))
        payload = pack_scene(scene, trace, frames, digits, worked=worked)
    key = hashlib.sha256(repr((view.name, problem.digest, digits)).encode() + frames.tobytes()).hexdigest()
    is_partial = worked is not None and len(worked) < len(frames)
    return RenderedScene(key[:16], payload, [panel.tools for panel in scene.panels], is_partial)
