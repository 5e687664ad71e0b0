"""What results say about a student, and the order of questions that follows from them."""

from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from engine.practice.order import Pool, for_weakest, paper_order
from engine.practice.standing import Result, due, merged, mistakes, standing, weakest_first

_clock = count(1)
POOLS = {
    "a": Pool(["a1", "a2"], ["a?1", "a?2", "a?3"]),
    "b": Pool(["b1"], []),
    "c": Pool([], ["c?1", "c?2"]),
}


def result(question, earned, total=10, *causes):
    """Its topic is the question's first letter, and it is a second later than the last."""
    time = next(_clock)
    return Result(
        id=str(time),
        time=time,
        topic=question[0],
        question=question,
        earned=earned,
        total=total,
        mistakes=causes,
    )


@pytest.mark.parametrize(
    ("marks", "level"),
    [
        ([], "untried"),
        ([10, 10], "weak"),
        ([8, 8, 8], "secure"),
        ([8, 8, 7], "weak"),
        ([0] * 20 + [10] * 4, "secure"),
        ([10] * 20 + [0, 0], "weak"),
    ],
)
def test_a_topic_is_judged_by_its_latest_answers(marks, level):
    results = [*(result("a1", earned) for earned in marks), result("b1", 10)]
    assert standing(results, "a").level == level


def test_a_long_calculation_counts_no_more_than_an_idea():
    assert standing([result("a1", 30, 30), result("a?1", 0, 1)], "a").percent == 50


def test_weak_topics_come_first_then_untried_ones_then_the_longest_unseen():
    secure = {topic: [result(topic, 10) for _ in range(3)] for topic in "bca"}
    assert weakest_first([result("a", 5), result("b", 2)], "abc") == ["b", "a"]
    assert weakest_first(secure["b"], "abc") == ["a", "c"]
    assert weakest_first(merged(*secure.values()), "abc") == ["b", "c", "a"]


def test_a_missed_question_returns_after_two_others_or_ten_minutes_until_it_is_right():
    results = [result("a1", 9), result("a2", 10)]
    now = results[0].time + 5
    assert due(results, now) == [] and due(results, now + 600) == ["a1"]
    results.append(result("b1", 10))
    assert due(results, now) == ["a1"]
    assert due([*results, result("a1", 10)], now + 600) == []


def test_a_mistake_counts_once_in_a_question_and_ends_after_two_right_answers():
    results = [result("a1", 5, 10, "sign", "sign"), result("b1", 5, 10, "order", "sign"), result("a1", 10)]
    assert [(each.text, each.count) for each in mistakes(results)] == [("sign", 2), ("order", 1)]
    assert [each.count for each in mistakes([*results, result("a1", 10)])] == [1, 1]


@pytest.mark.parametrize("seed", range(5))
def test_merging_loses_no_question_and_keeps_the_later_result(seed):
    rng = Random(seed)
    versions = [result("a1", rng.randrange(11)).replace(id=str(rng.randrange(12))) for _ in range(30)]
    expected = sorted({each.id: each for each in versions}.values(), key=lambda each: each.time)
    rng.shuffle(versions)
    assert merged(versions[:9], versions[9:]) == merged(versions[9:], versions) == expected


@pytest.mark.parametrize("seed", range(5))
def test_a_paper_asks_every_topic_in_each_round_and_every_question_in_the_end(seed):
    names = list(islice(paper_order(POOLS, seed), 18))
    assert all({name[0] for name in names[start : start + 3]} == set("abc") for start in range(0, 18, 3))
    assert set(names) == {name for pool in POOLS.values() for name in pool.names}
    assert names == list(islice(paper_order(POOLS, seed), 18))


def test_an_exam_never_repeats_an_idea():
    counts = Counter(islice(paper_order(POOLS, 1, repeat_ideas=False), 30))
    assert counts.total() == 30 and {counts[name] for name in counts if "?" in name} == {1}
    assert sorted(paper_order({"c": POOLS["c"]}, 1, repeat_ideas=False)) == ["c?1", "c?2"]


def practise_weakest(results, earned, questions):
    for _ in range(questions):
        results.append(result(for_weakest(POOLS, results, results[-1].time, 1), earned))
    return [each.question for each in results[-questions:]]


def test_a_student_who_gets_everything_right_becomes_secure_everywhere():
    results = [result("a1", 0), result("b1", 5)]
    assert practise_weakest(results, 10, 14)[0][0] == "a"
    assert {standing(results, topic).level for topic in POOLS} == {"secure"}


def test_a_student_who_gets_everything_wrong_meets_new_questions_and_missed_ones():
    asked = Counter(practise_weakest([result("a1", 0)], 0, 10))
    assert set(asked) == set(POOLS["a"].names) and max(asked.values()) > 1
