"""A lecturer collects slides in several tabs, edits them, and gives them to others."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.reader import Reader
from tests.ui.lectures.lecturer import DAMPED

pytestmark = pytest.mark.slow

FILE = json.loads((Path(__file__).parents[1] / "version-1-lecture.json").read_text("utf-8"))["file"]
HOSTILE = r"</script><img src=x onerror=alert(1)> $\href{a}{b}$ $5 and $10 😀 שלום"


def slides_of(visitor):
    return visitor.page.locator(".ns-slide-list strong")


def open_file(visitor, deck):
    visitor.upload("Open a saved lecture", "week.json", json.dumps(deck).encode())
    visitor.button("Open").click()
    expect(visitor.dialog).to_be_hidden()


def test_slides_from_several_tabs_reach_the_editor_and_the_player_and_are_kept(visitor):
    editor, ranks, neuron = visitor.open("lecture"), visitor.tab(), visitor.tab()
    ranks.open("pagerank", DAMPED, step=4)
    neuron.open("perceptron").press("Present").press("Predict first")
    ranks.press("Add to my lecture")
    expect(ranks.alert).to_contain_text("Added as slide 1")
    expect(slides_of(editor)).to_have_count(1)
    editor.ready().type("Slide title", "Ranks")
    player = visitor.tab().open("lesson", deck="mine")
    assert player.step == 4
    neuron.press("Add to my lecture")
    expect(player.page.locator(".ns-slide-nav .ns-count")).to_have_text("1 of 2")
    Reader(player.ready()).next()
    expect(player.said).to_contain_text("What is the result?")

    slides_of(editor).nth(1).click()
    editor.ready().type("Slide title", "Neuron")
    editor.button("Move up").press("Enter")
    expect(player.page.locator(".ns-slide-said h2")).to_have_text("Ranks")
    ranks.press("Add to my lecture")  # this tab has not heard of any change
    expect(slides_of(editor)).to_have_count(3)
    editor.ready().field("Text").fill("Typed just before closing")
    expect(editor.page.locator(".ns-slide-text")).to_have_text("Typed just before closing")
    later = editor.ready().tab()
    for tab in (editor, ranks, neuron, player):
        tab.page.close()
    expect(slides_of(later.open("lecture"))).to_contain_text(["Neuron", "Ranks", "PageRank"])
    expect(later.field("Text")).to_have_value("Typed just before closing")
    assert later.serious_faults() == []

    assert not later.open("pagerank", DAMPED, controls="locked").button("Add to my lecture").count()
    later.open("pagerank").unfold("Share and save").press("Clear all my work")
    expect(later.page.get_by_text("lecture and homework from this browser")).to_be_visible()
    with later.page.expect_navigation():
        later.button("Delete them").click()
    expect(later.ready().open("lesson", deck="mine").alert).to_contain_text("it has no slides")


def test_a_lecture_is_edited_on_a_phone_and_plays_from_its_link_and_offline(arrive, tmp_path):
    lecturer = arrive(**PHONE).open("lecture")
    open_file(lecturer, FILE)
    expect(slides_of(lecturer)).to_have_count(4)
    lecturer.ready().type("Text", HOSTILE)
    lecturer.type("Ends at step", "3")
    lecturer.ready().press("Delete").press("Undo").press("Show the QR code")
    expect(lecturer.page.get_by_role("img", name="QR code of the link")).to_be_in_viewport(ratio=1)
    lecturer.press("Close")
    assert lecturer.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    (tmp_path / "week.html").write_bytes(lecturer.download("Download for offline"))

    link = lecturer.field("Link to these slides").input_value()
    for student, address in [(arrive(), link), (arrive(offline=True), (tmp_path / "week.html").as_uri())]:
        student.page.goto(address)
        reader = Reader(student)
        expect(student.page.locator(".ns-slide-text p").first).to_have_text(HOSTILE)
        student.button("Present").click()
        student.page.keyboard.press("PageDown")
        expect(student.player).to_have_attribute("data-step", "3")
        student.page.keyboard.press("PageDown")
        expect(reader.root).to_have_attribute("data-slide", "2")
        student.button("a").click()
        expect(reader.outcome).to_contain_text("That is not right.Two pages link to it.")
        student.page.keyboard.press("PageDown")
        student.button("Hint").click()
        student.button("Show an answer").click()
        expect(reader.outcome).to_contain_text("The task is done")
    student.button("Next slide").click()
    expect(reader.root).to_contain_text("questions work only in the online app")
