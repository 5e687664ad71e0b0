"""Explanations, the meanings of symbols and terms, and the glossary."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE
from ui.glossary import terms_of


def test_on_a_phone_one_tap_explains_a_symbol_and_one_reaches_the_explanation(arrive):
    visitor, fetched = arrive(**PHONE, reduced_motion="reduce"), []
    page = visitor.page
    page.on("request", lambda request: fetched.append(request.url))
    visitor.open("perceptron")
    visitor.button("Explanation").tap()
    expect(page.get_by_role("heading", name="The idea").first).to_be_in_viewport()
    visitor.button("↑ Back to the picture").tap()
    expect(page.locator(".ns-panel").first).to_be_in_viewport(ratio=1)

    page.locator('.ns-working [data-symbol^="b "]').first.tap()
    expect(page.get_by_role("tooltip")).to_contain_text("bias")
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    visitor.said.tap()
    expect(page.get_by_role("tooltip")).to_be_hidden()
    assert [url for url in fetched if "katex" in url.lower()] == []


def test_a_term_is_defined_in_place_and_the_glossary_leads_to_its_step(visitor):
    page = visitor.open("pagerank").page
    (damping,) = [term for term in terms_of("pagerank") if term.name == "damping factor"]
    used = page.locator('[data-term="damping factor"]')
    for show in (used.focus, used.hover):
        show()
        expect(page.get_by_role("tooltip")).to_contain_text(damping.definition)
        page.keyboard.press("Escape")
        expect(page.get_by_role("tooltip")).to_be_hidden()
    expect(page.get_by_role("link", name="Questions")).to_have_attribute("href", "practice?topic=pagerank")

    visitor.open("glossary").field("Search").fill("no such thing")
    expect(page.get_by_role("status").filter(has_text="No term matches")).to_be_visible()
    visitor.field("Search").fill("DAMPING-factors")
    expect(page.locator("dt").first).to_have_text(re.compile("^damping factor"))
    assert visitor.serious_faults() == []
    page.locator("dd a").first.click()
    expect(visitor.player).to_have_attribute("data-view", f"pagerank/{damping.view}")
    assert damping.step in (None, visitor.ready().step)
