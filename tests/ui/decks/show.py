"""Prints a lesson, lists what its slides can name, or saves screenshots of it."""

import re
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.driver import PHONE, PROJECTOR, Visitor
from tests.browser.reader import Reader
from tests.browser.server import serve
from tests.ui.decks.slides import all_controls, whole_scene
from ui.decks.lessons import find_lesson
from ui.decks.parts import step_in
from ui.ideas.stills import centre, frozen, selectors
from ui.solving import solved


def print_slide(lesson, place):
    slide = lesson.slide(place)
    print(f"\n## {place + 1}. {slide.title}\n{slide.text}")
    if choice := slide.choice:
        print("Predict:", choice.text)
        for option in choice.options:
            print("  ", "right:" if option.right else "wrong:", option.text, "→", option.feedback)
        print("  Why:", choice.why)
    if slide.task:
        task = lesson.task(slide.task)
        print(f"Task: {task.text}\n  Hint: {task.hint}\n  Why: {task.why}")
    print(*slide.questions)


def print_parts(simulation):
    trace = solved(simulation.problem)
    print(simulation.problem.as_json[:1500], "\nanswer:", list(trace.answer), "\nsteps:", trace.steps)
    for step in range(min(trace.steps, 40)):
        print(f"  step {step}: {trace.working(step).title}", "*" * (step == step_in(trace, simulation.step)))
    for place, panel in enumerate(frozen(whole_scene(simulation).panels)):
        size = getattr(panel, "width", ""), getattr(panel, "height", "")
        print(
            f"panel {place}:", type(panel).__name__, panel.title, *size, [tool.name for tool in panel.tools]
        )
        for mark in getattr(panel, "marks", ())[:80]:
            print("  at [{:.4g}, {:.4g}]".format(*centre(mark, panel.marks)), list(selectors(mark)))
        for number, line in enumerate(getattr(panel, "traces", ())):
            print(f"  trace:{number}", line.get("type"), line.get("name"), line.get("line"))
        print(" ", *getattr(panel, "columns", ()), [row.id for row in getattr(panel, "rows", ())][:20])
    print("controls:", {control.name: control.type for control in all_controls(simulation)})


def save_screenshots(topics, folder, screens):
    with serve() as address, sync_playwright() as playwright:
        browser = launch(playwright)
        for screen in screens.split(","):
            device = {**PHONE, "viewport": {"width": 390, "height": 1000}} if "phone" in screen else PROJECTOR
            context = browser.new_context(**device, color_scheme="dark" if "dark" in screen else "light")
            for topic in topics:
                visitor = Visitor(context.new_page(), address)
                for name in Reader(visitor.open("lesson", topic=topic)).screens():
                    visitor.page.mouse.move(0, 0)
                    visitor.page.wait_for_timeout(300)
                    visitor.page.screenshot(path=folder / f"{topic}-{screen}-{name}.png")
                    for fault in [*Reader(visitor).layout_faults(), *visitor.errors]:
                        print(topic, screen, name, re.sub(r"\s+", " ", str(fault)))
                visitor.page.close()


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True)
@click.option("--png", type=Path, help="Save a screenshot of each slide, before and after its answer, here.")
@click.option("--screens", default="light", help="Any of light,dark,phone,phone-dark.")
def main(names, png, screens):
    if png:
        return save_screenshots(names, png, screens)
    for name in names:
        lesson = find_lesson(name.partition("/")[0])
        if "/" in name:
            print_parts(lesson.slide(list(lesson.sources).index(name)).simulation)
        else:
            for place in range(len(lesson.outline)):
                print_slide(lesson, place)
    return None


if __name__ == "__main__":
    main()
