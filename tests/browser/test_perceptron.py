"""The perceptron page's own jobs. The player's tests cover drawing and stepping on its first view."""

from playwright.sync_api import expect

FLOWERS = b"""length,width,species
1,0,small
4,1,middle
5,2,middle
NA,1,middle
4,2,large
5,1,large
"""


def test_chosen_classes_of_a_table_follow_the_visitor_between_views(visitor):
    visitor.open("perceptron").upload("Load a table", "flowers.csv", FLOWERS)
    dialog = visitor.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Class 1 (“middle or large”) has 4 rows")
    dialog.get_by_role("button", name="Remove large").click()
    visitor.select_in_dialog("Class 0", "large")
    dialog.get_by_text("Load a table").click()
    expect(dialog).to_contain_text("Class 0 (“small or large”) has 3 rows")
    with visitor.new_scene():
        visitor.button("Use this data").click()
    expect(visitor.summary).to_contain_text("Not linearly separable")
    with visitor.new_scene():
        visitor.type("Epoch limit", "1")
    expect(visitor.summary).to_contain_text("After 1 epoch")
    visitor.view("Linear separability")
    expect(visitor.summary).to_contain_text("lies in the convex hull of both classes")
    assert visitor.problem()["classes"] == ["small or large", "middle"]


def test_a_region_is_drawn_and_a_point_tested(visitor):
    visitor.open("perceptron", {"kind": "convex_region", "corners": []})
    expect(visitor.alert).to_contain_text("needs three")
    with visitor.new_scene():
        for spot in [(0.2, 0.8), (0.8, 0.8), (0.5, 0.15)]:
            visitor.page.mouse.click(*visitor.spot(*spot))
    expect(visitor.summary).to_contain_text("3 perceptrons and an AND neuron find that x is inside")
    with visitor.new_scene():
        visitor.drag(visitor.centre("probe"), visitor.spot(0.2, 0.3))
    expect(visitor.summary).to_contain_text("x is outside")


def test_hebbs_rule_is_tried_on_one_sample_with_three_inputs(visitor):
    visitor.open("perceptron").press("Start my own")
    visitor.unfold("Type the points")
    with visitor.new_scene():
        visitor.type("Number of inputs", "3")
    visitor.unfold("Other learning rules")
    with visitor.new_scene():
        visitor.select("Change of the weights", "Hebbian: ηyx for every sample")
    expect(visitor.summary).to_contain_text("After 1 epoch: w = (0, 0, 0), b = 1")
