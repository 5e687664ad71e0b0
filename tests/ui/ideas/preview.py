"""Draws questions with the app's own modules in a browser, with no server: the files are read from disk."""

from contextlib import contextmanager
from pathlib import Path

import plotly
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch

WEB = Path(__file__).parents[3] / "ui/web"
PLOTLY = Path(plotly.__file__).parent / "package_data/plotly.min.js"
PAGE = '<!doctype html><meta charset="utf-8"><body class="ns ns-page" style="font-family: sans-serif; margin: 12px">'
START = """async (sources) => {
    const unpack = (name) => fetch(name);
    (await import("./assets.js")).useAssets({ sources, unpack });
}"""
SHOW = """async (questions) => {
    const { IdeaQuestion } = await import("./idea.js");
    document.body.replaceChildren();
    for (const [name, question] of questions) {
        const idea = new IdeaQuestion({ isPending: () => false });
        document.body.append(Object.assign(document.createElement("h3"), { textContent: name }), idea.root);
        await idea.update(question);
    }
}"""


def answer_request(route):
    name = route.request.url.rpartition("/")[2]
    file = PLOTLY if name == "plotly" else WEB / name
    route.fulfill(path=file) if file.is_file() else route.fulfill(body=PAGE, content_type="text/html")


@contextmanager
def blank_page(width=1200):
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": width, "height": 300})
        page.route("**/*", answer_request)
        page.goto("http://localhost/")
        page.evaluate(START, {file.name: file.read_text("utf-8") for file in WEB.glob("*.css")})
        yield page


def save_screenshots(headers, folder, width):
    """Three questions to a file. `headers` are by name."""
    named = list(headers.items())
    with blank_page(width) as page:
        for first in range(0, len(named), 3):
            page.evaluate(SHOW, named[first : first + 3])
            page.wait_for_timeout(200)
            file = folder / f"{named[first][0].replace('/', '-')}.png"
            page.screenshot(path=file, full_page=True)
            print(file)
