"""The map of the field: four areas, each inside the last, holding their milestones."""

from engine.numbers import Ints
from engine.topics.paradigms.field_map import AREAS, MILESTONES, MapTrace
from ui.scene import Box, Diagram, Mark, Scene, Text, colours, either

_WIDTH, _INSET, _HEADING, _ROW, _COLUMNS = 640, 7, 31, 30, 3
_LEFT = 5 * _INSET
_PITCH = (_WIDTH - 2 * _LEFT) / _COLUMNS
_STYLES = (
    (colours.MUTED, colours.PANEL, "acts intelligently"),
    (colours.GREEN, colours.GREEN_WASH, "learns from data"),
    (colours.BLUE, colours.BLUE_WASH, "uses networks of neurons"),
    (colours.PURPLE, colours.PURPLE_WASH, "uses many layers"),
)


def field_map(trace: MapTrace, steps: Ints) -> Scene:
    rows = [-(-sum(milestone.area == area for milestone in MILESTONES) // _COLUMNS) for area in AREAS]
    height = sum(rows) * _ROW + len(AREAS) * (_HEADING + _INSET + 2)
    marks: list[Mark] = []
    top = 2
    for depth, ((area, title), (colour, wash, gist)) in enumerate(zip(AREAS.items(), _STYLES, strict=True)):
        inset = 2 + depth * _INSET
        frame = inset, top, _WIDTH - 2 * inset, height - inset - top
        marks += [
            Box(*frame, fill=colours.PAPER, radius=14),  # or the washes would add up to grey
            Box(*frame, colour=colour, fill=wash, radius=14),
            Text(_LEFT + 3, top + 16, title, anchor="start", size=18, bold=True),
            Text(_WIDTH - _LEFT - 3, top + 16, gist, anchor="end", size=17),
        ]
        held = [(step, each) for step, each in enumerate(trace.milestones) if each.area == area]
        for place, (step, milestone) in enumerate(held):
            row, column = divmod(place, _COLUMNS)
            marks.append(
                Box(
                    _LEFT + _PITCH * column + 3, top + _HEADING + _ROW * row, _PITCH - 6, _ROW - 4, radius=13,
                    id=milestone.name, pick=milestone.name, label=f"{milestone.year}  {milestone.name}", size=16,
                    fill=colours.PAPER, colour=colour, width=1, opacity=either(steps >= step, 1, 0.8),
                )
            )  # fmt: skip
        top += _HEADING + rows[depth] * _ROW + 2
    return Scene([Diagram("Each area is a subset of the one around it", _WIDTH, height, marks)], pace=0.5)
