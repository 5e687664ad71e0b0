"""Links, saved problems, reloads, and the ways in which the app is hosted."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.server import free_port, serve
from tests.ui.visit import token

AND = {
    "kind": "perceptron",
    "points": [[0, 0], [0, 1], [1, 0], [1, 1]],
    "labels": [0, 0, 0, 1],
    "weights": [0.3, -0.1],
    "bias": 0,
    "rate": 0.1,
}
# As Firefox does with one that comes after the first module.
IGNORE_IMPORT_MAPS = """{
    const { append } = Element.prototype;
    Element.prototype.append = function (...parts) {
        append.apply(this, parts.filter((part) => part.type !== "importmap"));
    };
}"""


def set_bias(visitor, text):
    with visitor.new_scene():
        visitor.type("Starting weights, b", text)


def bias(visitor):
    return visitor.scope.get_by_label("Starting weights, b")


def test_a_drawing_is_shared_at_its_step_and_stays_private(arrive):
    author = arrive().open("perceptron")
    with author.new_scene():
        author.page.mouse.click(*author.spot(0.15, 0.85))
    author.view("Training table")
    author.unfold("Share and save")
    author.page.get_by_role("slider", name="Step", exact=True).fill("7")
    reader = arrive()
    reader.page.goto(author.page.get_by_label("Link to this step").input_value())
    assert (reader.ready().step, reader.results()) == (7, author.results())
    assert reader.player.get_attribute("data-view") == "perceptron/table"
    assert reader.problem() == author.problem()
    assert len(arrive().open("perceptron").problem()["points"]) == len(author.problem()["points"]) - 1


@pytest.mark.parametrize(
    ("p", "message"),
    [
        (token(AND)[:-20], "damaged or was cut short"),
        (token({**AND, "labels": [0, 1]}), "Labels: needs 4 (one per point), but has 2"),
        (token({**AND, "rate": float("nan")}), "Rate: must be a number, not NaN"),
        (token({**AND, "**[x](y)** $z$": 1}), "**[x](y)** $z$: is not a known field"),
    ],
    ids=["cut", "shapes", "nan", "markup"],
)
def test_a_bad_link_explains_itself_above_the_default_example(visitor, p, message):
    visitor.open("perceptron", p=p)
    expect(visitor.alert).to_contain_text(message)
    expect(visitor.summary).to_contain_text("Converges")


def test_edits_outlast_another_page_and_a_reload_and_a_new_link_shows_its_own_numbers(visitor):
    set_bias(visitor.open("perceptron", AND), "7")
    visitor.page.reload()
    expect(bias(visitor)).to_have_value("7")
    visitor.page.get_by_role("link", name="NeuroStep").click()
    visitor.page.get_by_role("link", name="Explore Perceptron").click()
    expect(bias(visitor)).to_have_value("7")
    visitor.page.go_back()
    visitor.page.go_back()
    expect(bias(visitor.ready())).to_have_value("7")
    visitor.open("perceptron", {**AND, "bias": 3})
    expect(bias(visitor.ready())).to_have_value("3")


def test_the_digits_shown_outlast_a_reload(visitor):
    visitor.open("activations").unfold("Conventions")
    with visitor.new_scene():
        visitor.page.get_by_role("slider", name="Significant digits shown").press("ArrowRight")
    scene = visitor.player.get_attribute("data-scene")
    visitor.page.reload()
    expect(visitor.player).to_have_attribute("data-scene", scene)


def test_a_saved_problem_opens_and_a_broken_one_changes_nothing(visitor):
    visitor.open("perceptron").unfold("Share and save")
    visitor.open_saved(json.dumps(AND).encode())
    visitor.upload("Open a saved problem", "b.json", b"{")
    expect(visitor.dialog).to_contain_text("is not a saved problem")
    visitor.page.keyboard.press("Escape")
    expect(visitor.dialog).to_have_count(0)
    assert visitor.problem().items() >= AND.items()


def test_a_deep_link_on_a_cold_server_and_work_after_a_restart(arrive):
    port = free_port()
    with serve(port=port) as address:
        visitor = arrive(address).open("perceptron", AND, step=3)
        assert (visitor.step, visitor.results()[0]) == (3, "=−0.1")
        expect(visitor.page.get_by_test_id("stSidebar")).to_have_count(0)
        expect(visitor.page.get_by_role("link", name="NeuroStep")).to_be_visible()
        set_bias(visitor, "7")
    visitor.page.mouse.click(*visitor.spot(0.5, 0.5))
    with serve(port=port):
        expect(visitor.mark("point4")).to_be_attached()  # without a reload, and with the click made meanwhile
        expect(bias(visitor.ready())).to_have_value("7")
    with serve(port=port):
        visitor.page.reload()
        expect(bias(visitor)).to_have_value("7")
        assert len(visitor.ready().problem()["points"]) == 5


def test_an_edit_made_while_the_connection_is_down_is_kept(visitor):
    lines = []
    visitor.page.route_web_socket(
        re.compile("_stcore/stream"), lambda line: lines.append((line, line.connect_to_server()))
    )
    set_bias(visitor.open("perceptron", AND), "7")
    visitor.page.context.set_offline(True)
    for end in lines[0]:
        end.close()
    visitor.page.locator('[data-test-connection-state="CONNECTED"]').wait_for(state="detached")
    visitor.page.mouse.click(*visitor.spot(0.5, 0.5))
    visitor.page.context.set_offline(False)
    expect(visitor.mark("point4")).to_be_attached()
    expect(bias(visitor.ready())).to_have_value("7")


def test_two_frames_on_a_course_page_keep_their_own_work(visitor):
    frames = "".join(
        f'<iframe src="/perceptron?embed=true&p={token({**AND, "bias": start})}" width=1300 height=700></iframe>'
        for start in (1, 2)
    )
    page, address = visitor.page, f"{visitor.base}/course"
    page.route(address, lambda route: route.fulfill(content_type="text/html", body=frames))
    page.goto(address)
    scopes = [page.locator("iframe").nth(place).content_frame for place in (0, 1)]
    for visitor.scope, typed in zip(scopes, "78", strict=True):
        set_bias(visitor.ready(), typed)
    page.reload()
    for visitor.scope, typed in zip(scopes, "78", strict=True):
        expect(bias(visitor)).to_have_value(typed)


def test_the_player_comes_as_one_file_which_a_reload_does_not_ask_for(visitor):
    fetched = """performance.getEntriesByType("resource")
        .filter(({ name, transferSize }) => name.includes("/component/") && transferSize)
        .map(({ name }) => name.split("/").at(-1))"""
    later = {"font.gz", "plotly.gz"}  # the page does not wait for these
    assert set(visitor.open("practice").page.evaluate(fetched)) - later == {"player.gz"}
    visitor.page.reload()
    assert set(visitor.ready().page.evaluate(fetched)) <= later


@pytest.mark.parametrize("script", ["", IGNORE_IMPORT_MAPS], ids=["import map", "plain modules"])
def test_runs_in_a_frame_under_a_base_path_and_calls_no_other_host(arrive, script):
    with serve("--server.baseUrlPath=~/+") as address:
        visitor, hosts = arrive(address), set()
        page = visitor.page
        page.add_init_script(script)
        page.on(
            "request",
            lambda request: request.url.startswith("http") and hosts.add(urlsplit(request.url).netloc),
        )
        frame = (
            f'<iframe src="/~/+/perceptron?p={token(AND)}&step=3" style="width:1340px;height:740px"></iframe>'
        )
        page.route(f"{address}/course", lambda route: route.fulfill(content_type="text/html", body=frame))
        page.goto(f"{address}/course")
        visitor.scope = page.frame_locator("iframe")
        visitor.ready().button("Step forward").click()
        with visitor.new_scene():
            page.mouse.click(*visitor.spot(0.5, 0.5))
        visitor.unfold("Share and save")
        link = visitor.scope.get_by_label("Link to this step").input_value()
        assert link.startswith(f"{address}/perceptron?p=") and link.endswith("&step=4")
        assert hosts == {urlsplit(address).netloc}
