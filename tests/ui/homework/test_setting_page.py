"""Set homework, used without a browser."""

import base64
import json
import zlib
from pathlib import Path

import pytest

from engine import InputError
from engine.homework.format import Assignment, PrivateFile, read_file
from engine.practice.questions import set_question
from tests.ui.homework.examples import homework
from tests.ui.test_classroom_pages import PERCEPTRON
from tests.ui.visit import Visit
from ui.catalogue import TOPICS
from ui.homework import setting_files
from ui.homework.setting_ideas import draw_ideas, homework_ideas
from ui.ideas.bank import find_spec

TESTS = Path(__file__).parents[2]
FIRST = "calculation:perceptron:0"


def use(visit, name, **details):
    return visit.unfold().send("control", name=name, **details)


def enter(visit, name, text):
    return use(visit, name, text=text, cell="")


def named(visit, name):
    return next((spec for spec in visit.unfold().controls if spec["name"] == name), None)


def save(visit):
    return read_file(PrivateFile, visit.download("Save the private file"))


def opened(data):
    visit = Visit("homework")
    visit.load("Open a private file", data)
    return visit


def unpacked(token):
    return zlib.decompress(base64.urlsafe_b64decode(token + "=="))


@pytest.fixture
def visit():
    """Three calculations, and two questions on ideas."""
    visit = Visit("homework").use("Questions on ideas:", option="pagerank", chosen=True)
    return visit.type("Questions on ideas in", "2")


def test_students_get_a_link_and_a_file_with_no_secret_and_no_key(visit):
    assert not visit.header["token"] and not named(visit, "Save the file for students")
    private = save(visit)
    link = unpacked(visit.header["token"])
    assert len(visit.header["token"]) < 6_800
    assert link == visit.download("Save the file for students")
    assert read_file(Assignment, link) == private.assignment
    assert [len(item.versions) for item in private.assignment.items[:3]] == [25] * 3
    hidden = [private.secret, '"right"', '"seed"', *(key.why for keys in private.keys for key in keys)]
    assert not [text for text in hidden if text in link.decode()]


def test_wording_and_marks_keep_the_homework_and_its_numbers(visit, monkeypatch):
    before = save(visit)
    draw = setting_files.draw_versions  # a later release may draw other numbers
    monkeypatch.setattr(setting_files, "draw_versions", lambda _, *more: draw("5e" * 16, *more))
    visit = opened(before.model_dump_json())
    enter(visit, f"{FIRST} wording", "<b>Bias</b> <3>; weights <1> and <2>.")
    enter(visit, f"{FIRST} marks", "2.5")
    enter(visit, "idea:pagerank:0 wording", "Which?")
    assert "stay valid" in named(visit, "changed")["label"] and not visit.header["token"]
    after = save(visit)
    assert after.assignment.id == before.assignment.id and after.assignment.items[0].marks == 2.5
    for old, new in zip(*(file.assignment.items[0].calculations for file in (before, after)), strict=True):
        numbers = "<b>Bias</b> {2:g}; weights {0:g} and {1:g}.".format(*old.problem.weights, old.problem.bias)
        assert new == old.replace(text=numbers.replace("-", "−"))
    assert {idea.text for idea in after.assignment.items[3].ideas} == {"Which?"}
    visit = opened(after.model_dump_json())
    use(visit, "idea:pagerank:0 restore")
    assert save(visit).assignment.items[3] == before.assignment.items[3]


@pytest.mark.parametrize(
    ("name", "event"),
    [
        (f"{FIRST} asked", {"value": "final"}),
        (f"{FIRST} Move down", {}),
        ("difficulty", {"value": "1"}),
        ("versions", {"step": 1}),
        ("Draw new numbers", {}),
        ("idea:pagerank:0 idea", {"value": "pagerank/first-iteration"}),
    ],
)
def test_other_changes_make_a_new_homework_and_say_so(visit, name, event):
    before = save(visit).assignment.id
    assert "new homework" in named(use(visit, name, **event), "changed")["label"]
    assert save(visit).assignment.id != before


def test_chosen_symbols_are_asked_for_in_every_version():
    visit = use(Visit("homework"), f"{FIRST} asked", value="symbols")
    for symbol, _ in named(visit, f"{FIRST} symbols")["options"][1:]:
        use(visit, f"{FIRST} symbols", option=symbol, chosen=False)
    assert "at least one" in use(visit, f"{FIRST} symbols", option="z", chosen=False).messages[0]
    asked = {each.asked for each in save(visit).assignment.items[0].calculations}
    assert asked == {("z@0", "z@1", "z@2", "z@3")}


def test_a_wording_with_one_versions_numbers_stays_in_its_box_and_is_not_saved():
    visit = enter(Visit("homework"), f"{FIRST} wording", "Start from w = (1, <2>), b = <3>.")
    assert "must keep <1>" in visit.messages[0]
    assert not visit.press("Save the private file").header["files"]
    assert named(visit.restart(), f"{FIRST} wording")["refused"][""]["text"].startswith("Start from")


def test_a_wording_for_another_difficulty_is_refused():
    visit = enter(Visit("homework"), f"{FIRST} wording", "w = (<1>, <2>), b = <3>, η = 0.5")
    visit.choose("Difficulty", "Hard").press("Save the private file")
    assert any(message.startswith("Question 1, wording") for message in visit.messages)
    assert save(use(visit, f"{FIRST} restore")).assignment.items[0].calculations[0].text == ""


def test_two_questions_of_one_type_share_no_problem_and_a_saved_problem_has_one_version():
    visit = Visit("homework").type("Questions on Perceptron", "2")
    visit.load("Add saved problems", json.dumps(PERCEPTRON))
    first, second, *_, own = save(visit).assignment.items
    assert len({each.problem.as_json for each in (*first.calculations, *second.calculations)}) == 50
    assert [each.problem.weights for each in own.calculations] == [(1, -1)]
    assert "all students get the same" in named(visit, "few 5")["label"]


def test_many_versions_give_a_file_only_and_too_many_questions_are_refused():
    visit = Visit("homework").type("Versions", "200")
    assert len(save(visit).assignment.items[1].versions) == 200
    assert not visit.header["token"] and "too long" in named(visit, "long")["label"]
    visit.type("Questions on Perceptron", "10").type("Questions on Backpropagation", "10")
    assert "at most 20" in visit.messages[0]


def test_the_draft_and_the_link_outlast_a_reload_and_a_new_homework_can_be_taken_back(visit):
    data = visit.type("Title", "Week 3").download("Save the private file")
    token = visit.header["token"]
    assert visit.restart().header["token"] == token
    assert not visit.press("Start a new homework").header["token"]
    assert visit.restart().press("Go back to “Week 3”").download("Save the private file") == data


def test_only_a_private_file_from_this_page_can_be_opened():
    private = homework(["pooling"], versions=2)
    with pytest.raises(InputError, match="students' file"):
        opened(private.assignment.model_dump_json())
    with pytest.raises(InputError, match="marked but not changed"):
        opened(private.model_dump_json())


@pytest.mark.slow
@pytest.mark.parametrize("page", [entry.stem for entry in TOPICS])
def test_no_question_on_ideas_gives_its_key_away(page):
    for name in homework_ideas(page, True):
        versions = draw_ideas("5e" * 16, name, 16)
        ideas = [version.idea for version in versions]
        assert ideas and all((idea.problem is None) == (find_spec(name).picture is None) for idea in ideas)
        if ideas[0].type == "order":
            rows = [(idea.text, frozenset(idea.options)) for idea in ideas]
            assert len(set(rows)) == len(rows), name
        else:
            assert len({version.key.right for version in versions}) > 1, name


def test_version_1_opens():
    private = (TESTS / "version-1-homework-private.json").read_text("utf-8")
    students = (TESTS / "version-1-homework.json").read_bytes()
    token = (TESTS / "version-1-homework-link.txt").read_text().strip().partition("?p=")[2]
    assignment = read_file(Assignment, students)
    assert read_file(Assignment, unpacked(token)) == assignment
    for calculation in (each for item in assignment.items for each in item.calculations):
        assert set(calculation.asked) <= {
            part.line.name for part in set_question(calculation.problem).solution.parts
        }
    stored = Visit("homework")
    stored.records, stored.contents = json.loads(
        (TESTS / "version-1-homework-draft.json").read_bytes()
    ).values()
    for visit in (opened(private), stored.restart()):
        assert save(visit.type("Title", "Week 4")).assignment == assignment.replace(title="Week 4")
