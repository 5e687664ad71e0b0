"""A lecture hall on loopback, beside a stock Streamlit page: python -m benchmarks.hall [STUDENTS [SECONDS]]

Each student speaks Streamlit's websocket protocol, and opens a problem of their own about every 5 s.
"""

import asyncio
import random
import sys
import time
from collections.abc import Callable
from importlib import import_module
from itertools import count
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from engine.saving import to_token
from tests.browser.server import serve

PAUSE = 5
# How a student changes each core page's opening example.
EDITS: dict[str, Callable[[Any, np.random.Generator], dict[str, Any]] | None] = {
    "membrane": lambda _, rng: {"current": round(rng.uniform(5, 30), 3)},
    "mp_neuron": None,
    "perceptron": lambda _, rng: {"rate": round(rng.uniform(0.1, 1), 3)},
    "activations": lambda _, rng: {"z": round(rng.uniform(-3, 3), 3)},
    "backprop": lambda _, rng: {"rate": round(rng.uniform(0.1, 1), 3)},
    "hopfield": lambda old, rng: {
        "start": (old.start * rng.choice([-1, 1], len(old.start), p=[0.05, 0.95])).tolist()
    },
    "lstm": lambda old, rng: {
        "inputs": (old.inputs + rng.normal(0, 0.1, np.shape(old.inputs))).round(2).tolist()
    },
    "pagerank": lambda _, rng: {"damping": round(rng.uniform(0.5, 0.9), 3)},
    "time_series": lambda _, rng: {"series": rng.normal(size=48).cumsum().round(1).tolist()},
}
Request = tuple[str, str]


def own_problem(page: str, rng: np.random.Generator) -> Request:
    """The opening example, edited; a random question where no one number can be varied."""
    kind, edit = import_module(f"pages.{page}").VIEWS[0].engine, EDITS[page]
    example = next(iter(kind.examples.values()))
    problem = example.replace(**edit(example, rng)) if edit else kind.question(rng, 3)
    return page, f"p={to_token(problem)}"


async def rerun(socket: ClientConnection, request: Request) -> tuple[float, bool]:
    """Seconds until the run has finished, and whether it showed an error."""
    message, failed, began = BackMsg(), False, time.perf_counter()
    message.rerun_script.page_name, message.rerun_script.query_string = request
    await socket.send(message.SerializeToString())
    while (reply := ForwardMsg.FromString(await socket.recv())).WhichOneof("type") != "script_finished":
        failed |= reply.delta.new_element.WhichOneof("type") in ("exception", "alert")
    return time.perf_counter() - began, failed


async def student(address: str, requests: list[Request], seed: int, until: float) -> list[tuple[float, bool]]:
    rng, results = random.Random(seed), []
    await asyncio.sleep(rng.uniform(0, PAUSE))
    async with connect(
        f"{address.replace('http', 'ws')}/_stcore/stream", max_size=None, ping_interval=None
    ) as socket:
        for request in requests:
            results.append(await rerun(socket, request))
            if time.monotonic() > until:
                break
            await asyncio.sleep(max(0, rng.uniform(0.5, 1.5) * PAUSE - results[-1][0]))
    return results


async def lecture(
    address: str, make: Callable[[], Request], students: int, seconds: float
) -> list[tuple[float, bool]]:
    async with connect(f"{address.replace('http', 'ws')}/_stcore/stream", max_size=None) as socket:
        for _ in range(2 * len(EDITS)):  # a warm server has shown each page
            await rerun(socket, make())
    plans = [[make() for _ in range(int(2 * seconds / PAUSE))] for _ in range(students)]
    until = time.monotonic() + seconds
    runs = await asyncio.gather(*(student(address, plan, seed, until) for seed, plan in enumerate(plans)))
    return [result for run in runs for result in run]


def measure(name: str, script: str, make: Callable[[], Request], students: int, seconds: float) -> None:
    with serve(script=script) as address:
        server = psutil.Process().children()[-1]
        results = asyncio.run(lecture(address, make, students, seconds))
        megabytes, cpu = server.memory_info().rss / 1e6, sum(server.cpu_times()[:2])
    median, p95 = 1000 * np.percentile([taken for taken, _ in results], [50, 95])
    errors = sum(failed for _, failed in results)
    figures = (len(results), median, p95, errors, 1000 * cpu / len(results), megabytes)
    print(f"| {name} |", *(f"{figure:.0f} |" for figure in figures), flush=True)


def main(students: int = 200, seconds: int = 30) -> None:
    rng, turns, pages = np.random.default_rng(0), count(), list(EDITS)
    print(
        f"| Server | Edits | Median, ms | p95, ms | Errors | CPU per edit, ms | Memory, MB |\n|{'---|' * 7}"
    )
    measure(
        "NeuroStep", "app.py", lambda: own_problem(pages[next(turns) % len(pages)], rng), students, seconds
    )
    measure("Stock page", "benchmarks/stock_page.py", lambda: ("", ""), students, seconds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
