"""A lecture hall on loopback, beside a stock Streamlit page."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, cycle

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

import engine
from benchmarks.figures import Figure, at_most, short
from benchmarks.students import EDITS, PAUSE, Reply, Request, first_visit, in_a_row, own_problem, student
from engine.kinds import find_kind
from engine.saving import to_token
from tests.browser.chromium import launch
from tests.browser.driver import Visitor
from tests.browser.server import serve

STUDENTS, SECONDS, TRAINERS, MANY_EDITS = 200, 30, 5, 10_000
_rng, _pages, _seeds = np.random.default_rng(0), cycle(EDITS), count()


def an_edit() -> Request:
    return own_problem(next(_pages), _rng)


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


@contextmanager
def warm_server(make: Callable[[], Request], script: str = "app.py") -> Iterator[tuple[str, psutil.Process]]:
    with serve(script=script) as address:
        asyncio.run(in_a_row(address, [make() for _ in range(2 * len(EDITS))]))
        yield address, psutil.Process().children()[-1]


def cpu_seconds(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:2])


def megabytes(server: psutil.Process) -> float:
    return server.memory_info().rss / 1e6


async def lecture(address: str, make: Callable[[], Request]) -> list[Reply]:
    """Each student opens a problem of their own about every 5 s."""
    plans = [[make() for _ in range(2 * SECONDS // PAUSE)] for _ in range(STUDENTS)]
    until = time.monotonic() + SECONDS
    runs = await asyncio.gather(*(student(address, plan, seed, until) for seed, plan in enumerate(plans)))
    return [reply for run in runs for reply in run]


def percentile(replies: list[Reply], share: int) -> float:
    return float(1000 * np.percentile([reply.seconds for reply in replies], share))


def edits(address: str, server: psutil.Process, make: Callable[[], Request]) -> tuple[list[Reply], float]:
    """The replies, and the server's CPU milliseconds for each."""
    before = cpu_seconds(server)
    replies = asyncio.run(lecture(address, make))
    return replies, 1000 * (cpu_seconds(server) - before) / len(replies)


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
    until = time.monotonic() + SECONDS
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
            yield an_edit()
            if records and made % (each // 5) == 0:
                sizes.append(megabytes(server))

    await asyncio.gather(*(in_a_row(address, requests(not place)) for place in range(20)))
    return sizes


def figures() -> Iterator[Figure]:
    with warm_server(lambda: ("", ""), "benchmarks/stock_page.py") as (address, server):
        stock, stock_cpu = edits(address, server, lambda: ("", ""))
    train = longest_training()
    with warm_server(an_edit) as (address, server):
        replies, cpu = edits(address, server, an_edit)
        beside = (
            f"median {short(percentile(replies, 50))} ms; stock page's p95 {short(percentile(stock, 95))} ms"
        )
        yield at_most("200 students: p95 of an edit", percentile(replies, 95), 500, "ms", beside)
        yield Figure(
            "200 students: CPU for an edit", f"{short(cpu)} ms", beside=f"stock page {short(stock_cpu)} ms"
        )
        yield at_most("200 students: memory", megabytes(server), 690, "MB")
        files = files_of_a_visit(address, "perceptron")
        visits = asyncio.run(first_visits(address, files))
        beside = f"median {short(percentile(visits, 50))} ms; {len(files)} files each"
        yield at_most("200 first visits in 30 s: the slowest", percentile(visits, 100), 5000, "ms", beside)
        (alone,) = asyncio.run(in_a_row(address, [train(), train()]))[1:]
        busy = asyncio.run(beside_trainers(lecture(address, an_edit), address, train))
        beside = f"one such training alone takes {short(alone.seconds)} s; memory {megabytes(server):.0f} MB"
        yield at_most("200 students beside 5 who train: p95", percentile(busy, 95), 1000, "ms", beside)
        visits += (late := asyncio.run(beside_trainers(first_visits(address, files), address, train)))
        yield at_most("200 first visits beside 5 who train: p95", percentile(late, 95), 1000, "ms")
        yield at_most("Errors in all of these", sum(reply.failed for reply in replies + visits + busy), 0, "")
        solves = solves_of_one_link(address, server, train)
        yield Figure("200 open one link at once: CPU, in solves", f"{solves:.1f}", "1", round(solves) == 1)
    with warm_server(an_edit) as (address, server):
        sizes = asyncio.run(memory_over_many_edits(address, server))
        beside = f"{', '.join(map(short, sizes))} MB after each 2,000"
        yield Figure(
            "Memory from edit 2,000 to 10,000",
            f"{sizes[-1] - sizes[0]:+.0f} MB",
            "flat, within 5%",
            sizes[-1] < 1.05 * sizes[0],
            beside,
        )
