"""An image with no ink is never reported as a digit."""

import numpy as np
import pytest

import engine
from ui.topics.convolution import digit_reading
from ui.topics.transfer import scenes as transfer

BLANK = [0] * 64


def texts(scene):
    return [getattr(mark, "text", None) for mark in scene.panels[0].marks]


def test_an_empty_pad_is_not_read():
    empty, drawn = (
        engine.solve({"kind": "digit_reading", "epochs": 1, "strokes": strokes})
        for strokes in ([], [[[50, 10], [50, 90]]])
    )
    assert empty.answer["empty"] and not drawn.answer["empty"]
    assert not any(map(str.isdigit, empty.summary()))
    assert "prediction" in texts(digit_reading.reading(drawn, np.arange(1)))
    assert "prediction" not in texts(digit_reading.reading(empty, np.arange(1)))


@pytest.mark.parametrize("kind", ["autoencoder", "autoencoder_denoising", "autoencoder_sizes"])
def test_an_autoencoder_says_that_the_digit_is_empty(kind):
    assert "empty" in engine.solve({"kind": kind, "epochs": 1, "image": BLANK}).summary()
    assert "empty" not in engine.solve({"kind": kind, "epochs": 1}).summary()


def test_transfer_classifies_no_empty_digit():
    trace = engine.solve({"kind": "transfer", "runs": 2, "updates": 2, "image": BLANK})
    assert "No digit to classify" in texts(transfer.three_ways(trace, np.arange(trace.steps)))


def test_an_empty_image_is_no_evidence_of_invariance():
    trace = engine.solve({"kind": "invariance", "image": [[0] * 5] * 5, "kernel": [[1] * 3] * 3})
    assert trace.summary().startswith("No detector responds")
