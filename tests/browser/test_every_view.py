"""Every view of every page opens, fits a projector, steps, opens its folds, and passes axe-core."""

from importlib import import_module

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from ui.catalogue import TOPICS

STEMS = [entry.stem for entry in TOPICS]
TYPE_SIZES = """(texts) => texts.filter((text) => text.getBoundingClientRect().width).map((text) => {
    const { a, b } = text.getScreenCTM?.() ?? { a: 1, b: 0 };
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
})"""


@pytest.mark.parametrize("stem", STEMS)
def test_each_view_fits_a_projector_and_steps(visitor, stem):
    visitor.open(stem)
    for place, view in enumerate(import_module(f"pages.{stem}").VIEWS):
        if place:
            visitor.view(view.title)
        for part in (".ns-panel", ".ns-working"):
            box = visitor.page.locator(part).last.bounding_box()
            assert box["height"] > 25 and box["y"] + box["height"] <= 768, (view.name, part)
        if visitor.button("To the end").is_visible():
            visitor.button("To the start").click()
            first = visitor.page.locator(".ns-working").inner_text()
            visitor.button("To the end").click()
            assert visitor.page.locator(".ns-working").inner_text() != first, view.name
        for label in visitor.page.locator(".ns-controls > details:not([open]) > summary").all_inner_texts():
            visitor.unfold(label)
        assert visitor.serious_faults() == [], view.name


@pytest.mark.parametrize("stem", STEMS)
def test_each_page_fits_the_width_of_a_phone(arrive, stem):
    visitor = arrive(**PHONE, color_scheme="dark").open(stem)
    assert (
        visitor.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth - main.clientWidth") <= 1
    )
    for part in (".ns-panel >> nth=0", ".ns-transport", ".ns-main > *"):
        for each in visitor.page.locator(part).filter(visible=True).all():
            expect(each).to_be_in_viewport(ratio=0.99)
    assert min(visitor.page.locator(".ns-panel :is(text, td)").evaluate_all(TYPE_SIZES), default=12) >= 11.9
    assert visitor.serious_faults() == []
