"""The RBF page's own jobs."""

from playwright.sync_api import expect


def test_a_centre_is_dragged_before_and_after_k_means(visitor):
    visitor.open("rbf")
    with visitor.new_scene():
        visitor.drag(visitor.centre("start3"), visitor.spot(0.9, 0.9))
    expect(visitor.summary).to_contain_text("k-means")
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.spot(0.5, 0.1))
    visitor.type("Go to", "10")
    visitor.page.wait_for_timeout(700)  # the centres glide to their places
    with visitor.new_scene():
        visitor.drag(visitor.centre("settled0"), visitor.spot(0.06, 0.9))
    expect(visitor.summary).to_contain_text("placed by hand")
    problem = visitor.problem()
    assert len(problem["points"]) == 13 and problem["centres"][0] < 0.8 and problem["centres"][3] > 8


def test_a_table_is_loaded_and_follows_to_gradient_descent(visitor):
    visitor.open("rbf").unfold("Type or load the data")
    visitor.upload("Load a table", "curve.csv", b"x,t\n100,1\n200,3\n300,NA\n400,2\n")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("1 row with a missing number")
    with visitor.new_scene():
        visitor.button("Use this data").click()
    expect(visitor.summary).to_contain_text("With 3 centres")
    visitor.view("Gradient descent")
    assert visitor.problem()["points"] == [[100, 1], [200, 3], [400, 2]]
