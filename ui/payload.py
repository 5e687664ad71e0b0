"""Packs a scene and its working into the bytes that the player reads."""

import base64
import zlib
from collections.abc import Container, Iterable
from dataclasses import is_dataclass
from functools import partial
from typing import Any

import numpy as np
import orjson

from engine.numbers import Ints
from engine.trace import Trace
from engine.typeset import typeset
from engine.working import Working
from ui.mathml import line_html
from ui.scene import Chart, Each, Raster, Rich, Scene, Tool


def pack_scene(
    scene: Scene,
    trace: Trace[Any] | None,
    frames: Ints,
    digits: int,
    *,
    worked: Container[int] | None = None,
    only: int | None = None,
) -> bytes:
    """Without a trace the scene is a still picture, such as an editor with nothing to solve yet.

    `worked` limits the working to some frames, and `only` limits the picture to one.
    """
    content: dict[str, Any] = {"scene": scene, "frames": frames, "frame": only}
    if trace is not None:
        workings = (
            trace.working(step) if worked is None or frame in worked else None
            for frame, step in enumerate(frames.tolist())
        )
        content |= {
            "steps": trace.steps,
            "opening": trace.opening_step(),
            "strides": {name: _stops(frames, stops) for name, stops in trace.strides().items()},
            "summary": trace.summary(),
            **pack_working(workings, digits),
        }
    options = orjson.OPT_PASSTHROUGH_DATACLASS
    return zlib.compress(orjson.dumps(content, partial(_plain, len(frames), only), options), 1)


def pack_working(workings: Iterable[Working | None], digits: int) -> dict[str, Any]:
    templates: dict[tuple[str, ...], int] = {}
    packed: list[dict[str, Any] | None] = []
    for working in workings:
        if working is None:
            packed.append(None)
            continue
        lines = []
        for line in working.lines:
            parts, slots = typeset(line, digits)
            lines.append((templates.setdefault(parts, len(templates)), slots, line.highlight))
        packed.append(
            {
                "title": working.title,
                "sentence": working.sentence,
                "highlight": working.highlight,
                "lines": lines,
            }
        )
    return {"working": packed, "templates": [line_html(parts) for parts in templates]}


def _stops(frames: Ints, stops: Ints) -> Ints:
    """For each frame, which stop it is (−1 for none), so that the player can tell where some are left out."""
    places = np.searchsorted(stops, frames)
    return np.where(np.append(stops, -1)[places] == frames, places, -1)


def _plain(frame_count: int, only: int | None, item: Any) -> Any:
    if isinstance(item, Each):
        if len(item.values) != frame_count:
            raise ValueError(f"Each holds {len(item.values)} values for {frame_count} frames")
        # The player takes a mark's accessible name from frame 0.
        kept = () if only is None else (0, max(only - 1, 0), only)
        each = {"$each": {str(k): item.values[k] for k in kept} or item.values}
        return each | {"$before": item.before} if len(item.before) else each
    if isinstance(item, np.ndarray):
        return _array(item)
    if isinstance(item, np.generic):
        return item.item()
    if isinstance(item, Rich):
        return {"$rich": item.text}
    if not is_dataclass(item):
        raise TypeError(f"A scene cannot hold a {type(item).__name__}")
    fields = {name: value for name, value in vars(item).items() if value is not None}
    if isinstance(item, Tool):
        fields = {name: True if callable(value) else value for name, value in fields.items()}
    elif isinstance(item, Chart):
        sent = ("title", "legend", "tools", "marks", "so_far")
        fields = {name: fields[name] for name in sent if name in fields} | item.figure()
    elif isinstance(item, Raster):
        fields |= _pixels(item)
    fields["type"] = type(item).__name__
    return fields


def _array(values: Any) -> Any:
    if values.dtype.kind not in "fiub":
        return values.tolist()
    if values.dtype.kind == "f" and values.size:
        # Single precision halves the bytes, and suffices unless the values differ only in their last digits.
        largest, spread = np.abs(values).max(), np.ptp(values)
        if 1e-30 < largest < 1e30 and spread > 1e-3 * largest:
            values = values.astype(np.float32)
    return orjson.Fragment(orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY))


def _pixels(raster: Raster) -> dict[str, Any]:
    moving = raster.values if isinstance(raster.values, Each) else None
    count = len(moving.values) if moving else 1
    values = np.asarray([*moving.values, *moving.before] if moving else [raster.values]).astype(np.float64)
    level = np.nan_to_num((values - raster.low) / ((raster.high - raster.low) or 1))
    images = [
        base64.b64encode(image.tobytes()).decode() for image in (level.clip(0, 1) * 254).round().astype("u1")
    ]
    return {
        "values": Each(images[:count], images[count:]) if moving else images[0],
        "rows": values.shape[1],
        "columns": values.shape[2],
    }
