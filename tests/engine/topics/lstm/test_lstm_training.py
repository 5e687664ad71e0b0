"""What the training views claim. The settings were chosen on seeds 0 to 19, so the claims use others."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import engine
from engine.recurrent import recall_task
from engine.recurrent.recall_task import TRAINING_ROWS, decode, draw_rows
from engine.topics.lstm import probe as lstm_probe
from engine.topics.lstm import recall as lstm_recall
from pages.lstm import VIEWS
from ui.rendering import render

SEEDS = range(1000, 1008)


def accuracies(name):
    problem = lstm_recall.KIND.examples[name]
    return np.array([engine.solve(problem.replace(seed=seed)).answer["held_out_accuracy"] for seed in SEEDS])


def probe(name, **changes):
    return engine.solve(lstm_probe.KIND.examples[name].replace(**changes)).answer


@pytest.mark.parametrize("length", [6, 15])
def test_no_held_out_row_is_trained_on_and_the_answer_is_the_capital(length):
    x, answers = draw_rows(length, 0)
    assert len(np.unique(x, axis=0)) == len(x) > TRAINING_ROWS
    rows, places = np.nonzero(x[:, :, -1])
    assert_array_equal(rows, range(len(x)))
    assert set(places) == set(range(length // 3))
    assert_array_equal(x[rows, places, :-1].argmax(axis=1), answers)


@pytest.mark.slow
def test_it_learns_to_recall_on_held_out_rows():
    assert accuracies("Remember the capital letter").min() >= 0.95


@pytest.mark.slow
def test_long_rows_need_an_open_forget_gate():
    assert accuracies("Long sequences, forget gate closed").max() < 0.4
    assert (accuracies("Long sequences, forget gate open") >= 0.95).mean() > 0.5


@pytest.mark.slow
def test_one_unit_usually_beats_guessing_but_confuses_letters():
    found = accuracies("Only one unit")
    assert 0.4 < np.median(found) < 0.9


@pytest.mark.slow
def test_the_stepped_cell_scores_as_the_trainers_did():
    settings = {"epochs": 3, "length": 6}  # half trained, so that the score is neither 0 nor full
    x, answers = draw_rows(6, 0)
    right = 0
    for row, answer in zip(x[TRAINING_ROWS:], answers[TRAINING_ROWS:], strict=True):
        probed = engine.solve({"kind": "lstm_probe", "probe": decode(row), **settings})
        right += probed.answer["recalled"] == "ABCD"[answer]
    assert 60 < right < 200
    assert right / 200 == engine.solve({"kind": "lstm_recall", **settings}).answer["held_out_accuracy"]


@pytest.mark.slow
def test_editing_the_probe_does_not_train_again(monkeypatch):
    calls, train = [], recall_task.train
    monkeypatch.setattr(
        recall_task, "train", lambda *given, **named: calls.append(1) or train(*given, **named)
    )
    settings = {"seed": 77, "epochs": 2}
    first = engine.solve({"kind": "lstm_recall", "probe": "Abc", **settings}).answer
    second = engine.solve({"kind": "lstm_recall", "probe": "dBcca", **settings}).answer
    stepped = engine.solve({"kind": "lstm_probe", "probe": "dBcca", "unit": 2, **settings}).answer
    engine.solve({"kind": "lstm_probe", "forced": [{"gate": "f", "time": 1, "value": 0}], **settings})
    assert len(calls) == 1 and not np.allclose(first["probabilities"], second["probabilities"])
    assert_allclose(stepped["probabilities"][-1], second["probabilities"])
    engine.solve({"kind": "lstm_recall", **settings, "units": 3})
    assert len(calls) == 2


@pytest.mark.slow
def test_the_probe_presets_do_what_they_say():
    assert set(probe("One capital letter")["probabilities"][2:].argmax(axis=1)) == {2}
    assert probe("A sequence twice as long")["recalled"] == "B"
    assert probe("A late capital letter")["recalled"] != "D"
    wiped, other = probe("Cell state erased"), probe("Cell state erased", probe="adAbadbbdacdbab")
    assert not wiped["c"][7].any() and not wiped["h"][7].any()
    assert_array_equal(wiped["probabilities"][7:], other["probabilities"][7:])


@pytest.mark.slow
def test_some_letters_survive_one_shut_forget_gate():
    forced = [{"gate": "f", "time": 8, "value": 0}]
    rows = [f"ad{capital}badbbdacdbab" for capital in "ABCD"]
    right = [probe("One capital letter", probe=row, forced=forced)["recalled"] == row[2] for row in rows]
    assert sum(right) > 1  # a wiped memory gives one answer to all four


@pytest.mark.parametrize(("text", "cause"), [("abx", "has “x”"), (" ", "has 0"), ("a" * 101, "has 101")])
def test_a_bad_probe_is_named(text, cause):
    with pytest.raises(engine.InputError, match=f"probe: .*{cause}"):
        engine.solve({"kind": "lstm_probe", "probe": text})


@pytest.mark.slow
@pytest.mark.parametrize(
    "fields",
    [
        {"units": 1, "length": 6, "epochs": 1, "probe": "a"},
        {"units": 16, "rate": 10, "forget_bias": 10, "epochs": 20, "probe": "AB" * 50},
    ],
)
def test_extreme_networks_draw(fields):
    for view in VIEWS[2:]:
        problem = view.engine.model(**fields)
        assert np.isfinite(engine.solve(problem).answer["probabilities"]).all()
        assert render(view, problem, None, 4).payload
