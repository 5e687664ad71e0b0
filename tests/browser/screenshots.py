"""Screenshots to look at: python -m tests.browser.screenshots FOLDER PAGE[/VIEW[/EXAMPLE[/STEP]]] …"""

import argparse
from importlib import import_module
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.driver import PHONE, PROJECTOR, Visitor
from tests.browser.server import serve


def spelt_out(shots):
    """A page alone stands for each of its views."""
    for shot in shots:
        yield from (
            [shot]
            if "/" in shot
            else (f"{shot}/{view.name}" for view in import_module(f"pages.{shot}").VIEWS)
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("shots", nargs="+")
    parser.add_argument("--screens", default="light", help="any of light,dark,phone,phone-dark")
    arguments = parser.parse_args()
    with serve() as address, sync_playwright() as playwright:
        browser = launch(playwright)
        for screen in arguments.screens.split(","):
            device = {**PHONE, "viewport": {"width": 390, "height": 1300}} if "phone" in screen else PROJECTOR
            context = browser.new_context(**device, color_scheme="dark" if "dark" in screen else "light")
            for shot in spelt_out(arguments.shots):
                visitor = Visitor(context.new_page(), address)
                stem, view, example, step = [*shot.split("/"), "", "", ""][:4]
                visitor.open(stem, view=view)
                if example:
                    visitor.example(example)
                if step:
                    visitor.type("Go to", step)
                visitor.page.mouse.move(0, 0)
                visitor.page.wait_for_timeout(500)
                file = arguments.folder / f"{shot.replace('/', '-').replace(' ', '_')}-{screen}.png"
                visitor.ready().page.screenshot(path=file)
                print(file, *visitor.errors)
                visitor.page.close()


if __name__ == "__main__":
    main()
