"""Practice, checking one's working, presenting and the offline file."""

import io
import json
import re
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.server import free_port, serve
from tests.ui.student import TWO_SAMPLES
from tests.ui.visit import token


def add_saved_problem(visitor):
    visitor.ready().upload("Add saved problems", "mine.json", json.dumps(TWO_SAMPLES).encode())
    visitor.button("Open").click()
    expect(visitor.dialog).to_have_count(0)


def answer(page, *texts):
    for text in texts:
        row = page.locator(".ns-asked")
        row.locator("input").fill(text)
        row.locator("input").press("Enter")
        expect(page.locator(".ns-page")).to_have_attribute("aria-busy", "false")


def test_a_question_with_one_mistake_loses_one_mark_and_shows_on_the_map_in_another_tab(visitor):
    other = visitor.tab().open("practice")
    page = visitor.open("practice", TWO_SAMPLES).page
    expect(page.locator(".ns-statement .ns-picture .ns-mark").first).to_be_visible()
    answer(page, "-1/2", "0", "1", "0")
    expect(page.locator(".ns-asked")).to_contain_text("A sign is flipped")
    expect(page.locator(".ns-asked .ns-result")).to_have_count(0)
    page.reload()
    answer(page, "0.0", "0,5", "1", "2", "1", "-1", "0.5", "-0.5", "0.5")
    expect(page.locator('.ns-answer[data-verdict="carried"]')).to_have_count(2)
    expect(page.get_by_text("Finished: 11 of 12 marks.")).to_be_visible()
    visitor.button("Next question").click()
    expect(page.locator(".ns-question h2")).to_contain_text("Question 2")
    expect(other.page.locator('[data-topic="perceptron"]')).to_contain_text("91%")


def test_the_record_moves_to_a_phone_where_questions_start_in_view_and_clearing_asks_first(arrive):
    laptop = arrive().open("practice", TWO_SAMPLES).press("Skip this question")
    file = laptop.open("practice").download("Save my record")
    phone = arrive(**PHONE).open("practice")
    phone.upload("Open a saved record", "record.json", file)
    phone.button("Open").click()
    expect(phone.page.get_by_text("Your weakest topic is Perceptron.")).to_be_visible()
    phone.press("Practise my weakest")
    for number in (1, 2):
        heading = phone.page.get_by_role("heading", name=f"Question {number}. Perceptron")
        expect(heading).to_be_focused()
        assert 40 < heading.bounding_box()["y"] < 844 / 3
        phone.page.locator(".ns-question > :last-child > :last-child").scroll_into_view_if_needed()
        phone.press("Skip this question")
    phone.open("practice").press("Clear my record").press("Keep it").page.reload()
    expect(phone.page.locator(".ns-record")).to_contain_text("It has 3 questions")
    phone.press("Clear my record").press("Delete my record").page.reload()
    expect(phone.page.locator(".ns-record")).to_contain_text("It is empty")


def test_a_mock_exam_outlasts_a_reload_and_its_timer_hands_in_what_is_being_typed(visitor):
    page = visitor.open("practice").page
    page.get_by_role("radio", name="Mock exam").check()
    visitor.press("No topics")
    page.get_by_role("checkbox", name="HITS").check()
    visitor.type("Time limit in minutes", "30")
    visitor.press("Start the exam")
    boxes = page.locator(".ns-answer input")
    boxes.first.fill("77")
    page.keyboard.press("Enter")
    expect(boxes.nth(1)).to_be_focused()
    visitor.ready().page.reload()
    expect(boxes.first).to_have_value("77")
    expect(page.get_by_role("timer")).to_contain_text("Time left 2")
    expect(page.locator(".ns-verdict:not(:empty)")).to_have_count(0)
    assert visitor.ready().serious_faults() == []
    boxes.nth(1).fill("88")
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 30 * 60_000; }")
    expect(page.locator(".ns-exam-result")).to_contain_text("The time ran out")
    expect(page.locator('.ns-answer[data-verdict="wrong"]')).to_have_count(2)
    assert visitor.ready().serious_faults() == []


def test_help_goes_from_a_hint_to_the_line_to_the_simulator(visitor):
    page = visitor.page
    page.goto(f"{visitor.base}/practice?p={token(TWO_SAMPLES)}")
    first = page.locator(".ns-answer").first
    visitor.button("Hint").click()
    expect(first.locator(".ns-formula")).to_be_visible()
    expect(first.locator(".ns-result")).to_have_count(0)
    visitor.button("Show the working").click()
    expect(first.locator(".ns-result")).to_have_text("=−0.5")
    page.goto(first.get_by_role("link", name="Open in the simulator").get_attribute("href"))
    assert visitor.ready().results()[0] == "=−0.5"


def test_values_typed_for_checking_outlast_a_reload(visitor):
    visitor.open("perceptron", TWO_SAMPLES).unfold("Check my working")
    row = visitor.page.locator(".ns-answer").first
    row.locator("input").fill("-1/2")
    row.locator("input").press("Enter")
    expect(row).to_have_attribute("data-verdict", "right")
    visitor.ready().page.reload()
    expect(row.locator("input")).to_have_value("-1/2")


def test_a_saved_problem_leaves_the_sheet_with_its_file(visitor):
    page = visitor.page
    page.goto(f"{visitor.base}/worksheets")
    add_saved_problem(visitor)
    headings = page.frame_locator("iframe").first.get_by_role("heading", name=re.compile(r"^\d+\. "))
    expect(headings).to_have_count(4)
    page.get_by_role("button", name="Remove saved problem 1: mine.json").click()
    expect(headings).to_have_count(3)
    for left in (2, 1, 0):
        visitor.ready().page.get_by_role("checkbox").first.click()
        expect(page.get_by_role("checkbox", checked=True)).to_have_count(left)
    expect(page.get_by_text("Choose a topic or add a saved problem")).to_be_visible()


def test_a_clicker_reveals_one_result_at_a_time(visitor):
    page = visitor.open("perceptron", TWO_SAMPLES, step=0).page
    visitor.button("Present").click()
    assert visitor.player.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    visitor.button("Predict first").click()
    seen = page.locator(".ns-result math").filter(visible=True)
    for count in range(7):
        assert (visitor.step, seen.count()) == (0, count)
        page.keyboard.press("PageDown")
    assert (visitor.step, seen.count()) == (1, 0)
    page.keyboard.press("Escape")
    expect(seen).to_have_count(6)
    expect(visitor.button("Present")).to_be_visible()


def test_the_keyboard_stays_within_a_presentation_and_escape_always_ends_it(visitor):
    page = visitor.open("perceptron", TWO_SAMPLES, present="on").page
    first, last = visitor.button("Controls"), visitor.button("Learning rate η: 0.5")
    for key, reached in (("Tab", first), ("Shift+Tab", last), ("Tab", first)):
        page.keyboard.press(key)
        expect(reached).to_be_focused()
    page.get_by_label("Go to", exact=True).press("Escape")
    expect(visitor.button("Present")).to_be_visible()


def test_a_lecturers_link_locks_or_hides_controls_and_carries_an_instruction(arrive):
    lecturer = arrive().open("perceptron", TWO_SAMPLES, step=0)
    lecturer.button("Share").click()
    lecturer.page.get_by_text("Options for a class").click()
    lecturer.page.get_by_label("Instruction").fill('Predict <b>w</b> & "b"')
    lecturer.page.get_by_role("combobox", name="Controls").select_option("locked")
    link = lecturer.page.get_by_label("Link to this step").input_value()
    student = arrive()
    student.page.goto(link)
    expect(student.ready().player.locator("h2")).to_have_text('Predict <b>w</b> & "b"')
    expect(student.field("Learning rate η")).to_be_disabled()
    expect(student.page.get_by_label("Starting weights, b")).to_be_disabled()
    expect(student.button("Erase")).to_have_count(0)

    lecturer.page.get_by_role("combobox", name="Controls").select_option("hidden")
    code = lecturer.page.get_by_label("Code for a course page").input_value()
    student.page.route("**/course", lambda route: route.fulfill(content_type="text/html", body=code))
    student.page.goto(f"{student.base}/course")
    assert parse_qs(urlsplit(student.page.locator("iframe").get_attribute("src")).query)["embed"] == ["true"]
    student.scope = student.page.frame_locator("iframe")
    student.ready().button("Step forward").click()
    assert student.results()[0] == "=0"
    expect(student.scope.get_by_label("Learning rate η")).to_have_count(0)


def test_the_offline_file_steps_from_disk_with_no_network(arrive, tmp_path):
    author = arrive().open("perceptron", TWO_SAMPLES, step=0, note="</script><b>Look</b>")
    author.unfold("Share and save")
    file = tmp_path / "perceptron.html"
    file.write_bytes(author.download("Download for offline"))
    reader = arrive(offline=True)
    reader.page.goto(file.as_uri())
    expect(reader.player.locator("h2")).to_have_text("</script><b>Look</b>")
    expect(reader.page.locator(".js-plotly-plot .xtick").first).to_be_visible()
    reader.page.keyboard.press("ArrowRight")
    assert reader.results() == ["=0", "=1", "=−1", "=2.5", "=−0.5", "=0.5"]
    reader.button("Play").click()
    expect(reader.said).to_contain_text("the training stops")


def test_a_lecturer_makes_a_sheet_and_its_variants(visitor):
    page = visitor.page
    page.goto(f"{visitor.base}/worksheets")
    add_saved_problem(visitor)
    expect(page.frame_locator("iframe").first.get_by_role("heading", name="4. Perceptron")).to_be_attached()
    page.get_by_label("Variants", exact=True).fill("3")
    archive = ZipFile(io.BytesIO(visitor.download("Save the variants as a zip")))
    assert {"questions/questions-003.tex", "key/key-003.html", "answers.csv"} <= set(archive.namelist())
    page.get_by_label("Variants", exact=True).fill("50")  # large enough to be sent compressed
    keys = visitor.download("Class set: keys")
    assert len(keys) > 5_000_000 and keys.count(b"<article") == 50


def test_an_impatient_student_skips_one_question_and_sees_the_value_that_was_marked(visitor):
    page, holding = visitor.page, visitor.slow_line()
    page.goto(f"{visitor.base}/practice?p={token(TWO_SAMPLES)}")
    first = page.locator(".ns-answer").first
    first.locator("input").fill("-0.5")
    with holding():
        page.keyboard.press("Enter")
        page.keyboard.type("7")
    expect(first).to_have_attribute("data-verdict", "right")
    expect(first.locator("input")).to_have_value("-0.5")
    with holding():
        visitor.button("Skip this question").dblclick()
    expect(visitor.ready().page.locator(".ns-question h2")).to_contain_text("Question 2")


def test_practice_checking_and_worksheets_outlast_a_restart(arrive):
    port = free_port()
    with serve(port=port) as address:
        student, lecturer = arrive(address).page, arrive(address)
        student.goto(f"{address}/practice?p={token(TWO_SAMPLES)}")
        answer(student, "-1/2")
        checker = arrive(address).open("perceptron", TWO_SAMPLES)
        checker.unfold("Check my working")
        checker.type("Epoch 1, sample 1. z", "-1/2")
        expect(checker.page.locator('.ns-answer[data-verdict="right"]')).to_have_count(1)
        lecturer.page.goto(f"{address}/worksheets")
        sheet = lecturer.page.frame_locator("iframe").first
        lecturer.type("Title", "Week 3")
        lecturer.type("Questions on Perceptron: Learning rule", "2")
        add_saved_problem(lecturer)
        expect(sheet.get_by_role("heading", name="5. Perceptron")).to_be_attached()
    student.locator(".ns-asked input").fill("0")
    student.keyboard.press("Enter")
    checker.type("Epoch 1, sample 1. y", "0")
    with serve(port=port):
        expect(checker.page.locator('.ns-answer[data-verdict="right"]')).to_have_count(2)
        expect(student.locator('.ns-answer[data-verdict="right"]')).to_have_count(2)
        printed = lecturer.download("Questions, HTML").decode()
        assert "Week 3" in printed and "5. Perceptron" in printed
        lecturer.page.reload()
        expect(sheet.get_by_role("heading", name="5. Perceptron")).to_be_attached()
        expect(lecturer.page.get_by_label("Title", exact=True)).to_have_value("Week 3")


def test_300_variants_are_refused_and_never_saved_as_another_number(visitor):
    visitor.open("worksheets").field("Variants").fill("300")
    saved = []
    visitor.page.on("download", lambda download: saved.append(download))
    visitor.press("Save the variants as a zip")
    expect(visitor.page.get_by_text("Variants: must be at most 200.")).to_be_visible()
    expect(visitor.field("Variants")).to_have_value("300")
    assert not saved
