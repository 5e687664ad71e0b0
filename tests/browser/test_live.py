"""The picture follows the hand, and a slow server loses nothing."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE

TWO_POINTS = {
    "kind": "perceptron",
    "points": [[1, 1], [-1, -1]],
    "labels": [1, 0],
    "weights": [1, 2],
    "bias": 0,
}


def hold_slider(visitor, share):
    slider = visitor.player.locator('.ns-main [type="range"]').first
    box = slider.bounding_box()
    at = slider.evaluate("(slider) => slider.value / slider.max")
    y = box["y"] + box["height"] / 2
    visitor.page.mouse.move(box["x"] + 8 + at * (box["width"] - 16), y)
    visitor.page.mouse.down()
    visitor.page.mouse.move(box["x"] + share * box["width"], y, steps=5)


def test_the_result_and_working_follow_a_held_slider_and_the_release_is_one_undo(visitor):
    visitor.open("pagerank").press("To the end")
    first = visitor.summary.inner_text(), visitor.results()
    hold_slider(visitor, 0.3)
    expect(visitor.summary).not_to_have_text(first[0])
    assert visitor.results() != first[1]
    expect(visitor.button("Undo")).to_be_disabled()
    with visitor.new_scene():
        visitor.page.mouse.up()
    visitor.press("Undo")
    assert (visitor.summary.inner_text(), visitor.results()) == first
    expect(visitor.button("Undo")).to_be_disabled()


def test_a_slider_that_is_brought_back_leaves_the_run_as_it_was(visitor):
    visitor.open("pagerank")
    first = visitor.summary.inner_text()
    slider = visitor.player.locator('.ns-main [type="range"]').first
    place, box = slider.evaluate("(slider) => slider.value / slider.max"), slider.bounding_box()
    hold_slider(visitor, 0.3)
    expect(visitor.summary).not_to_have_text(first)
    visitor.page.mouse.move(box["x"] + 8 + place * (box["width"] - 16), box["y"] + box["height"] / 2)
    visitor.page.mouse.up()
    expect(visitor.summary).to_have_text(first)
    said = visitor.said.inner_text()
    visitor.press("Step forward")
    expect(visitor.said).not_to_have_text(said)
    expect(visitor.button("Undo")).to_be_disabled()


def test_the_working_follows_a_finger_that_drags_a_point(arrive):
    visitor = arrive(**PHONE).open("perceptron", TWO_POINTS, step=0)
    box = visitor.player.locator("[data-drag] > .ns-body:visible").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = visitor.page.context.new_cdp_session(visitor.page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for move in (1, 2, 3):
        before = visitor.scope.locator(".ns-lines").text_content()
        point = {"x": x - 12 * move, "y": y + 20 * move}
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        expect(visitor.scope.locator(".ns-lines")).not_to_have_text(before)
    with visitor.new_scene():
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_after_an_edit_steps_need_no_server_and_the_other_steps_are_fetched(visitor):
    holding = visitor.slow_line()
    visitor.open("membrane")
    with visitor.new_scene():
        hold_slider(visitor, 0.8)
        visitor.page.mouse.up()
    with holding():
        seen = set()
        for _ in range(8):
            visitor.button("Step forward").click()
            seen.add(tuple(visitor.results()))
        visitor.button("To the end").click()
        assert len(seen) == 8 and all(seen) and visitor.results()
    visitor.player.get_by_role("slider", name="Step", exact=True).fill("150")
    expect(visitor.scope.locator(".ns-line .ns-result").first).to_be_visible()


def test_a_late_server_is_shown_as_pending_then_busy_and_loses_nothing(visitor):
    holding = visitor.slow_line()
    visitor.open("pagerank")
    busy = visitor.player.get_by_text("The server is busy")
    with holding():
        hold_slider(visitor, 0)
        expect(visitor.player).to_have_class(re.compile("ns-pending"))
        visitor.page.mouse.up()
        expect(busy).to_be_visible()
    expect(busy).to_be_hidden()
    expect(visitor.player).not_to_have_class(re.compile("ns-pending"))
    assert visitor.problem()["damping"] < 0.1


def test_the_first_picture_does_not_wait_for_plotly(visitor):
    held = []
    visitor.page.route(re.compile(r"plotly\.gz"), lambda route: held.append(route))
    visitor.page.goto(f"{visitor.base}/activations")
    expect(visitor.player.locator(".ns-chart .ns-body").first).to_be_visible()
    step = visitor.step
    visitor.button("Step forward").click()
    held[0].continue_()
    visitor.ready()
    assert visitor.player.locator(".main-svg").count() and visitor.step > step
