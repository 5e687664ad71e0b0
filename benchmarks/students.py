"""Students without browsers: they fetch a page's files, speak Streamlit's protocol, and send the player's events."""

import asyncio
import json
import random
import time
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import aiohttp
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

PAUSE, ARRIVAL_SECONDS = 5, 15
# Of a student's actions, these shares open another problem by its link, and are followed by stepping.
OPENS, STEPS = 0.1, 0.3
Request = tuple[str, str]
"""A page, and the query of a link to it."""


class Reply(NamedTuple):
    seconds: float
    failed: bool
    action: str = "open"


def join(address: str) -> connect:
    stream = f"{address.replace('http', 'ws')}/_stcore/stream"
    return connect(stream, max_size=None, ping_interval=None, open_timeout=None, proxy=None)


class Tab:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.numbers = socket, count(1)
        self.request: Request = ("", "")
        self.header: dict[str, Any] = {}
        self.latest_preview_ms = 0
        self.component = self.fragment = ""

    async def open(self, request: Request) -> Reply:
        self.request = request
        return await self._run(self._message(), "open")

    async def send(self, event: dict[str, Any]) -> Reply:
        header, message = self.header, self._message()
        receipt = {
            "stored": header["applied"],
            "parts": list(header["contents"]),
            "explained": header["view"],
        }
        event = event | receipt | {name: header[name] for name in ("visit", "address")}
        message.rerun_script.fragment_id = self.fragment
        state = message.rerun_script.widget_states.widgets.add(id=self.component)
        state.json_value = json.dumps({"events": [event | {"number": next(self.numbers)}]})
        return await self._run(message, event["action"])

    def operate(self, rng: random.Random) -> dict[str, Any]:
        """An event that moves one of the view's sliders, or else changes one of its choices."""
        controls = [
            each for each in self.header["main"] + self.header["controls"] if each["name"] != "example"
        ]
        sliders = [each for each in controls if each["type"] == "slider"]
        control = rng.choice(sliders or [each for each in controls if "options" in each])
        values = control.get("stops") or [key for key, _ in control["options"]]
        value = rng.choice([each for each in values if each != control["value"]])
        place = {"view": self.header["view"].partition("/")[2], "at": rng.randrange(30)}
        return {"action": "control", "name": control["name"], "value": value, "dragged": True, **place}

    def _message(self) -> BackMsg:
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.request
        return message

    async def _run(self, message: BackMsg, action: str) -> Reply:
        """Waits until the run has finished, and notes whether it showed an error."""
        failed, began = False, time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while (reply := ForwardMsg.FromString(await self.socket.recv())).WhichOneof(
            "type"
        ) != "script_finished":
            element = reply.delta.new_element
            failed |= element.WhichOneof("type") in ("exception", "alert")
            if element.bidi_component.bytes:  # only the player gets bytes
                self.component, self.fragment = element.bidi_component.id, reply.delta.fragment_id
                header = json.loads(element.bidi_component.bytes.partition(b"\n")[0])
                self.latest_preview_ms = header["preview_ms"]
                self.header = self.header if "preview" in header else header
        return Reply(time.perf_counter() - began, failed, action)


async def in_a_row(address: str, requests: Iterable[Request], until: float = float("inf")) -> list[Reply]:
    async with join(address) as socket:
        tab = Tab(socket)
        return [await tab.open(request) for request in requests if time.monotonic() < until]


async def student(
    address: str, problems: Sequence[Request], seed: int, start: float, until: float
) -> list[Reply]:
    """Arrives before `start`, and then does something about every 5 s."""
    rng, replies = random.Random(seed), []
    await asyncio.sleep(rng.uniform(0, ARRIVAL_SECONDS - 2))
    async with join(address) as socket:
        tab = Tab(socket)
        await tab.open(problems[0])
        await asyncio.sleep(start + rng.uniform(0, PAUSE) - time.monotonic())
        while (began := time.monotonic()) < until:
            if rng.random() < OPENS:
                replies.append(await tab.open(problems[len(replies) % len(problems)]))
            else:
                replies.append(await tab.send(tab.operate(rng)))
                if tab.header["partial"] and rng.random() < STEPS:
                    await asyncio.sleep(1)
                    replies.append(await tab.send({"action": "working"}))
            await asyncio.sleep(began + rng.uniform(0.5, 1.5) * PAUSE - time.monotonic())
    return replies


async def dragger(address: str, problem: Request, seed: int, start: float, until: float) -> list[Reply]:
    """Never lets go, and asks for previews as often as the player would."""
    rng, replies = random.Random(seed), []
    await asyncio.sleep(rng.uniform(0, ARRIVAL_SECONDS - 2))
    async with join(address) as socket:
        tab = Tab(socket)
        await tab.open(problem)
        await asyncio.sleep(start - time.monotonic())
        while (began := time.monotonic()) < until:
            replies.append(await tab.send({"action": "preview", "of": tab.operate(rng)}))
            await asyncio.sleep(began + max(tab.latest_preview_ms / 1000, 1 / 60) - time.monotonic())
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
