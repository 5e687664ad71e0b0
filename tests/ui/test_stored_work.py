"""What the browser has stored opens whole, and events are applied exactly once."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.ui.visit import Visit
from ui.session.session import Address, Session

STORED = json.loads((Path(__file__).parents[1] / "version-2-storage.json").read_text("utf-8"))


def with_stored_work(page):
    visit = Visit(page)
    visit.records, visit.contents = dict(STORED["records"]), dict(STORED["contents"])
    return visit.restart()


def test_version_2_opens_with_its_history_refused_text_and_checked_values():
    visit = with_stored_work("pagerank")
    assert (visit.problem["graph"]["nodes"], visit.problem["damping"]) == (["a", "b", "c"], 0.5)
    assert visit.control("Tolerance")["refused"][""]["text"] == "1e-4."
    assert "1/3" in [row["text"] for spec in visit.controls for row in spec.get("rows", ()) if "text" in row]
    assert visit.control("Significant digits")["value"] == 6
    assert visit.send("undo").send("undo").problem["damping"] == 0.6


def test_version_2_opens_on_the_other_pages():
    assert with_stored_work("hits").problem["graph"]["nodes"] == ["a", "b", "c"]
    assert with_stored_work("rnn").choose("Cell", "GRU").problem["rows"][0][0] == 0.77
    assert with_stored_work("worksheets").control("Title")["text"] == "Week 3"
    assert with_stored_work("worksheets").control("Seed")["text"] == "1"
    assert with_stored_work("practice").control("Paper number")["text"] == "42"


@pytest.mark.parametrize(
    "contents", [{}, dict.fromkeys(STORED["contents"], "AAAA")], ids=["missing", "damaged"]
)
def test_lost_parts_are_announced_and_the_page_still_works(contents):
    visit = Visit("pagerank")
    visit.records, visit.contents = dict(STORED["records"]), contents
    assert "could not be opened" in visit.restart().header["notice"]
    assert visit.type("Damping factor c", "0.3").problem["damping"] == 0.3
    assert visit.send("undo").send("undo").send("undo").header["scene"]


def test_a_large_graph_is_sent_to_the_browser_once():
    visit = Visit("pagerank")
    visit.load("Paste or upload", "\n".join(f"{k} {k * k % 3001}" for k in range(3000)))
    (graph,) = (name for name, content in visit.contents.items() if len(content) > 5000)
    visit.send("control", name="damping", value=0.5, parts=[graph])
    assert sum(map(len, visit.header["contents"].values())) < 5000
    assert len(visit.restart().problem["graph"]["edges"]) == 3000


def test_overlapping_runs_apply_each_event_once():
    session, address = Session(), Address("pagerank")
    envelope = {"visit": session.visit, "address": address, "view": "ranks", "stored": 0, "parts": []}
    events = [
        {**envelope, "number": number, "action": "control", "name": "Add a node"} for number in range(1, 13)
    ]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda count: session.respond(address, events[:count]), [*range(13), *range(13)]))
    assert len(session.records["pagerank"].shown("pagerank").problem.graph.nodes) == 6 + 12


def test_a_new_tab_keeps_the_data_of_an_older_tab_before_adjusted_examples():
    older, newer = Visit("time_series").type("Values", "3 1 4 1 5"), Visit("time_series")
    for _ in range(12):
        newer.press("Random").type("Segments", "1")
    copies = {"time_series": [tab.records["time_series"] for tab in (newer, older)]}
    contents = older.contents | newer.contents
    visit = Visit("time_series").send(
        "restore", copies=copies, contents=contents, arrival="opened", version_1=None
    )
    assert visit.choose("Example", "Your earlier problem 1").problem["series"] == [3, 1, 4, 1, 5]
