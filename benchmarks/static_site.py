"""The static site in Chromium, from a plain file server."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.browser import new_visitor
from benchmarks.figures import Figure, at_least, at_most, short
from benchmarks.first_picture import seconds_on_slow_line, worst
from benchmarks.live import edit_milliseconds, pictures_a_second
from benchmarks.problems import MAIN_PAGES, own_problem
from engine.saving import to_token
from tests.browser.chromium import launch
from tests.browser.server import serve_files
from ui.site.build import build

FOLLOW = """(href) => {
    const link = Object.assign(document.createElement("a"), { href });
    document.querySelector(".site-menu").append(link);
    link.click();
}"""


def tab_megabytes() -> float:
    """The worker runs in the tab's process, which is the largest renderer."""
    renderers = [
        each for each in psutil.Process().children(True) if "--type=renderer" in " ".join(each.cmdline())
    ]
    return max(each.memory_full_info().pss for each in renderers) / 1e6


def in_use(browser: Browser, address: str) -> Iterator[Figure]:
    visitor, edits, rates = new_visitor(browser, address), {}, {}
    visitor.open("").page.wait_for_function("navigator.serviceWorker.controller !== null")
    for page in MAIN_PAGES:
        visitor.page.evaluate(FOLLOW, f"{page}?p={to_token(own_problem(page, np.random.default_rng()))}")
        visitor.page.wait_for_selector(f'.ns-player[data-view^="{page}/"]')
        sliders, marks = (
            visitor.ready().player.locator(each) for each in ('.ns-main [type="range"]', "[data-drag]")
        )
        target = (sliders if sliders.count() else marks).first
        edits[page], rates[page] = edit_milliseconds(visitor, target), pictures_a_second(visitor, target)
    yield at_most(
        "Edit to new picture, median",
        median(edits.values()),
        30,
        "ms",
        f"worst {short(max(edits.values()))} ms",
    )
    beside = ", ".join(f"{page} {short(rate)}" for page, rate in rates.items())
    yield at_least("Pictures a second while dragging, median", median(rates.values()), 30, "", beside)
    yield at_most("Memory of the tab after those", tab_megabytes(), 400, "MB")


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, serve_files(folder) as address, sync_playwright() as playwright:
        build(Path(folder))
        size = sum(file.stat().st_size for file in Path(folder).glob("build-*/*.*"))
        yield at_most("Download before the first edit, with Plotly", size / 1e6, 13, "MB")
        browser = launch(playwright)
        yield from in_use(browser, address)
        found = {stem: seconds_on_slow_line(browser, address, stem)[0] for stem in MAIN_PAGES}
        yield worst("First picture at 4 Mbit/s and 150 ms", found, 4)
