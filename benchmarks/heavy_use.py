"""One core under heavy use: a whole class arriving, long trainings, and many edits."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from itertools import count

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

import engine
from benchmarks.figures import Figure, at_most, short
from benchmarks.hall import (
    SECONDS,
    STUDENTS,
    a_link,
    class_figure,
    lecture,
    megabytes,
    percentile,
    warm_server,
)
from benchmarks.slow_host import cpu_seconds
from benchmarks.students import (
    ARRIVAL_SECONDS,
    Reply,
    Request,
    first_visit,
    in_a_row,
)
from engine.kinds import find_kind
from engine.saving import to_token
from tests.browser.chromium import launch
from tests.browser.driver import Visitor

TRAINERS, MANY_EDITS = 5, 10_000
_rng, _seeds = np.random.default_rng(0), count()


def longest_training() -> Callable[[], Request]:
    """Makes problems with the largest network and as many epochs as are allowed, each with a seed of its own."""
    example = next(iter(find_kind("training").examples.values()))
    largest = example.replace(hidden=[8] * 6, count=1000, batch=1, rate=0.003)

    def is_allowed(epochs: int) -> bool:
        with suppress(engine.InputError):
            return engine.solve(largest.replace(epochs=epochs)).steps > 0
        return False

    epochs = next(filter(is_allowed, range(5000, 0, -50)))
    return lambda: ("playground", f"p={to_token(largest.replace(epochs=epochs, seed=next(_seeds)))}")


def files_of_a_visit(address: str, page: str) -> list[str]:
    """All that Chromium fetches on its way to the page's picture."""
    files = []
    with sync_playwright() as playwright:
        visitor = Visitor(launch(playwright).new_page(), address)
        visitor.page.on("response", lambda response: response.ok and files.append(response.url))
        visitor.open(page).page.wait_for_timeout(1000)
    return [file.removeprefix(address) for file in files if file.startswith(address)]


async def first_visits(address: str, files: list[str]) -> list[Reply]:
    delays = _rng.uniform(0, SECONDS, STUDENTS)
    return await asyncio.gather(*(first_visit(address, ("perceptron", ""), files, delay) for delay in delays))


async def beside_trainers(
    others: Awaitable[list[Reply]], address: str, train: Callable[[], Request]
) -> list[Reply]:
    """Each trainer starts again as soon as they finish."""
    plans = [[train() for _ in range(SECONDS)] for _ in range(TRAINERS)]
    until = time.monotonic() + ARRIVAL_SECONDS + SECONDS
    replies, *trainings = await asyncio.gather(others, *(in_a_row(address, plan, until) for plan in plans))
    assert not any(reply.failed for training in trainings for reply in training)
    return replies


def solves_of_one_link(address: str, server: psutil.Process, train: Callable[[], Request]) -> float:
    """The CPU that the hall's opening of a new link adds to its opening of a known one, in solves."""

    async def open_at_once(link: Request, visitors: int) -> float:
        before = cpu_seconds(server)
        await asyncio.gather(*(in_a_row(address, [link]) for _ in range(visitors)))
        return cpu_seconds(server) - before

    alone, link = asyncio.run(open_at_once(train(), 1)), train()
    new, known = (asyncio.run(open_at_once(link, STUDENTS)) for _ in range(2))
    return (new - known) / alone


async def memory_over_many_edits(address: str, server: psutil.Process) -> list[float]:
    """After each fifth of the edits, which 20 students make without a pause."""
    sizes, each = [], MANY_EDITS // 20

    def requests(records: bool) -> Iterator[Request]:
        for made in range(1, each + 1):
            yield a_link()
            if records and made % (each // 5) == 0:
                sizes.append(megabytes(server))

    await asyncio.gather(*(in_a_row(address, requests(not place)) for place in range(20)))
    return sizes


def figures() -> Iterator[Figure]:
    train = longest_training()
    with warm_server(a_link) as (address, server):
        files = files_of_a_visit(address, "perceptron")
        visits = asyncio.run(first_visits(address, files))
        beside = f"median {short(percentile(visits, 50))} ms; {len(files)} files each"
        yield at_most(
            f"{STUDENTS} first visits in 30 s: the slowest", percentile(visits, 100), 5000, "ms", beside
        )
        busy = asyncio.run(beside_trainers(lecture(address, a_link, 200), address, train))
        yield class_figure(f"200 students beside {TRAINERS} who train", busy)
        yield at_most("Memory after those", megabytes(server), 690, "MB")
        solves = solves_of_one_link(address, server, train)
        yield Figure(
            "A class opens one link at once: CPU, in solves", f"{solves:.1f}", "1", round(solves) == 1
        )
    with warm_server(a_link) as (address, server):
        sizes = asyncio.run(memory_over_many_edits(address, server))
        beside = f"{', '.join(map(short, sizes))} MB after each 2,000"
        yield Figure(
            "Memory from edit 2,000 to 10,000",
            f"{sizes[-1] - sizes[0]:+.0f} MB",
            "flat, within 5%",
            sizes[-1] < 1.05 * sizes[0],
            beside,
        )
