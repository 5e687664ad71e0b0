"""Uploads at the limits, in Chromium against a real server: the time to ranks, and the server's memory."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import numpy as np
import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.browser import new_visitor
from benchmarks.figures import Figure, at_most
from engine.graphs.graph import MAX_EDGES, MAX_NODES
from tests.browser.chromium import launch
from tests.browser.driver import Visitor
from tests.browser.server import serve

SERVER_MB = 690
AT_ONCE = 5
PATIENCE_MS = 300_000


def edge_list(seed: int) -> bytes:
    pairs = np.random.default_rng(seed).integers(MAX_NODES, size=(MAX_EDGES, 2)).tolist()
    return "".join(f"{source} {target}\n" for source, target in pairs).encode()


def dated_table(seed: int) -> bytes:
    """Almost 20 MB, in 700,000 rows that must be put in time order."""
    values = np.random.default_rng(seed).normal(size=700_000).tolist()
    times = (np.datetime64("2020-01-01T00:00:00") - np.arange(len(values))).astype(str)
    return "".join(["time,level\n", *(f"{t},{v:.5f}\n" for t, v in zip(times, values, strict=True))]).encode()


def full_table(seed: int) -> bytes:
    """Almost 20 MB, with the largest number of rows and of cells."""
    rows = np.random.default_rng(seed).integers(1000, size=(999_999, 5)).tolist()
    return "".join(["a,b,c,d,e\n", *(",".join(map(str, row)) + "\n" for row in rows)]).encode()


GRAPH = ("pagerank", "Paste or upload", edge_list)
DATED = ("time_series", "Load a series", dated_table)
FULL = ("time_series", "Load a series", full_table)
ROUNDS = {
    "five graphs": [GRAPH] * AT_ONCE,
    "five tables, with 5 tabs open": [FULL, DATED, FULL, DATED, FULL],
    "graphs and tables, with 10 tabs open": [GRAPH, FULL, GRAPH, DATED, GRAPH],
}


@contextmanager
def memory_samples() -> Iterator[list[float]]:
    """The server's resident memory in MB, every 20 ms."""
    server = next(child for child in psutil.Process().children() if "streamlit" in child.cmdline())
    samples, done = [], Event()

    def watch() -> None:
        while not done.wait(0.02):
            samples.append(server.memory_info().rss / 1e6)

    with ThreadPoolExecutor() as pool:
        pool.submit(watch)
        try:
            yield samples
        finally:
            done.set()


def times(browser: Browser, address: str) -> Iterator[Figure]:
    visitor = new_visitor(browser, address).open("pagerank")
    for seed, when in enumerate(("a server's first upload", "a later upload")):
        data, began = edge_list(seed), time.perf_counter()
        with visitor.new_scene():
            visitor.upload("Paste or upload", "edges.txt", data)
            visitor.button("Use this data").click()
        yield at_most(f"{MAX_EDGES:,} edges to ranks, {when}", time.perf_counter() - began, 5, "s")


def wait_for_new_scene(visitor: Visitor, old: str | None) -> None:
    visitor.page.locator(f'.ns-player:not([data-scene="{old}"])').wait_for()
    visitor.ready()


def memory(browser: Browser, address: str) -> Iterator[Figure]:
    """Every file is different, and every tab stays open."""
    tabs: list[Visitor] = []
    for what, uploads in ROUNDS.items():
        files = [make(len(tabs) + place) for place, (_, _, make) in enumerate(uploads)]
        visitors = [new_visitor(browser, address).open(page) for page, _, _ in uploads]
        scenes = [visitor.player.get_attribute("data-scene") for visitor in visitors]
        tabs += visitors
        with memory_samples() as samples:
            for visitor, (_, button, _), data in zip(visitors, uploads, files, strict=True):
                visitor.page.set_default_timeout(PATIENCE_MS)
                visitor.upload(button, "data.csv", data)
            for visitor in visitors:
                visitor.button("Use this data").wait_for()
            for visitor in visitors:
                visitor.button("Use this data").click()
            for visitor, scene in zip(visitors, scenes, strict=True):
                wait_for_new_scene(visitor, scene)
        after = f"{samples[-1]:.0f} MB afterwards"
        yield at_most(f"Peak memory of uploads at once: {what}", max(samples), SERVER_MB, "MB", after)
    with memory_samples() as samples:
        scenes = [visitor.player.get_attribute("data-scene") for visitor in tabs[:AT_ONCE]]
        for visitor in tabs[:AT_ONCE]:
            visitor.page.get_by_role("slider", name="Damping factor c").press("ArrowLeft")
        for visitor, scene in zip(tabs, scenes, strict=False):
            wait_for_new_scene(visitor, scene)
    yield at_most("Peak memory when five idle visitors change the damping", max(samples), SERVER_MB, "MB")


def figures() -> Iterator[Figure]:
    with sync_playwright() as playwright:
        for measure in (times, memory):
            with serve() as address:
                browser = launch(playwright)
                yield from measure(browser, address)
                browser.close()
