import csv
import io

import networkx as nx
import pytest
from playwright.sync_api import expect

import engine
from tests.browser.driver import PHONE


def shown_ranks(visitor):
    rows = [row.locator("th, td").all_text_contents() for row in visitor.player.locator("tbody tr").all()]
    return {row[0]: float(row[3]) for row in rows}


def retype(visitor, position, text):
    visitor.page.mouse.click(*position)
    with visitor.new_scene():
        visitor.page.locator(".ns-entry").fill(text)
        visitor.page.keyboard.press("Enter")


def test_ranks_follow_a_drawing_and_names_stay_text(visitor):
    visitor.open("pagerank")
    mouse, names = visitor.page.mouse, ["<b>x</b>", "$x$", "=1+1"]
    with visitor.new_scene():
        visitor.button("Clear").click()
    expect(visitor.alert).to_contain_text("has no nodes")
    for spot in [(0.45, 0.3), (0.75, 0.35), (0.5, 0.8)]:
        with visitor.new_scene():
            mouse.click(*visitor.spot(*spot))
    visitor.button("Edge").click()
    for source, target in ["01", "02", "12"]:
        with visitor.new_scene():
            visitor.drag(visitor.centre(f"node{source}"), visitor.centre(f"node{target}"))
    with visitor.new_scene():
        mouse.click(*visitor.centre("node1"))
        mouse.click(*visitor.centre("node1"))
    visitor.button("Edit").click()
    retype(visitor, visitor.centre("edge0-1"), "3")
    for node, name in enumerate(names):
        retype(visitor, visitor.centre(f"node{node}"), name)

    a, b, c = names
    drawn = nx.DiGraph([(a, b, {"weight": 3}), (a, c), (b, c), (b, b)])
    assert shown_ranks(visitor) == pytest.approx(nx.pagerank(drawn), abs=1e-4)
    for name in names:
        expect(visitor.player.locator(".ns-surface").first).to_contain_text(name)
        expect(visitor.summary).to_contain_text(name)
    assert visitor.player.locator("b").count() == 0

    visitor.unfold("Add, arrange or save")
    saved = nx.read_graphml(io.BytesIO(visitor.download("Save as GraphML")))
    assert list(saved) == names and saved[a][b]["weight"] == 3
    assert list(engine.read_graph(visitor.download("Save as edge list"), "graph.csv")[0].nodes) == names
    rows = csv.reader(visitor.download("Save the ranks as CSV").decode("utf-8-sig").splitlines())
    assert {row[0] for row in rows} == {"node", a, b, "'=1+1"}

    visitor.button("Erase").click()
    with visitor.new_scene():
        mouse.click(*visitor.centre("node0"))
    assert shown_ranks(visitor) == pytest.approx({b: 0.5, c: 0.5})
    with visitor.new_scene():
        visitor.button("Undo").click()
    visitor.view("Transition matrix")
    expect(visitor.mark("cell1-0")).to_have_text("3/4")


def test_drawing_by_touch(arrive):
    visitor = arrive(**PHONE).open("pagerank", {"kind": "pagerank", "graph": {"edges": [["A", "B"]]}})
    tap = visitor.page.touchscreen.tap
    with visitor.new_scene():
        tap(*visitor.spot(0.5, 0.1))
    visitor.button("Edge").tap()
    with visitor.new_scene():
        tap(*visitor.centre("node1"))
        tap(*visitor.centre("node2"))
    assert shown_ranks(visitor) == pytest.approx(nx.pagerank(nx.DiGraph(["AB", "BC"])), abs=1e-4)


def test_a_large_upload_is_corrected_ranked_and_explored(visitor):
    hub = "<b>x</b>"
    rows = "".join(f"{hub},page {number}\n" for number in range(60))
    visitor.open("pagerank").upload("Paste or upload a graph", "links.csv", f"cited,citing\n{rows}".encode())
    dialog = visitor.page.get_by_role("dialog")
    dialog.get_by_text("Yes", exact=True).click()
    expect(dialog).to_contain_text("61 nodes and 60 directed edges")
    visitor.ready()
    dialog.get_by_text("Choose the columns").click()
    for label, column in [("Source", "citing"), ("Target", "cited")]:
        visitor.select_in_dialog(label, column)
        visitor.ready()
    with visitor.new_scene():
        visitor.button("Use this data").click()
    star = nx.DiGraph((number, hub) for number in range(60))
    assert shown_ranks(visitor)[hub] == pytest.approx(
        nx.pagerank(star, tol=1e-10, max_iter=500)[hub], abs=1e-6
    )
    visitor.type("Neighbourhood of", hub)
    expect(visitor.page.get_by_text(f"Node {hub}", exact=True)).to_be_visible()
    expect(visitor.page.get_by_text("60 incoming links and 0 outgoing")).to_be_visible()
    expect(visitor.page.frame_locator("iframe[title*=agraph]").locator("canvas")).to_be_visible()


def test_a_rank_is_found_without_scrolling(visitor):
    star = {"edges": [[f"page {number}", "home"] for number in range(99)]}
    visitor.open("pagerank", {"kind": "pagerank", "graph": star})
    expect(visitor.field("Find a node’s rank")).to_be_in_viewport()
    visitor.type("Find a node’s rank", "Page 77")
    expect(visitor.page.get_by_text("position 2 of 100 (tied with 98 other nodes)")).to_be_in_viewport()
