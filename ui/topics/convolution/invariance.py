"""A shifted or turned image, what each detector makes of it, and which stages change."""

from typing import Any

import numpy as np

from engine.numbers import Ints
from engine.topics.convolution.invariance import MOVES, STAGES, InvarianceTrace
from ui.editors.pixels import canvas, picture
from ui.figures.signs import signed
from ui.scene import Box, Diagram, Each, Key, Mark, Scene, Segment, Text, colours, either, numbers
from ui.scene.future import given, once_answered

from .sliding_windows import painting_tools

_ROW, _TOP = 84, 26
_CENTRES = (78, 176, 290, 404, 518)
_SIGNS = [Key("positive", colours.BLUE, "area"), Key("negative", colours.ORANGE, "area")]


def moves(trace: InvarianceTrace, steps: Ints) -> Scene:
    return Scene([_images(trace, steps), _detectors(trace, steps)], share=0.36, pace=0.6)


def _images(trace: InvarianceTrace, steps: Ints) -> Diagram:
    image = trace.images[0]
    cell, style = 160 / len(image), signed(image)
    marks: list[Mark] = [
        Text(84, 10, "Your image"),
        *canvas("image", 4, _TOP, cell, image, name="Image", id="image", **style),
        Text(266, 10, given(Each([MOVES[step] for step in steps])), bold=True),
        *picture(186, _TOP, cell, (len(image),) * 2, given(Each(trace.images[steps])), **style),
        Text(175, 212, "Numbers that the move changes", bold=True),
    ]
    for k, stage in enumerate(STAGES):
        y, changed, size = 242 + 27 * k, trace.changed[steps, k], trace.stages[k].shape[1]
        label = Each([f"{count} of {size}" if count else "none" for count in changed.tolist()])
        fill = either(changed > 0, colours.ORANGE_WASH, colours.BLUE_WASH)
        marks.append(Text(160, y, stage, anchor="end", size=16))
        marks.append(Box(174, y - 12, 130, 24, radius=5, label=label, size=16, fill=fill))
        once_answered(steps, marks[-1], label="?", fill=colours.PANEL)
    return Diagram(
        "The image, translated or rotated", 350, 370, marks, tools=painting_tools(max(1, float(image.max())))
    )


def _detectors(trace: InvarianceTrace, steps: Ints) -> Diagram:
    headings = ("Detector", *STAGES[1:])
    high, top = float(trace.maps.max()) or 1, _TOP + (4 - len(trace.kernels)) * _ROW / 2
    marks: list[Mark] = [Text(x, top - 16, name, size=16) for x, name in zip(_CENTRES, headings, strict=True)]
    middle = _TOP + 2 * _ROW - 4
    for d, kernel in enumerate(trace.kernels):
        y = top + d * _ROW + 38
        wins = (trace.maxima[steps, d] == trace.responses[steps]) & (trace.responses[steps] > 0)
        marks.append(Text(42, y, f"{90 * d}°", anchor="end", size=17))
        marks += picture(
            _CENTRES[0] - 27, y - 27, 54 / len(kernel), np.shape(kernel), kernel, **signed(kernel)
        )
        for x, maps in ((_CENTRES[1], trace.maps), (_CENTRES[2], trace.pooled_maps)):
            side = maps.shape[-1]
            image, *rules = picture(x - 38, y - 38, 76 / side, (side, side), Each(maps[steps, d]), high=high)
            marks += [once_answered(steps, image, upto=0), *rules]
        stroke: dict[str, Any] = {
            "colour": either(wins, colours.BLUE, colours.FAINT),
            "width": either(wins, 3.5, 1.5),
        }
        maximum = Each(numbers(trace.maxima[steps, d]).values, ["?"] * len(steps))
        marks += [
            Box(_CENTRES[3] - 30, y - 19, 60, 38, radius=6, label=maximum, size=18, **stroke),
            Segment(_CENTRES[3] + 32, y, _CENTRES[4] - 46, middle + (y - middle) / 8, head="arrow", **stroke),
        ]
        once_answered(steps, marks[-2:], colour=colours.FAINT, width=1.5)
    response = numbers(trace.responses[steps], pattern="y = {}")
    marks.append(
        Box(
            _CENTRES[4] - 42, middle - 24, 88, 48, radius=8, label=response, size=19, bold=True, id="response"
        )
    )
    once_answered(steps, marks[-1], label="y = ?")
    return Diagram("One kernel, rotated in steps of 90°", 580, 370, marks, legend=_SIGNS)
