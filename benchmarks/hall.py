"""A class on loopback, on one core and on a quarter of one."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, cycle

import numpy as np
import psutil

from benchmarks.figures import Figure, at_most, short
from benchmarks.problems import MAIN_PAGES, own_problem
from benchmarks.slow_host import cpu_seconds, on_share_of_a_core, wait_for_warm_up
from benchmarks.students import (
    ARRIVAL_SECONDS,
    Reply,
    Request,
    Tab,
    dragger,
    in_a_row,
    join,
    student,
)
from engine.saving import to_token
from tests.browser.server import serve

STUDENTS, DRAGGERS, SECONDS = 300, 30, 30
SMALL_CLASSES = (40, 60, 80)
_rng, _pages, _seeds = np.random.default_rng(), cycle(MAIN_PAGES), count()


def a_link() -> Request:
    page = next(_pages)
    return page, f"p={to_token(own_problem(page, _rng))}"


@contextmanager
def warm_server(
    make: Callable[[], Request], script: str = "app.py", share: float = 1
) -> Iterator[tuple[str, psutil.Process]]:
    with serve(script=script) as address:
        asyncio.run(in_a_row(address, [make() for _ in range(2 * len(MAIN_PAGES))]))
        wait_for_warm_up()
        with on_share_of_a_core(share) as server:
            yield address, server


def megabytes(server: psutil.Process) -> float:
    return server.memory_info().rss / 1e6


async def lecture(
    address: str, make: Callable[[], Request], students: int = STUDENTS, draggers: int = 0
) -> list[Reply]:
    """The students have arrived before the clock starts, and each works on a problem of their own."""
    plans = [[make() for _ in range(3)] for _ in range(students + draggers)]
    began = time.monotonic() + ARRIVAL_SECONDS
    runs = await asyncio.gather(
        *(student(address, plan, next(_seeds), began, began + SECONDS) for plan in plans[draggers:]),
        *(dragger(address, plan[0], next(_seeds), began, began + SECONDS) for plan in plans[:draggers]),
    )
    return [reply for run in runs for reply in run]


def percentile(replies: list[Reply], share: int) -> float:
    return float(
        1000 * np.percentile([reply.seconds for reply in replies if reply.action != "preview"], share)
    )


def class_figure(what: str, replies: list[Reply]) -> Figure:
    previews = sum(reply.action == "preview" for reply in replies) / SECONDS
    beside = f"median {short(percentile(replies, 50))} ms; {sum(reply.failed for reply in replies)} errors"
    beside += f"; {short(previews)} previews a second in all" * bool(previews)
    return at_most(f"{what}: p95", percentile(replies, 95), 500, "ms", beside)


async def cpu_for_an_edit(address: str, server: psutil.Process, make: Callable[[], Request]) -> float:
    """In milliseconds. On a page with no player, an edit is a rerun."""
    seconds, problems, edits, rng = 0.0, 5 * len(MAIN_PAGES), 8, random.Random()
    async with join(address) as socket:
        tab = Tab(socket)
        for _ in range(problems):
            await tab.open(make())
            before = cpu_seconds(server)
            for _ in range(edits):
                await (tab.send(tab.operate(rng)) if tab.header else tab.open(make()))
            seconds += cpu_seconds(server) - before
    return 1000 * seconds / (problems * edits)


def figures() -> Iterator[Figure]:
    with warm_server(lambda: ("", ""), "benchmarks/stock_page.py") as (address, server):
        stock = asyncio.run(cpu_for_an_edit(address, server, lambda: ("", "")))
    with warm_server(a_link) as (address, server):
        cpu = asyncio.run(cpu_for_an_edit(address, server, a_link))
        yield at_most("Server CPU for an edit", cpu, 10, "ms", f"stock page {short(stock)} ms")
        for size in (200, STUDENTS):
            yield class_figure(f"{size} students on one core", asyncio.run(lecture(address, a_link, size)))
            replies = asyncio.run(lecture(address, a_link, size - DRAGGERS, DRAGGERS))
            yield class_figure(f"The same when {DRAGGERS} of them drag", replies)
        yield at_most("Memory after those", megabytes(server), 690, "MB")
    with warm_server(a_link, share=0.25) as (address, server):
        for size in SMALL_CLASSES:
            replies = asyncio.run(lecture(address, a_link, size))
            yield class_figure(f"{size} students on a quarter of a core", replies)
