"""Dragging an outlier and a probability."""

from playwright.sync_api import expect


def test_only_the_least_squares_line_follows_a_dragged_outlier(visitor):
    visitor.open("losses", view="outlier")
    expect(visitor.summary).to_contain_text("squared error: ŷ = 0.923x")
    x, y = visitor.centre("point0")
    with visitor.new_scene():
        visitor.drag((x, y), (x, y + 60))
    expect(visitor.summary).not_to_contain_text("0.923x")
    expect(visitor.summary).to_contain_text("absolute error: ŷ = 0.5x + 1")


def test_the_other_classes_make_room_for_a_dragged_probability(visitor):
    visitor.open("losses", view="classes")
    with visitor.new_scene():
        visitor.drag(visitor.centre("dot2"), visitor.spot(0.7, 0.5, panel=1))
    row = visitor.problem()["probabilities"][2]
    assert row[2] > 0.6 and round(sum(row), 6) == 1
