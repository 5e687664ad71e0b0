import io
import zipfile

from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.engine.homework import simulated_class as simulated


def test_a_class_is_marked_and_its_commonest_mistake_becomes_a_slide(visitor):
    private, students = simulated.homework(), simulated.students(40)
    visitor.open("homework", view="mark")
    visitor.upload("Open the private file", "week-3.json", private.assignment.model_dump_json().encode())
    expect(visitor.dialog).to_contain_text("is the students' file of a homework")
    visitor.dialog.locator("input[type=file]").set_input_files(
        {"name": "private.json", "mimeType": "application/json", "buffer": private.model_dump_json().encode()}
    )
    visitor.press("Open")

    files = simulated.with_faults(private, simulated.class_files(private, students[:5]))
    visitor.upload("Add the hand-ins", "class.zip", simulated.zipped(files))
    visitor.press("Mark")
    expect(visitor.scope.locator(".ns-marking-summary")).to_contain_text("5 students marked")
    visitor.press("Add more hand-ins").dialog.locator("input[type=file]").set_input_files(
        [
            {"name": f"{each.id}.json", "mimeType": "application/json", "buffer": each.hand_in(private)}
            for each in students[5:]
        ]
    )
    expect(visitor.dialog).to_contain_text("Found 35 new hand-ins.")
    visitor.press("Mark")
    expect(visitor.scope.locator(".ns-marking-summary")).to_contain_text("40 students marked")
    expect(visitor.scope.get_by_role("table", name="4 files to check")).to_contain_text("homework.pdf")
    assert visitor.serious_faults() == []

    assert len(visitor.download("Gradebook, CSV").splitlines()) == 41
    assert len(zipfile.ZipFile(io.BytesIO(visitor.download("Feedback, zip"))).namelist()) == 40
    assert f'href="{visitor.base}/perceptron?p='.encode() in visitor.download("Class report, HTML")
    stored = visitor.page.evaluate("JSON.stringify([{ ...sessionStorage }, { ...localStorage }])")
    assert students[0].id not in stored

    with visitor.page.context.expect_page() as opening:
        visitor.scope.get_by_role("row", name="the bias is missing").get_by_role("link").click()
    shown = Visitor(opening.value, visitor.base).ready()
    expect(shown.player).to_contain_text("the bias is missing")
    shown.press("Add to my lecture").open("lecture")
    expect(shown.scope.locator(".ns-slide-list > *")).to_have_count(1)
