"""Controls in a real browser: refused entries, typing before a click, focus, and drawing."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from engine.saving import from_token
from tests.browser.driver import PHONE
from tests.ui.visit import Visit


def test_a_refused_cell_stays_until_it_is_corrected(visitor):
    keyboard, first = visitor.open("perceptron").page.keyboard, visitor.field("Starting weights, w1")
    first.focus()
    for text in ("0.3.", "0.4"):
        keyboard.type(text)
        keyboard.press("Tab")
    for _ in range(2):
        expect(visitor.ready().field("Starting weights, w2")).to_have_value("0.4")
        expect(first).to_have_value("0.3.")
        expect(first).to_have_attribute("aria-invalid", "true")
        expect(visitor.errors_shown).to_have_text("Starting weights, w₁: “0.3.” is not a number.")
        visitor.page.reload()
    visitor.page.get_by_role("button", name="This result is out of date").click()
    expect(first).to_be_focused()
    keyboard.type("0.3\n")
    expect(visitor.page.locator(".ns-warning").first).to_be_empty()
    assert visitor.problem()["weights"] == [0.3, 0.4]


def test_what_is_typed_is_applied_before_saving_and_copying(arrive):
    visitor = (
        arrive(permissions=["clipboard-read", "clipboard-write"]).open("perceptron").unfold("Share and save")
    )
    visitor.field("Value of Learning rate η").fill("0.77")
    assert json.loads(visitor.download("Save the problem"))["rate"] == 0.77
    visitor.field("Value of Learning rate η").fill("0.88")
    visitor.button("Copy link").click()
    expect(visitor.page.get_by_text("Copied.")).to_be_visible()
    link = visitor.page.evaluate("navigator.clipboard.readText()")
    assert from_token(parse_qs(urlsplit(link).query)["p"][0]).rate == 0.88


def test_questions_and_key_come_from_the_seed_just_typed(visitor):
    holding, files = visitor.slow_line(), []
    visitor.open("worksheets").page.on("download", lambda download: files.append(download))
    with holding():
        visitor.field("Seed").fill("4321")
        for name in ("Questions, HTML", "Key, HTML"):
            visitor.button(name).click()
    visitor.ready().page.wait_for_timeout(300)
    assert sorted(file.suggested_filename for file in files) == ["key.html", "questions.html"]
    texts = {file.suggested_filename: file.path().read_bytes() for file in files}
    assert b"seed 4321" in texts["key.html"] and b"seed" not in texts["questions.html"]
    assert texts["questions.html"] == Visit("worksheets").type("Seed", "4321").download("Questions, HTML")


def test_text_is_applied_before_a_tap_on_the_picture_and_before_leaving(arrive):
    visitor = arrive(**PHONE).open("perceptron")
    visitor.field("Value of Learning rate η").fill("0.31")
    visitor.button("Step forward").tap()
    expect(visitor.page.locator(".ns-conventions")).to_contain_text("0.31")
    visitor.field("Value of Learning rate η").fill("0.32")
    visitor.page.reload()
    expect(visitor.field("Value of Learning rate η")).to_have_value("0.32")


def test_text_typed_just_before_going_to_another_page_is_kept(visitor):
    visitor.open("pagerank").field("Value of Damping factor c").fill("0.6")
    visitor.go_to("hits")
    expect(visitor.tab().open("pagerank").field("Value of Damping factor c")).to_have_value("0.6")


def test_a_setting_beside_the_result_leads_to_its_control(visitor):
    visitor.open("backprop").button("biases are fixed").click()
    expect(visitor.field("Biases")).to_be_focused()


def test_controls_can_be_used_while_presenting(visitor):
    visitor.open("pagerank", present="on").button("Controls").click()
    with visitor.new_scene():
        visitor.field("Damping factor c").click(position={"x": 100, "y": 10})
    expect(visitor.button("Stop presenting")).to_be_visible()


def test_the_focus_survives_edits_that_change_the_controls(visitor):
    visitor.open("hopfield", {"kind": "hopfield", "patterns": [[1, -1] * 7]})
    grow = visitor.page.get_by_role("button", name="Add a column")
    grow.focus()
    for _ in range(3):
        visitor.page.keyboard.press("Enter")
    expect(grow).to_be_disabled()
    expect(grow).to_be_focused()
    expect(visitor.page.locator('[data-control="patterns"] input')).to_have_count(16)
    visitor.open("playground").button("Pin this run").press("Enter")
    expect(visitor.button("Unpin")).to_be_focused()


def test_a_block_from_a_spreadsheet_replaces_the_table(visitor):
    visitor.open("perceptron").press("Start my own")
    with visitor.new_scene():
        visitor.paste("Points, in training order, x1", "1\t1\t1\r\n0\t0,5\t-1\r\n")
    assert (
        visitor.problem().items()
        >= {"points": [[1, 1], [0, 0.5]], "labels": [1, 0], "coding": "bipolar"}.items()
    )


def test_a_table_is_typed_row_after_row_without_waiting(visitor):
    holding = visitor.slow_line()
    visitor.open("perceptron").press("Start my own").field("Points, in training order, x1").focus()

    def type_cells(texts):
        for text in texts.split():
            visitor.page.keyboard.type(text)
            visitor.page.keyboard.press("Tab")

    with holding():
        type_cells("2 3 1 -1 2 0")
    type_cells("4 5 1")
    assert visitor.problem().items() >= {"points": [[2, 3], [-1, 2], [4, 5]], "labels": [1, 0, 1]}.items()


def test_every_quick_click_is_kept_although_runs_overlap(arrive):
    for number in range(6):
        visitor = arrive().open("pagerank", {"kind": "pagerank", "graph": {}})
        spots = [visitor.spot(0.15 + 0.1 * place, 0.3 + 0.4 * (place % 2)) for place in range(8)]
        for spot in spots:
            visitor.page.mouse.click(*spot)
            visitor.page.wait_for_timeout(5 * number)
        assert visitor.problem()["graph"]["nodes"] == list("ABCDEFGH")
        visitor.page.close()


@pytest.mark.parametrize(
    ("page", "view", "panel"),
    [
        ("paradigms", "kmeans", 0),
        ("paradigms", "classify", 0),
        ("losses", "outlier", 0),
        ("perceptron", "rule", 0),
    ],
)
def test_points_stay_where_they_were_put_while_more_are_added(visitor, page, view, panel):
    visitor.open(page, view=view).press("Start my own")
    spots = [
        visitor.spot(*place, panel) for place in [(0.3, 0.4), (0.35, 0.6), (0.5, 0.5), (0.6, 0.3), (0.9, 0.8)]
    ]
    for number, spot in enumerate(spots):
        if number == 2 and visitor.button("Class 1").count():
            visitor.button("Class 1").click()
        with visitor.new_scene():
            visitor.page.mouse.click(*spot)
    visitor.page.wait_for_timeout(1500)
    expect(visitor.summary).not_to_be_empty()
    for number, spot in enumerate(spots):
        assert visitor.centre(f"point{number}") == pytest.approx(spot, abs=6)


def test_the_graph_does_not_jump_after_clear_and_a_double_click_adds_one_node(visitor):
    corners = [visitor.open("pagerank").spot(*place) for place in [(0, 0), (1, 1)]]
    visitor.press("Clear")
    assert [visitor.spot(*place) for place in [(0, 0), (1, 1)]] == [
        pytest.approx(each, abs=2) for each in corners
    ]
    spot = visitor.spot(0.4, 0.4)
    with visitor.new_scene():
        visitor.page.mouse.dblclick(*spot)
    assert visitor.centre("node0") == pytest.approx(spot, abs=3)
    assert visitor.problem()["graph"]["nodes"] == ["A"]


def test_a_tap_or_a_scrolling_swipe_leaves_the_series_as_it_is(arrive):
    visitor = arrive(**PHONE).open("time_series", {"kind": "paa", "series": [1, 5, 2, 8], "segments": 2})
    touch = visitor.page.context.new_cdp_session(visitor.page)

    def swipe(start, end):
        for step in range(9):
            x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    visitor.page.touchscreen.tap(*visitor.spot(0.4, 0.4))
    swipe(visitor.spot(0.9, 0.5), visitor.spot(0.1, 0.5))
    visitor.button("Draw").tap()
    swipe(visitor.spot(0.5, 0.3), visitor.spot(0.52, 0.9))
    expect(visitor.ready().button("Undo")).to_be_disabled()
    with visitor.new_scene():
        swipe(visitor.spot(0.9, 0.5), visitor.spot(0.1, 0.5))
    assert len(set(visitor.problem()["series"])) == 1


def test_the_dialog_says_what_it_assumed_above_its_button(visitor):
    rows = [f"{k},{20 + k},{1000 * k},{'' if k == 3 else k % 7}" for k in range(1, 41)]
    visitor.open("paradigms").upload(
        "Load a table", "shop.csv", "\n".join(["id,age,income,spend", *rows]).encode()
    )
    note, button = visitor.dialog.get_by_text("The page uses “age” as x₁"), visitor.button("Use this data")
    assert note.bounding_box()["y"] < button.bounding_box()["y"]
    with visitor.new_scene():
        button.click()
    assert len(visitor.problem()["points"]) == 40
