"""From asking for a page, with nothing in the browser's cache, to its first picture."""

import os
import time
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import Browser, sync_playwright

from benchmarks.browser import new_visitor
from benchmarks.figures import Figure, at_most, short
from tests.browser.chromium import launch
from tests.browser.server import serve
from ui.catalogue import TOPICS


def seconds_to_picture(browser: Browser, address: str, stem: str) -> float:
    page = new_visitor(browser, address).page
    began = time.perf_counter()
    page.goto(f"{address}/{stem}", wait_until="commit")
    page.wait_for_function("document.querySelector('.ns-player[data-scene]')")
    page.evaluate("timers.painted()")
    seconds = time.perf_counter() - began
    page.context.close()
    return seconds


def worst(what: str, times: dict[str, float], limit: float) -> Figure:
    stem = max(times, key=times.__getitem__)
    beside = f"median page {short(median(times.values()))} s; {sum(t > limit for t in times.values())} over"
    return at_most(f"First picture, {what}: {stem}", times[stem], limit, "s", beside)


def figures() -> Iterator[Figure]:
    cold, warm = {}, {}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for entry in TOPICS:
            with (
                TemporaryDirectory() as empty,
                patch.dict(os.environ, NUMBA_CACHE_DIR=empty),
                serve() as address,
            ):
                cold[entry.stem] = seconds_to_picture(browser, address, entry.stem)
                warm[entry.stem] = seconds_to_picture(browser, address, entry.stem)
    yield worst("warm server", warm, 2.5)
    yield worst("server just started, no compile cache", cold, 8)
