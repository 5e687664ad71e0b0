import json
import time

import pytest

from tests.ui.student import Student, key_of
from tests.web.test_payload_types import TSC, type_errors
from ui.catalogue import TOPICS
from ui.classroom import exam as exam_module
from ui.classroom.attempt import Calculation


def setting_up(*topics):
    student = Student().tab("exam").send("exam topics", topics=[entry.stem for entry in TOPICS], chosen=False)
    return student.send("exam topics", topics=list(topics), chosen=True).choose("Number of questions", "5")


def attempts(student):
    return student.session.records["mock exam"].attempts


def to_calculation(student):
    attempt = next(each for each in attempts(student) if isinstance(each, Calculation))
    student.send("go", id=attempt.id)
    return key_of(attempt)


@pytest.fixture
def wait(monkeypatch):
    return lambda seconds: monkeypatch.setattr(exam_module, "time", lambda: time.time() + seconds)


def test_nothing_is_marked_until_the_end_and_then_everything_is():
    student = setting_up("hits", "perceptron").press("Start the exam")
    assert [len(attempts(student)), {each.page for each in attempts(student)}] == [5, {"hits", "perceptron"}]
    key = to_calculation(student)
    first = next(iter(key))
    for text in ("77", "78", "79"):
        student.act("answer", name=first, text=text).act("hint", name=first).act("reveal", name=first)
    assert {(row["shown"], row["verdict"]) for row in student.rows} == {("symbol", None)}
    assert "token" not in json.dumps(student.header["exam"]) and student.results == []
    assert "not a number" in student.act("answer", name=first, text="x").rows[0]["notes"][0]
    for name, text in key.items():
        student.act("answer", name=name, text=text)

    outcome = student.restart().act("hand in").header["exam"]["outcome"]
    assert (outcome["percent"], outcome["right"]) == (20, 1)
    assert sum(len(topic["numbers"]) for topic in outcome["revise"]) == 4
    assert sorted(result["earned"] for result in student.results) == [0, 0, 0, 0, len(key)]
    to_calculation(student)
    student.act("answer", name=first, text="77").restart()
    assert {(row["shown"], row["verdict"]) for row in student.rows} == {("working", "right")}
    assert student.header["exam"]["outcome"] == outcome


def test_the_timer_runs_on_through_a_reload_and_then_ends_the_exam(wait):
    student = setting_up("hits").type("Time limit", "10").press("Start the exam")
    (first, value), (second, late_value), *_ = to_calculation(student).items()
    student.act("answer", name=first, text=value)
    wait(400)
    assert student.restart().header["exam"]["clock"]["seconds_left"] == pytest.approx(200, abs=30)
    wait(700)
    student.restart().act("answer", name=second, text=late_value)
    assert student.header["exam"]["outcome"]["is_time_up"]
    assert sum(result["earned"] for result in student.results) == 1


def test_a_tab_that_was_left_open_does_not_replace_the_marks(wait):
    student = setting_up("hits").type("Time limit", "10").press("Start the exam")
    other = student.new_tab()
    assert other.header["map"]["unfinished"][0]["tab"] == "exam"
    name, text = next(iter(to_calculation(student).items()))
    handed_in = list(student.act("answer", name=name, text=text).act("hand in").results)
    wait(700)
    assert "another tab" in other.restart().tab("exam").header["link_error"]
    assert student.results == handed_in


def test_an_abandoned_exam_is_not_recorded():
    student = setting_up("hits").press("Start the exam").act("close exam")
    assert student.header["setup"]["chosen"] == ["hits"] and student.results == []


@pytest.mark.parametrize(
    ("topics", "length", "minutes", "message"),
    [
        ([], "5", "", "at least one topic"),
        (["hits"], "5", "soon", "red"),
        (["transfer"], "30", "", "have only"),
    ],
)
def test_an_exam_that_cannot_start_says_why(topics, length, minutes, message):
    student = setting_up(*topics).choose("Number of questions", length).type("Time limit", minutes)
    assert message in student.press("Start the exam").control("Start the exam")["error"]


@pytest.mark.slow
@pytest.mark.skipif(not TSC, reason="TypeScript is not installed. Run `npm ci`.")
def test_every_screen_sends_what_is_declared(tmp_path):
    student = setting_up("pagerank").type("Time limit", "10")
    headers = [student.header, student.press("Start the exam").header, student.act("hand in").header]
    headers += [
        student.tab("map").header,
        student.send("practise", topic="hits", only="hits").answer("7").header,
    ]
    assert type_errors(tmp_path, [("PracticeHeader", header) for header in headers]) == ""
