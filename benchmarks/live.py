"""Dragging and editing on the nine main pages, in Chromium. NEUROSTEP_PAGES=hopfield,lstm times those pages alone."""

import os
from collections.abc import Iterator
from itertools import count
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks.browser import new_visitor
from benchmarks.figures import Figure, at_least, at_most, short
from benchmarks.problems import MAIN_PAGES, own_problem
from engine.saving import to_token
from tests.browser.chromium import launch
from tests.browser.driver import Visitor
from tests.browser.server import serve

DRAG_SECONDS, EDITS = 3, 9


def pictures_a_second(visitor: Visitor, target: Locator) -> float:
    """The pointer goes to and fro, with a new position for each frame of the screen."""
    page, box = visitor.page, target.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    reach = 0.4 * box["width"] if box["width"] > 60 else 40
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("void timers.countPreviews()")
    for move in count():
        page.mouse.move(x + reach * (abs(move / 7.3 % 4 - 2) - 1), y)
        if move % 20 == 0 and page.evaluate("timers.previews.seconds()") > DRAG_SECONDS:
            break
    rate = page.evaluate("timers.previews.count / timers.previews.seconds()")
    page.mouse.up()
    visitor.ready()
    return rate


def edit_milliseconds(visitor: Visitor, target: Locator) -> float:
    """Each key press moves the slider or the mark, and so makes a problem that the server has not solved."""
    is_slider = target.get_attribute("type") == "range"
    times = []
    for _ in range(EDITS):
        target.focus()
        visitor.page.wait_for_timeout(200)
        at_end = is_slider and target.evaluate("(slider) => slider.value === slider.max")
        visitor.page.evaluate(
            "timers.arm('keydown', () => document.querySelector('.ns-player').dataset.scene)"
        )
        visitor.page.keyboard.press("Home" if at_end else "ArrowRight" if is_slider else "Shift+ArrowRight")
        times.append(visitor.page.evaluate("timers.result"))
        visitor.ready()
    return median(times)


def measure(browser: Browser, address: str, page: str) -> tuple[float, float]:
    visitor = new_visitor(browser, address)
    visitor.open(page, p=to_token(own_problem(page, np.random.default_rng())))
    sliders, marks = (visitor.player.locator(each) for each in ('.ns-main [type="range"]', "[data-drag]"))
    target = (sliders if sliders.count() else marks).first
    found = edit_milliseconds(visitor, target), pictures_a_second(visitor, target)
    visitor.page.context.close()
    return found


def figures() -> Iterator[Figure]:
    pages = os.environ.get("NEUROSTEP_PAGES", ",".join(MAIN_PAGES)).split(",")
    with sync_playwright() as playwright, serve() as address:
        browser = launch(playwright)
        found = {page: measure(browser, address, page) for page in pages}
    for page, (edit, rate) in found.items():
        yield at_least(
            f"Pictures a second while dragging: {page}", rate, 20, "", f"an edit takes {short(edit)} ms"
        )
    yield at_most("Edit to new picture, median", median(edit for edit, _ in found.values()), 50, "ms")
