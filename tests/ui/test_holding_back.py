"""The helpers with which a figure marks its results."""

import numpy as np
from hypothesis import given as for_any
from hypothesis import strategies as st

from tests.ui.audience import Moment, seen, words
from ui.scene import Diagram, Each, Row, Scene, Table, Text
from ui.scene.future import from_step, given, once_answered, without_future

some_steps = st.sets(st.integers(0, 9), min_size=1).map(sorted).map(np.array)


def said(scene, moment):
    return [text for part in seen(scene, moment).values() for text in words(part)]


@for_any(some_steps, st.integers(0, 9))
def test_a_result_is_seen_from_the_answer_to_its_step(steps, step):
    mark, cell = from_step(step, steps, [Text(0, 0, "mark"), "cell"])
    usual = Scene([Diagram("", 1, 1, [mark]), Table("", [], [Row([cell])])])
    for frame, now in enumerate(steps):
        assert said(usual, Moment(frame, True)) == ["mark", "cell"]
        assert said(without_future(usual), Moment(frame, True)) == (
            ["mark", "cell"] if now >= step else ["?"]
        )
        if now <= step:
            assert said(without_future(usual), Moment(frame, False)) == ["?"]


@for_any(some_steps)
def test_an_asked_step_shows_its_own_sample_the_last_state_and_no_output(steps):
    sample, state, output = (Text(0, 0, Each([f"{name}{step}" for step in steps])) for name in "xwy")
    marks = [given(sample), from_step(steps[0], steps, state, text="w"), once_answered(steps, output)]
    scene = without_future(Scene([Diagram("", 1, 1, marks)]))
    for frame, (last, step) in enumerate(zip(["", *steps], steps, strict=False)):
        assert said(scene, Moment(frame, False)) == [f"x{step}", f"w{last}"]
        assert said(scene, Moment(frame, True)) == [f"x{step}", f"w{step}", f"y{step}"]
