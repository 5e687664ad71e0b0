"""Marks 200 hand-ins in a real server and browser, while another visitor edits a problem."""

import asyncio
import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure, at_most, short
from benchmarks.hall import a_link, megabytes, warm_server
from benchmarks.students import Tab, join
from engine.homework.format import Item, PrivateFile
from engine.homework.setting import draw_versions, private_file
from engine.practice.questions import set_question
from tests.browser.chromium import launch
from tests.browser.driver import PROJECTOR, Visitor
from tests.engine.homework.simulated_class import zipped

STUDENTS, VERSIONS = 200, 50
KINDS = ("perceptron", "backprop", "pagerank", "softmax", "hopfield")
_SECRET = "0" * 32


def homework() -> PrivateFile:
    """Every line of five questions of medium difficulty."""
    drawn = {kind: draw_versions(_SECRET, kind, 2, VERSIONS) for kind in KINDS}
    items = [
        Item(title=kind, marks=5, calculations=[each.calculation() for each in drawn[kind]]) for kind in KINDS
    ]
    return private_file(_SECRET, "Week 3", items)


def class_zip(private: PrivateFile, share_wrong: float) -> tuple[bytes, int]:
    """Also how many values it holds. A wrong one has no cause, so every cause is tried."""
    rng, files, values = np.random.default_rng(0), {}, 0
    for number in range(STUDENTS):
        student, answers = f"s{number:07}", []
        for item, place in zip(private.assignment.items, private.assignment.places_for(student), strict=True):
            lines = {}
            for part in set_question(item.calculations[place].problem).solution.parts:
                error = rng.uniform(1, 3) * (rng.random() < share_wrong)
                lines[part.line.name] = " ".join(
                    f"{float(each) + error:.4f}" for each in np.ravel(part.line.value)
                )
            answers.append({"place": place, "lines": lines})
            values += len(lines)
        fields = {"assignment": private.assignment.id, "student": student, "saved": 0, "answers": answers}
        name = f"Student_{number}_assignsubmission_file/hand-in-{student}.json"
        files[name] = json.dumps({"format": "neurostep-hand-in", "version": 1, **fields})
    return zipped(files), values


async def edit_until(address: str, stop: Event) -> list[float]:
    """How long each edit waited, in milliseconds."""
    rng, waits = random.Random(0), []
    async with join(address) as socket:
        tab = Tab(socket)
        await tab.open(a_link())
        while not stop.is_set():
            waits.append(1000 * (await tab.send(tab.operate(rng))).seconds)
            await asyncio.sleep(0.2)
    return waits


def mark_and_save(lecturer: Visitor, data: bytes) -> tuple[float, float]:
    """The seconds until the report is shown, and until all three files are saved."""
    began = time.perf_counter()
    lecturer.upload("Add the hand-ins", "class.zip", data)
    lecturer.button("Mark").click()
    lecturer.scope.get_by_text(f"{STUDENTS} students marked").wait_for()
    shown = time.perf_counter() - began
    for label in ("Gradebook, CSV", "Class report, HTML", "Feedback, zip"):
        lecturer.download(label)
    return shown, time.perf_counter() - began


def figures() -> Iterator[Figure]:
    private = homework()
    with (
        warm_server(a_link) as (address, server),
        sync_playwright() as playwright,
        ThreadPoolExecutor() as pool,
    ):
        lecturer = Visitor(launch(playwright).new_context(**PROJECTOR).new_page(), address)  # type: ignore[arg-type, unused-ignore]
        for share in (0.2, 1):
            data, values = class_zip(private, share)
            lecturer.open("homework", view="mark")
            lecturer.upload("Open the private file", "private.json", private.model_dump_json().encode())
            lecturer.press("Open")
            stop = Event()
            editing = pool.submit(asyncio.run, edit_until(address, stop))
            try:
                shown, saved = mark_and_save(lecturer, data)
            finally:
                stop.set()
            waits = editing.result()
            what = f"{STUDENTS} students, {values:,} values, {share:.0%} wrong"
            beside = f"the report after {short(shown)} s; the server holds {short(megabytes(server))} MB"
            yield at_most(f"{what}: from upload to all files saved", saved, 30, "s", beside)
            beside = f"median {short(float(np.median(waits)))} ms, longest {short(max(waits))} ms"
            yield at_most(
                "Meanwhile, another visitor's edit (p95)", float(np.percentile(waits, 95)), 500, "ms", beside
            )
