"""Drives the system's Firefox and WebKit through WebDriver. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from PIL import Image
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.driver import PATIENCE_MS
from tests.browser.server import ROOT

LAYOUT = Path(__file__).with_name("layout.js").read_text("utf-8")
# Script errors, from the moment when this runs.
LISTEN = """window.errors = [];
addEventListener("error", (event) => event.error && errors.push(String(event.error)));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
STATE = """return [{...document.querySelector(".stApp")?.dataset}, document.querySelector(".ns-page")?.ariaBusy,
    window.errors, document.body.innerText.slice(0, 300)]"""


def program(browser, *names):
    path = os.pathsep.join([os.environ["PATH"], str(ROOT / ".browsers" / "bin")])  # .ci/run fills that folder
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    if not found:
        pytest.skip(f"{browser} is not tested, because {names[0]} is not installed. See docs/hosting.md.")
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("Firefox", "firefox", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)  # so that marks are measured where they come to rest
    with webdriver.Firefox(options, webdriver.FirefoxService(program("Firefox", "geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen, and settings of its own."""
    executable = program("WebKit", "WebKitWebDriver")
    command = [
        program("WebKit", "Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1600x1000x24",
        "-nolisten",
        "tcp",
    ]
    scratch = TemporaryDirectory(ignore_cleanup_errors=True)  # WebKit may still write its cache as it ends
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen, scratch as home:
        try:
            settings = Path(home, "gtk-3.0", "settings.ini")
            settings.parent.mkdir()
            settings.write_text("[Settings]\ngtk-enable-animations=false\n")
            folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"), home)
            environment = {**os.environ, **folders, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(service=WebKitService(executable, env=environment)) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    def __init__(self, driver, base):
        self.driver, self.base = driver, base
        driver.set_script_timeout(PATIENCE_MS / 1000)

    def run(self, body, *arguments):
        """Runs the body of an asynchronous function, which may use those of layout.js."""
        return self.driver.execute_script(f"{LAYOUT}\nreturn (async () => {{ {body} }})();", *arguments)

    def until(self, condition, *arguments):
        try:
            WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05).until(
                lambda driver: driver.execute_script(f"return Boolean({condition})", *arguments)
            )
        except TimeoutException:
            pytest.fail(f"Waited for {condition} {arguments}. The page: {self.driver.execute_script(STATE)}")

    def resize(self, width, height):
        """Sets the size of the page, without the window's toolbars."""
        extra = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + extra[0], height + extra[1])
        self.until(f"innerWidth === {width} && innerHeight === {height}")

    def find(self, selector):
        self.until("document.querySelector(arguments[0])", selector)
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def ready(self):
        drawn = ':is(.ns-page[aria-busy="false"], [data-testid="stException"])'
        self.find(f':is([data-test-script-state="notRunning"], body > main) {drawn}')
        assert not self.run("""return document.querySelector('[data-testid="stException"]')?.textContent""")
        self.until('[...document.fonts].some((font) => font.family.includes("NeuroStep Math"))')
        self.run("await document.fonts.ready")
        return self

    def open(self, address):
        self.driver.get(f"{self.base}/{address}")
        self.run(LISTEN)
        return self.ready()

    def view(self, name):
        self.find(f'.ns-page > header input[value="{name}"]').click()
        self.find(f'.ns-player[data-view$="/{name}"]')
        return self.ready()

    def is_working_painted(self):
        """Whether the screen shows dark letters in the working's box. Geometry cannot tell that."""
        box = self.run('return boxOf(document.querySelector(".ns-working")).toJSON()')
        screen = Image.open(BytesIO(self.driver.get_screenshot_as_png())).convert("L")
        darkest, _ = screen.crop([box[side] for side in ("left", "top", "right", "bottom")]).getextrema()
        return darkest < 100

    def faults_of_page(self, stem):
        """Steps through the opening example of each view."""
        faults = []
        self.open(stem)
        for place, view in enumerate(import_module(f"pages.{stem}").VIEWS):
            if place:
                self.view(view.name)
            faults += [f"{view.name}, {fault}" for fault in self.run("return faultsOfRun()")]
            if not self.is_working_painted():
                faults.append(f"{view.name}: the working is not painted")
        return faults + self.errors

    @property
    def errors(self):
        return self.run("return errors")
