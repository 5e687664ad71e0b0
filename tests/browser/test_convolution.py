from playwright.sync_api import expect


def inside(visitor, name, across, down):
    box = visitor.mark(name).locator(".ns-body").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_painting_and_typing_change_the_sum(visitor):
    problem = {"kind": "convolution", "image": [[0] * 3] * 3, "kernel": [[1, 2], [3, 4]]}
    visitor.open("convolution", problem, step=1)
    with visitor.new_scene():
        visitor.drag(inside(visitor, "image", 0.15, 0.15), inside(visitor, "image", 0.5, 0.15))
    assert visitor.results() == ["=3"]
    with visitor.new_scene():
        visitor.button("Weight in row 1, column 2").click()
        visitor.page.keyboard.type("-5\n")
    assert visitor.results() == ["=−4"]


def test_a_drawn_digit_is_read_and_a_cell_shows_its_sum(visitor):
    visitor.open("convolution", view="drawing")
    with visitor.new_scene():
        visitor.drag(*(inside(visitor, "pad", *at) for at in ((0.2, 0.3), (0.55, 0.28), (0.35, 0.8))))
    expect(visitor.summary).to_contain_text("Classifies the drawing as 7")
    visitor.page.mouse.click(*inside(visitor, "conv2:2", 0.6, 0.4))
    expect(visitor.said).to_contain_text("Convolution 2, map 3, row 2, column 3")
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.centre("clear"))
    expect(visitor.summary).to_contain_text("no digit to classify")


def test_a_digit_is_typed_and_inspected_by_keyboard(visitor):
    visitor.open("convolution", view="drawing").unfold("Type the strokes")
    box = visitor.page.get_by_label("Strokes, one on each line")
    box.fill("20 30, 55")
    box.press("Control+Enter")
    expect(visitor.page.get_by_text("needs an x and a y for each point")).to_be_visible()
    with visitor.new_scene():
        box.fill("20 30, 55 28\n\n55 28, 35 80")
        box.press("Control+Enter")
    expect(visitor.summary).to_contain_text("Classifies the drawing as 7")
    for key in ("Shift+ArrowDown", "Enter"):
        visitor.button("Convolution 2, map 12").press(key)
    expect(visitor.said).to_contain_text("Convolution 2, map 12, row 2, column 1")


def test_a_second_channel_is_painted_and_its_weight_typed(visitor):
    problem = {"kind": "convolution", "image": [[[0, 0]], [[0, 0]]], "kernel": [[[1, 2]], [[3, 4]]]}
    visitor.open("convolution", problem, step=2)
    with visitor.new_scene():
        visitor.page.mouse.click(*inside(visitor, "image.1", 0.75, 0.5))
    assert visitor.results() == ["=4", "=4"]
    expect(visitor.button("Weight in channel 1, row 1, column 2")).to_be_hidden()
    with visitor.new_scene():
        visitor.button("Weight in channel 2, row 1, column 2").click()
        visitor.page.keyboard.type("-5\n")
    assert visitor.results() == ["=−5", "=−5"]
