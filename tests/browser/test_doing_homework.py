import json

from playwright.sync_api import expect

from engine.saving import pack
from tests.browser.driver import PHONE
from tests.browser.server import free_port, serve
from tests.ui.homework.examples import homework

IDEAS = ("pagerank/first-iteration", "perceptron/one-step-of-training")


def begin(visitor, student):
    visitor.type("Student id", student)
    expect(visitor.scope.locator(".ns-student-id")).to_have_text(student)
    return visitor.ready().press("Yes, this is my id")


def box(visitor, place):
    return visitor.scope.locator(".ns-answer input").nth(place)


def test_answers_outlast_a_reload_two_tabs_a_restart_and_a_closed_browser(arrive, browser):
    assignment = homework(("perceptron",), IDEAS, versions=3).assignment
    link, port = {"p": pack(assignment.model_dump_json())}, free_port()
    with serve(port=port) as base:
        laptop = begin(arrive(base).open("homework", **link), "s1")
        box(laptop, 0).fill("one")
        box(laptop, 0).press("Enter")
        expect(laptop.scope.locator(".ns-verdict").first).to_have_text("? Cannot be read")
        assert not laptop.scope.locator(".ns-page a").count() and not laptop.serious_faults()
        box(laptop, 0).fill("1/3")
        laptop.page.reload()
        expect(box(laptop.ready(), 0)).to_have_value("1/3")

        other = begin(laptop.tab().open("homework", **link), "S1")
        box(other, 1).fill("2")
        expect(box(laptop, 1)).to_have_value("2")
        other.press("Next").scope.get_by_role("radio").nth(1).check()
        other.ready().press("Change the id")
        expect(box(begin(other, "s2"), 0)).to_have_value("")
        other.page.close()

    box(laptop, 2).fill("3")  # with no server
    with serve(port=port):
        laptop.press("Hand in")
        hand_in = laptop.download("Download my hand-in file")
        calculation, choice, order = json.loads(hand_in)["answers"]
        assert (list(calculation["lines"].values()), choice["chosen"], order["chosen"]) == (
            ["1/3", "2", "3"],
            [1],
            [],
        )
        expect(laptop.scope.get_by_text("has all of these answers")).to_be_visible()
        laptop.press("Question 1: partly answered")
        box(laptop, 3).fill("4")
        reopened = arrive(base, storage_state=laptop.page.context.storage_state(indexed_db=True))
        assert "s1" not in reopened.open("homework", **link).scope.locator(".ns-page").inner_text()
        expect(box(begin(reopened, "s1"), 3)).to_have_value("4")
        expect(reopened.scope.get_by_text("Changed since your last download.")).to_be_visible()

        phone = arrive(base, **PHONE).open("homework", view="do")
        phone.upload("Open a homework file", "homework.json", assignment.model_dump_json().encode())
        phone.press("Open").type("Student id", "s1")
        phone.upload("Continue from a hand-in file", "hand-in.json", hand_in)
        phone.press("Open")
        expect(box(phone, 2)).to_have_value("3")
        phone.page.reload()
        expect(box(phone.ready(), 2)).to_have_value("3")
