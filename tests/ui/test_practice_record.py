"""The practice record: every stored version opens whole, and its file moves between devices."""

import json
from pathlib import Path

import pytest

from engine import InputError
from tests.ui.student import KEY, TWO_SAMPLES, Student
from ui.classroom.record import MAX_RESULTS

OPEN = "Open a saved record"


def fixture(name):
    return json.loads((Path(__file__).parents[1] / f"version-{name}.json").read_text("utf-8"))


def saved_file(student):
    return student.tab("map").download("Save my record").decode()


def with_results(*results):
    return json.dumps({"format": "neurostep-record", "version": 3, "results": results})


RESULT = {"version": 3, "id": "a", "time": 5, "topic": "hits", "question": "hits", "earned": 1, "total": 2}


def test_version_1_opens_with_its_question_and_its_record():
    stored = fixture("1-storage")
    student = Student(results=json.loads(stored["local"]["neurostep-record"]))
    student.records = {}
    student.restart(version_1={"practice": json.loads(stored["session"]["neurostep-practice"])})
    assert (student.rows[0]["text"], student.rows[0]["state"]) == ("12345", "done")
    assert student.control("Paper number")["text"] == "1444"
    assert student.standing("perceptron")["recent"] == [0]


def test_version_2_opens_with_its_paper_and_its_record():
    stored = fixture("2-practice")
    student = Student(results=list(stored["neurostep-record"]))
    student.records = {"practice": stored["practice"]}
    student.restart()
    assert student.header["paper"]["heading"] == "Question 3"
    chosen = [student.control(label)["value"] for label in ("Topic", "Questions", "Difficulty")]
    assert chosen == ["pagerank", "pagerank", "2"]
    assert [(row["verdict"], row["shown"]) for row in student.rows[:3]] == [
        ("right", "working"),
        ("wrong", "working"),
        (None, "formula"),
    ]
    assert [student.standing(topic)["recent"] for topic in ("pagerank", "hits")] == [[1, 1, 0.5], [0]]
    assert student.results == stored["neurostep-record"]
    saved = json.loads(saved_file(student))["results"]
    assert [(each["id"], each["earned"], each["total"]) for each in saved] == [
        (each["id"], each["earned"], each["done"]) for each in stored["neurostep-record"]
    ]


def test_version_3_opens_with_its_papers_its_exam_and_its_file():
    stored = fixture("3-practice")
    student = Student(results=list(stored["neurostep-record"]))
    student.records = dict(stored["records"])
    assert (student.restart().asked["verdict"], student.asked["first_try"]) == ("wrong", "77")
    assert student.tab("exam").rows[0]["text"] == "1/3" and len(student.header["exam"]["questions"]) == 5
    other = Student()
    other.load(OPEN, json.dumps(stored["file"]))
    assert other.results == stored["neurostep-record"]


def test_an_entry_that_cannot_be_read_hides_no_other():
    unknown = {"id": "b", "topic": "A page that is gone", "earned": 1, "done": 1}
    student = Student(results=[None, 7, {"id": "c"}, RESULT | {"version": 4}, unknown, RESULT])
    assert student.standing("hits")["recent"] == [0.5]
    assert [each["topic"] for each in json.loads(saved_file(student))["results"]] == [
        unknown["topic"],
        "hits",
    ]


def test_a_file_is_added_to_the_record_on_another_device_once():
    file = saved_file(Student(TWO_SAMPLES).answer(*KEY))
    phone = Student(topic="hits").act("next").tab("map")
    assert "New to this browser: 1." in phone.load(OPEN, file)
    assert "New to this browser: 0." in phone.load(OPEN, file)
    assert [phone.restart().standing(topic)["recent"] for topic in ("perceptron", "hits")] == [[1], [0]]


def test_a_file_from_a_fast_clock_does_not_hide_later_answers():
    student = Student()
    student.load(OPEN, with_results(RESULT | {"time": 1e11}))
    assert student.send("practise", topic="hits").act("next").standing("hits")["recent"] == [0.5, 0]


def test_a_file_that_would_overfill_the_record_says_so_first():
    student = Student(results=[RESULT | {"id": str(number)} for number in range(MAX_RESULTS)])
    assert "the oldest 1 will be deleted" in student.load(OPEN, with_results(RESULT))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a practice record"),
        ("[" * 100_000, "not a practice record"),
        (json.dumps(TWO_SAMPLES), "not a practice record"),
        (with_results(RESULT)[:-9], "not a practice record"),
        (with_results(RESULT).replace('"version": 3', '"version": 4', 1), "another version"),
        ('{"format": "neurostep-record", "version": 3}', "no list of results"),
        *(
            (with_results(RESULT, RESULT | fault), "result 2 in it is damaged")
            for fault in (
                {"earned": 3},
                {"total": 0},
                {"time": float("nan")},
                {"id": "\ud800"},
                {"topic": []},
            )
        ),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_and_changes_nothing(text, message):
    student = Student(TWO_SAMPLES).answer("-1/2").tab("map")
    before = list(student.results)
    with pytest.raises(InputError, match=message):
        student.load(OPEN, text)
    assert student.tab("map").results == before


def test_a_cleared_record_stays_empty_in_every_tab():
    student = Student(topic="hits").act("next")
    other = student.new_tab()
    student.send("clear record")
    assert other.send_record().standing("hits")["level"] == "untried" and student.restart().results == []
