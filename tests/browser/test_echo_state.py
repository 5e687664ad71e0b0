"""Changing a reservoir by hand, and forecasting a loaded series."""

import math

from playwright.sync_api import expect


def test_dragging_the_radius_inside_the_circle_makes_it_forget(visitor):
    visitor.open("echo_state", {"kind": "echo_property", "radius": 1.8, "size": 100})
    expect(visitor.summary).to_contain_text("still has an effect")
    with visitor.new_scene():
        visitor.drag(visitor.centre("radius"), visitor.spot(0.62, 0.5))
    expect(visitor.summary).to_contain_text("is forgotten")


def test_a_loaded_series_is_forecast_and_its_penalty_dragged(visitor):
    rows = ["tide", *(f"{math.sin(math.pi * t / 5):.6f}" for t in range(200))]
    visitor.open("echo_state", view="forecast")
    visitor.upload("Load a series", "tide.csv", "\n".join(rows).encode())
    with visitor.new_scene():
        visitor.button("Use this data").click()
    # Five steps is half a period, so the last value is out by twice the wave: an RMSE of about √2.
    expect(visitor.summary).to_contain_text("last value 1.")

    visitor.view("Ridge readout")
    with visitor.new_scene():
        visitor.drag(visitor.centre("ridge"), visitor.spot(0.3, 0.5))
    problem = visitor.problem()
    assert problem["ridge"] < 1e-4 and len(problem["series"]) == 200
