"""Reshaping, editing and drawing in the playground."""

import json

from playwright.sync_api import expect


def test_reshape_set_a_weight_and_open_that_epoch_in_backprop(visitor):
    mouse = visitor.open("playground").page.mouse
    for name in ("0+1", "layers-1", "x1*x2"):
        with visitor.new_scene():
            mouse.click(*visitor.centre(name))
    visitor.type("Go to", "75")
    mouse.click(*visitor.centre("w2[1,1]"))
    expect(visitor.said).to_contain_text("Epoch 75, one weight")
    with visitor.new_scene():
        visitor.type("Set this weight at epoch 75", "-4")
    expect(visitor.said).to_contain_text("you set 1 weight")
    with visitor.new_scene():
        mouse.click(*visitor.centre("losses"))
    visitor.unfold("Weights at one epoch")
    with visitor.new_scene():
        visitor.type("Marked epoch", "74")
    with visitor.new_scene():
        visitor.type("Marked epoch", "75")
    saved = json.loads(visitor.download("Save its weights"))
    assert saved["inputs"] == ["x1", "x2", "x1*x2"] and saved["epoch"] == 75
    assert [len(layer["weights"]) for layer in saved["layers"]] == [6, 1]
    assert saved["layers"][1]["weights"][0][0] == -4
    link = visitor.page.get_by_role("link", name="Open it in Backpropagation").first.get_attribute("href")
    visitor.page.goto(link)
    assert visitor.ready().problem()["layers"] == saved["layers"]


def test_draw_three_classes_then_pin_and_train_further(visitor):
    visitor.open("playground")
    with visitor.new_scene():
        visitor.page.get_by_role("radio", name="Your own points").check()
    expect(visitor.alert).to_contain_text("at least two classes")
    for label, down in enumerate((0.15, 0.5, 0.85)):
        visitor.button(f"Class {label}").click()
        with visitor.new_scene():
            visitor.drag(*(visitor.spot(across, down, panel=1) for across in (0.1, 0.4, 0.7, 0.9)))
    expect(visitor.mark("a3[3]")).to_be_visible()
    for name in ("Pin this run", "+100 epochs"):
        with visitor.new_scene():
            visitor.button(name).click()
    expect(visitor.summary).to_contain_text("After 250 epochs")
    expect(visitor.summary).to_contain_text("Pinned")
    visitor.unfold("Vectorisation")
    expect(visitor.page.get_by_text("Speed-up")).to_be_visible()


def test_load_a_table_then_change_the_rate_with_no_reset(visitor):
    rows = [f"{k % 3 + k / 100},{k % 5},{('ash', 'elm', 'oak')[k % 3]}" for k in range(30)]
    visitor.open("playground").unfold("Data")
    visitor.upload("Load a table", "trees.csv", "\n".join(["girth,height,tree", *rows]).encode())
    with visitor.new_scene():
        visitor.button("Use this data").click()
    expect(visitor.mark("a3[3]")).to_be_visible()
    with visitor.new_scene():
        visitor.page.get_by_role("slider", name="Learning rate after epoch 200").press("ArrowLeft")
    expect(visitor.summary).to_contain_text("After 300 epochs")
    visitor.unfold("Weights at one epoch")
    with visitor.new_scene():
        visitor.type("Marked epoch", "250")
    with visitor.new_scene():
        visitor.page.get_by_role("slider", name="Learning rate after epoch 250").press("ArrowLeft")
    problem = visitor.problem()
    assert problem["rate_changes"] == [{"epoch": 200, "rate": 0.03}, {"epoch": 250, "rate": 0.01}]
    assert (problem["rate"], problem["epochs"], problem["classes"]) == (0.1, 300, ["ash", "elm", "oak"])


def test_a_drawn_curve_is_fitted(visitor):
    visitor.open("playground", view="curve")
    with visitor.new_scene():
        visitor.drag(visitor.spot(0.005, 0.25), visitor.spot(0.995, 0.25))
    assert all(0.7 <= height <= 0.8 for height in visitor.problem()["heights"])


def test_a_weight_is_typed_at_the_marked_epoch(visitor):
    problem = {"kind": "training", "data": "xor", "hidden": [2], "epochs": 20, "marked": 5}
    visitor.open("playground", problem).unfold("Weights at one epoch")
    with visitor.new_scene():
        cell = visitor.page.locator(".ns-matrix input").nth(4)
        cell.fill("-2")
        cell.press("Enter")
    assert visitor.problem()["edits"] == [{"epoch": 5, "layer": 1, "unit": 2, "source": 1, "value": -2}]
