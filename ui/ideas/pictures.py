"""The picture of a question on ideas."""

from dataclasses import replace
from itertools import combinations
from math import dist
from string import ascii_uppercase

import numpy as np

from engine import InputError, Problem
from ui.ideas.format import BuildSpec, PictureSpec, PointSpec
from ui.ideas.question import IdeaQuestion, Option
from ui.ideas.stills import anonymous, censored, centre, frozen, matches, selectors, visible_marks
from ui.scene import Chart, Diagram, Dot, Mark, Panel, Text, colours
from ui.solving import trace_or_error

_BADGE_RADIUS, _USUAL_WIDTH = 14, 600


def whole_panel(question: IdeaQuestion, problem: Problem) -> Panel | None:
    """The panel before anything is hidden. A problem with no result has only its view's sketch."""
    spec, view = question.spec.picture or PictureSpec(), question.view
    trace = trace_or_error(problem)
    if isinstance(trace, InputError):
        return frozen(next(iter(view.sketch(problem).panels), None)) if view.sketch else None
    if spec.draw:
        return frozen(question.scope.including(problem=problem).evaluate(spec.draw))
    step = min(max(question.step(problem, spec.step), 0), trace.steps - 1)
    panels = view.scene(trace, np.array([step])).panels
    return frozen(panels[min(spec.panel, len(panels) - 1)])


def picture(question: IdeaQuestion, problem: Problem | None = None) -> Panel | None:
    """`problem` is what the student has built so far. A target's marks have its place in `options` as `pick`."""
    spec = question.spec
    if spec.picture is None or (panel := whole_panel(question, problem or question.problem)) is None:
        return None
    title = question.scope.fill(spec.picture.title)
    if isinstance(spec, BuildSpec):
        return censored(panel, spec.picture, title, spec.tools)
    if isinstance(spec, PointSpec):
        assert isinstance(panel, Chart | Diagram)
        found = [_marks_of(option, visible_marks(panel)) for option in question.options]
        places = [
            option.at or centre(marks[0], panel.marks)
            for option, marks in zip(question.options, found, strict=True)
        ]
        for place, marks in enumerate(found):
            for mark in marks:
                mark.groups = [*(mark.groups or ()), f"target {place}"]
        still = censored(panel, spec.picture, title)
        return anonymous(_with_targets(question, still, places))
    return anonymous(censored(panel, spec.picture, title))


def _marks_of(option: Option, marks: list[Mark]) -> list[Mark]:
    found = [mark for mark in marks if matches(list(selectors(mark)), [option.mark])]
    if option.mark and not found:
        raise LookupError(f"No visible mark is called “{option.mark}”")
    return found


def target_name(option: Option, place: int) -> str:
    """A letter, since a number in a picture could be read as a value."""
    return option.label or ascii_uppercase[place]


def _badge_radius(panel: Panel, places: list[tuple[float, float]]) -> float:
    """A phone shrinks a wide diagram, so its badges are larger where there is room."""
    if not isinstance(panel, Diagram):
        return _BADGE_RADIUS
    room = min(dist(*pair) for pair in combinations(places, 2)) / 2 - 2
    return round(max(_BADGE_RADIUS, min(_BADGE_RADIUS * panel.width / _USUAL_WIDTH, room)), 1)


def _with_targets(question: IdeaQuestion, panel: Panel, places: list[tuple[float, float]]) -> Panel:
    assert isinstance(panel, Chart | Diagram)
    badges, radius = [], _badge_radius(panel, places)
    for place, (option, (x, y)) in enumerate(zip(question.options, places, strict=True)):
        name = target_name(option, place)
        own = [mark for mark in panel.marks if f"target {place}" in (mark.groups or ())]
        if option.mark and not own:
            raise LookupError(f"The picture hides the target “{option.mark}”")
        for mark in own:
            if not isinstance(mark, Text):
                mark.pick, mark.tip = str(place), name
        if not option.label or not own:
            badge = Dot(x, y, radius, fill=colours.PAPER, colour=colours.INK, bold=True, size=1.25 * radius)
            badges.append(replace(badge, label=name, tip=name, pick=str(place)))
    return replace(panel, marks=[*panel.marks, *badges])
