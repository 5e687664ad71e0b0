from playwright.sync_api import expect


def click_square(visitor, band, time, times):
    box = visitor.mark(f"map-{band}").locator(".ns-body").bounding_box()
    visitor.page.mouse.click(box["x"] + box["width"] * (time - 0.5) / times, box["y"] + box["height"] * 0.45)


def test_step_through_gomez_and_force_gates(visitor):
    visitor.open("lstm").example("Gomez’s example")
    visitor.button("Step forward").click()
    expect(visitor.said).to_contain_text("Time 2: forget gate")
    assert [result[1:] for result in visitor.results()] == ["1.904", "0.8703"]
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.centre("force-f2"))
    expect(visitor.summary).to_contain_text("c is 0.8338")  # i × a alone: 0.98118 × 0.84980
    with visitor.new_scene():
        click_square(visitor, "o", 2, 2)
    expect(visitor.summary).to_contain_text("h is 0, with 2 forced gates")
    with visitor.new_scene():
        visitor.type("Forced gates, as in o2=1", "f2 = 1")
    expect(visitor.summary).to_contain_text("c is 1.62 ")  # 0.78573 + 0.83381
    box = visitor.scope.get_by_label("Sequence: time runs from left to right")
    with visitor.new_scene():
        box.fill("1\n2")
        box.blur()
    expect(visitor.summary).to_contain_text(
        "After 1 time step, the cell state c is 0.7857 and the hidden state h is 0.5363."
    )


def test_a_row_follows_from_training_to_the_trained_gates(visitor):
    visitor.open("lstm", view="training")
    with visitor.new_scene():
        visitor.type("Your sequence (a to d)", "bDaacbbcaabccab")
    visitor.view("The trained gates")
    expect(visitor.summary).to_contain_text("answers D")
    click_square(visitor, "i", 2, 15)
    expect(visitor.said).to_contain_text("Time 2: input gate of unit 3")
