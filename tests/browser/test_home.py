"""The course on the home page, the links between pages, and the offer of a lesson."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, PROJECTOR

PROGRESS = json.loads((Path(__file__).parents[1] / "version-1-progress.json").read_text("utf-8"))
RESULT = {"version": 3, "time": 1, "topic": "hits", "question": "hits", "earned": 4, "total": 4}
STORE = (
    "(items) => Object.entries(items).map(([key, value]) => localStorage.setItem(key, JSON.stringify(value)))"
)


def link(visitor, name):
    return visitor.page.locator(".ns-page").get_by_role("link", name=name, exact=True).first


def card(visitor, topic):
    return visitor.page.locator(f'.ns-course-card[data-topic="{topic}"]')


def test_links_and_back_lead_through_the_course_without_loading_the_app_again(visitor):
    page = visitor.open("").page
    page.evaluate("window.isFirstLoad = true")
    expect(link(visitor, "Start the first lesson: Membrane")).to_be_in_viewport()
    with page.context.expect_page() as opened:
        link(visitor, "Explore HITS").click(modifiers=["ControlOrMeta"])
    expect(opened.value).to_have_url(f"{visitor.base}/hits")
    opened.value.close()

    link(visitor, "Explore HITS").click()
    visitor.field("Iterations").fill("7")  # with no Enter
    link(visitor, "Questions").click()
    expect(page.locator(".ns-question")).to_be_visible()
    expect(page).to_have_url(f"{visitor.base}/practice?topic=hits")
    page.go_back()
    expect(visitor.field("Iterations")).to_have_value("7")
    page.go_back()
    expect(card(visitor, "hits")).to_be_in_viewport()

    search = page.get_by_role("searchbox")
    search.fill("forget gates")
    search.press("Enter")
    expect(visitor.player).to_have_attribute("data-view", "lstm/cell")
    step = visitor.ready().step
    visitor.press("Step forward")
    page.go_back()
    expect(search).to_have_value("forget gates")
    link(visitor, "forget gate").click()
    expect(visitor.player).to_have_attribute("data-step", str(step))
    assert page.evaluate("window.isFirstLoad")


def test_a_student_goes_from_a_slide_to_the_simulator_and_back_and_later_continues_there(visitor):
    page = visitor.open("backprop").page
    page.evaluate("window.isFirstLoad = true")
    link(visitor, "Start with the lesson.").click()
    visitor.press("Next slide").press("Next slide")
    link(visitor, "Open in the simulator").click()
    link(visitor, "← Back to the slide").click()
    expect(page.locator(".ns-lesson")).to_have_attribute("data-slide", "3")
    page.go_back()
    expect(link(visitor, "← Back to the slide")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".ns-lesson")).to_have_attribute("data-slide", "3")
    page.go_back()
    expect(link(visitor, "Lesson")).to_have_attribute("href", "lesson?topic=backprop&slide=3")
    expect(page.locator(".ns-offer")).to_be_hidden()
    page.get_by_role("link", name="NeuroStep").click()
    page.get_by_role("link", name="Continue Backpropagation: slide 3 of").click()
    expect(page.locator(".ns-lesson")).to_have_attribute("data-slide", "3")
    assert page.evaluate("window.isFirstLoad")


def test_progress_shows_at_once_from_another_tab_and_is_cleared_with_all_other_work(visitor):
    other = visitor.open("").tab().open("glossary")
    results = [RESULT | {"id": name} for name in "abc"]
    other.page.evaluate(STORE, PROGRESS | {"neurostep-record": results})
    expect(card(visitor, "hits")).to_contain_text("Practice: Secure")
    expect(card(visitor, "backprop")).to_contain_text("Lesson: 4 of 10 slides")
    resume = link(visitor, "Continue Backpropagation: slide 4 of 10")
    expect(resume).to_have_attribute("href", "lesson?topic=backprop&slide=4")
    assert visitor.serious_faults() == []
    visitor.press("Clear all my work").button("Delete them").click()
    expect(link(visitor, "Start the first lesson: Membrane")).to_be_visible()
    expect(visitor.ready().page.locator(".ns-progress p")).to_have_count(0)


@pytest.mark.parametrize("screen", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_the_offer_of_a_lesson_takes_no_room_from_the_player_and_is_made_only_once(arrive, screen):
    visitor = arrive(**screen)
    offer = visitor.page.locator(".ns-offer")
    for query in ({"controls": "locked"}, {"embed": "true"}, {"present": "on"}):
        expect(visitor.open("perceptron", **query).page.locator(".ns-offer")).to_be_hidden()
    measure = "(player) => [player.offsetTop, player.offsetWidth, player.offsetHeight]"
    with_offer = visitor.open("perceptron").player.evaluate(measure)
    visitor.press("Hide this offer")
    expect(offer).to_be_hidden()
    assert visitor.player.evaluate(measure) == with_offer
    visitor.page.evaluate(STORE, PROGRESS)
    for topic, lesson in (("perceptron", "perceptron"), ("backprop", "backprop&slide=4")):
        expect(link(visitor.open(topic), "Lesson")).to_have_attribute("href", f"lesson?topic={lesson}")
        expect(offer).to_be_hidden()
