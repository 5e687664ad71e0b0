"""Typing a network, stepping through its update, and checking a hand calculation."""

import re

from playwright.sync_api import expect


def type_on_the_diagram(visitor, mark, text):
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.centre(mark))
        visitor.page.locator(".ns-entry").fill(text)
        visitor.page.keyboard.press("Enter")


def test_a_network_is_typed_on_the_diagram_and_in_the_editor_and_follows_to_the_matrix_form(visitor):
    visitor.open("backprop")
    with visitor.new_scene():
        visitor.type("Layer sizes, inputs first", "2-1")
    for mark, text in {"a0[1]": "-1", "a0[2]": "-2", "w1[1,1]": "2", "a1[1]": "-3", "y[1]": "0"}.items():
        type_on_the_diagram(visitor, mark, text)
    visitor.unfold("Weights and biases")
    with visitor.new_scene():
        visitor.type("Layer 1, x₂", "-3")
    # z = 2 × −1 − 3 × −2 − 3 = 1, and ∂L/∂w₁ = σ(1) × σ′(1) × −1.
    assert visitor.results() == ["=1", "≈0.7311"]
    for _ in range(3):
        visitor.button("Step forward").click()
    assert visitor.results() == ["≈−0.1437"]
    expect(visitor.mark("w1[1,1]")).to_have_class(re.compile("ns-highlighted"))
    expect(visitor.mark("w1[1,2]")).not_to_have_class(re.compile("ns-highlighted"))
    visitor.view("Matrix form")
    expect(visitor.summary).to_contain_text("from 0.2672")


def test_mazur_with_the_half_left_out_is_diagnosed_from_any_one_value(visitor):
    page = visitor.open("backprop").page
    visitor.button("Check my working").click()
    for name, doubled in {"L": "0.5967", "dL/dw1[1,1]": "0.000877", "new w2[1,1]": "0.3178"}.items():
        row = page.locator(f'.ns-answer[data-name="{name}"]')
        row.locator("input").fill(doubled)
        row.locator("input").press("Enter")
        expect(row).to_contain_text("the ½ in the loss is left out")
        visitor.button("Clear my values").click()
        expect(row).to_have_attribute("data-verdict", "")
    row.locator("input").fill("0.3589")
    row.locator("input").press("Enter")
    expect(row).to_have_attribute("data-verdict", "right")
