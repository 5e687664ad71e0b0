"""The player and the shared controls, on the perceptron page."""

import csv
import io
import re
from xml.etree import ElementTree

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.driver import PHONE

OR = {
    "kind": "perceptron",
    "points": [[0, 0], [0, 1], [1, 0], [1, 1]],
    "labels": [0, 1, 1, 1],
    "weights": [0, 0],
    "bias": 0,
    "rate": 0.5,
}


def test_steps_by_button_key_and_slider_with_no_server_call(visitor):
    traffic = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", traffic.append))
    visitor.open("perceptron", OR, step=0)
    assert visitor.results() == ["=0", "=1", "=−1", "=0", "=0", "=−0.5"]
    sent = len(traffic)
    visitor.button("Step forward").click()
    assert visitor.results() == ["=−0.5", "=0", "=1", "=0", "=0.5", "=0"]
    expect(visitor.mark("point1")).to_have_class(re.compile("ns-highlighted"))
    expect(visitor.mark("point0")).not_to_have_class(re.compile("ns-highlighted"))
    visitor.page.keyboard.press("ArrowRight")
    assert visitor.step == 2
    visitor.button("Step back").click()
    assert visitor.step == 1
    visitor.page.get_by_role("slider", name="Step", exact=True).fill("5")
    expect(visitor.said).to_contain_text("Epoch 2, sample 2")
    visitor.page.get_by_label("Move by").select_option("epoch")
    visitor.button("Step forward").click()
    visitor.button("Step forward").click()
    assert visitor.step == 11
    visitor.page.keyboard.press("Space")
    expect(visitor.button("Pause")).to_be_visible()
    expect(visitor.player).to_have_attribute("data-step", "15")
    expect(visitor.button("Play")).to_be_visible()
    assert len(traffic) == sent


def test_fast_clicks_are_all_kept(visitor):
    visitor.open("perceptron", OR)
    visitor.button("Class 1").click()
    with visitor.new_scene():
        for index in range(10):
            visitor.page.mouse.click(*visitor.spot(0.1 + 0.08 * index, 0.5))
    assert visitor.problem()["labels"] == [0] + [1] * 13


def on_a_slow_line(visitor):
    """Gives a function that does two edits, the second before the server's answer to the first has arrived."""
    holding = visitor.slow_line()

    def in_quick_succession(first, second):
        with visitor.new_scene(), holding() as replies:
            first()
            while not any(ForwardMsg.FromString(reply).HasField("script_finished") for reply in replies):
                visitor.page.wait_for_timeout(50)
            second()

    return in_quick_succession


def test_an_edit_sent_before_the_last_was_answered_does_not_undo_it(visitor):
    in_quick_succession = on_a_slow_line(visitor)
    visitor.open("perceptron", OR)
    expect(visitor.page.get_by_role("combobox", name="Example")).not_to_have_value("")
    in_quick_succession(
        lambda: visitor.page.mouse.click(*visitor.spot(0.5, 0.5)),
        lambda: visitor.type("Value of Learning rate η", "0.25"),
    )
    expect(visitor.page.locator(".ns-working")).to_contain_text("0.25")
    problem = visitor.problem()
    assert (len(problem["points"]), problem["rate"]) == (5, 0.25)


def test_an_edit_in_a_control_that_is_about_to_be_replaced_is_kept(visitor):
    in_quick_succession = on_a_slow_line(visitor)
    visitor.open("perceptron", {**OR, "rate": 0.33})
    in_quick_succession(
        lambda: visitor.select("Example", "AND"), lambda: visitor.type("Value of Learning rate η", "0.77")
    )
    expect(visitor.page.locator(".ns-working")).to_contain_text("0.77")
    assert visitor.problem().items() >= {"labels": [0, 0, 0, 1], "rate": 0.77}.items()


def test_points_can_be_dragged_erased_and_undone(visitor):
    visitor.open("perceptron", {**OR, "points": [*OR["points"], [0.5, 0.5]], "labels": [*OR["labels"], 1]})
    with visitor.new_scene():
        visitor.drag(visitor.centre("point0"), visitor.centre("point3"))
    assert visitor.problem()["points"][0] == [1, 1]
    visitor.button("Erase").click()
    spots = [visitor.centre(f"point{index}") for index in (1, 2)]
    with visitor.new_scene():
        for spot in spots:
            visitor.page.mouse.click(*spot)
    assert visitor.problem()["points"][:2] == [[1, 1], [1, 1]]
    with visitor.new_scene():
        visitor.button("Undo").click()
    assert visitor.problem()["points"][:3] == [[1, 1], [1, 0], [1, 1]]


def test_drawing_from_nothing_says_what_is_missing(arrive):
    visitor = arrive(**PHONE).open("perceptron", {**OR, "points": [], "labels": []})
    expect(visitor.alert).to_contain_text("add at least one point")
    with visitor.new_scene():
        visitor.page.touchscreen.tap(*visitor.spot(0.3, 0.7))
    expect(visitor.alert).to_have_count(0)
    visitor.button("Class 1").tap()
    with visitor.new_scene():
        visitor.page.touchscreen.tap(*visitor.spot(0.7, 0.3))
    expect(visitor.summary).to_contain_text("Converges")


def test_bad_numbers_are_refused_beside_the_control_and_nothing_is_lost(visitor):
    visitor.open("perceptron", OR)
    errors = visitor.errors_shown
    visitor.type("Starting weights, w1", "nan")
    expect(errors).to_contain_text("“nan” is not a number")
    visitor.type("Value of Learning rate η", "-1")
    expect(errors.first).to_have_text("Learning rate η: must be greater than 0.")
    with visitor.new_scene():
        visitor.type("Starting weights, w2", "1/4")
    expect(errors).to_have_count(2)
    for label in ("Starting weights, w1", "Value of Learning rate η"):
        visitor.field(label).press("Escape")
    expect(errors).to_have_count(0)
    assert visitor.problem().items() >= {**OR, "weights": [0, 0.25]}.items()


def test_zoom_and_focus_survive_an_edit(visitor):
    visitor.open("perceptron", OR)
    visitor.page.mouse.move(*visitor.spot(0.5, 0.5))
    before = visitor.centre("point3")
    visitor.button("Zoom out").first.click()
    zoomed = visitor.centre("point3")
    with visitor.new_scene():
        visitor.type("Starting weights, b", "0,25")
    assert before != zoomed == visitor.centre("point3")
    expect(visitor.page.get_by_label("Starting weights, b")).to_be_focused()


def test_a_long_run_is_sampled_and_any_stretch_can_be_fetched(visitor):
    visitor.open("perceptron", {**OR, "labels": [0, 1, 1, 0], "epochs": 25_000})
    slider = visitor.page.get_by_role("slider", name="Step", exact=True)
    assert int(slider.get_attribute("max")) <= 200
    slider.fill("160")
    far = visitor.step
    with visitor.new_scene():
        visitor.button("Zoom in here").click()
    visitor.button("Step forward").click()
    assert visitor.step == far + 1 > 1000
    with visitor.new_scene():
        visitor.type("Go to", "77777")
    expect(visitor.said).to_contain_text("Epoch 19,445, sample 2")


def test_a_chart_can_be_read_as_a_table_that_follows_the_steps(visitor):
    visitor.open("perceptron", {**OR, "points": [[0, 0], [0, 1], [1, 0], [1.25, -3]]}, step=0)
    visitor.button("Show as a table").first.press("Enter")
    table = visitor.page.get_by_role("group", name="Input plane, as a table")
    expect(table.get_by_role("row", name=re.compile("1.25 −3$")).first).to_be_visible()
    before = table.inner_text()
    visitor.button("To the end").click()
    assert table.inner_text() != before


def test_exports_hold_the_figure_and_the_steps(visitor):
    visitor.open("perceptron", {**OR, "features": ["<b>x</b>", "$y$"]})
    visitor.unfold("Share and save")
    figure = ElementTree.fromstring(visitor.download("Save Input plane as SVG"))
    assert {"<b>x</b>", "$y$", "Input plane"} <= set(figure.itertext())
    assert "var(" not in ElementTree.tostring(figure, "unicode")
    assert visitor.download("Save Input plane as PNG").startswith(b"\x89PNG")
    rows = list(csv.DictReader(io.StringIO(visitor.download("Save the steps as CSV").decode("utf-8-sig"))))
    assert [float(row["new b"]) for row in rows[:6]] == [-0.5, 0, 0, 0, -0.5, -0.5]
