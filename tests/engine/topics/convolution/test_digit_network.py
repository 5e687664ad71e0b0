import numpy as np
import pytest
from scipy import signal

import engine
from engine.data.handwriting import scan
from engine.kinds import find_kind
from engine.topics.convolution import digit_model
from engine.working import evaluate
from tests.engine.topics.convolution.mouse_digits import mouse_digits

pytestmark = pytest.mark.slow

FRESH_SEEDS = (101, 102, 103, 104)


def preset(kind, name, **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes))


def read(strokes, **settings):
    return engine.solve({"kind": "digit_reading", "strokes": strokes, **settings})


@pytest.mark.parametrize("seed", FRESH_SEEDS)
@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("A small LeNet", 0.95, 1),
        ("One layer is enough", 0.95, 1),
        ("Too few kernels", 0, 0.8),
        ("Learning rate too large", 0, 0.5),
    ],
)
def test_each_preset_reaches_the_accuracy_that_it_claims(name, low, high, seed):
    assert low < preset("digit_training", name, seed=seed).answer["accuracy"] <= high


@pytest.mark.parametrize("seed", (0, *FRESH_SEEDS[:2]))
def test_digits_drawn_by_mouse_are_usually_recognised(seed):
    drawings = mouse_digits(55, 3)
    right = [
        preset("digit_reading", "A drawn 3", strokes=s, seed=seed).digit == digit for digit, s in drawings
    ]
    assert np.mean(right) > 0.85


def test_what_the_reading_presets_claim():
    held_out = preset("digit_reading", "A test digit")
    assert held_out.answer["digit"] == held_out.label
    assert preset("digit_reading", "A drawn 3").answer["digit"] == 3
    assert preset("digit_reading", "A rotated 3").answer["digit"] != 3
    assert preset("digit_reading", "Not a digit").answer["probabilities"].sum() == pytest.approx(1)


def test_drawing_does_not_train_again(monkeypatch):
    engine.solve({"kind": "digit_training", "epochs": 1})
    monkeypatch.setattr(digit_model, "train", lambda *_: pytest.fail("trained again"))
    read([[(10, 10), (20, 90)]], epochs=1)


def test_a_scan_ignores_the_place_and_size_of_a_drawing():
    seven = np.array([(0, 0), (20, 0), (8, 30)])
    assert scan([seven]).any()
    np.testing.assert_allclose(scan([seven + 5]), scan([3 * seven]))


@pytest.mark.parametrize("pooling", ["max", "average"])
def test_the_maps_agree_with_scipy_and_each_picked_sum_is_true(pooling):
    trace = read([[(20, 10), (80, 10), (40, 90)]], filters=[3, 4], epochs=1, pooling=pooling)
    pooled, kernels = trace.maps["pool1"], trace.model.run.weights()["conv2.W"].reshape(4, 3, 3, 3)
    z = (
        sum(signal.correlate2d(pooled[c], kernels[2, c], "same") for c in range(3))
        + trace.model.run.weights()["conv2.b"][2]
    )
    np.testing.assert_allclose(trace.answer["maps"]["conv2"][2], np.maximum(z, 0), atol=1e-12)
    items = [f"readout:{digit}" for digit in range(10)]
    for layer, maps in list(trace.maps.items())[1:]:
        items += [f"{layer}:{c}:{i}:{j}" for c, i, j in np.ndindex(maps.shape)]
    for item in items:
        for line in trace.pick(item, 0).lines:
            assert evaluate(line.expression) == pytest.approx(line.value, abs=1e-12), item
    with pytest.raises(LookupError):
        trace.pick("conv1:3:0:0", 0)


def test_a_sample_past_the_last_is_named():
    with pytest.raises(engine.InputError, match="sample: must be less than 359"):
        read([], sample=359)
