"""The plane of codes, tiled with what the decoder draws there."""

from typing import Any

import numpy as np

from engine.data.digits import CLASSES, SIDE
from engine.numbers import Floats, Ints, show
from engine.topics.autoencoder.codes import MAX_COORDINATE, TILES, WalkTrace
from ui.editors.digit_sheets import INKED, caption, digit, digit_row, pixel_frames
from ui.scene import (
    Axis,
    Chart,
    Diagram,
    Dot,
    Each,
    Gesture,
    Handle,
    Mark,
    Raster,
    Scene,
    Segment,
    Tool,
    colours,
)
from ui.scene.future import from_step

_TILE = SIDE + 2
_RANGE = (-MAX_COORDINATE, MAX_COORDINATE)
_LABEL_SIZE = (0.2, 0.32)  # a digit's width and height, in the units of a code


def _move(_: Any, gesture: Gesture) -> dict[str, Any]:
    return {gesture.key or "start": np.clip([gesture.x, gesture.y], *_RANGE).tolist()}


_MOVE = Tool("Move", "Drag A or B, or click to put A there.", on_drag=_move, on_space=_move)


def _framed(images: Floats) -> Floats:
    """With a pixel of paper all round, which keeps neighbouring tiles apart."""
    squares = images.reshape(*images.shape[:-1], SIDE, SIDE)
    return np.pad(squares, [(0, 0)] * (images.ndim - 1) + [(1, 1), (1, 1)])


def _path(trace: WalkTrace, steps: Ints) -> list[Mark]:
    start, end, (xs, ys) = trace.problem.start, trace.problem.end, trace.walk[steps].T
    dot = Dot(Each(xs), Each(ys), 6, id="walker", shape="diamond", fill=colours.ORANGE, tween=True)
    dot.tip = "The current code"
    return [Segment(*start, *end, colour=colours.ORANGE, width=2.5), dot]


def _ends(trace: WalkTrace) -> list[Mark]:
    marks: list[Mark] = []
    for field, letter, (x, y) in (("end", "B", trace.problem.end), ("start", "A", trace.problem.start)):
        dot = Dot(x, y, 12, id=field, label=letter, fill=colours.BLUE, label_colour=colours.PAPER, bold=True)
        dot.handle, dot.tip = Handle(field, "xy"), f"Code {letter}"
        marks.append(dot)
    return marks


def _plane(title: str, traces: list[dict[str, Any]], marks: list[Mark], tools: list[Tool]) -> Chart:
    x, y = (Axis(name, _RANGE, options={"constrain": "domain", "dtick": 1}) for name in ("c₁", "c₂"))
    return Chart(title, x, y, traces, marks, equal=True, tools=tools)


def _not_overlapping(codes: Floats) -> list[int]:
    """The codes to write as a digit. The label of each overlaps none of those before it."""
    chosen: list[int] = []
    for index, code in enumerate(codes):
        if (abs(codes[chosen] - code) > _LABEL_SIZE).any(axis=1).all():
            chosen.append(index)
    return chosen


def _classes(trace: WalkTrace) -> list[dict[str, Any]]:
    codes, labels, *_ = trace.space
    shades = (*colours.SERIES, colours.INK, colours.MUTED, colours.RED, colours.GREEN)
    is_written = np.isin(np.arange(len(codes)), _not_overlapping(codes))
    return [
        {
            "type": "scatter",
            "mode": mode,
            "x": codes[shown & (labels == label), 0].round(2),
            "y": codes[shown & (labels == label), 1].round(2),
            "name": f"digit {label}",
            "text": str(label),
            "textfont": {"color": shades[label], "size": 13, "weight": 600},
            "marker": {"color": shades[label], "size": 4, "opacity": 0.45},
            "hoverinfo": "skip",
        }
        for mode, shown in (("markers", ~is_written), ("text", is_written))
        for label in range(CLASSES)
    ]


def code_plane(trace: WalkTrace, steps: Ints) -> Scene:
    # A chart's y runs upwards, so each tile's rows go in from the bottom.
    tiles = _framed(trace.space.tiles)[:, :, ::-1].swapaxes(1, 2).reshape(TILES * _TILE, TILES * _TILE)
    corner, side = -MAX_COORDINATE, 2 * MAX_COORDINATE
    atlas = Raster(corner, corner, side, side, tiles, id="atlas", colours=INKED)
    lens = Raster(
        95, 20, 100, 100, _framed(trace.decoded[0]), id="decoded", colours=INKED, colour=colours.BLUE
    )
    lens.magnifies = ("start", "atlas")
    at = [f"At ◆, ({show(x, 3)}, {show(y, 3)})" for x, y in trace.walk[steps].round(3).tolist()]
    current, *rules = digit(
        61, 156, 168, trace.decoded[steps], pick="pixel", tip="The digit decoded from the current code"
    )
    every = (trace.steps - 1) // 4
    along = digit_row(22, 335, 50, trace.decoded[::every])
    for k, image in enumerate(mark for mark in along if isinstance(mark, Raster)):
        from_step(k * every, steps, image, upto=0)
    sheet = [
        caption(145, 8, "At A", colour=colours.BLUE, bold=True),
        lens,
        caption(145, 140, Each(at, ["At ◆"]), colour=colours.ORANGE, bold=True),
        from_step(0, steps, current, upto=0),
        *rules,
        *pixel_frames(61, 156, 168),
        caption(10, 358, "A"),
        *along,
        caption(280, 358, "B"),
    ]
    panels = [
        _plane(
            "The decoder’s output for each code", [], [atlas, *_path(trace, steps), *_ends(trace)], [_MOVE]
        ),
        Diagram("Decoded", 290, 384, sheet, tools=[Tool("Inspect", "Click a pixel of the large digit.")]),
        _plane("The codes of the test digits", _classes(trace), _path(trace, steps), []),
    ]
    return Scene(panels, arrange="row", share=0.38, pace=5)
