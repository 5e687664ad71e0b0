"""Wiring McCulloch–Pitts units by mouse and by touch."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE


def test_xor_is_wired_by_mouse_and_a_loop_is_refused(visitor):
    gate = {"name": "y", "threshold": 1, "excite": ["x1", "x2"]}
    visitor.open(
        "mp_neuron", {"kind": "mp_network", "inputs": ["x1", "x2"], "units": [gate], "values": [1, 0]}
    )
    mouse = visitor.page.mouse

    def wire(tool, source, target):
        visitor.button(tool).click()
        visitor.drag(visitor.centre(f"node:{source}"), visitor.centre(f"node:{target}"))

    visitor.button("Neuron").click()
    with visitor.new_scene():
        mouse.click(*visitor.spot(0.45, 0.2))
    for connection in (("Excite", "x1", "h1"), ("Excite", "x2", "h1"), ("Inhibit", "h1", "y")):
        with visitor.new_scene():
            wire(*connection)
    wire("Excite", "y", "h1")
    expect(visitor.alert).to_contain_text("y → h1 → y is a loop")
    visitor.button("Set").click()
    with visitor.new_scene():
        mouse.click(*visitor.centre("node:h1"))
        visitor.page.keyboard.type("2\n")
    assert [visitor.mark(f"cell:{row}:y").inner_text() for row in range(4)] == ["0", "1", "1", "0"]
    expect(visitor.summary).to_have_text("The inputs (1, 0) give y = 1.")
    mouse.click(*visitor.centre("node:x2"))
    expect(visitor.summary).to_have_text("The inputs (1, 1) give y = 0.")


def test_a_challenge_is_solved_by_touch_and_names_each_failing_row(arrive):
    visitor = arrive(**PHONE)
    fields = {"goal": "a and not b", "inputs": ["a", "b"], "units": [{"name": "y", "threshold": 1}]}
    visitor.open("mp_neuron", {"kind": "mp_challenge", **fields})
    for tool, source, failing in (("Excite", "a", "(1, 0)"), ("Inhibit", "b", "(1, 1)")):
        expect(visitor.said).to_contain_text(f"Row {failing}.")
        expect(visitor.said).to_contain_text("this row is wrong")
        visitor.button(tool).tap()
        with visitor.new_scene():
            for name in (source, "y"):
                visitor.page.touchscreen.tap(*visitor.centre(f"node:{name}"))
    expect(visitor.summary).to_contain_text("Solved with 1 neuron")


def test_a_challenge_with_a_hidden_unit_is_solved_by_keyboard(visitor):
    fields = {"goal": "a", "inputs": ["a"], "units": [{"name": "y", "threshold": 1}]}
    visitor.open("mp_neuron", {"kind": "mp_challenge", **fields})
    with visitor.new_scene():
        visitor.button("Add a neuron").press("Enter")
    visitor.button("Excite").press("Enter")
    for ends in (("Input a", "Threshold of h1"), ("Threshold of h1", "Threshold of y")):
        with visitor.new_scene():
            for name in ends:
                visitor.button(name).press("Enter")
    expect(visitor.summary).to_contain_text("Solved with 2 neurons")


def test_an_expression_or_a_clicked_table_becomes_a_network(visitor):
    visitor.open("mp_neuron", view="synthesis")
    visitor.type("Expression", "a'b + ab'")
    expect(visitor.summary).to_contain_text("3 neurons and 6 connections. No single neuron")
    visitor.page.mouse.click(*visitor.centre("f:3"))
    expect(visitor.summary).to_contain_text("One neuron computes f: θ = 1; excitatory inputs: a, b")
    expect(visitor.page.get_by_label("Expression", exact=True)).to_have_value("a ∨ b")
    with visitor.page.context.expect_page() as opened:
        visitor.page.get_by_role("link", name="Edit a copy in a new tab").click()
    expect(opened.value.locator(".ns-summary")).to_have_text("The inputs (0, 0) give y = 0.")
