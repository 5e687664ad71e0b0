"""From asking for a page to its first picture: on a slow line, and on a slow server that has just started."""

import asyncio
import os
import time
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import Browser, sync_playwright

from benchmarks.browser import new_visitor
from benchmarks.figures import Figure, at_most, short
from benchmarks.problems import MAIN_PAGES
from benchmarks.slow_host import on_share_of_a_core, wait_for_warm_up
from benchmarks.students import in_a_row
from benchmarks.views import every_view
from tests.browser.chromium import launch
from tests.browser.server import serve

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 500_000, "uploadThroughput": 500_000}
MINUTE = 60


def seconds_on_slow_line(browser: Browser, address: str, stem: str) -> tuple[float, float]:
    """To the first picture, and to the picture with its axes."""
    page = new_visitor(browser, address).page
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW_LINE)
    began, times = time.perf_counter(), []
    page.goto(f"{address}/{stem}", wait_until="commit")
    for state in ("[data-scene]", '[aria-busy="false"]'):
        page.wait_for_function(f"document.querySelector('.ns-player{state}')")
        page.evaluate("timers.painted()")
        times.append(time.perf_counter() - began)
    page.context.close()
    return times[0], times[1]


def seconds_on_new_server() -> dict[str, float]:
    """For each view, until the server has sent its picture."""
    views = [(stem, f"view={view.name}") for stem, view in every_view()]
    with (
        TemporaryDirectory() as empty,
        patch.dict(os.environ, NUMBA_CACHE_DIR=empty),
        serve() as address,
        on_share_of_a_core(0.25),
    ):
        (first,) = asyncio.run(in_a_row(address, [("", "")]))
        time.sleep(MINUTE - first.seconds)
        replies = asyncio.run(in_a_row(address, views))
    assert not any(reply.failed for reply in replies)
    return {"?".join(view): reply.seconds for view, reply in zip(views, replies, strict=True)}


def worst(what: str, times: dict[str, float], limit: float) -> Figure:
    over = [f"{name} {short(seconds)}" for name, seconds in times.items() if seconds > limit]
    beside = f"median {short(median(times.values()))} s; over the target: {', '.join(over) or 'none'}"
    return at_most(what, max(times.values()), limit, "s", beside)


def figures() -> Iterator[Figure]:
    with serve() as address:
        asyncio.run(in_a_row(address, [(stem, "") for stem in MAIN_PAGES]))
        wait_for_warm_up()
        with sync_playwright() as playwright:
            browser = launch(playwright)
            found = {stem: seconds_on_slow_line(browser, address, stem) for stem in MAIN_PAGES}
    yield worst(
        "First picture at 4 Mbit/s and 150 ms", {stem: first for stem, (first, _) in found.items()}, 8
    )
    yield Figure(
        "The same with its axes, slowest page", f"{short(max(whole for _, whole in found.values()))} s"
    )
    yield worst("Any view, on a quarter of a core, after the first minute", seconds_on_new_server(), 5)
