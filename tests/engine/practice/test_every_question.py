"""For every kind that has questions: the key is right, a perturbed key is wrong, and planted slips are named."""

import numpy as np
import pytest

from engine.kinds import KINDS
from engine.practice.diagnosis import FLIPPED_SIGN, value_given
from engine.practice.marking import mark
from engine.practice.questions import lines_of, question_makers, random_question
from engine.typeset import typeset

WITH_QUESTIONS = [name for kind in KINDS for name in question_makers(kind)]
SEEDS = range(200)


def written(value, digits=6):
    """With its final zeros, so that it cannot pass for a coarser rounding."""
    return " ".join(f"{item:#.{digits}g}" for item in np.ravel(np.asarray(value, float)))


def clearly_differ(value, other):
    value, other = np.asarray(value, float), np.asarray(other, float)
    return (
        value.shape == other.shape
        and np.isfinite(value).all()
        and not np.allclose(value, other, rtol=1e-3, atol=1e-4)
    )


@pytest.mark.parametrize("kind", WITH_QUESTIONS)
@pytest.mark.slow
def test_keys_perturbations_and_mistakes(kind):
    distinct = set()
    for seed in SEEDS:
        question = random_question(kind, seed % 3 + 1, seed)
        solution, lines = question.solution, lines_of(question.solution.parts)
        distinct.add(question.problem.as_json)
        assert 2 <= len(lines) <= 60 and question.exercise.text
        key = {line.name: written(line.value) for line in lines}
        assert {marked.verdict for marked in mark(solution, key).values()} == {"right"}, seed

        place = seed // 3 % len(lines)
        line, before = lines[place], dict(list(key.items())[:place])
        perturbed = np.asarray(line.value, float) * 1.03 + np.where(
            np.asarray(line.value, float) < 0, -0.013, 0.013
        )
        assert mark(solution, {**before, line.name: written(perturbed)})[line.name].verdict == "wrong", (
            seed,
            line.name,
        )

        for cause, expression in {**line.mistakes, FLIPPED_SIGN: -line.expression}.items():
            if clearly_differ(slipped := value_given(expression, {}), line.value):
                assert cause in mark(solution, {**before, line.name: written(slipped)})[line.name].notes, (
                    seed,
                    line.name,
                )

        for name, rival in solution.rivals.items() if seed < 30 else ():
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
                marked = mark(solution, answers)
                first_wrong = next((item for item in marked.values() if item.verdict == "wrong"), None)
                assert first_wrong and any(name in note for note in first_wrong.notes), (seed, name)
    assert len(distinct) > len(SEEDS) / 2


@pytest.mark.parametrize("kind", WITH_QUESTIONS)
def test_a_seed_always_gives_the_same_question(kind):
    assert random_question(kind, 2, 7).problem.as_json == random_question(kind, 2, 7).problem.as_json


def shown_result(line, digits):
    """The result as the working prints it: the sign, each number and the unit."""
    parts, slots = typeset(line, digits)
    return " ".join(slots[-parts[3].count("#") :])


@pytest.mark.parametrize("kind", WITH_QUESTIONS)
@pytest.mark.slow
def test_what_the_working_shows_is_right_at_every_setting_of_digits(kind):
    for seed in range(12):
        solution = random_question(kind, seed % 3 + 1, seed).solution
        for digits in range(2, 11):
            typed = {line.name: shown_result(line, digits) for line in lines_of(solution.parts)}
            verdicts = {name: marked.verdict for name, marked in mark(solution, typed).items()}
            assert verdicts == dict.fromkeys(typed, "right"), (seed, typed)


@pytest.mark.parametrize("kind", WITH_QUESTIONS)
@pytest.mark.slow
def test_a_correct_rounding_is_never_wrong(kind):
    for seed in range(3):
        solution = random_question(kind, seed + 1, seed).solution
        for form in (".0f", ".1f", ".2f", ".3f", ".0e"):
            typed = {
                line.name: " ".join(format(item, form) for item in np.ravel(np.asarray(line.value, float)))
                for line in lines_of(solution.parts)
            }
            wrong = [name for name, marked in mark(solution, typed).items() if marked.verdict == "wrong"]
            assert not wrong, (seed, typed)


@pytest.mark.parametrize("kind", WITH_QUESTIONS)
@pytest.mark.slow
def test_easy_asks_for_at_most_ten_numbers_and_no_more_than_hard(kind):
    def lengths(difficulty):
        scripts = (random_question(kind, difficulty, seed).solution for seed in range(20))
        return [sum(np.size(line.value) for line in lines_of(solution.parts)) for solution in scripts]

    easy = lengths(1)
    assert max(easy) <= 10 and np.mean(easy) <= np.mean(lengths(3))
