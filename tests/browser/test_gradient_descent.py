"""Typing a function, clicking a start, and turning the surface."""

from playwright.sync_api import expect

EYE = "(plot) => plot._fullLayout.scene._scene.getCamera().eye.x.toFixed(2)"


def test_a_typed_function_is_descended_from_a_clicked_start(visitor):
    visitor.open("gradient_descent")
    assert visitor.results() == ["=8", "=6", "=1.6"]
    visitor.type("Function f", "9**9**9")
    expect(visitor.page.get_by_text("larger than 10¹⁵")).to_be_visible()
    with visitor.new_scene():
        visitor.type("Function f", "(x-1)² + (y+2)²")
    expect(visitor.summary).to_contain_text("local minimum: (1, −2)")
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.spot(0.1, 0.9))
    x, y = visitor.problem()["start"]
    assert x < 1 and y < -2


def test_the_surface_stays_turned_while_stepping(visitor):
    visitor.open("gradient_descent", view="surface")
    plot = visitor.page.locator(".ns-plot").first
    before, box = plot.evaluate(EYE), plot.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    visitor.drag((x, y), (x + 60, y), (x + 120, y))
    visitor.page.wait_for_timeout(500)
    turned = plot.evaluate(EYE)
    visitor.button("Step forward").click()
    expect(visitor.said).to_contain_text("Update 2")
    assert before != turned == plot.evaluate(EYE)
