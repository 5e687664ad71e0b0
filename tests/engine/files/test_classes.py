import numpy as np
import pytest

from engine import InputError
from engine.files.classes import assign_classes, default_groups, standardised

POINTS, NAMES = np.array([[1.0, 5], [2, 5], [3, 5], [4, 5]]), ["a", "b", "c", "a"]


def test_classes_can_be_merged_or_left_out():
    merged, pair = (
        assign_classes(POINTS, NAMES, [["b", "c"], ["a"]]),
        assign_classes(POINTS, NAMES, [["c"], [], ["b"]]),
    )
    assert (merged.labels.tolist(), merged.classes) == ([1, 0, 0, 1], ["b or c", "a"])
    assert (pair.points[:, 0].tolist(), pair.labels.tolist()) == ([2, 3], [1, 0])


def test_standardising_survives_a_constant_column():
    assert standardised(POINTS[1:3]).tolist() == [[-1, 0], [1, 0]]


def test_marks_are_split_into_two_halves_by_default():
    assert default_groups(["9", "3", "10", "5", "5", "6"], 2) == [["3", "5"], ["6", "9", "10"]]


def test_shuffling_keeps_each_label_with_its_point():
    shuffled = assign_classes(POINTS, NAMES, [["b", "c"], ["a"]], shuffle=True)
    assert shuffled.points.tolist() != POINTS.tolist()
    assert dict(zip(shuffled.points[:, 0], shuffled.labels, strict=True)) == {1: 1, 2: 0, 3: 0, 4: 1}


@pytest.mark.parametrize(
    ("groups", "message"), [([["a"], []], "each of two"), ([["a"], ["a"]], "two classes;")]
)
def test_there_must_be_two_groups_with_no_common_name(groups, message):
    with pytest.raises(InputError, match=message):
        assign_classes(POINTS, NAMES, groups)
