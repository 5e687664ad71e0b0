"""Drives the app as a visitor does."""

import json
import os
import re
from contextlib import contextmanager
from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.ui.visit import token
from ui.catalogue import CATALOGUE

PROJECTOR = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = int(os.environ.get("NEUROSTEP_TEST_PATIENCE_MS", 60_000))
# Streamlit's own widgets load lazily, and its dialog glides into place.
KEEPS_STILL = """async (app) => {
    const dialog = () => document.querySelector('[role="dialog"]');
    const layout = () => JSON.stringify(dialog()?.getBoundingClientRect());
    for (let still = 0, before; dialog() && still < 3; before = layout()) {
        await new Promise((done) => setTimeout(done, 16));
        still = !dialog()?.querySelector('[data-testid^="stSkeleton"]') && layout() === before ? still + 1 : 0;
    }
}"""

expect.set_options(timeout=PATIENCE_MS)


class Visitor:
    def __init__(self, page, base):
        self.page, self.base = page, base
        self.scope = page  # or the frame that holds the app
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, stem, problem=None, **query):
        if problem:
            query["p"] = token(problem)
        self.page.goto(f"{self.base}/{stem}?{urlencode(query)}".rstrip("?"))
        return self.ready()

    def ready(self):
        self.scope.locator('.ns-page[aria-busy="false"], [data-testid="stException"]').first.wait_for()
        self.scope.locator('[data-test-script-state="notRunning"], body > main').evaluate(KEEPS_STILL)
        crash = self.scope.get_by_test_id("stException")
        assert not crash.count(), crash.first.inner_text()
        return self

    @property
    def player(self):
        return self.scope.locator(".ns-player")

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def summary(self):
        return self.scope.locator(".ns-summary")

    @property
    def alert(self):
        return self.scope.locator(".ns-alert:not(:empty)")

    @property
    def errors_shown(self):
        return self.scope.locator(".ns-errors p")

    @property
    def said(self):
        return self.scope.locator(".ns-said")

    @property
    def dialog(self):
        return self.scope.get_by_role("dialog")

    def results(self):
        """The right-hand ends of the working's lines, such as "=0.5"."""
        return self.scope.locator(".ns-line .ns-result").all_text_contents()

    def mark(self, name):
        return self.scope.locator(f'.ns-player [data-id="{name}"]').first

    def button(self, name):
        return self.scope.get_by_role("button", name=name, exact=True)

    @contextmanager
    def new_scene(self):
        """Waits, after the actions inside it, until the picture has changed."""
        before = self.player.get_attribute("data-scene")
        yield
        expect(self.player).not_to_have_attribute("data-scene", before)
        self.ready()

    def view(self, title):
        before = self.player.get_attribute("data-view")
        self.scope.locator(".ns-page > header").get_by_role("radio", name=title, exact=True).check()
        expect(self.player).not_to_have_attribute("data-view", before)
        self.ready()

    def go_to(self, stem):
        """By the menu, which keeps the visit."""
        link = self.page.locator(f'a[href$="/{stem}"]:visible').last
        group = next(entry.group for entry in CATALOGUE if entry.stem == stem)
        self.page.get_by_test_id("stHeader").get_by_text(group, exact=True).first.click()
        link.click()
        self.page.locator(f'.ns-player[data-view^="{stem}/"]').wait_for()
        return self.ready()

    def press(self, name):
        self.button(name).click()
        return self.ready()

    def field(self, label):
        return self.scope.get_by_label(label, exact=True)

    def select(self, label, option):
        """From a list or from buttons side by side."""
        control = self.scope.locator(".ns-controls, .ns-main").get_by_label(label, exact=True).last
        if control.evaluate("(control) => control.tagName") == "SELECT":
            control.select_option(label=option)
        else:
            control.get_by_label(option, exact=True).click()

    def select_in_dialog(self, label, option):
        box = self.ready().dialog.get_by_role("combobox", name=re.compile(re.escape(label)))
        box.scroll_into_view_if_needed()
        # The list closes on a scroll event, which comes a frame after the scrolling.
        box.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        box.click()
        self.scope.get_by_role("option", name=option, exact=True).click()

    def example(self, name):
        with self.new_scene():
            self.select("Example", name)

    def unfold(self, label):
        fold = self.scope.locator("details", has=self.scope.locator("summary", has_text=label)).last
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
        return self.ready()

    def type(self, label, text):
        box = self.field(label)
        if box.get_attribute("type") == "range":
            box = self.field(f"Value of {label}")
        box.fill(text)
        box.press("Control+Enter" if box.evaluate("(box) => box.tagName") == "TEXTAREA" else "Enter")

    def paste(self, label, text):
        self.field(label).focus()
        self.field(label).evaluate(
            """(box, text) => {
                const clipboardData = new DataTransfer();
                clipboardData.setData("text", text);
                box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
            }""",
            text,
        )

    def spot(self, across, down, panel=0):
        """The screen position of a place in a panel's drawing area, each measured from 0 to 1."""
        box = (
            self.scope.locator(".ns-panel")
            .nth(panel)
            .locator(".ns-surface")
            .evaluate(
                """(surface) => {
                const frame = window.frameElement?.getBoundingClientRect() ?? {x: 0, y: 0};
                const {x, y, width, height} = surface.getBoundingClientRect();
                return [frame.x + x, frame.y + y, width, height];
            }"""
            )
        )
        return box[0] + across * box[2], box[1] + down * box[3]

    def centre(self, name):
        box = self.mark(name).locator(".ns-body").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, *through):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        for position in through:
            mouse.move(*position, steps=4)
        mouse.up()

    def download(self, name):
        with self.page.expect_download() as download:
            self.button(name).click()
        return download.value.path().read_bytes()

    def upload(self, button, name, data):
        """Opens the data dialog and gives it a file."""
        self.scope.get_by_role("button", name=button).click()
        chooser = self.dialog.locator("input[type=file]")
        chooser.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def open_saved(self, data):
        self.unfold("Share and save").upload("Open a saved problem", "saved.json", data)
        with self.new_scene():
            self.button("Open").click()

    def slow_line(self):
        """Call before opening a page. Gives a context in which the server's replies wait, in the list it yields."""
        held, ends = [], []

        def connect(browser_end):
            ends.append(browser_end)
            server_end = browser_end.connect_to_server()
            server_end.on_message(lambda reply: held[0].append(reply) if held else browser_end.send(reply))

        @contextmanager
        def holding():
            held.append([])
            yield held[0]
            for reply in held.pop():
                ends[-1].send(reply)

        self.page.route_web_socket(re.compile("_stcore/stream"), connect)
        return holding

    def serious_faults(self):
        """What axe-core finds in our own markup."""
        found = Axe().run(self.page, '.ns, [data-testid="stHtml"]').response["violations"]
        return [
            (fault["id"], fault["nodes"][0]["html"][:200], fault["nodes"][0]["failureSummary"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]

    def tab(self):
        """A new tab of the same browser."""
        other = Visitor(self.page.context.new_page(), self.base)
        other.page.on("pageerror", lambda error: self.errors.append(str(error)))
        return other

    def problem(self):
        """The current problem, as the saved file gives it."""
        self.ready().unfold("Share and save")
        saved = json.loads(self.download("Save the problem"))
        self.player.evaluate("(player) => player.closest('[data-testid=stMain]').scrollTo(0, 0)")
        self.ready()
        return saved
