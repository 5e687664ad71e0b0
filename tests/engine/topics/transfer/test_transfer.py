"""The presets were chosen on seeds 0 to 4. Their claims are tested on other sets of five, on held-out digits."""

import numpy as np
import pytest
from scipy.signal import correlate2d

import engine
from engine.data.digits import split
from engine.kinds import find_kind
from engine.topics.transfer import experiment
from pages.transfer import VIEWS
from ui.rendering import render

pytestmark = pytest.mark.slow
over_seeds = pytest.mark.parametrize("seed", [100, 200, 300])


def means(kind, preset, seed):
    """Frozen, fine-tuned and scratch at each step."""
    answer = engine.solve(find_kind(kind).examples[preset].replace(seed=seed)).answer
    return [answer["accuracies"][method].mean(axis=1) for method in ("frozen", "fine-tuned", "scratch")]


@over_seeds
def test_presets_by_update(seed):
    frozen, tuned, scratch = means("transfer", "Striped background", seed)
    assert min(frozen[3], tuned[3]) > scratch[3] + 5 and min(frozen[-1], tuned[-1]) > scratch[-1] + 2
    gain = frozen[-1] - scratch[-1]
    frozen, tuned, scratch = means("transfer", "Pre-trained without stripes", seed)
    assert max(frozen[-1], tuned[-1]) - scratch[-1] < gain / 2
    assert np.ptp([method[-1] for method in means("transfer", "Clean background", seed)]) < 4
    frozen, tuned, scratch = (method[-1] for method in means("transfer", "Negative transfer", seed))
    assert frozen < scratch - 5 and tuned > (frozen + scratch) / 2


@over_seeds
def test_presets_by_labels(seed):
    frozen, tuned, scratch = means("transfer_labels", "Striped background", seed)
    for gains in (frozen - scratch, tuned - scratch):
        assert gains[:3].mean() > gains[3:].mean() and gains[:3].min() > 0 and gains[-1] < 4
    assert np.ptp(means("transfer_labels", "Clean background", seed), axis=0).max() < 5
    frozen, _, scratch = means("transfer_labels", "Negative transfer", seed)
    assert (frozen < scratch - 5).all()


def test_each_new_class_has_the_same_number_of_labels():
    assert np.bincount(engine.solve({"kind": "transfer"}).study.first.labelled.labels).tolist() == [2] * 5


def test_accuracy_is_that_of_the_weights_on_held_out_digits_of_the_new_classes():
    trace = engine.solve({"kind": "transfer", "striped": "neither", "new": [9, 5, 7]})
    w = {name: history[-1] for name, history in trace.study.first.snapshots[1].items()}
    held_out, right = split(0)[1], []
    for image, label in zip(held_out.images, held_out.labels, strict=True):
        if label in (9, 5, 7):
            maps = np.array([correlate2d(image, kernel.reshape(3, 3), "valid") for kernel in w["conv1.W"]])
            pooled = np.maximum(maps + w["conv1.b"][:, None, None], 0).reshape(8, 3, 2, 3, 2).max(axis=(2, 4))
            right.append((9, 5, 7)[np.argmax(w["readout.W"] @ pooled.ravel() + w["readout.b"])] == label)
    assert trace.answer["accuracies"]["fine-tuned"][-1, 0] == pytest.approx(100 * np.mean(right))


def test_time_is_counted_in_multiply_adds():
    features, readout, images = 8 * 6 * 6 * 9, 5 * 8 * 3 * 3, 60 * 10
    costs = engine.solve({"kind": "transfer"}).answer["costs"]
    assert costs["frozen"][-1] == images * (features + 2 * readout)
    assert costs["fine-tuned"][-1] == costs["scratch"][-1] == images * (2 * features + 3 * readout)


def test_both_experiments_agree_where_they_meet():
    by_update, by_labels = (
        engine.solve({"kind": kind, "runs": 2}).answer for kind in ("transfer", "transfer_labels")
    )
    for method, accuracies in by_update["accuracies"].items():
        np.testing.assert_allclose(accuracies[-1], by_labels["accuracies"][method][1])


def test_painting_does_not_train_again(monkeypatch):
    seven = engine.solve({"kind": "transfer"}).answer["probabilities"]["frozen"]
    monkeypatch.setattr(experiment, "train", lambda *_, **__: pytest.fail("trained again"))
    blank = engine.solve({"kind": "transfer", "image": [0] * 64}).answer["probabilities"]["frozen"]
    assert seven.argmax() == 2 and not np.allclose(seven, blank)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"new": [4, 5]}, "new: must not include an old digit, but has 4"),
        ({"old": [1, 1]}, "old: lists a digit twice"),
        ({"new": [5]}, "new: needs at least 2"),
        ({"runs": 99}, "runs: must be at most 8"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(engine.InputError, match=message):
        engine.solve({"kind": "transfer", **change})


@pytest.mark.parametrize("network", ["convolution", "dense"])
@pytest.mark.parametrize(
    "fields",
    [
        {"old": (0, 1), "new": tuple(range(2, 10)), "updates": 3, "rate": 1},
        {"old": tuple(range(8)), "new": (8, 9), "updates": 1, "rate": 1e-300},
    ],
)
def test_extreme_problems_can_be_drawn(network, fields):
    for view in VIEWS:
        problem = view.engine.model(network=network, runs=2, **fields)
        assert engine.solve(problem).summary() and render(view, problem, None, 4).payload


@over_seeds
def test_kernels_learnt_on_stripes_answer_less_to_stripes(seed):
    def share(striped):
        """Of the squared weights, the part that is constant along each row, which is all that stripes excite."""
        kernels = experiment.pretrained((0, 1, 2, 3, 4), "convolution", striped, seed).weights["conv1.W"]
        return 3 * (kernels.reshape(8, 3, 3).mean(axis=2) ** 2).sum() / (kernels**2).sum()

    assert share(True) < 0.8 * share(False)


def test_the_summary_says_when_transfer_matches_scratch():
    examples = find_kind("transfer").examples
    trace = engine.solve(examples["Striped background"])
    frozen, _, scratch = means("transfer", "Striped background", 0)
    first = next(t for t, mean in zip(trace.answer["updates"], frozen, strict=True) if mean >= scratch[-1])
    assert f"frozen by update {first}," in trace.summary()
    assert "frozen never" in engine.solve(examples["Negative transfer"]).summary()
