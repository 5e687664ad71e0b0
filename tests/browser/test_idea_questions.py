"""Answering questions on ideas with a mouse, a finger and a keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

pytestmark = pytest.mark.slow


def outcome(visitor):
    return visitor.page.locator(".ns-idea-outcome")


def test_rows_are_put_in_order_by_dragging_and_by_keys(visitor):
    page = visitor.open("practice", topic="membrane/phases-of-a-spike").page
    rows = page.locator(".ns-idea-order > li")
    items = rows.locator(".ns-idea-item")
    first, second, *others = items.all_inner_texts()
    top, bottom = rows.first.bounding_box(), rows.last.bounding_box()
    visitor.drag((top["x"] + 200, top["y"] + 20), (bottom["x"] + 200, bottom["y"] + bottom["height"] - 4))
    visitor.ready().button(f"Move down: {second}").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    visitor.ready().page.reload()
    expect(items).to_have_text([*others[:2], second, *others[2:], first])
    visitor.ready().press("Show the answer")
    expect(outcome(visitor).get_by_role("link", name="See why in the simulator")).to_be_visible()
    assert not visitor.serious_faults()


def test_a_finger_points_at_a_picture_and_builds_a_graph(arrive):
    visitor = arrive(**PHONE).open("practice", topic="membrane/point-at-the-terminals")
    page = visitor.page
    badges = {name: page.locator(f'.ns-picture .ns-active[aria-label="{name}"]').last for name in "ABCD"}
    rightmost = max(badges, key=lambda name: badges[name].bounding_box()["x"])
    badges[rightmost].tap(force=True)
    expect(page.get_by_role("radio", name=rightmost, exact=True)).to_be_checked()
    expect(outcome(visitor.press("Check"))).to_have_attribute("data-verdict", "right")

    visitor.open("practice", topic="pagerank/c-outranks-a").press("Check")
    expect(outcome(visitor)).to_have_attribute("data-verdict", "again")
    for node in "ACBCDC":  # links from A, B and D to C
        page.locator(f'.ns-picture .ns-active[aria-label="Node {node}"]').first.tap(force=True)
        visitor.ready()
    for _ in range(2):  # and a loop at C
        page.locator('.ns-picture .ns-active[aria-label="Node C"]').first.tap(force=True)
    expect(outcome(visitor.ready().press("Check"))).to_have_attribute("data-verdict", "right")
