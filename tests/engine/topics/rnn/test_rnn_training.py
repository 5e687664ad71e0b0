"""What the trained examples claim, on held-out data and on the page's seed 0 and three others."""

import numpy as np
import pytest

import engine
from engine.kinds import find_kind
from engine.topics.rnn import sentence_taggers
from engine.topics.rnn.sentence_corpus import corpus, words_of
from pages.rnn import VIEWS
from tests.engine.topics.rnn.first_reviews import LATER_REVIEWS, REVIEWS
from ui.rendering import render

pytestmark = pytest.mark.slow
SEEDS = (0, 101, 102, 103)


def example(kind, name, **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes))


@pytest.mark.parametrize("seed", SEEDS)
def test_gated_cells_succeed_where_elman_fails(seed):
    trace = example("memory_race", "A short and a long delay", seed=seed)
    accuracy, gradients = trace.answer["accuracy"], trace.answer["gradients"]
    assert accuracy["elman"][0] > 0.5 and accuracy["elman"][-1] < 0.4
    assert min(*accuracy["gru"], *accuracy["lstm"]) > 0.9
    assert gradients["elman"][-1][:6].mean() < 0.1 * gradients["lstm"][-1][:6].mean()

    probe = trace.problem.lstm_probe()
    assert engine.solve(probe).answer["recalled"] == probe.capitals

    shut = example("memory_race", "Gates that start closed", seed=seed, lengths=[16]).answer
    assert all(
        shut["accuracy"][cell][0] < 0.4 and shut["gradients"][cell][0][0] < 1e-4 for cell in ("gru", "lstm")
    )

    large = example("memory_race", "More units", seed=seed, lengths=[16]).answer
    assert (
        large["parameters"]["elman"] > trace.answer["parameters"]["lstm"]
        and large["accuracy"]["elman"][0] < 0.5
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_word_order_matters(seed):
    def verdicts(name, model="forward"):
        return [
            row[-1] for row in example("sentiment_tagger", name, seed=seed).answer["probabilities"][model]
        ]

    for name in ("Same words, other order", "The part after “but” decides", "“Not” must be remembered"):
        assert verdicts(name) == pytest.approx([1, 0], abs=0.2)
    assert np.ptp(verdicts("Same words, other order", "bag")) < 1e-12 > np.ptp(verdicts("Unknown words"))
    answer = example("sentiment_tagger", "Unknown words", seed=seed).answer
    assert answer["unknown"] == [["splendid"], ["dreadful"]]
    assert answer["held_out_accuracy"]["forward"] > 0.95 and answer["held_out_accuracy"]["bag"] < 0.8


def summary(text, kind="sentiment_tagger", seed=101):
    return engine.solve({"kind": kind, "sentences": [text], "seed": seed, "epochs": 4}).summary()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("reviews", [REVIEWS, LATER_REVIEWS], ids=["first", "later"])
def test_short_reviews_are_judged_rightly_or_not_at_all(reviews, seed):
    def saying(verdicts):
        return [
            text for text, label in reviews if f"classified as {verdicts[label]}" in summary(text, seed=seed)
        ]

    assert len(saying(("negative", "positive"))) >= 0.9 * len(reviews)
    assert len(saying(("positive", "negative"))) <= 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("great film", "is classified as positive"),
        ("good", "is classified as positive"),
        ("I don’t like it", "is classified as negative (over 99%)."),
        ("my teacher is great", "but has 2 unknown words"),
        ("bonjour madame", "is not classified, because the network knows none of its words"),
        ("the film was splendid", "is not classified, because the network finds no known word"),
    ],
)
def test_a_verdict_says_what_the_network_does_not_know(text, said):
    assert said in summary(text)


def test_no_name_is_claimed_among_unknown_words():
    assert "only a guess" in summary("bonjour madame", "name_tagger")


@pytest.mark.parametrize("seed", SEEDS)
def test_context_on_both_sides_matters(seed):
    def chances(name, model, time):
        return [row[time] for row in example("name_tagger", name, seed=seed).answer["probabilities"][model]]

    assert chances("The next word decides", "both_ways", 0) == pytest.approx([1, 0], abs=0.2)
    assert np.ptp(chances("The next word decides", "forward", 0)) < 1e-12
    assert chances("The word before decides", "forward", -1) == pytest.approx([1, 0], abs=0.2)
    assert np.ptp(chances("The word before decides", "word", -1)) < 1e-12
    name, thing = example("name_tagger", "An unknown word", seed=seed).answer["probabilities"]["both_ways"]
    assert name[1] > 0.5 > thing[-1]
    accuracy = example("name_tagger", "The next word decides", seed=seed).answer["held_out_accuracy"]
    assert accuracy["both_ways"] > 0.95 and 0.75 > accuracy["forward"] > accuracy["word"]
    assert example("name_tagger", "Untrained", seed=seed).answer["held_out_accuracy"]["both_ways"] < 0.3


@pytest.mark.parametrize("kind", ["sentiment_tagger", "name_tagger"])
def test_examples_and_held_out_sentences_were_not_trained_on(kind):
    problems = list(find_kind(kind).examples.values())
    text = corpus(problems[0].task)
    unseen = [*map(words_of, text.held_out), *(words for p in problems for words in engine.solve(p).words)]
    assert not {tuple(words) for words in unseen} & {tuple(words_of(sentence)) for sentence in text.training}


@pytest.mark.parametrize("view", VIEWS[-2:], ids=lambda view: view.name)
def test_typing_does_not_train_again(view, monkeypatch):
    problem = next(iter(view.engine.examples.values())).replace(cell="lstm", units=12, epochs=1)
    engine.solve(problem)
    monkeypatch.delattr(sentence_taggers, "train_tagger")
    for sentences in (["x"], ["<b>Rosé</b> $\\frac$ " + "w" * 100, "a " * 10]):
        assert render(view, problem.replace(sentences=sentences), None, 4).payload
