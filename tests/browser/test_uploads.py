import numpy as np
from playwright.sync_api import expect

from tests.engine.files.test_tables import workbook


def test_a_cyrillic_file_is_read_once_its_alphabet_is_chosen_and_no_other_visitor_sees_it(arrive):
    owner, other = arrive().open("pagerank"), arrive().open("pagerank")
    owner.upload("Paste or upload", "roads.csv", "Львів,Київ\nОдеса,Київ\n".encode("cp1251"))
    owner.select_in_dialog("Alphabet", "Cyrillic")
    expect(owner.page.get_by_role("dialog")).to_contain_text("Одеса")
    with owner.new_scene():
        owner.button("Use this data").click()
    expect(owner.summary).to_contain_text("Київ")
    assert "Київ" not in other.open("pagerank").problem()["graph"]["nodes"]


def test_a_table_too_large_to_draw_is_learnt_whole(visitor):
    labels = np.arange(3000) % 2
    points = np.random.default_rng(0).normal(size=(3000, 2)) + 4 * labels[:, np.newaxis]
    rows = "".join(f"{x:.3f},{y:.3f},{'ab'[label]}\n" for (x, y), label in zip(points, labels, strict=True))
    visitor.open("paradigms").view("Self-training")
    visitor.upload("Load a table", "clouds.csv", ("x,y,class\n" + rows).encode())
    with visitor.new_scene():
        visitor.button("Use this data").click()
    expect(visitor.player).to_contain_text("400 of 3,000 points shown")
    visitor.view("Label propagation")
    expect(visitor.summary).to_contain_text("of 2,998 unlabelled points")


def test_the_preview_asks_for_the_sheet_and_then_for_the_order_of_day_and_month(visitor):
    rain = [["day", "mm"], ["02/01/2024", 5], ["01/02/2024", 7], ["03/01/2024", 6]]
    visitor.open("time_series").upload("Load a series", "rain.xlsx", workbook(cover=[["Read me"]], rain=rain))
    expect(visitor.dialog).to_contain_text("choose one of the workbook's sheets")
    visitor.select_in_dialog("Sheet", "rain")
    expect(visitor.dialog).to_contain_text("could have the day or the month first")
    visitor.dialog.get_by_text("Day first", exact=True).click()
    with visitor.new_scene():
        visitor.button("Use this data").click()
    assert visitor.problem()["series"] == [5, 6, 7]


def test_the_preview_asks_whether_the_first_row_holds_names(visitor):
    visitor.open("pagerank").upload("Paste or upload", "follows.csv", b"follower,followee\nann,bo\nbo,cy\n")
    expect(visitor.dialog).to_contain_text("could be the names of the columns, or data")
    visitor.dialog.get_by_text("Yes", exact=True).click()
    with visitor.new_scene():
        visitor.button("Use this data").click()
    assert visitor.problem()["graph"]["nodes"] == ["ann", "bo", "cy"]
