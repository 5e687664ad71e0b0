"""Lessons, as a student and a lecturer use them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.reader import Reader
from tests.ui.visit import token
from ui.catalogue import TOPICS

NETWORK = {
    "kind": "backprop",
    "inputs": [3],
    "targets": [1],
    "layers": [{"weights": [[2]], "biases": [0], "activation": "linear"}],
}
# At every animation frame, notes whether the slide has a title and a picture.
WATCH = """() => {
    window.blanks = 0;
    const look = () => {
        const slide = document.querySelector(".ns-slide");
        const isDrawn = slide?.querySelector("h2").textContent && slide.querySelector(".ns-mark");
        if (!isDrawn || document.querySelector('[data-testid="stSpinner"]')) window.blanks += 1;
        requestAnimationFrame(look);
    };
    look();
}"""


@pytest.mark.parametrize("topic", [entry.stem for entry in TOPICS])
def test_every_slide_fits_a_projector(visitor, topic):
    reader = Reader(visitor.open("lesson", topic=topic))
    assert [(name, fault) for name in reader.screens() for fault in reader.layout_faults()] == []
    expect(visitor.page.get_by_role("link", name="Practise this topic")).to_be_visible()


def test_a_lesson_fits_a_phone(arrive):
    reader = Reader(arrive(**PHONE).open("lesson", topic="backprop"))
    assert [(name, fault) for name in reader.screens() for fault in reader.layout_faults()] == []


def test_a_student_does_a_task_leaves_and_comes_back(visitor):
    page, reader = visitor.page, Reader(visitor.open("lesson", topic="backprop"))
    entries = page.evaluate("history.length")
    page.evaluate(WATCH)
    reader.next()
    visitor.type("Weight w", "one")
    expect(visitor.errors_shown).to_be_visible()
    visitor.type("Weight w", "2")
    expect(reader.outcome).to_contain_text("The output is 4")
    visitor.type("Weight w", "3/2")
    expect(reader.outcome).to_contain_text("The task is done")
    reader.next()
    reader.next()
    visitor.press("Previous slide").press("Previous slide")
    assert (page.evaluate("blanks"), page.evaluate("history.length")) == (0, entries)
    expect(page).to_have_url(re.compile("slide=2"))
    assert visitor.serious_faults() == []

    page.get_by_role("link", name="Open in the simulator").click()
    expect(visitor.summary).to_contain_text("leaves the loss at 0")
    assert visitor.step == 1
    page.get_by_role("link", name="Back to the slide").click()
    expect(reader.outcome).to_contain_text("The task is done")
    page.reload()
    expect(reader.outcome).to_contain_text("The task is done")


def test_the_picture_follows_a_slider_that_is_still_held(visitor):
    visitor.open("lesson", topic="backprop", slide="2")
    box = visitor.field("Weight w").bounding_box()
    mouse, y = visitor.page.mouse, box["y"] + box["height"] / 2
    mouse.move(box["x"] + box["width"] / 6, y)
    mouse.down()
    mouse.move(box["x"] + box["width"] + 20, y, steps=5)
    expect(visitor.page.locator(".ns-stage").get_by_text("9", exact=True)).to_be_visible()  # (3 × 2 − 3)²
    mouse.up()


def test_page_down_steps_through_a_slide_and_its_answer_and_into_the_next(visitor):
    simulation = {"page": "backprop", "view": "neurons", "problem": NETWORK, "step": 0, "last": 2}
    choice = {"text": "Is $x < 4$?", "options": [{"text": "<b>Yes</b>", "right": True}, {"text": "No"}]}
    slides = [{"simulation": simulation, "choice": choice}, {"text": "Words"}, {"simulation": simulation}]
    deck = token({"format": "neurostep-deck", "version": 1, "slides": slides})
    reader, keys = Reader(visitor.open("lesson", deck=deck, present="on")), visitor.page.keyboard
    for step in (1, 2):
        keys.press("PageDown")
        assert (reader.number, visitor.step) == (1, step)
    keys.press("PageDown")
    expect(reader.root.locator('button[data-verdict="right"]')).to_contain_text("<b>Yes</b>")
    for number in ("2", "3"):
        keys.press("PageDown")
        expect(reader.root).to_have_attribute("data-slide", number)
    assert visitor.step == 0
    keys.press("PageUp")
    expect(reader.root).to_have_attribute("data-slide", "2")
    keys.press("Escape")
    expect(visitor.button("Present")).to_be_visible()
