"""The map of the field: four areas, each inside the last, holding their milestones."""

from engine.numbers import Ints
from engine.paradigms.field_map import AREAS, MapTrace
from ui.scene import Box, Diagram, Mark, Scene, Text, colours, either

_WIDTH, _HEIGHT = 1000, 430
_INSET = 8
_STYLES = (
    (2, colours.MUTED, colours.PANEL, "acts intelligently"),
    (200, colours.GREEN, colours.GREEN_WASH, "learns from data"),
    (440, colours.BLUE, colours.BLUE_WASH, "uses networks of neurons"),
    (740, colours.PURPLE, colours.PURPLE_WASH, "uses many layers"),
)


def field_map(trace: MapTrace, steps: Ints) -> Scene:
    marks: list[Mark] = []
    for depth, ((area, title), (left, colour, wash, gist)) in enumerate(
        zip(AREAS.items(), _STYLES, strict=True)
    ):
        inset = 2 + depth * _INSET
        top = inset + 24
        marks += [
            Box(left, inset, _WIDTH - inset - left, _HEIGHT - 2 * inset, colour=colour, fill=wash, radius=14),
            Text(left + 14, top, title, anchor="start", size=17, bold=True),
            Text(left + 14, top + 21, gist, anchor="start"),
        ]
        width = (_STYLES[depth + 1][0] if depth < 3 else _WIDTH - inset) - left - 28
        held = [
            (step, milestone) for step, milestone in enumerate(trace.milestones) if milestone.area == area
        ]
        for row, (step, milestone) in enumerate(held):
            marks.append(
                Box(
                    left + 14, 90 + 31 * row, width, 26, radius=13, id=milestone.name, pick=milestone.name,
                    label=f"{milestone.year}  {milestone.name}", size=16, fill=colours.PAPER, colour=colour, width=1,
                    opacity=either(steps >= step, 1, 0.75),
                )
            )  # fmt: skip
    return Scene([Diagram("Each area lies inside the one to its left", _WIDTH, _HEIGHT, marks)], pace=0.5)
