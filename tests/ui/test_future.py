"""Predict first shows nothing that has not happened yet, in every view."""

import re
from fractions import Fraction
from functools import cached_property
from itertools import islice, permutations

import numpy as np
import pytest

from engine import InputError, solve
from engine.working import Line, leaves
from tests.ui.audience import START, Moment, at, points, seen, words
from ui.catalogue import TOPICS
from ui.frames import choose_frames
from ui.scene import Chart, Each
from ui.scene.future import without_future
from ui.session.following import find_topic

VIEWS = {
    f"{entry.stem}/{name}": view for entry in TOPICS for name, view in find_topic(entry.stem).views.items()
}
NUMBER = re.compile(r"(?<![\w.{^])[-−]?\d[\d,]*(?:\.\d+)?(?![\de]|\.\d)%?")
AFTER_EQUALS = re.compile(r"= (−?\d+(?:/\d+|\.\d+)?)")
# Fields that steer a run, or end it, and are not part of the state that it starts from.
STEERING = ("rate", "momentum", "damping", "decay", "epochs", "updates", "iterations", "episodes", "moves")

# Each exception names a view, and the places of its panels.
# They show only what the problem gives, and so need not change during a run.
UNCHANGING = {
    "activations/softmax": [0],
    "backprop/cost": [0],
    "echo_state/echoes": [0],
    "echo_state/forecast": [1],
    "graph_matrices/forms": [0],
    "graph_matrices/storage": [0],
    "hopfield/recall": [2],
    "membrane/anatomy": [2],
    "pagerank/matrices": [0],
    "paradigms/baskets": [0],
    "paradigms/classify": [1],
    "rnn/names": [1, 2],
    "rnn/sentiment": [1, 2],
    "rnn/vanishing": [1],
    "similarity/error": [0],
    "similarity/matrix": [0],
}
# They draw a given function or series, along which the steps move.
GIVEN_CURVES = {
    "activations/curves": [0, 1],
    "activations/prelu": [1],
    "activations/vanishing": [1],
    "gradient_descent/downhill": [0],
    "gradient_descent/race": [0],
    "rbf/descent": [0],
    "time_series/apca": [0],
    "time_series/paa": [0],
    "time_series/pla": [0],
}
# They start from a network that was trained, or from ranks that were found, before the first step.
PREPARED = {
    "autoencoder/codes": [0, 1, 2],
    "convolution/drawing": [1],
    "lstm/probe": [0],
    "pagerank/surfer": [0],
    "rnn/names": [1],
    "rnn/sentiment": [1],
}
# They label a scale, which like any axis holds the whole run.
LABELLED_SCALES = {"backprop/training": [1], "lstm/training": [0], "playground/network": [0]}
# In these examples, a number that is already due happens to equal a later result.
COINCIDENCES = {
    "hopfield/capacity": ["1,000 neurons"],
    "pagerank/damping": ["Damping factor near 1"],
    "pagerank/methods": ["Periodic, no jumps"],
    "playground/network": ["Underfitting"],
    "rbf/classes": ["Two moons", "Too narrow", "One class inside the other"],
    "rbf/curve": ["Twice the distance"],
    "rnn/vanishing": ["The derivative of the sigmoid"],
    "similarity/closest": ["Small site"],
    "similarity/matrix": ["Three nodes, whole matrices"],
}
# Their first step works out numbers that the picture never shows.
FIRST_STEP_NOT_DRAWN = [
    "backprop/cost",
    "echo_state/forecast",
    "echo_state/readout",
    "hopfield/states",
    "membrane/anatomy",
    "membrane/axon",
    "membrane/rest",
    "membrane/spike",
    "paradigms/classify",
]


def flat(values):
    numbers = []
    for value in values:
        try:
            numbers += np.asarray(value, float).ravel().tolist()
        except (TypeError, ValueError):
            continue  # a word, such as a node's name
    return np.array(numbers)


def numbers_in(text):
    """Each number, with half a unit of its last digit, and whether it has too many digits to match often by chance."""
    for token in NUMBER.findall(text):
        digits = token.replace(",", "").replace("−", "-").removesuffix("%")
        scale = 0.01 if token.endswith("%") else 1
        unit = 10.0 ** -len(digits.partition(".")[2])
        yield (
            float(digits) * scale,
            0.501 * unit * scale,
            len(digits.strip("-0.")) + (abs(float(digits)) < 1) > 2,
        )


def holds(values, number, margin):
    return bool((abs(values - number) <= margin).any())


class Run:
    def __init__(self, view, problem, steps=None):
        self.view, self.problem, self.trace = view, problem, solve(problem)
        self.steps = choose_frames(self.trace, None, view.even_frames) if steps is None else steps
        self.last = len(self.steps) - 1

    @cached_property
    def scene(self):
        return without_future(self.view.scene(self.trace, self.steps))

    @cached_property
    def workings(self):
        return [self.trace.working(step) for step in self.steps.tolist()]

    @cached_property
    def results(self):
        return [flat(line.value for line in working.lines) for working in self.workings]

    @cached_property
    def end(self):
        return seen(self.scene, Moment(self.last, True))

    @cached_property
    def early(self):
        """The pictures at the start, and a little later. A step with no lines has nothing to ask."""
        frames = sorted({0, 1, 2, self.last // 3} & set(range(self.last + 1)))
        moments = [Moment(frame, is_answered) for frame in frames for is_answered in (False, True)]
        asked = [moment for moment in moments if moment.is_answered or self.workings[moment.frame].lines]
        return {moment: seen(self.scene, moment) for moment in asked}

    def known(self, moment):
        """The numbers of the problem, those of the answered steps, and those that this step is given."""
        done, asked = moment.frame + moment.is_answered, self.workings[: moment.frame + 1]
        own = {line.name for line in asked[-1].lines}
        symbols = [leaf for working in asked for line in working.lines for leaf in leaves(line.expression)]
        given = flat(leaf.value for leaf in symbols if not isinstance(leaf, Line) and leaf.name not in own)
        typed = [number for number, _, _ in numbers_in(self.problem.as_json.replace(",", " "))]
        return np.concatenate([typed, given, *self.results[:done]])


def numbers_too_early(run):
    """A number that a later step first works out, in the place where that step shows it."""
    later = {}
    for moment, picture in run.early.items():
        known, first = run.known(moment), moment.frame + moment.is_answered
        for place, part in picture.items():
            is_sample = (getattr(part, "id", None) or "").startswith("point")  # made from a seed, not typed
            for text in () if is_sample else words(part):
                for number, margin, is_distinctive in numbers_in(text):
                    if not is_distinctive or holds(known, number, margin):
                        continue
                    frames = (f for f in range(first, run.last + 1) if holds(run.results[f], number, margin))
                    if (frame := next(frames, None)) is None:
                        continue
                    then = later[frame] = later.get(frame) or seen(run.scene, Moment(frame, True))
                    if place in then and text in words(then[place]):
                        yield f"{moment}, {place} says “{text}”, a result of frame {frame}"


def highlighted_results_too_early(run):
    """Short numbers match by chance, so they count only in the very mark or cell that their line highlights."""
    start = next(iter(run.early))
    by_id = {part.id: part for part in run.early[start].values() if part.type in ("Cell", "Box", "Text")}
    for frame, working in enumerate(run.workings):
        for line in working.lines if frame >= start.is_answered else ():
            operands = flat(leaf.value for leaf in leaves(line.expression))
            parts = [by_id[name] for name in line.highlight if name in by_id]
            for part in parts if np.ndim(line.value) == 0 else ():
                label = getattr(part.original, "text", None) or part.original.label
                texts = {at(label, moment) for moment in (start, Moment(frame, True), Moment(run.last, True))}
                if len(texts) == 1 and NUMBER.fullmatch(text := str(*texts)):
                    number, margin, _ = next(numbers_in(text))
                    if (
                        number
                        and holds(flat([line.value]), number, margin)
                        and not holds(operands, number, margin)
                    ):
                        yield f"{start}, {part.id} says {text}, the result of {line.name}"


def curves_too_early(run, name):
    """A curve through places that a moving dot or a growing curve reaches only later."""
    pictures = [seen(run.scene, Moment(frame, True)) for frame in (run.last // 2, 3 * run.last // 4)]
    for moment, picture in islice(run.early.items(), 3):
        for p, panel in enumerate(run.scene.panels):
            if not isinstance(panel, Chart) or p in GIVEN_CURVES.get(name, ()):
                continue
            moving = [
                (p, "mark", m)
                for m, mark in enumerate(panel.marks)
                if isinstance(getattr(mark, "upto", None) or getattr(mark, "x", None), Each)
            ]
            reached = [
                points(each[place]) for each in (*pictures, run.end) for place in moving if place in each
            ]
            now = [points(picture[place]) for place in moving if place in picture]
            reached, now = (np.concatenate([np.empty((0, 2)), *each]) for each in (reached, now))
            if not len(reached):
                continue
            margin = 1e-3 * np.ptp(reached, axis=0) + 1e-12
            to_come = np.unique(reached[~near(reached, now, margin)], axis=0)
            for place, part in picture.items():
                drawn = points(part)
                if place[0] != p or place in moving or len(np.unique(drawn[:, 1])) < 2:
                    continue
                if len(np.unique(to_come[near(to_come, drawn, margin), 0])) > 1:
                    yield f"{moment}, {place} already passes through later points"


def near(these, those, margin):
    return (abs(these[:, np.newaxis] - those) <= margin).all(axis=2).any(axis=1)


def content(part, is_chart=True):
    """What a part tells, without its style and without what follows the ranges of the axes."""
    told = [*words(part), np.round(getattr(part, "r", 0), 1)]
    if part.type == "Raster":
        told.append(np.round(np.asarray(part.values, float), 3).tobytes())
    elif part.type == "Segment" and part.tween and is_chart:
        told += np.round([part.x1, part.y1, part.x2, part.y2], 3).tolist()
    elif part.type == "Dot" and is_chart:
        told += points(part).round(3).tolist()
    elif part.type == "Curve":
        told = [len(points(part))] if len(points(part)) > 2 else []
    return repr(told)


def look(picture, p=None):
    parts = (vars(part) for place, part in picture.items() if p in (None, place[0]))
    return repr([[np.asarray(v).tolist() for k, v in part.items() if k != "original"] for part in parts])


def panels_that_are_finished(run, name):
    """A panel that looks at the start as it does at the end either shows only the problem, or shows the answer."""
    later = (seen(run.scene, Moment(frame, True)) for frame in (run.last // 2, run.last))
    pictures = [*run.early.values(), *later]
    for p in range(len(run.scene.panels)):
        if len({look(picture, p) for picture in pictures}) == 1 and p not in UNCHANGING.get(name, ()):
            yield f"panel {p}, “{pictures[0][p, 'title'].title}”, is complete from the start"


def answers_that_are_always_there(run, _):
    """One short number may match by chance, but not the first result of step after step."""
    answers = []
    for frame, working in enumerate(run.workings[:12]):
        if frame and working.lines and len(value := flat([working.lines[0].value])) == 1:
            parts = seen(run.scene, Moment(frame, False)).values()
            said = " ".join(text for part in parts if part.type == "Text" for text in words(part))
            shown = [float(Fraction(token.replace("−", "-"))) for token in AFTER_EQUALS.findall(said)]
            answers.append((value[0], holds(np.array(shown), value[0], 1e-3 * abs(value[0]))))
    if len({value for value, _ in answers}) > 2 and all(is_shown for _, is_shown in answers):
        yield "each step's first result is in the picture before it is answered"


def images_of_the_outcome(run, _):
    """A changing image that already has the pattern with which another one will end."""
    images = [
        place
        for place, part in run.end.items()
        if part.type == "Raster" and isinstance(part.original.values, Each)
    ]
    moment, picture = next(iter(run.early.items()))
    for place, other in permutations([place for place in images if place in picture], 2):
        now, theirs, final = (part.values > 0 for part in (picture[place], picture[other], run.end[other]))
        if (
            now.size > 16
            and np.array_equal(now, final)
            and not np.array_equal(theirs, final)
            and not final.all()
        ):
            yield f"{moment}, {place} shows how {other} will end"


def first_step_already_taken(run, name):
    is_drawn = START in run.early and name not in FIRST_STEP_NOT_DRAWN
    if is_drawn and look(run.early[START]) == look(run.early[Moment(0, True)]):
        yield "the first picture is the same before and after the first step"


def differences_before_two_runs_part(run, name):
    """Another rate, or an earlier end, changes only later steps, so the pictures before those must be the same."""
    for field in STEERING:
        value = getattr(run.problem, field, None)
        if not value:
            continue
        try:
            other = Run(
                run.view, run.problem.replace(**{field: value // 2 if type(value) is int else value / 2})
            )
        except InputError:
            continue
        pairs = zip(run.results[:8], other.results[:8], strict=False)
        alike = [a.shape == b.shape and np.allclose(a, b, equal_nan=True) for a, b in pairs]
        frame = min([*alike, False].index(False), other.last - 1, run.last - 1)
        if frame < 0 or not run.workings[frame].lines:
            continue
        moment, shown = Moment(frame, False), []
        for each in (run, other):
            parts = seen(each.scene, moment).items()
            shown.append(
                {
                    (place[0], content(part, isinstance(each.scene.panels[place[0]], Chart)))
                    for place, part in parts
                }
            )
        for p, told in sorted(shown[0] - shown[1]):
            if p not in (PREPARED | LABELLED_SCALES).get(name, ()):
                yield f"{moment}, panel {p} shows {told[:60]}, which depends on “{field}”"


def slides_that_show_more(run, name):
    """A slide has frames for only a few steps. It must hold back all that the whole run does."""
    for frame in {0, run.last // 2}:
        slide = Run(run.view, run.problem, run.steps[frame : frame + 1])
        whole = {text for part in seen(run.scene, Moment(frame, True)).values() for text in words(part)}
        for place, part in slide.end.items():
            is_gap = any(sign in text for text in words(part) for sign in ("not shown", "⋮"))
            if not is_gap and place[0] not in LABELLED_SCALES.get(name, ()):
                yield from (f"alone, frame {frame} says “{text}”" for text in set(words(part)) - whole)


OF_THE_FIRST_EXAMPLE = (
    panels_that_are_finished,
    answers_that_are_always_there,
    images_of_the_outcome,
    first_step_already_taken,
    differences_before_two_runs_part,
    slides_that_show_more,
)


@pytest.mark.slow
@pytest.mark.parametrize("name", VIEWS)
def test_nothing_is_shown_before_the_step_that_works_it_out(name):
    view, found = VIEWS[name], []
    for place, (example, problem) in enumerate(view.engine.examples.items()):
        run = Run(view, problem)
        leaks = [*highlighted_results_too_early(run), *curves_too_early(run, name)]
        if example not in COINCIDENCES.get(name, ()):
            leaks += numbers_too_early(run)
        for check in () if place else OF_THE_FIRST_EXAMPLE:
            leaks += check(run, name)
        found += [f"{example}: {leak}" for leak in leaks[:3]]
    assert not found, "\n".join(found)
