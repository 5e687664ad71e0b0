"""Drawing, typing and loading a series, and taking the coefficients away."""

import csv
import io

from playwright.sync_api import expect


def test_a_typed_series_is_worked_out_and_redrawn(visitor):
    visitor.open("time_series", {"kind": "apca", "series": [0, 0, 0], "segments": 3})
    visitor.unfold("Type the series")
    with visitor.new_scene():
        box = visitor.page.get_by_role("textbox", name="Values, in time order")
        box.fill("7 5 5 3 3 3 4 6")
        box.press("Control+Enter")
    expect(visitor.summary).to_contain_text("squared error 3.417")
    visitor.mark("cell2:7").click()
    expect(visitor.said).to_contain_text("t = 4 gives the least error")

    visitor.button("Draw").click()
    with visitor.new_scene():
        visitor.drag(visitor.spot(0.56, 0.3), visitor.spot(0.94, 0.3))
    series = visitor.problem()["series"]
    assert series[:4] == [7, 5, 5, 3]
    assert len(set(series[4:])) == 1 and 5 < series[4] < 7


def test_a_dated_file_is_put_in_order_and_follows_to_another_view(visitor):
    rows = ["day,rain", "2024-01-05,8", "2024-01-04,6", "2024-01-03,", "2024-01-02,3", "2024-01-01,1"]
    visitor.open("time_series", {"kind": "paa", "series": [0, 0], "segments": 2})
    visitor.upload("Load a series", "rain.csv", "\n".join(rows).encode())
    dialog = visitor.page.get_by_role("dialog")
    expect(dialog).to_contain_text("newest first")
    expect(dialog).to_contain_text("Dropped 1 row")
    with visitor.new_scene():
        visitor.button("Use this data").click()
    saved = csv.DictReader(io.StringIO(visitor.download("Save the coefficients").decode("utf-8-sig")))
    assert [float(row["mean"]) for row in saved] == [2, 7]

    visitor.view("PLA: lines")
    assert visitor.problem()["series"] == [1, 3, 6, 8]
