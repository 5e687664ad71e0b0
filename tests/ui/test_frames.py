from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ui.frames import Focus, choose_frames


def run(steps, epoch):
    return SimpleNamespace(
        steps=steps, opening_step=lambda: 0, strides=lambda: {"epoch": np.arange(epoch - 1, steps, epoch)}
    )


@given(st.integers(1, 10**6), st.integers(1, 500), st.integers(0, 10**6), st.sampled_from(["", "epoch"]))
def test_frames_are_few_and_hold_the_ends_and_the_focus(steps, epoch, step, stride):
    frames = choose_frames(run(steps, epoch), Focus(step, stride)).tolist()
    step = min(step, steps - 1)
    assert frames == sorted(set(frames)) and len(frames) <= 201
    assert (frames[0], frames[-1]) == (0, steps - 1) and step in frames
    following = [
        later
        for later in range(step + 1, min(step + epoch + 1, steps))
        if not stride or (later + 1) % epoch == 0
    ]
    assert set(following[:1]) <= set(frames)


def test_a_hand_sized_run_is_sent_whole():
    assert choose_frames(run(201, 4), None).tolist() == list(range(201))
