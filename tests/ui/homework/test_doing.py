import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.homework.format import Calculation, HandIn, Item, read_file
from engine.homework.setting import FINAL, private_file
from engine.practice.questions import random_question
from engine.saving import pack
from engine.working import Line
from tests.ui.homework.examples import SECRET, homework
from tests.ui.visit import Visit
from ui.classroom.topics import question_topics
from ui.homework import doing_sitting
from ui.homework.doing import file_name, preview
from ui.session.session import Address

IDEAS = ("pagerank/first-iteration", "perceptron/one-step-of-training", "perceptron/weights-of-gates")
TESTS = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def private():
    return homework(("perceptron", "pagerank"), IDEAS, versions=4)


class Student(Visit):
    """It keeps the answers by id and sends them with each event, as the browser does."""

    def __init__(self, assignment=None, token=""):
        self.stores, self.clock = {}, 0
        super().__init__("homework", view="do")
        if assignment or token:
            self.address = Address("homework", p=token or pack(assignment.model_dump_json()))
            self._respond([])

    @property
    def work(self):
        return self.header.get("work", {})

    def event(self, action, **details):
        store = self.work.get("store")
        entries = self.stores.setdefault(store, {})
        for name, entry in self.work.get("entries", {}).items():
            entries[name] = max(entry, entries.get(name, entry), key=lambda each: each[0])
        return super().event(action, **{"store": store, "entries": entries} | details)

    def begin(self, student):
        return self.send("student", text=student).send("confirm")

    def answer(self, name, value, stamp=None):
        stamp = stamp or self.work["entries"].get(name, [0])[0] + 1
        self.stores.setdefault(self.work["store"], {})[name] = [stamp, value]
        return self.send("answer")

    @property
    def rows(self):
        return {row["name"]: row for row in self.work["question"]["calculation"]["rows"]}

    def hand_in(self):
        return self.download("Download my hand-in file").decode()


def test_a_student_answers_and_downloads_a_hand_in(private):
    student = Student(private.assignment).begin("  S123 ")
    student.answer("0/z@0", " 1/3 ").answer("0/y@0", "one").answer("0/not asked", "5")
    student.answer("2/", [1]).answer("3/", [0, 0]).answer("4/", [-1, 0, *[-1] * 9][: len(prompts(private))])
    assert [row["verdict"] for row in student.rows.values()][:3] == [None, "unclear", None]
    states = [(each["state"], each["given"]) for each in student.work["questions"]]
    assert states == [("unreadable", 2), ("empty", 0), ("answered", 1), ("empty", 0), ("begun", 1)]
    assert student.work["download"] == "none"
    hand_in = read_file(HandIn, student.hand_in().encode())
    assert student.header["files"][0]["name"] == "Week-3-hand-in-S123.json"
    assert (hand_in.student, hand_in.assignment) == ("S123", private.assignment.id)
    assert tuple(answer.place for answer in hand_in.answers) == private.assignment.places_for("s123")
    assert hand_in.answers[0].lines == {"z@0": "1/3", "y@0": "one"}
    assert [answer.chosen[:2] for answer in hand_in.answers] == [(), (), (1,), (), (-1, 0)]
    assert student.work["download"] == "current"
    assert student.answer("0/y@0", "1").work["download"] == "outdated"
    assert student.answer("0/y@0", "one").work["download"] == "current"


def prompts(private):
    return private.assignment.items[4].ideas[0].prompts


def test_only_the_asked_lines_have_boxes():
    assignment = homework(("backprop",), versions=2, asked=FINAL).assignment
    version = assignment.items[0].calculations[assignment.places_for("a")[0]]
    assert tuple(Student(assignment).begin("a").rows) == version.asked


@pytest.mark.parametrize("kind", question_topics())
def test_what_is_sent_does_not_depend_on_the_answers(kind, monkeypatch):
    """With every result and formula replaced, the same is sent. So none of them can be read from it."""
    question = random_question(kind, 2, 5)
    names = [part.line.name for part in question.solution.parts]
    item = Item(title="Q", marks=1, calculations=[Calculation(problem=question.problem, asked=names)])
    assignment = private_file(SECRET, "Week", [item]).assignment
    honest = preview(assignment, "a")
    for part in question.solution.parts:
        line = part.line
        other = Line(line.name, line.tex, 7, line.value * 0 + 987, line.labels, unit=line.unit)
        object.__setattr__(part, "line", other)
    monkeypatch.setattr("ui.homework.doing_questions.set_question", lambda _: question)
    assert preview(assignment, "a") == honest
    shown = honest["questions"][0]["calculation"]
    assert shown.keys() == {"text", "givens", "conventions", "diagram", "rows", "how_to_type"}
    assert '"hint"' not in json.dumps(shown["diagram"])
    # A title may name a step by a count or a given, and must not hold a computed fraction.
    results = {
        f"{value:.3f}" for part in random_question(kind, 2, 5).solution.parts for value in numbers(part)
    }
    titles = " ".join(row["title"] for row in shown["rows"])
    assert not {f"{float(text):.3f}" for text in re.findall(r"\d+\.\d\d+", titles)} & results


def numbers(part):
    return [abs(float(value)) for _, value in part.line.entries()]


def test_a_right_and_a_wrong_answer_look_the_same(private):
    assignment = private.assignment
    place = assignment.places_for("a")[2]
    key = private.keys[2][place]
    student, seen = Student(assignment).begin("a").send("go", place=2), set()
    for choice in range(len(assignment.items[2].ideas[place].options)):
        header = student.answer("2/", [choice]).header
        assert key.why not in json.dumps(header, ensure_ascii=False) and "?p=" not in json.dumps(
            header["work"]
        )
        assert header["work"]["question"]["idea"].pop("answer") == [choice]
        seen.add(json.dumps(header["work"] | {"entries": None}))
    assert len(seen) == 1
    student.send("go", place=0)
    for text in ("0", "1", "0.4", "-1"):  # y is 0 or 1
        assert (
            student.answer("0/y@0", text).rows["y@0"] | {"text": ""}
            == student.answer("0/y@0", "").rows["y@0"]
        )


def test_each_id_has_its_own_answers(private):
    student = Student(private.assignment).begin("a1").answer("0/z@0", "5")
    first = student.work["store"]
    student.send("leave").begin("b2")
    assert student.rows["z@0"]["text"] == ""
    assert student.send("answer", store=first, entries=student.stores[first]).work["entries"] == {}
    assert student.send("leave").begin("A 1").rows["z@0"]["text"] == "5"


def test_a_reload_keeps_the_id_and_a_new_visit_asks_for_it(private, monkeypatch):
    student = Student(private.assignment).begin("a1").send("go", place=1)
    assert student.restart("returned").work["place"] == 1
    for arrival in ("opened", "moved"):
        assert "a1" not in json.dumps(
            student.begin("a1").restart(arrival).header["records"].popitem()[1]["data"]["values"]
        )
        assert not student.work
    student.begin("a1")
    later = doing_sitting.time() + 3 * 3600
    monkeypatch.setattr(doing_sitting, "time", lambda: later)
    assert not student.restart("returned").work


@pytest.mark.parametrize("text", ["", " - ", "x" * 61, "a\ud800"])
def test_a_bad_id_is_refused(private, text):
    student = Student(private.assignment).send("student", text=text)
    assert not student.work and student.header["link_error"].startswith("Student id: ")


def test_a_hand_in_continues_on_another_device_and_the_later_answers_are_kept(private):
    file = Student(private.assignment).begin("a1").answer("0/z@0", "5").answer("0/y@0", "1").hand_in()
    phone = Student(private.assignment).send("student", text="A1")
    assert phone.load("Continue from", file) == "This file has 2 answers."
    assert (phone.rows["z@0"]["text"], phone.work["download"]) == ("5", "current")
    phone.answer("0/z@0", "6", stamp=10**13).answer("0/e@0", "0")
    assert "a different answer for 1 of them" in phone.load("Continue from", file)
    assert (phone.rows["z@0"]["text"], phone.work["download"]) == ("6", "outdated")
    phone.load("Continue from", file, **{"Where they differ, keep": "file"})
    assert [phone.send("answer").rows[name]["text"] for name in ("z@0", "y@0", "e@0")] == ["5", "1", "0"]


def test_a_wrong_file_or_link_is_named(private):
    assignment = private.assignment
    file = Student(assignment).begin("a1").hand_in()
    wrong = {
        file: "belongs to the student id a1, and you entered b2",
        file.replace(assignment.id, "0" * 16): "belongs to another version of this homework",
        assignment.model_dump_json(): "is the students' file of a homework, and not a student's hand-in",
        file[:-9]: "its JSON breaks",
    }
    for data, message in wrong.items():
        with pytest.raises(InputError, match=message):
            Student(assignment).begin("b2").load("Continue from", data)
    for data, message in {
        file: "a student's hand-in file",
        private.model_dump_json(): "private file",
    }.items():
        with pytest.raises(InputError, match=f"{message}.*Open the file or link that your lecturer gave"):
            Student().load("Open a homework file", data)
        header = Student(token=pack(data)).header
        assert message in header["link_error"] and "homework" not in header
    assert "cut short" in Student(token=pack(assignment.model_dump_json())[:-20]).header["link_error"]


def test_the_students_file_is_remembered(private):
    student = Student()
    assert student.load("Open a homework file", private.assignment.model_dump_json()).endswith("5 questions.")
    assert student.restart("opened").begin("a1").work["question"]["title"] == "perceptron"


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from(["0/z@0", "0/w1@1", "1/p@0", "2/", "3/", "4/", "9/"]),
        st.text(max_size=8) | st.lists(st.integers(-2, 25), max_size=5),
    )
)
def test_any_answers_survive_a_hand_in_file(private, values):
    laptop = Student(private.assignment).begin("a1")
    file = laptop.send("answer", entries={name: [1, value] for name, value in values.items()}).hand_in()
    phone = Student(private.assignment).begin("a1")
    phone.load("Continue from", file)
    assert json.loads(phone.hand_in())["answers"] == json.loads(file)["answers"]


def test_a_file_name_is_safe():
    assert file_name("Week 3: a/b", "../李 x@uni.ac") == "Week-3-a-b-hand-in-..-李-x@uni.ac.json"


def test_what_version_1_stored_still_opens():
    link, stored, hand_in = (
        (TESTS / f"version-1-{name}").read_text("utf-8")
        for name in ("homework-link.txt", "homework-answers.json", "hand-in.json")
    )
    laptop, phone = (Student(token=link.strip().partition("p=")[2]) for _ in range(2))
    laptop.records = {laptop.address.link_key(): json.loads(stored)["record"]}
    laptop.stores = json.loads(stored)["answers"]
    assert not laptop.restart("opened").header["link_error"]
    assert laptop.begin("s1234567").work["download"] == "current"
    phone.begin("s1234567").load("Continue from", hand_in)
    for student in (laptop, phone):
        assert json.loads(student.hand_in())["answers"] == json.loads(hand_in)["answers"]
