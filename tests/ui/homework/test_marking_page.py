import base64
import io
import json
import re
import zipfile
from urllib.parse import parse_qs, urlsplit

import pytest

import engine
from engine.saving import from_token
from tests.engine.homework import simulated_class as simulated
from tests.ui.homework.examples import homework
from tests.ui.visit import Visit

PRIVATE = simulated.homework()


def opened(private=PRIVATE):
    visit = Visit("homework", view="mark")
    visit.load("Open the private file", private.model_dump_json())
    return visit


def add(visit, files):
    found, accept = visit.press("Add").session.requests.upload.preview([(simulated.zipped(files), "a.zip")])
    accept()
    visit.send("wake")
    return found


def feedback(visit):
    archive = zipfile.ZipFile(io.BytesIO(visit.download("Feedback")))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_students_file_is_refused_with_advice():
    with pytest.raises(engine.InputError, match=r"is the students' file.*Open the private file"):
        Visit("homework", view="mark").load("Open the private file", PRIVATE.assignment.model_dump_json())


def test_late_files_join_the_class_and_nothing_is_stored():
    visit, students = opened(), simulated.students(30)
    assert add(visit, simulated.class_files(PRIVATE, students[:28])) == "Found 28 hand-ins."
    files = simulated.with_faults(PRIVATE, simulated.class_files(PRIVATE, students))
    assert add(visit, files) == "Found 4 new hand-ins and 2 other files."
    results = visit.header["results"]
    assert [(row[0], float(row[2])) for row in results["students"]["rows"]] == [
        (s.id, s.marks) for s in students
    ]
    assert [(row[0], "has no mark" in row[4]) for row in results["files"]["rows"]] == [
        ("Damaged", True),
        ("Another homework", True),
        ("Not a hand-in", True),
        ("Duplicate", False),
    ]
    assert (visit.records, visit.contents) == ({}, {})
    assert Visit("homework", view="mark").header["results"] is None

    visit.send("control", name="report.html", site="https://example.org/app/")
    report = base64.b64decode(visit.header["files"][-1]["content"]).decode()
    assert not any(student.id in report for student in students)
    address = re.search(r'the logarithm to base 10.*?href="(.*?)"', report, re.DOTALL)[1].replace(
        "&amp;", "&"
    )
    assert address.startswith("https://example.org/app/activations?")
    query = parse_qs(urlsplit(address).query)
    working = engine.solve(from_token(query["p"][0])).working(int(query["step"][0]))
    assert "L@0" in [line.name for line in working.lines]
    assert visit.press("Remove the hand-ins").header["results"] is None


def test_feedback_has_the_students_own_answers_as_text_and_a_name_that_the_platform_knows():
    visit, ana, eve = opened(), simulated.Student("s1", {"no bias"}), simulated.Student("../<b>")
    typed = [{"place": 0, "lines": {"z@0": "<script>"}}]
    ben = simulated.Student("s2").hand_in(PRIVATE)
    files = {"Ana_5_assignsubmission_file/a.json": ana.hand_in(PRIVATE), "ben_6_789_a.json": ben}
    add(visit, files | {"a.json": eve.hand_in(PRIVATE, answers=typed)})
    pages = feedback(visit)
    assert list(pages) == [
        "feedback-____b_.html",
        "Ana_5_assignsubmission_file/feedback-s1.html",
        "ben_6_789_feedback-s2.html",
    ]
    eves, anas, bens = pages.values()
    assert "&lt;script&gt;" in eves
    assert "<script" not in eves
    place = ana.places(PRIVATE.assignment.id)[0]
    wrong, right = (simulated.work_adaline(place, mistakes)["z@0"] for mistakes in (ana.mistakes, ()))
    for words in (
        "Your mark is 16 of 18",
        f"You wrote <b>{wrong}",
        f">{right.rstrip('0')}<",
        "bias is missing",
    ):
        assert words in anas
    assert anas.count("follows correctly") == 4
    assert "Your mark is 18 of 18" in bens
    assert "✗" not in bens


def test_drawn_questions_of_every_form_get_feedback_and_a_report():
    ideas = ["perceptron/one-step-of-training", "perceptron/weights-of-gates", "perceptron/training-on-xor"]
    private = homework(("backprop_matrices", "pagerank"), ideas, versions=2)
    items, places = private.assignment.items, private.assignment.places_for("s1")
    typed = [
        dict.fromkeys(item.calculations[place].asked, "77")
        for item, place in zip(items[:2], places, strict=False)
    ]
    answers = [{"place": 0, "lines": lines} for lines in typed]
    for keys, place in zip(private.keys[2:], places[2:], strict=True):
        answers.append({"place": place, "chosen": keys[place].right})
    fields = {"assignment": private.assignment.id, "student": "s1", "saved": 0, "answers": answers}
    visit = opened(private)
    add(visit, {"a.json": json.dumps({"format": "neurostep-hand-in", "version": 1, **fields})})
    assert visit.header["results"]["students"]["rows"] == [["s1", "", "3", "0", "0", "1", "1", "1"]]
    (page,) = feedback(visit).values()
    assert page.count('<div class="answer') == sum(map(len, typed)) + 3
    assert "<svg" in page
