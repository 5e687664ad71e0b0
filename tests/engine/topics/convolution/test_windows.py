import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import signal

import engine
from engine.kinds import find_kind
from engine.networks.image_layers import lenet
from engine.working import evaluate

X, K = [[0, 1, 2], [3, 4, 5], [6, 7, 8]], [[0, 1], [2, 3]]
VALUES = st.sampled_from([0, 1, -2, 0.1, -0.3, 1 / 3, 255])
IMAGES = arrays(float, st.tuples(st.integers(4, 7), st.integers(4, 7)), elements=VALUES)
KERNELS = st.integers(1, 4).flatmap(lambda k: arrays(float, (k, k), elements=VALUES))


def answer(kind, **fields):
    return engine.solve({"kind": kind, **fields}).answer


def preset(kind, name, **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes))


def assert_true_lines(trace):
    for step in range(trace.steps):
        for line in trace.working(step).lines:
            assert float(evaluate(line.expression)) == pytest.approx(line.value, abs=1e-9)


def test_the_example_of_dive_into_deep_learning():
    assert answer("convolution", image=X, kernel=K)["output"].tolist() == [[19, 25], [37, 43]]
    assert answer("convolution", image=X, kernel=K, flipped=True)["output"].tolist() == [[5, 11], [23, 29]]
    assert answer("pooling", image=X, size=2, stride=1)["max"].tolist() == [[4, 5], [7, 8]]


@settings(max_examples=30)
@given(IMAGES, KERNELS, st.integers(1, 3), st.integers(0, 2), st.booleans())
def test_convolution_agrees_with_scipy(image, kernel, stride, padding, flipped):
    fields = {"stride": stride, "padding": padding, "flipped": flipped, "bias": 0.5}
    trace = engine.solve(
        {"kind": "convolution", "image": image.tolist(), "kernel": kernel.tolist(), **fields}
    )
    whole = (signal.convolve2d if flipped else signal.correlate2d)(np.pad(image, padding), kernel, "valid")
    np.testing.assert_allclose(trace.answer["output"], whole[::stride, ::stride] + 0.5, atol=1e-9)
    assert_true_lines(trace)


@settings(max_examples=30)
@given(IMAGES, st.integers(1, 4), st.integers(1, 3))
def test_pooling_agrees_with_slicing(image, k, s):
    trace = engine.solve({"kind": "pooling", "image": image.tolist(), "size": k, "stride": s})
    tops, lefts = (range(0, side - k + 1, s) for side in image.shape)
    for name, reduce in (("max", np.max), ("average", np.mean)):
        expected = [[reduce(image[i : i + k, j : j + k]) for j in lefts] for i in tops]
        np.testing.assert_allclose(trace.answer[name], expected, atol=1e-9)
    assert_true_lines(trace)


def test_terms_that_cancel_leave_exactly_zero():
    assert answer("convolution", image=[[0.1, 0.2], [-0.3, 0]], kernel=[[1, 1], [1, 1]])["output"] == [[0]]


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("convolution", {"image": [[1, 2], [3]], "kernel": K}, "image: needs the same number"),
        ("invariance", {"image": X, "kernel": [[1, 2]]}, "kernel: must be square"),
        ("invariance", {"image": [X, X], "kernel": K}, "image: must have one channel"),
        (
            "convolution",
            {"image": [X, X], "kernel": K},
            "kernel: needs 2 channels, like the image, but has 1",
        ),
        ("convolution", {"image": [X, K], "kernel": [K, K]}, "image: needs the same size in every channel"),
        ("convolution", {"image": [X, [["x"]]], "kernel": [K, K]}, r"image\[1\]\[0\]\[0\]: must be a valid"),
        ("convolution", {"image": X, "kernel": [[1, 2], [3]]}, "kernel: needs the same number of entries"),
        ("convolution", {"image": [1, 2], "kernel": [1, 2, 3]}, "a 1 × 3 window does not fit into the 1 × 2"),
        ("convolution", {"image": [[1]], "kernel": K}, "kernel: a 2 × 2 window does not fit"),
        ("convolution", {"image": [[0] * 21], "kernel": K}, "limit of 20"),
        ("pooling", {"image": X, "size": 4}, "size: a 4 × 4 window does not fit"),
        ("invariance", {"image": X[:2], "kernel": K}, "image: must be square"),
        ("invariance", {"image": X, "kernel": X}, "kernel: must be smaller"),
        ("parameter_count", {"side": 3, "filters": [2]}, "filters: convolution 1 leaves"),
    ],
)
def test_bad_input_is_named(kind, fields, message):
    with pytest.raises(engine.InputError, match=message):
        answer(kind, **fields)


def test_what_the_convolution_presets_claim():
    def output(name, **changes):
        return preset("convolution", name, **changes).answer["output"]

    assert output("Vertical edges")[3].tolist() == [0, 3, 3, -3, -3, 0]
    assert (output("Small enough to check") != output("Small enough to check", flipped=True)).all()
    assert output("Padding keeps the size").shape == (8, 8)
    assert output("Blur")[0, 0] == pytest.approx(4 / 9)
    assert not output("A stride misses a line").any() and output("A stride misses a line", stride=1).any()
    assert output("Padding creates edges")[2].tolist() == [3, 0, 0, 0, 0, -3]
    assert output("One dot shows the flip").ravel().tolist() == list(range(9, 0, -1))
    assert output("One dot shows the flip", flipped=True).ravel().tolist() == list(range(1, 10))


def test_what_the_pooling_presets_claim():
    halved = preset("pooling", "Halving a map").answer
    assert (halved["max"][0, 1], halved["average"][0, 1]) == (8, 2)
    assert preset("pooling", "Overlapping windows").answer["max"].shape == (2, 2)
    assert preset("pooling", "The position is lost").answer["max"].tolist() == [[1, 1], [1, 1]]
    cut = preset("pooling", "An edge is left out")
    assert not cut.answer["max"].any() and "9 cells" in cut.summary()


def test_what_the_invariance_presets_claim():
    four = preset("invariance", "Four rotated detectors").answer
    assert four["responses"].tolist() == [2] * 7
    assert four["maxima"].argmax(axis=1).tolist() == [0, 0, 0, 0, 1, 2, 3]
    assert four["changed"][1, 1] > 0 == four["changed"][1, 2]
    assert preset("invariance", "One detector only").answer["responses"].tolist() == [2, 2, 2, 2, 0, 0, 0]
    assert preset("invariance", "On a window’s border").answer["changed"][1, 2] > 0
    assert preset("invariance", "Outside the image").answer["responses"][:3].tolist() == [2, 2, 0]


def test_what_the_counting_presets_claim():
    assert preset("parameter_count", "The digit network").answer["layers"] == [60, 660, 490]
    assert preset("parameter_count", "LeNet-5’s sizes").answer["layers"] == [156, 2416, 48120, 10164, 850]
    photograph = preset("parameter_count", "A colour photograph")
    assert photograph.layers[0].if_dense > 1e11
    assert photograph.answer["layers"][0] == 448
    assert preset("parameter_count", "A colour photograph", side=50).answer["layers"][0] == 448


def test_the_count_is_the_size_of_the_real_network():
    net = lenet((2, 13, 13), (3, 4), 5, size=4, padding=1, hidden=(7,))
    sizes = {
        "side": 13,
        "channels": 2,
        "filters": [3, 4],
        "size": 4,
        "padding": 1,
        "hidden": [7],
        "classes": 5,
    }
    assert answer("parameter_count", **sizes)["parameters"] == net.size
