"""The static site, under a sub-path of a plain file server. The server's own Python gives the expected answers."""

import json
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

from tests.browser.driver import PROJECTOR, Visitor
from tests.browser.other_browsers import Window, firefox
from tests.browser.reader import Reader
from tests.browser.server import ROOT, free_port, serve_files
from tests.ui.visit import Visit, token
from ui.catalogue import CLASSROOM, TOPICS
from ui.session.following import find_topic

HERE = Path(__file__).parent
SERVER = "https://neurostep.example/"  # only linked to
NEED_THE_SERVER = {"paradigms/classify", "paradigms/regress"}
# Training magnifies rounding errors, which differ between processors.
TRAINING = {"playground", "rbf", "convolution", "autoencoder", "transfer", "rnn", "lstm", "echo_state"}
CHAOTIC = {"backprop/check", "lstm/training", "lstm/probe"}
PYTHON = "html[data-python]"
NETWORK = {
    "kind": "backprop",
    "inputs": [3],
    "targets": [1],
    "layers": [{"weights": [[2]], "biases": [0], "activation": "linear"}],
    "biases_frozen": True,
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    command = [sys.executable, "-m", "ui.site.build", folder / "course", "--server", SERVER]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def server(root):
    with serve_files(root) as address:
        yield f"{address}/course"


@pytest.fixture(scope="module")
def regular(browser, server):
    """One visitor for many tests, so that Python loads once."""
    visitor = Visitor(browser.new_context(**PROJECTOR).new_page(), server)
    visitor.open("").page.wait_for_selector(PYTHON)
    yield visitor
    visitor.page.context.close()


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d+\.?\d*", text)]


def edit_on_the_server(stem):
    """For each view in turn: its name, a control, a new value for that, and the result."""
    visit = Visit(stem)
    for view in find_topic(stem).views.values():
        controls = [each for each in visit.view(view.name).controls if each["name"] != "example"]
        slider = next((each for each in controls if each["type"] == "slider"), None)
        is_shown = slider in [*visit.header["main"], *visit.header["controls"]]
        value = None
        if is_shown and f"{stem}/{view.name}" not in NEED_THE_SERVER:
            place = slider["stops"].index(slider["value"])
            value = slider["stops"][place - 1 if place else 1]
            visit.send("control", name=slider["name"], text=str(value), cell="")
        run = json.loads(zlib.decompress(visit.session.respond(visit.address, []).scene))
        yield view, slider and slider["label"], value, run.get("summary", "")
        if value is not None:
            visit.send("undo")


@pytest.mark.parametrize("stem", [entry.stem for entry in TOPICS])
def test_every_view_opens_and_an_edit_gives_the_servers_answer(regular, stem):
    page = regular.page
    page.locator(f'.site-menu details:has([href="{stem}"]) > summary').click()
    page.locator(f'.site-menu [href="{stem}"]').click()
    page.wait_for_selector(f'.ns-player[data-view^="{stem}/"]')
    for place, (view, label, value, summary) in enumerate(edit_on_the_server(stem)):
        if place:
            regular.ready().view(view.title)
        if value is not None:
            with regular.new_scene():
                regular.type(label, str(value))
        shown = regular.ready().summary.text_content()
        if f"{stem}/{view.name}" not in CHAOTIC:
            assert shown == summary or stem in TRAINING
            assert numbers_in(shown) == pytest.approx(numbers_in(summary), rel=0.05, abs=0.02)
        expect(regular.player.locator(".ns-panel").first).to_be_visible()
        if value is not None:
            regular.press("Undo")
    assert regular.errors == []


def test_questions_and_lessons_are_the_same_on_both_hosts(root, tmp_path):
    def printed(*command):
        lines = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
        return dict(map(json.loads, lines.splitlines()))

    (build,) = root.glob("course/build-*")
    in_browser = printed("node", HERE / "in_pyodide.js", build, tmp_path, HERE / "survey.py")
    on_server = printed(sys.executable, "-m", "tests.browser.survey")
    assert len(on_server) > 500 and "FAILED" not in str(on_server)
    assert {
        name: (in_browser[name], each) for name, each in on_server.items() if in_browser[name] != each
    } == {}


def test_a_lesson_plays_before_python_has_loaded_and_an_edit_waits_for_it(visitor):
    page, held = visitor.page, []
    page.context.route("**/libraries.bin", lambda route: held.append(route))
    reader = Reader(visitor.open("lesson", topic="backprop"))
    for number in ("2", "3"):
        visitor.button("Next slide").click()
        expect(reader.root).to_have_attribute("data-slide", number)
    visitor.button("It should increase.").click()
    expect(reader.outcome).to_contain_text("That is not right")
    visitor.button("Previous slide").click()
    visitor.type("Weight w", "1.5")
    expect(page.locator(".site-work")).to_contain_text("Python is loading")
    for button, number in (("Next slide", "3"), ("Previous slide", "3")):  # the edited slide must wait
        visitor.button(button).click()
        expect(reader.root).to_have_attribute("data-slide", number)
    page.get_by_role("link", name="NeuroStep").click()
    page.get_by_role("link", name="Learn LSTM").click()
    expect(reader.root.get_by_role("heading", name="LSTM", exact=True)).to_be_visible()
    expect(reader.root).to_have_attribute("data-slide", "1")
    page.go_back()
    page.go_back()
    assert not page.locator(PYTHON).count()
    while not held:
        page.wait_for_timeout(50)
    page.context.unroute("**/libraries.bin")
    expect(reader.outcome).to_contain_text("The task is done")
    reader.next()
    expect(reader.outcome).to_contain_text("That is not right")


def test_links_files_and_work_are_those_of_the_server_and_no_other_host_is_called(visitor):
    page, requests = visitor.page, []
    page.context.on("request", lambda request: requests.append(request.url))
    visitor.open("backprop", NETWORK, step="1")
    assert (visitor.step, visitor.results()) == (1, ["=25"])  # (2 × 3 − 1)²
    visitor.type("Learning rate η", "0.01")
    expect(visitor.summary).to_contain_text("from 25 to 16.81")  # w = 2 − 0.01 × 30
    visitor.ready().page.reload()
    expect(visitor.summary).to_contain_text("from 25 to 16.81")
    link = visitor.ready().unfold("Share and save").field("Link to this step").input_value()
    assert link.startswith(f"{visitor.base}/backprop?p=")
    assert json.loads(visitor.download("Save the problem"))["rate"] == 0.01

    visitor.upload("Open a saved problem", "broken.json", b"{")
    expect(visitor.dialog).to_contain_text("is not a saved problem")
    saved = json.dumps({"kind": "pagerank", "graph": {"edges": [["north", "south"]]}}).encode()
    visitor.dialog.locator("input").set_input_files(
        {"name": "a.json", "mimeType": "text/json", "buffer": saved}
    )
    visitor.button("Open").click()
    expect(visitor.summary).to_contain_text("south")
    page.go_back()
    expect(visitor.summary).to_contain_text("from 25 to 16.81")
    assert [url for url in requests if not url.startswith((visitor.base, "blob:", "data:"))] == []


def test_a_graph_can_be_typed_and_every_classroom_page_makes_its_files(visitor):
    visitor.open("pagerank").press("Paste or upload a graph")
    visitor.field("Or paste here").fill("north,south\nsouth,east")
    expect(visitor.dialog).to_contain_text("it needs pandas")
    for text in ("digraph { a -> b; b -> c }", "north -> south, east -> south, east -> south"):
        visitor.field("Or paste here").fill(text)
        expect(visitor.dialog).to_contain_text("3 nodes and 2 directed edges")
        expect(visitor.button("Use this data")).to_be_visible()
    expect(visitor.dialog).to_contain_text("Merged 1 repeated edge")
    visitor.button("Use this data").click()
    expect(visitor.summary).to_contain_text("south")
    visitor.ready().press("Add to my lecture")
    for entry in CLASSROOM:
        visitor.page.locator(f'.site-menu [href="{entry.stem}"]').dispatch_event("click")
        expect(visitor.page.locator(".ns-page h1")).to_have_text(entry.title)
        if entry.stem == "lecture":
            assert b"south" in visitor.ready().download("Download the handout")
        if entry.stem == "worksheets":
            assert b"<svg" in visitor.ready().download("Key, HTML")


def test_homework_can_be_done_and_marked(visitor):
    private = (ROOT / "tests" / "version-1-homework-private.json").read_bytes()
    visitor.open("homework", json.loads(private)["assignment"]).type("Student id", "s7")
    visitor.press("Yes, this is my id").page.locator(".ns-answer input").first.fill("1/3")
    hand_in = visitor.press("Hand in").download("Download my hand-in file")
    assert list(json.loads(hand_in)["answers"][0]["lines"].values()) == ["1/3"]
    visitor.open("homework", view="mark").upload("Open the private file", "private.json", private)
    visitor.press("Open").upload("Add the hand-ins", "s7.json", hand_in)
    expect(visitor.press("Mark").page.locator(".ns-marking-summary")).to_contain_text("1 student marked")
    assert b"s7" in visitor.download("Gradebook, CSV")


def test_what_needs_the_server_plays_its_examples_and_links_to_it(visitor):
    visitor.open("paradigms", view="classify", example="2")
    expect(visitor.summary).to_contain_text("The SVM classifies")
    link = visitor.page.get_by_role("link", name="Open this page on the NeuroStep server")
    expect(link).to_have_attribute("href", f"{SERVER}paradigms?view=classify&example=2")
    visitor.player.locator('.ns-main [type="range"]').first.press("ArrowLeft")
    expect(visitor.page.get_by_text("it needs scikit-learn").first).to_be_visible()


def test_a_long_training_shows_its_progress_and_can_be_stopped(visitor):
    visitor.open("backprop", NETWORK).page.wait_for_selector(PYTHON)
    long = Visit("playground").problem | {"epochs": 5000}
    visitor.page.goto(f"{visitor.base}/playground?p={token(long)}")
    expect(visitor.page.locator(".site-work")).to_contain_text("%")
    visitor.button("Stop").click()
    expect(visitor.page).to_have_url(f"{visitor.base}/playground")
    expect(visitor.ready().summary).to_contain_text("epochs")


def test_it_works_with_the_network_cut_and_a_new_build_replaces_the_old(root, arrive, tmp_path):
    shutil.copytree(root / "course", tmp_path / "course")
    port, caches = free_port(), "caches.keys()"
    with serve_files(tmp_path, port) as address:
        visitor = arrive(f"{address}/course").open("")
        visitor.page.wait_for_function("navigator.serviceWorker.controller !== null")
    visitor.open("backprop", NETWORK).type("Learning rate η", "0.01")
    expect(visitor.summary).to_contain_text("from 25 to 16.81")
    expect(visitor.open("practice", topic="pagerank").page.get_by_text("Question 1")).to_be_visible()

    (old,) = (tmp_path / "course").glob("build-*")
    old.rename(old.with_name("build-000000000000"))
    for file in [*tmp_path.glob("course/**/index.html"), tmp_path / "course" / "offline.js"]:
        file.write_text(file.read_text("utf-8").replace(old.name, "build-000000000000"), "utf-8")
    with serve_files(tmp_path, port):
        expect(visitor.open("backprop", NETWORK).summary).to_contain_text("from 25")
        assert visitor.page.evaluate("settings.folder") == "build-000000000000/"
        for _ in range(300):
            if visitor.page.evaluate(caches) == [f"{visitor.base}/build-000000000000/"]:
                break
            visitor.page.wait_for_timeout(100)
        assert visitor.page.evaluate(caches) == [f"{visitor.base}/build-000000000000/"]


def test_firefox_opens_every_view_edits_and_works_with_the_network_cut(root):
    def set_rate(window):
        window.find('[aria-label="Value of Learning rate η"]').click()
        for keys in (Keys.CONTROL + "a", "0.01", Keys.ENTER):
            window.driver.switch_to.active_element.send_keys(keys)
        window.until('document.querySelector(".ns-summary").textContent.includes("from 25 to 16.81")')

    with firefox() as driver:
        with serve_files(root) as address:
            window = Window(driver, f"{address}/course")
            window.resize(1366, 768)
            set_rate(window.open(f"backprop?p={token(NETWORK)}"))
            for entry in TOPICS:
                window.run(f"""document.querySelector('.site-menu [href="{entry.stem}"]').click()""")
                window.find(f'.ns-player[data-view^="{entry.stem}/"]')
                for view in list(find_topic(entry.stem).views)[1:]:
                    window.ready().view(view).find(".ns-said strong:not(:empty)")
            assert window.errors == []
            window.until("navigator.serviceWorker.controller")
        set_rate(window.open(f"backprop?p={token(NETWORK | {'rate': 0.02})}"))
