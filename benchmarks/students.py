"""Students without browsers: they fetch a page's files and speak Streamlit's websocket protocol."""

import asyncio
import random
import time
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, NamedTuple

import aiohttp
import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from engine.saving import to_token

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


class Reply(NamedTuple):
    seconds: float
    failed: bool


def join(address: str) -> connect:
    stream = f"{address.replace('http', 'ws')}/_stcore/stream"
    return connect(stream, max_size=None, ping_interval=None, open_timeout=None, proxy=None)


async def rerun(socket: ClientConnection, request: Request) -> Reply:
    """Waits until the run has finished, and notes whether it showed an error."""
    message, failed, began = BackMsg(), False, time.perf_counter()
    message.rerun_script.page_name, message.rerun_script.query_string = request
    await socket.send(message.SerializeToString())
    while (reply := ForwardMsg.FromString(await socket.recv())).WhichOneof("type") != "script_finished":
        failed |= reply.delta.new_element.WhichOneof("type") in ("exception", "alert")
    return Reply(time.perf_counter() - began, failed)


async def in_a_row(address: str, requests: Iterable[Request], until: float = np.inf) -> list[Reply]:
    async with join(address) as socket:
        return [await rerun(socket, request) for request in requests if time.monotonic() < until]


async def student(address: str, requests: list[Request], seed: int, until: float) -> list[Reply]:
    rng, replies = random.Random(seed), []
    await asyncio.sleep(rng.uniform(0, PAUSE))
    async with join(address) as socket:
        for request in requests:
            if time.monotonic() > until:
                break
            replies.append(await rerun(socket, request))
            await asyncio.sleep(max(0, rng.uniform(0.5, 1.5) * PAUSE - replies[-1].seconds))
    return replies


async def first_visit(address: str, request: Request, files: list[str], delay: float) -> Reply:
    """With nothing cached, over the six connections that a browser opens."""
    await asyncio.sleep(delay)
    began = time.perf_counter()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=6), auto_decompress=False) as web:

        async def is_missing(file: str) -> bool:
            async with web.get(address + file) as response:
                await response.read()
                return not response.ok

        missing = await asyncio.gather(*map(is_missing, files))
    (reply,) = await in_a_row(address, [request])
    return Reply(time.perf_counter() - began, reply.failed or any(missing))
