"""For every kind that has questions: the key is right, a perturbed key is wrong, and planted slips are named."""

import numpy as np
import pytest

from engine.kinds import find_kind, kind_names
from engine.practice.diagnosis import FLIPPED_SIGN, value_given
from engine.practice.marking import mark
from engine.practice.questions import lines_of, random_question

KINDS = [name for name in kind_names() if find_kind(name).question]
SEEDS = range(200)


def written(value, digits=6):
    return " ".join(f"{item:.{digits}g}" for item in np.ravel(np.asarray(value, float)))


def clearly_differ(value, other):
    value, other = np.asarray(value, float), np.asarray(other, float)
    return (
        value.shape == other.shape
        and np.isfinite(value).all()
        and not np.allclose(value, other, rtol=1e-3, atol=1e-4)
    )


@pytest.mark.parametrize("kind", KINDS)
def test_keys_perturbations_and_slips(kind):
    distinct = set()
    for seed in SEEDS:
        question = random_question(kind, seed % 3 + 1, seed)
        script, lines = question.script, lines_of(question.script.parts)
        distinct.add(question.problem.as_json)
        assert 2 <= len(lines) <= 60 and question.exercise.text
        key = {line.name: written(line.value) for line in lines}
        assert {marked.verdict for marked in mark(script, key).values()} == {"right"}, seed

        place = seed // 3 % len(lines)
        line, before = lines[place], dict(list(key.items())[:place])
        perturbed = np.asarray(line.value, float) * 1.03 + np.where(
            np.asarray(line.value, float) < 0, -0.013, 0.013
        )
        assert mark(script, {**before, line.name: written(perturbed)})[line.name].verdict == "wrong", (
            seed,
            line.name,
        )

        for cause, expression in {**line.slips, FLIPPED_SIGN: -line.expression}.items():
            if clearly_differ(slipped := value_given(expression, {}), line.value):
                assert cause in mark(script, {**before, line.name: written(slipped)})[line.name].notes, (
                    seed,
                    line.name,
                )

        for name, rival in script.rivals.items() if seed < 30 else ():
            theirs = {other.name: other.value for other in rival}
            first = next(
                (
                    index
                    for index, own in enumerate(lines)
                    if own.name in theirs and clearly_differ(theirs[own.name], own.value)
                ),
                None,
            )
            if first is not None:
                answers = {
                    own.name: written(theirs[own.name]) for own in lines[: first + 1] if own.name in theirs
                }
                marked = mark(script, answers)
                first_wrong = next((item for item in marked.values() if item.verdict == "wrong"), None)
                assert first_wrong and any(name in note for note in first_wrong.notes), (seed, name)
    assert len(distinct) > len(SEEDS) / 2


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_always_gives_the_same_question(kind):
    assert random_question(kind, 2, 7).problem.as_json == random_question(kind, 2, 7).problem.as_json
