"""The shared drawing, restyled for learners that see all, some or none of its labels."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.numbers import Floats, show
from engine.paradigms.drawn_data import DrawnData
from ui.editors.points import point_chart
from ui.scene import Changes, Chart, Dot, Gesture, Handle, Key, Mark, Scene, Tool, colours
from ui.scene.tools import Action
from ui.scene.values import Label

INSPECT = Tool("Inspect", "Click a point to see its working.", "?")
NEW_POINT = Key("new point", colours.INK, "cross")


def plane(
    problem: DrawnData,
    title: Label,
    under: Sequence[Mark] = (),
    over: Sequence[Mark] = (),
    legend: Sequence[Key] = (),
    *,
    classes: bool = True,
    drag: Action | None = None,
) -> Chart:
    """`drag` moves the page's own handles, whose keys are dicts. Without `classes` all points look alike."""
    chart = point_chart(problem, title, under, over, legend)
    if not classes:
        first, *_, erase = chart.tools
        chart.tools = [replace(first, name="Point", symbol="●", colour=colours.MUTED, on_mark=None), erase]
        chart.legend = legend
        for index, dot in enumerate(dots(chart)):
            dot.shape, dot.fill = "circle", colours.MUTED
            dot.tip = f"Point {index + 1}: ({', '.join(map(show, problem.points[index]))})"
    chart.tools = [
        replace(
            tool,
            on_drag=tool.on_drag and partial(_dispatch, tool.on_drag, drag),
            on_mark=tool.on_mark and partial(_dispatch, tool.on_mark, None),
        )
        for tool in chart.tools
    ]
    return chart


def _dispatch(on_point: Action, on_own: Action | None, problem: Any, gesture: Gesture) -> Changes:
    action = on_own if isinstance(gesture.key, dict) else on_point
    return action(problem, gesture) if action else {}


def dots(chart: Chart) -> list[Dot]:
    """The data's own marks, in order."""
    return [mark for mark in chart.marks if isinstance(mark, Dot) and (mark.id or "").startswith("point")]


def make_inspectable(chart: Chart) -> None:
    chart.tools = [*chart.tools, INSPECT]
    for index, dot in enumerate(dots(chart)):
        dot.pick = str(index)


def probe_mark(at: Floats) -> Dot:
    tip, handle = "The new point: drag it", Handle({"probe": True}, "xy")
    return Dot(at[0], at[1], 8, shape="cross", id="probe", width=4, tip=tip, handle=handle)


def drag_probe(_: Any, gesture: Gesture) -> Changes:
    return {"probe": (gesture.x, gesture.y)}


def sketch(problem: DrawnData) -> Scene:
    return Scene([plane(problem, "Your data")])


def sketch_unlabelled(problem: DrawnData) -> Scene:
    return Scene([plane(problem, "Your data", classes=False)])
