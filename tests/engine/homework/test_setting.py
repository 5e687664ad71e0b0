"""The versions of a question, and one wording for all of them."""

import re

import pytest

from engine import InputError
from engine.homework.setting import FINAL, SAMPLE, Version, common_symbols, draw_versions
from engine.homework.wording import common_pattern, reworded, template
from engine.kinds import KINDS, validate
from engine.practice.questions import question_makers, set_question

SECRET = "5e" * 16
TYPES = [name for kind in KINDS for name in question_makers(kind)]


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_versions_differ_are_alike_and_keep_their_own_numbers(difficulty):
    for kind in TYPES:
        versions = draw_versions(SECRET, kind, difficulty, 16)
        sample = versions[:SAMPLE]
        problems = [version.problem.as_json for version in versions]
        assert problems[:SAMPLE] == [
            each.problem.as_json for each in draw_versions(SECRET, kind, difficulty, SAMPLE)
        ]
        assert len(set(problems)) == len(problems) > 1, kind
        sizes = [len(version.asked()) for version in versions]
        assert max(sizes) <= 1.5 * min(sizes), kind
        pattern = common_pattern([version.statement for version in sample])
        for version in versions:
            assert (
                reworded(version.statement, pattern, f"A. {template(pattern)}") == f"A. {version.statement}"
            )
            assert version.asked(FINAL) and all(version.asked([each]) for each in common_symbols(sample)), (
                kind
            )


def test_either_all_students_use_momentum_or_none_does():
    for secret in (SECRET, "5f" * 16):
        assert len({"momentum" in each.statement for each in draw_versions(secret, "backprop", 2, 25)}) == 1


def test_another_secret_gives_other_problems():
    one, other = (
        {each.problem.as_json for each in draw_versions(s, "backprop", 2, 12)} for s in (SECRET, "5f" * 16)
    )
    assert not one & other


def test_a_type_with_few_problems_gives_those_that_it_has():
    # There are 16 functions of two inputs, and 4 rows to ask about.
    assert 1 < len(draw_versions(SECRET, "mp_synthesis", 1, 200)) <= 64


def test_the_final_values_of_an_update_are_the_new_weights():
    problem = {"kind": "perceptron", "points": [[2, 3], [-1, 2]], "labels": [1, 0], "weights": [1, -1]}
    version = Version.of(set_question(validate(problem)))
    assert [re.sub("@.*", "", name) for name in version.asked(FINAL)] == ["w1", "w2", "b"]
    assert version.asked(["z"]) == ["z@0", "z@1"]


STATEMENTS = [
    "Let w = (1, 2.5). Use η = 0.5.",
    "Let w = (2.5, −1). Use η = 0.5.",
    "Let w = (3, 1/2). Use η = 0.5.",
]


def test_only_what_differs_becomes_a_placeholder():
    pattern = common_pattern(STATEMENTS)
    assert template(pattern) == "Let w = (<1>, <2>). Use η = 0.5."
    assert reworded(STATEMENTS[1], pattern, r"w₂ = <2>, w₁ = <1> \1 {0}") == r"w₂ = −1, w₁ = 2.5 \1 {0}"


@pytest.mark.parametrize(
    ("statement", "wording", "cause"),
    [
        (STATEMENTS[0], "Let w = (1, <2>).", "must keep <1>"),
        (STATEMENTS[0], "<1> <2> <3>", "has no <3>"),
        ("Let w = (1, 2). Use η = 0.1.", "<1> <2> with η = 0.5", "another form"),
    ],
)
def test_a_wording_that_would_give_wrong_numbers_is_refused(statement, wording, cause):
    with pytest.raises(InputError, match=cause):
        reworded(statement, common_pattern(STATEMENTS), wording)
