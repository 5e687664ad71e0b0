import pytest

from tests.ui.visit import Visit


def test_the_other_classes_share_what_the_true_class_leaves():
    problem = {"kind": "class_log_loss", "probabilities": [[0.1, 0.6, 0.3]], "targets": [1]}
    assert Visit("losses", problem).use("Sample 1", value=0.2).problem["probabilities"] == [[0.2, 0.2, 0.6]]


@pytest.mark.parametrize("row", [[], [1]])
def test_a_link_with_too_few_classes_opens_and_the_slider_says_why_it_fails(row):
    visit = Visit("losses", {"kind": "class_log_loss", "probabilities": [row], "targets": [0]})
    assert "at least 2" in visit.use("Sample 1", value=0.2).messages[0]


def test_the_outlier_slider_moves_only_the_first_point():
    visit = Visit("losses", {"kind": "outlier_fit", "points": [[1, 9], [2, 2], [3, 3]]})
    assert visit.use("y of point 1", value=4).problem["points"] == [[1, 4], [2, 2], [3, 3]]
