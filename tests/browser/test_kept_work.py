"""Work that lasts: beside links, in later tabs, and from the first stored format."""

import json
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from tests.browser.chromium import options
from tests.browser.driver import PROJECTOR, Visitor

RATE = "Value of Learning rate η"
NETWORK = {
    "kind": "backprop",
    "inputs": [1],
    "targets": [0],
    "layers": [{"weights": [[2]], "biases": [1], "activation": "linear"}],
    "rate": 0.25,
}
VERSION_1 = json.loads((Path(__file__).parents[1] / "version-1-storage.json").read_text("utf-8"))


def set_rate(visitor, text):
    with visitor.new_scene():
        visitor.type(RATE, text)


def first_answer(visitor):
    return visitor.page.locator(".ns-answer input").first


def test_a_link_opens_beside_the_visitors_work(visitor):
    set_rate(visitor.open("backprop"), "0.77")
    expect(visitor.open("backprop", NETWORK).field(RATE)).to_have_value("0.25")
    set_rate(visitor, "0.5")
    visitor.page.go_back()
    expect(visitor.ready().field(RATE)).to_have_value("0.77")
    visitor.page.go_forward()
    expect(visitor.ready().field(RATE)).to_have_value("0.5")
    visitor.open("backprop").select("Example", "Your earlier problem 1 (Neuron by neuron)")
    assert visitor.problem().items() >= (NETWORK | {"rate": 0.5}).items()


def test_a_second_link_shows_its_own_numbers_and_the_edits_can_be_brought_back(visitor):
    set_rate(visitor.open("backprop", NETWORK, step=1), "0.5")
    expect(visitor.open("backprop", NETWORK, step=2).field(RATE)).to_have_value("0.25")
    for tab in (visitor.tab(), visitor):
        expect(tab.open("backprop", NETWORK, step=1).field(RATE)).to_have_value("0.25")
        assert tab.step == 1
    visitor.button("Undo").click()
    expect(visitor.field(RATE)).to_have_value("0.5")


def test_work_is_there_after_the_browser_has_been_closed(browser, server, tmp_path):
    def in_the_browser(task):
        context = browser.browser_type.launch_persistent_context(tmp_path, **options(), **PROJECTOR)
        task(Visitor(context.new_page(), server))
        context.close()

    def today(visitor):
        for text in ("0.3", "0.4"):
            set_rate(visitor.open("backprop") if text == "0.3" else visitor, text)
        visitor.unfold("Check my working")
        first_answer(visitor).fill("0.3775")
        visitor.type("Go to", "7")
        visitor.ready().open("hits").view("Three methods")
        visitor.page.goto("about:blank")

    def tomorrow(visitor):
        assert visitor.open("hits").player.get_attribute("data-view") == "hits/methods"
        assert (visitor.open("backprop").step, visitor.field(RATE).input_value()) == (7, "0.4")
        expect(first_answer(visitor)).to_have_value("0.3775")
        visitor.button("Undo").click()
        expect(visitor.field(RATE)).to_have_value("0.3")

    in_the_browser(today)
    in_the_browser(tomorrow)


def test_a_problem_of_several_megabytes_is_kept(visitor):
    series = np.random.default_rng(0).normal(size=300_000).tolist()
    visitor.open("time_series").open_saved(
        json.dumps({"kind": "paa", "series": series, "segments": 3}).encode()
    )
    with visitor.new_scene():
        visitor.type("Segments N", "5")
    assert visitor.tab().open("time_series").problem().items() >= {"series": series, "segments": 5}.items()


def test_two_tabs_keep_their_own_work_and_a_later_one_has_both(visitor):
    set_rate(visitor.open("perceptron"), "0.1")
    other = visitor.tab().open("perceptron")
    set_rate(other, "0.7")
    set_rate(visitor, "0.3")
    for tab, rate in ((other, "0.7"), (visitor, "0.3")):
        tab.page.reload()
        expect(tab.ready().field(RATE)).to_have_value(rate)
    later = visitor.tab().open("perceptron")
    expect(later.field(RATE)).to_have_value("0.3")
    later.select("Example", "Your earlier problem 1 (Learning rule)")
    expect(later.field(RATE)).to_have_value("0.7")


def test_a_duplicated_tab_does_not_overwrite_the_first(visitor):
    set_rate(visitor.open("perceptron"), "0.11")
    with visitor.page.expect_popup() as opened:
        visitor.page.evaluate("void open(location.href)")
    set_rate(visitor, "0.22")
    set_rate(Visitor(opened.value, visitor.base).ready(), "0.33")
    later = visitor.tab().open("perceptron")
    later.select("Example", "Your earlier problem 1 (Learning rule)")
    expect(later.field(RATE)).to_have_value("0.22")


def test_worksheet_choices_from_two_tabs_are_both_kept(visitor):
    other = visitor.open("worksheets").tab().open("worksheets")
    for tab, label, text in ((visitor, "Title", "Week 3"), (other, "Seed", "77")):
        tab.type(label, text)
        tab.ready()
    later = visitor.tab().open("worksheets")
    assert [later.field(label).input_value() for label in ("Title", "Seed")] == ["Week 3", "77"]


def test_clearing_leaves_nothing_in_any_tab(visitor):
    set_rate(visitor.open("perceptron"), "0.123")
    other = visitor.tab().open("backprop")
    set_rate(other, "0.123")
    visitor.page.goto(visitor.base)
    visitor.button("Clear all my work").click()
    with other.page.expect_navigation(), visitor.page.expect_navigation():
        visitor.button("Delete them").click()
    expect(other.ready().field(RATE)).to_have_value("0.5")
    expect(visitor.open("perceptron").field(RATE)).to_have_value("0.2")
    expect(visitor.button("Undo")).to_be_disabled()
    assert "0.123" not in json.dumps(visitor.page.context.storage_state(indexed_db=True))


def test_checked_values_survive_a_reload_of_a_locked_link_and_random_with_undo(visitor):
    for query in ({"controls": "locked"}, {}):
        visitor.open("backprop", NETWORK, **query).unfold("Check my working")
        first_answer(visitor).fill("3")
        if query:
            visitor.page.reload()
        else:
            visitor.press("Random")
            expect(first_answer(visitor)).to_have_value("")
            visitor.press("Undo")
        expect(visitor.page.locator('.ns-answer[data-verdict="right"] input')).to_have_value("3")


def test_what_version_1_stored_opens_in_this_tab_and_in_later_ones(visitor):
    visitor.open("hopfield").page.evaluate(
        "(kept) => Object.assign(sessionStorage, kept)", VERSION_1["session"]
    )
    visitor.page.evaluate("(kept) => Object.assign(localStorage, kept)", VERSION_1["local"])
    visitor.open("perceptron").unfold("Check my working")
    assert visitor.player.get_attribute("data-view") == "perceptron/table"
    expect(visitor.field(RATE)).to_have_value("0.37")
    expect(first_answer(visitor)).to_have_value("1/2")
    visitor.view("ADALINE")
    expect(visitor.field(RATE)).to_have_value("0.013")
    later = visitor.tab()
    assert later.open("hits").problem()["graph"]["nodes"] == list("ABCDEFG")
    expect(later.unfold("Conventions").field("Value of Significant digits shown")).to_have_value("5")
    expect(later.open("worksheets").field("Title")).to_have_value("Week 3")
    expect(later.open("practice").page.locator('[data-topic="perceptron"]')).to_contain_text("Weak")
    expect(first_answer(later.press("Continue: All topics, question 1"))).to_have_value("12345")


def test_a_file_opened_on_the_wrong_page_goes_to_the_right_one_beside_the_work_there(visitor):
    set_rate(visitor.open("backprop"), "0.77")
    visitor.open("hits").open_saved(json.dumps(NETWORK).encode())
    expect(visitor.field(RATE)).to_have_value("0.25")
    assert visitor.page.url.endswith("/backprop")
    expect(visitor.press("Undo").field(RATE)).to_have_value("0.77")
