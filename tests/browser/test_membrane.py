"""Finding the threshold, placing inputs and opening a gate's working."""

from playwright.sync_api import expect

RECORD_STEPS = """slider => {
  window.steps = [];
  new MutationObserver(() => steps.push(Number(slider.value))).observe(slider, { attributes: true });
}"""


def test_the_stimulus_crosses_the_threshold_and_the_channels_follow(visitor):
    visitor.open("membrane", {"kind": "action_potential", "current": 16})
    expect(visitor.summary).to_contain_text("No action potential")
    with visitor.new_scene():
        visitor.page.get_by_role("slider", name="Stimulus (µA/cm²)").press("ArrowRight")
    expect(visitor.summary).to_contain_text("1 action potential")
    visitor.example("One action potential")
    membrane = visitor.page.locator(".ns-panel").nth(1)
    expect(visitor.said).to_contain_text("depolarisation")
    expect(membrane).not_to_contain_text("inactivating")
    visitor.type("Go to", "50")
    expect(visitor.said).to_contain_text("repolarisation")
    expect(membrane).to_contain_text("inactivating")


def test_inputs_fire_the_cell_when_dragged_together(visitor):
    inputs = [{"time": 5, "strength": 0.1}, {"time": 22, "strength": 0.1}]
    visitor.open("membrane", {"kind": "summation", "inputs": inputs})
    expect(visitor.summary).to_contain_text("2 inputs, no action potential")
    x, y = visitor.centre("input0")
    with visitor.new_scene():
        visitor.drag(visitor.centre("input1"), (x + 10, y))
    expect(visitor.summary).to_contain_text("2 inputs, 1 action potential")
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.spot(0.18, 0.97))
    expect(visitor.summary).to_contain_text("3 inputs, no action potential")


def test_a_gate_shows_its_rates(visitor):
    visitor.open("membrane", view="model")
    visitor.page.mouse.click(*visitor.centre("h"))
    expect(visitor.said).to_contain_text("sodium inactivation")


def test_stimulate_plays_from_the_start_each_time(visitor):
    visitor.open("membrane")
    step = visitor.page.get_by_role("slider", name="Step", exact=True)
    step.evaluate(RECORD_STEPS)
    for _ in range(2):
        visitor.page.evaluate("steps.length = 0")
        visitor.button("Stimulate").click()
        visitor.page.wait_for_function("steps.includes(0) && steps.at(-1) > 3")
        expect(visitor.button("Pause")).to_be_visible()
    expect(visitor.button("Undo")).to_be_disabled()
