"""A lecturer sets homework, and a student opens its link."""

import json

from playwright.sync_api import expect

WORDING = "<b>Start</b> from w = (<1>, <2>), b = <3>."


def test_a_lecturer_sets_previews_saves_and_changes_a_homework(arrive):
    lecturer = arrive().open("homework")
    page, preview = lecturer.page, lecturer.page.locator(".ns-doing-preview")
    question = page.locator("details", has_text="Perceptron")
    lecturer.type("Title", "Week 3")
    lecturer.unfold("1. Perceptron")
    lecturer.type("Wording", "Start from w = (1, 2).")
    expect(lecturer.errors_shown).to_contain_text("must keep <1>")
    lecturer.type("Wording", WORDING)
    lecturer.select("Values asked for", "The symbols that I choose")
    question.get_by_role("checkbox", name="z").uncheck()
    expect(question).to_contain_text("A student types 20 values")
    page.get_by_label("Student id").fill("s123")
    page.keyboard.press("Enter")
    statement = preview.get_by_text("<b>Start</b> from w = (")
    expect(statement).not_to_contain_text("<1>")
    seen = statement.inner_text()

    private = lecturer.download("Save the private file")
    lecturer.ready().page.reload()
    expect(statement).to_have_text(seen)
    student = arrive()
    student.page.goto(lecturer.field("Link for students").input_value())
    student.ready().page.get_by_role("textbox").fill("S123")
    student.page.keyboard.press("Enter")
    student.press("Yes, this is my id")
    expect(student.page.get_by_text(seen)).to_be_visible()

    lecturer.press("Start a new homework").upload("Open a private file", "private.json", private)
    lecturer.button("Open").click()
    expect(lecturer.field("Title")).to_have_value("Week 3")
    lecturer.unfold("1. Perceptron").type("Marks", "7")
    expect(page.get_by_text("the hand-ins stay valid")).to_be_visible()
    expect(lecturer.field("Link for students")).to_be_hidden()
    before, after = (
        json.loads(data)["assignment"] for data in (private, lecturer.download("Save the private file"))
    )
    assert (after["id"], after["items"][0]["marks"]) == (before["id"], 7)
    page.get_by_role("link", name="Mark homework").click()
    expect(page.get_by_role("link", name="Mark homework")).to_have_attribute("aria-current", "page")
    page.go_back()
    expect(lecturer.field("Link for students")).to_be_visible()
