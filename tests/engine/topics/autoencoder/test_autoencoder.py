"""The presets were chosen on seeds 0 and 1. Their claims are tested on others, and on held-out digits."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.decomposition import PCA

import engine
from engine.data.digits import split
from engine.kinds import find_kind
from pages.autoencoder import VIEWS
from ui.rendering import render

SEEDS = (101, 102, 103)
over_seeds = pytest.mark.parametrize("seed", SEEDS)


def run(kind, preset=None, **changes):
    examples = find_kind(kind).examples
    return engine.solve(examples[preset or next(iter(examples))].replace(**changes))


@pytest.mark.parametrize("size", [1, 8, 32])
def test_pca_error_agrees_with_scikit_learn(size):
    seen, held_out = (part.pixels for part in split(7))
    pca = PCA(size, svd_solver="full").fit(seen)
    expected = ((pca.inverse_transform(pca.transform(held_out)) - held_out) ** 2).sum(axis=1).mean()
    assert run("autoencoder", code=size, epochs=1, seed=7).answer["pca_error"] == pytest.approx(expected)


def test_the_held_out_error_is_that_of_the_final_weights():
    trace = run("autoencoder", epochs=3)
    a = x = split(0)[1].pixels
    for first, second in trace.models[-1]:
        a = a @ first.weights.T + first.biases
        a = np.where(a > 0, a, np.expm1(a)) @ second.weights.T + second.biases
    expected = ((1 / (1 + np.exp(-a)) - x) ** 2).sum(axis=1).mean()
    assert trace.answer["held_out_errors"][-1] == pytest.approx(expected)


@pytest.mark.slow
@over_seeds
def test_learning_presets(seed):
    def final(preset):
        return run("autoencoder", preset, seed=seed).answer["held_out_errors"][-1]

    eight = run("autoencoder", seed=seed).answer
    errors, pca = eight["held_out_errors"], eight["pca_error"]
    assert errors[0] > 2 * errors[1] and errors[1] > 2 * errors[-1] and errors[-1] < pca
    assert final("One number") > 2 * errors[-1]
    assert final("A linear autoencoder") == pytest.approx(pca, rel=0.05)
    assert run("autoencoder", "Not a digit", seed=seed).answer["error"] > 5 * errors[-1]
    assert final("Learning rate too high") > run("autoencoder", "One number", seed=seed).answer["pca_error"]


@pytest.mark.slow
@over_seeds
def test_code_space_presets(seed):
    learnt, early = (run("autoencoder_codes", name, seed=seed) for name in (None, "After one epoch"))
    assert learnt.answer["agreement"] > 0.5 > early.answer["agreement"]
    assert early.space.tiles.std(axis=(0, 1)).mean() < learnt.space.tiles.std(axis=(0, 1)).mean()
    straight, curved = run("autoencoder_codes", "A linear autoencoder", seed=seed).decoded, learnt.decoded
    np.testing.assert_allclose(straight[10], (straight[0] + straight[20]) / 2, atol=1e-12)
    assert abs(curved[10] - (curved[0] + curved[20]) / 2).max() > 0.1


@pytest.mark.parametrize("network", ["deep", "linear"])
def test_rescaled_codes_decode_to_what_the_network_rebuilds(network):
    problem = {"kind": "autoencoder_codes", "network": network, "epochs": 5, "rate": 0.01}
    codes = engine.solve(problem).answer["codes"]
    k = abs(codes).max(axis=1).argsort()[100]
    decoded = engine.solve(problem | {"start": codes[k].tolist()}).answer["decoded"][0]
    whole = run("autoencoder", network=network, epochs=5, code=2, image=split(0)[1].pixels[k].tolist())
    np.testing.assert_allclose(decoded, whole.answer["rebuilt"], atol=1e-9)


@pytest.mark.slow
@over_seeds
def test_denoising_presets(seed):
    def errors(preset):
        answer = run("autoencoder_denoising", preset, seed=seed).answer
        assert answer["levels"][6] == 0.3
        return [answer[f"{name}_errors"] for name in ("noisy", "plain", "denoising")]

    noisy, plain, denoising = errors("Trained on noise")
    assert denoising[6] < min(noisy[6] / 2, plain[6]) and noisy[0] == 0 and plain[0] < denoising[0]
    assert errors("Too much noise in training")[2][0] > 1.5 * denoising[0]
    noisy, plain, _ = errors("A linear autoencoder")
    assert plain[6] < noisy[6]


@pytest.mark.slow
@over_seeds
def test_size_presets(seed):
    def ratios(preset):
        answer = run("autoencoder_sizes", preset, seed=seed).answer
        return dict(zip(answer["sizes"], answer["autoencoder_errors"] / answer["pca_errors"], strict=True))

    deep = ratios("Non-linear against linear")
    assert max(deep[2], deep[4], deep[8]) < 1 < deep[32]
    assert all(0.98 < ratio < 1.25 for ratio in ratios("A linear autoencoder").values())
    assert min(ratios("Stopped early").values()) > 1


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("autoencoder", {"image": [0.5] * 64}),
        ("autoencoder_codes", {"start": (2, 2)}),
        ("autoencoder_denoising", {"image": [1] * 64}),
        ("autoencoder_sizes", {"image": [0] * 64}),
    ],
)
def test_painting_and_dragging_do_not_train_again(kind, change, monkeypatch):
    before = run(kind, epochs=2)
    for name in ("learn", "learn_to_denoise"):
        monkeypatch.setattr(
            f"engine.topics.autoencoder.problem.{name}", lambda *_: pytest.fail("trained again")
        )
    assert run(kind, epochs=2, **change).problem != before.problem


def test_one_update_worked_by_hand():
    # c = 1, x̂ = (0.5, 1, −0.5), e = (−0.5, −1, −1.5), δc = −0.25 − 1 + 0.75 = −0.5
    answer = run("autoencoder_step").answer
    assert answer["losses"][0] == 1.75 > answer["losses"][1]
    np.testing.assert_allclose(answer["encoder"], [[0.55, 0.6, -0.45]])
    np.testing.assert_allclose(answer["decoder"], [[0.55], [1.1], [-0.35]])


@given(st.integers(0, 10**6), st.integers(0, 3), st.sampled_from([("half_squared", 0.5), ("squared", 1)]))
def test_an_update_follows_finite_differences(seed, erased, loss):
    random = np.random.default_rng(seed)
    x, theta = random.normal(size=3), random.normal(size=12)
    seen = x * (np.arange(1, 4) != erased)

    def cost(at):
        return loss[1] * ((at[6:].reshape(3, 2) @ at[:6].reshape(2, 3) @ seen - x) ** 2).sum()

    slope = np.array([cost(theta + nudge) - cost(theta - nudge) for nudge in 1e-4 * np.eye(12)]) / 2e-4
    weights = {"encoder": theta[:6].reshape(2, 3).tolist(), "decoder": theta[6:].reshape(3, 2).tolist()}
    answer = run("autoencoder_step", inputs=x.tolist(), erased=erased, loss=loss[0], **weights).answer
    np.testing.assert_allclose(
        np.append(answer["encoder"], answer["decoder"]), theta - 0.1 * slope, atol=1e-7
    )


def test_hand_presets():
    assert run("autoencoder_step", "Twenty updates").answer["rebuilt"] == pytest.approx([1, 2, 1], abs=0.01)
    erased = run("autoencoder_step", "An input erased").answer
    assert erased["encoder"][0, 2] == -0.5 and erased["rebuilt"][2] == pytest.approx(1, abs=0.01)
    stuck = run("autoencoder_step", "All weights zero", updates=9).answer
    assert not stuck["encoder"].any() and not stuck["decoder"].any()


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("autoencoder", {"image": [0] * 63}, "image: needs at least 64"),
        ("autoencoder", {"epochs": 10**6}, "epochs: must be at most 200"),
        ("autoencoder_codes", {"start": (9, 0)}, r"start\[0\]: must be at most 2.5"),
        ("autoencoder_step", {"decoder": [[1], [1]]}, "decoder: needs 3"),
        ("autoencoder_step", {"erased": 4}, "erased: must be at most 3"),
        ("autoencoder_step", {"rate": 50, "updates": 30}, "rate: makes the weights overflow"),
    ],
)
def test_bad_input_is_named(kind, change, message):
    with pytest.raises(engine.InputError, match=message):
        run(kind, **change)


@pytest.mark.slow
@settings(max_examples=6, deadline=None)
@given(st.sampled_from(["deep", "linear"]), st.sampled_from([1, 9, 32]), st.sampled_from([1e-300, 1]))
def test_extreme_trainings_can_be_drawn(network, code, rate):
    for view in VIEWS[:-1]:
        problem = view.engine.model(network=network, rate=rate, epochs=2)
        problem = problem.replace(code=code) if hasattr(problem, "code") else problem
        assert np.isfinite([line.value for line in engine.solve(problem).working(1).lines]).all()
        assert render(view, problem, None, 4).payload


@pytest.mark.slow
@given(
    st.integers(2, 4),
    st.integers(1, 2),
    st.sampled_from([0, 1e-200, -1, 1e15]),
    st.sampled_from([0, 1, 1e15]),
)
def test_any_hand_problem_can_be_drawn(inputs, code, weight, x):
    weights = {"encoder": [[weight] * inputs] * code, "decoder": [[weight] * code] * inputs}
    assert render(VIEWS[-1], VIEWS[-1].engine.model(inputs=[x] * inputs, **weights), None, 4).payload


@pytest.mark.parametrize("view", VIEWS[:2], ids=lambda view: view.name)
def test_a_picked_pixel_highlights_its_own_place(view):
    trace = run(view.kind, epochs=2)
    highlight = {name for line in trace.pick("pixel:2:5", 0).lines for name in line.highlight}
    marks = [mark for panel in view.scene(trace, np.arange(1)).panels for mark in panel.marks]
    picture = next(mark for mark in marks if mark.pick == "pixel")
    frame = [mark for mark in marks if highlight & set(mark.groups or ())][-1]
    middle = (frame.y + frame.h / 2 - picture.y) / picture.h, (frame.x + frame.w / 2 - picture.x) / picture.w
    assert middle == pytest.approx((2.5 / 8, 5.5 / 8))
