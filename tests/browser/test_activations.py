"""The activations page's own jobs."""

from playwright.sync_api import expect


def test_a_typed_z_and_beta_show_their_working(visitor):
    visitor.open("activations")
    with visitor.new_scene():
        visitor.type("Value of Weighted sum z", "0.55")
    with visitor.new_scene():
        visitor.type("Value of Slope parameter β", "2")
    expect(visitor.said).to_contain_text("sigmoid at z = 0.55")
    assert visitor.results() == ["≈0.7503", "≈0.3747"]
    visitor.view("Properties")
    visitor.player.get_by_text("tanh", exact=True).click()
    expect(visitor.said).to_contain_text("tanh at z = 0.55")


def test_a_dragged_logit_changes_the_probabilities(visitor):
    visitor.open("activations", {"kind": "softmax", "logits": [0, 0], "target": 0})
    expect(visitor.summary).to_contain_text("probability 0.5,")
    x, y = visitor.centre("logit0")
    with visitor.new_scene():
        visitor.drag((x, y), (x, y - 80))
    first, second = visitor.problem()["logits"]
    assert first > 0.3 and second == 0


def test_maxout_is_trained_on_a_drawn_curve(visitor):
    visitor.open("activations", {"kind": "maxout_fit", "curve": [0] * 21})
    with visitor.new_scene():
        visitor.drag(visitor.spot(0.1, 0.8), visitor.spot(0.5, 0.2), visitor.spot(0.9, 0.8))
    one = float(visitor.summary.inner_text().split(" to ")[1].split()[0].rstrip("."))
    with visitor.new_scene():
        visitor.select("Maxout units", "Two")
    expect(visitor.summary).to_contain_text("With 2 units")
    assert one > 0.1
    curve = visitor.problem()["curve"]
    assert curve[10] > 0 > curve[3]


def test_the_working_follows_the_slider_of_z_while_it_is_dragged(visitor):
    visitor.open("activations")
    box = visitor.page.get_by_role("slider", name="Weighted sum z").bounding_box()
    middle = box["y"] + box["height"] / 2
    visitor.page.mouse.move(box["x"] + box["width"] / 2, middle)
    visitor.page.mouse.down()
    visitor.page.mouse.move(box["x"] + box["width"], middle, steps=3)
    expect(visitor.said).to_contain_text("sigmoid at z = 4.")
    with visitor.new_scene():
        visitor.page.mouse.up()
    expect(visitor.said).to_contain_text("sigmoid at z = 4.")
