import re

from playwright.sync_api import expect


def test_a_painted_pattern_is_stored_damaged_and_recalled(visitor):
    visitor.open("hopfield")
    visitor.press("Erase all")
    box = visitor.mark("probe").locator(".ns-body").bounding_box()

    def cell(row, column):
        return box["x"] + (column + 0.5) / 10 * box["width"], box["y"] + (row + 0.5) / 10 * box["height"]

    with visitor.new_scene():
        visitor.drag(cell(2, 0), cell(2, 9), cell(9, 9), cell(9, 8), cell(3, 8), cell(3, 0))
    visitor.press("Store the initial state as a pattern")
    visitor.press("Flip 10% more")
    expect(visitor.summary).to_contain_text("recalls pattern 4")
    visitor.page.mouse.click(*visitor.centre("state"))
    expect(visitor.said).to_contain_text("were updated now")

    visitor.button("Remove").click()
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.centre("pattern0"))
    expect(visitor.summary).to_contain_text("recalls pattern 3")
    visitor.button("Start from").click()
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.centre("pattern0"))
    expect(visitor.summary).to_contain_text("recalls pattern 1")
    painted = [1 if r in (2, 3) or (r > 3 and c > 7) else -1 for r in range(10) for c in range(10)]
    assert visitor.problem()["patterns"][2] == painted


def test_typed_vectors_follow_from_storing_to_recall_and_the_state_graph(visitor):
    visitor.open(
        "hopfield", {"kind": "hopfield_weights", "patterns": [[1, -1, 1, 1]], "start": [1, 1, 1, -1]}
    )
    with visitor.new_scene():
        last = visitor.page.locator(".ns-matrix input").nth(3)
        last.fill("-1")
        last.press("Enter")
    expect(visitor.mark("pair0-3")).to_be_attached()
    visitor.view("Recall by hand")
    expect(visitor.summary).to_contain_text("recalls pattern 1: (1, −1, 1, −1), with E = −6")
    assert visitor.results() == ["=−3", "=−1", "=−6"]
    visitor.view("Energy landscape")
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.centre("state−+−−"))
    expect(visitor.summary).to_contain_text("the inverse of pattern 1")
    visitor.page.mouse.move(0, 0)
    visitor.type("Go to", "4")
    expect(visitor.mark("state−+−+")).to_have_class(re.compile("ns-highlighted"))
    expect(visitor.mark("state−+−−")).not_to_have_class(re.compile("ns-highlighted"))
    visitor.type("Go to", "0")
    expect(visitor.mark("state−+−−")).to_have_class(re.compile("ns-highlighted"))
