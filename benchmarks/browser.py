"""Times each view in Chromium beside a stock Streamlit page: python -m benchmarks.browser [PAGE …]"""

import sys
from importlib import import_module
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, WebSocket, sync_playwright

from tests.browser.chromium import launch
from tests.browser.driver import PROJECTOR, Visitor
from tests.browser.server import serve
from ui.catalogue import TOPICS
from ui.views import View

PRESSES = 15
COLUMNS = "| View | Step, ms | Stock ÷ step | Messages | Playback, fps | Edit, ms | Stock ÷ edit | Sent, kB |"


def new_visitor(browser: Browser, address: str) -> Visitor:
    page = browser.new_context(**PROJECTOR).new_page()
    page.add_init_script(path=Path(__file__).parent / "timers.js")
    return Visitor(page, address)


def time_press(visitor: Visitor, key: str, read: str) -> float:
    visitor.page.evaluate(f"timers.arm('keydown', () => {read})")
    visitor.page.keyboard.press(key)
    return visitor.page.evaluate("timers.result")


def stock_step(browser: Browser) -> float:
    with serve("--runner.postScriptGC=true", script="benchmarks/stock_page.py") as address:
        visitor = new_visitor(browser, address)
        visitor.page.goto(address)
        visitor.page.locator(".gtitle").nth(2).wait_for()
        visitor.page.get_by_role("slider").focus()
        read = "document.querySelectorAll('.gtitle')[2]?.textContent"
        return median(time_press(visitor, "ArrowRight", read) for _ in range(PRESSES))


def time_steps(visitor: Visitor) -> float:
    times = []
    for _ in range(PRESSES):
        at_end = visitor.page.get_by_role("slider", name="Step", exact=True).evaluate(
            "(s) => s.value === s.max"
        )
        times.append(
            time_press(
                visitor,
                "ArrowLeft" if at_end else "ArrowRight",
                "document.querySelector('.ns-player').dataset.step",
            )
        )
        visitor.page.wait_for_timeout(60)
    return median(times)


def time_edits(visitor: Visitor, view: View) -> float:
    """Each edit brings a problem that the server has not solved: the examples, in turn, and random questions."""
    times = []
    choices = [preset.name for preset in view.presets[1:5]] + [None] * (3 if view.engine.question else 0)
    for name in choices:
        if name:
            visitor.page.get_by_role("combobox", name="Example").click()
        target = (
            visitor.page.get_by_role("option", name=name, exact=True) if name else visitor.button("Random")
        )
        target.hover()
        visitor.page.wait_for_timeout(200)
        visitor.page.evaluate(
            "timers.arm('pointerup', () => document.querySelector('.ns-player').dataset.scene)"
        )
        target.click()
        times.append(visitor.page.evaluate("timers.result"))
        visitor.ready()
    return median(times) if times else float("nan")


def measure(browser: Browser, address: str, stem: str, view: View, stock: float) -> str:
    visitor = new_visitor(browser, address)
    sent: list[int] = []
    received: list[int] = []

    def watch(socket: WebSocket) -> None:
        socket.on("framesent", lambda data: sent.append(len(data)))
        socket.on("framereceived", lambda data: received.append(len(data)))

    visitor.page.on("websocket", watch)
    visitor.open(stem, view=view.name).page.wait_for_timeout(500)
    kilobytes, messages = sum(received) / 1000, len(sent) + len(received)
    stepping = "– | – | – | –"
    if visitor.button("Play").is_visible():
        step, fps = time_steps(visitor), visitor.page.evaluate("timers.playback()")
        stepping = f"{step:.0f} | {stock / step:.0f} | {len(sent) + len(received) - messages} | {fps:.0f}"
    edit = time_edits(visitor, view)
    visitor.page.context.close()
    return f"| {stem}/{view.name} | {stepping} | {edit:.0f} | {stock / edit:.1f} | {kilobytes:.0f} |"


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        stock = stock_step(browser)
        print(f"A step of the stock page takes {stock:.0f} ms.\n\n{COLUMNS}\n|{'---|' * 8}")
        with serve() as address:
            for stem in sys.argv[1:] or [entry.stem for entry in TOPICS]:
                for view in import_module(f"pages.{stem}").VIEWS:
                    print(measure(browser, address, stem, view, stock), flush=True)


if __name__ == "__main__":
    main()
