"""The keyboard, reduced motion, and axe-core on what `test_every_view` does not open."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_the_folds_or_the_classroom(arrive, theme):
    visitor = arrive(color_scheme=theme).open("perceptron")
    for fold in ("Check my working", "Show the code", "Share and save", "The steps as a table"):
        visitor.unfold(fold)
    visitor.button("Show as a table").first.press("Enter")
    faults = visitor.serious_faults()
    for page, shown in (
        ("practice", ".ns-tile"),
        ("practice?topic=hits", ".ns-answer"),
        ("", ".ns-course-card"),
    ):
        visitor.page.goto(f"{visitor.base}/{page}")
        visitor.page.locator(shown).first.wait_for()
        faults += visitor.serious_faults()
    assert faults == []


def tab_to(visitor, target):
    for _ in range(80):
        visitor.page.keyboard.press("Tab")
        if target.evaluate("(element) => element === document.activeElement"):
            return
    raise AssertionError("Tab never reaches it")


def test_a_point_is_moved_and_steps_are_announced_by_keyboard_alone(visitor):
    visitor.open("perceptron")
    point = visitor.mark("point0")
    before = point.get_attribute("aria-label")
    tab_to(visitor, point)
    with visitor.new_scene():
        visitor.page.keyboard.press("Shift+ArrowUp")
    expect(point).to_be_focused()
    assert point.get_attribute("aria-label") != before
    tab_to(visitor, visitor.button("Step forward"))
    said = visitor.said.inner_text()
    visitor.page.keyboard.press("Enter")
    assert visitor.page.locator('.ns-player [aria-live="polite"]').inner_text() != said


def test_nothing_glides_or_flows_with_reduced_motion(arrive):
    moving = "document.querySelector('.ns-player').getAnimations({subtree: true}).length"
    assert arrive().open("backprop").page.evaluate(moving) > 0
    visitor = arrive(reduced_motion="reduce").open("backprop")
    assert visitor.page.evaluate(moving) == 0
    visitor.open("gradient_descent").page.keyboard.press("ArrowRight")
    at_once = visitor.page.locator(".ns-stage").inner_html()
    visitor.page.wait_for_timeout(400)
    assert visitor.page.locator(".ns-stage").inner_html() == at_once


def test_arrow_keys_lead_through_a_crowd_of_points(visitor):
    points = [[place % 10, place // 10] for place in range(60)]
    visitor.open("perceptron", {"kind": "perceptron", "points": points, "labels": [0] * 30 + [1] * 30})
    tab_to(visitor, visitor.page.locator('.ns-surface [tabindex="0"]').first)
    expect(visitor.page.locator('.ns-panel:first-child .ns-surface [tabindex="0"]')).to_have_count(1)
    visitor.mark("point40").focus()
    visitor.page.keyboard.press("ArrowDown")
    expect(visitor.mark("point41")).to_be_focused()
