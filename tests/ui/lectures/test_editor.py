"""Making a lecture: from views, in the editor, and in several tabs."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError
from tests.ui.lectures.lecturer import DAMPED, Lecturer, deck_of
from tests.ui.visit import Visit
from ui.catalogue import TOPICS
from ui.decks import lecture as lecture_module
from ui.decks.lecture import Lecture
from ui.lectures import adding

STORED = json.loads((Path(__file__).parents[2] / "version-1-lecture.json").read_text("utf-8"))


def with_a_view(**details):
    return Lecturer("pagerank", DAMPED).add_view(**details).open("lecture")


def test_a_slide_opens_the_problem_and_step_of_its_view():
    lecturer = with_a_view(step=3, predict=True)
    (slide,) = lecturer.saved_deck()["slides"]
    assert slide["simulation"]["problem"]["damping"] == 0.5
    header = lecturer.open("lesson", deck="mine").header
    assert header["start"] == 3
    assert header["look"] | {"predict": True, "working": "formula", "is_still": False} == header["look"]


@pytest.mark.slow
@pytest.mark.parametrize("stem", [entry.stem for entry in TOPICS])
def test_every_view_becomes_a_slide_with_its_main_controls_and_can_be_edited_and_printed(stem):
    lecturer, expected = Lecturer(stem), []
    for view in import_module(f"pages.{stem}").VIEWS:
        main = lecturer.view(view.name).add_view(step=1, predict=len(expected) % 2 == 1).header["main"]
        expected.append({spec["name"] for spec in main if spec["type"] not in ("upload", "link")})
    for number, names in enumerate(expected, 1):
        header = lecturer.open("lesson", deck="mine", slide=str(number)).header
        assert {spec["name"] for spec in header["main"]} == names - {"example", "caption"}
        assert lecturer.open("lecture", slide=str(number)).control("The working")["value"]
    assert lecturer.download("Download the handout").count(b"<section>") == len(expected)


def test_an_event_that_comes_again_after_a_reload_adds_one_slide():
    lecturer = Lecturer("pagerank").add_view(slide="0000abcd").restart().add_view(slide="0000abcd")
    assert lecturer.header["lecture"] == ["0000abcd"]


def test_a_locked_link_and_a_refused_entry_add_nothing():
    assert "lecture" not in Lecturer("pagerank", DAMPED, controls="locked").add_view().records
    lecturer = Lecturer("pagerank").type("Damping", "much").add_view()
    assert "marked in red" in lecturer.header["notice"] and "lecture" not in lecturer.records


def test_what_does_not_fit_is_refused_and_the_lecture_stays(monkeypatch):
    lecturer = Lecturer().open_file(deck_of(*[{"title": "a"}] * 100))
    assert "can hold 100 slides" in lecturer.send("add").header["link_error"]
    assert "can hold 100 slides" in lecturer.open("pagerank").add_view().header["notice"]
    lecturer.open("lecture").on_slide(1, "delete")
    monkeypatch.setattr(lecture_module, "MAX_BYTES", lecturer.session.records["lecture"].size + 100)
    assert "can hold 2 MB" in lecturer.open("pagerank").add_view().header["notice"]
    monkeypatch.setattr(adding, "MAX_BYTES", 10)
    assert "this problem is over 2 MB" in lecturer.add_view().header["notice"]
    assert len(lecturer.open("lecture").titles) == 99


def test_slides_are_moved_copied_and_deleted_and_undo_outlasts_a_restart():
    lecturer = Lecturer().add_words("a", "b", "c")
    assert lecturer.on_slide(3, "move", by=-1).on_slide(1, "move", by=-1).titles == ["a", "c", "b"]
    assert lecturer.on_slide(1, "duplicate").type("Slide title", "d").titles == ["a", "d", "c", "b"]
    assert lecturer.on_slide(3, "delete").send("clear").restart().titles == []
    assert lecturer.send("undo").titles == ["a", "d", "b"]
    assert lecturer.send("undo").titles == ["a", "d", "c", "b"]
    assert lecturer.control("Slide title")["text"] == "c"
    assert lecturer.send("redo").titles == ["a", "d", "b"]


def test_typing_with_pauses_is_one_step_of_undo():
    lecturer = Lecturer().add_words("a").type("Text", "One").type("Text", "One two")
    assert lecturer.send("undo").control("Text")["text"] == ""
    assert lecturer.send("redo").control("Text")["text"] == "One two"


def test_refused_text_stays_in_its_box_and_holds_back_a_file():
    lecturer = Lecturer().add_words("a", "b").type("Text", "x" * 1001).on_slide(1).restart()
    assert "on slide 2 that is marked in red" in lecturer.press("Save as a file").messages[0]
    refused = lecturer.on_slide(2).control("Text")["refused"][""]
    assert refused == {
        "text": "x" * 1001,
        "message": "Text: it has 1,001 characters, and the limit is 1,000.",
    }


def test_a_formula_that_cannot_be_typeset_is_named_beside_its_box():
    box = Lecturer().add_words("a").type("Text", r"$x^2$ and $\alpah$").control("Text")
    assert r"“\alpah” cannot be typeset" in box["error"] and "refused" not in box


def test_a_question_is_asked_once_it_is_finished_and_each_slide_has_its_own_answer():
    lecturer = Lecturer().add_words("a").press("Add a multiple-choice question").type("Question", "Which?")
    lecturer.type("Answer A", "This").type("Answer C", "That")
    assert lecturer.header["slides"][0]["fault"] == "Its question is unfinished."
    assert "question on slide 1" in lecturer.press("Download for offline").messages[0]
    lecturer.use("C is right", value=True).on_slide(1, "duplicate").type("Question", "And now?")
    assert lecturer.saved_deck()["slides"][0]["choice"] == {
        "text": "Which?",
        "options": [{"text": "This"}, {"text": "That", "right": True}],
    }
    lecturer.open("lesson", deck="mine").send("choose", option=0)
    assert lecturer.restart().header["choice"]["chosen"] == 0
    assert lecturer.send("go", to=1).header["choice"]["chosen"] is None
    assert lecturer.open("lecture").open("lesson", deck="mine").header["choice"]["chosen"] is None


def test_the_parts_of_a_view_can_be_switched_off_but_one_panel_stays():
    lecturer = with_a_view(step=2)
    for label in ("The working", "The result", "Controls", "Panel 1", "Panel 2"):
        lecturer.use(label, value=False)
    assert lecturer.messages == ["Panels: the slide needs at least one."]
    lecturer.type("Ends at step", "4").type("Opens at step", "1.5")
    assert "whole number from 0 to" in lecturer.messages[0]
    simulation = lecturer.type("Opens at step", "1").saved_deck()["slides"][0]["simulation"]
    assert simulation.keys().isdisjoint({"working", "result", "controls", "tools"})
    assert [simulation[name] for name in ("panels", "first", "step", "last")] == [[{"panel": 1}], 0, 1, 4]


def test_a_lesson_or_a_file_comes_after_my_slides_unless_i_replace_them():
    lecturer = Lecturer().add_words("mine").choose("Lesson", "Backprop").press("Copy this lesson")
    outline = Visit("lesson", topic="backprop").header["outline"]
    assert lecturer.open_file(deck_of({"title": "last"})).titles == ["mine", *outline, "last"]
    assert lecturer.open_file(deck_of({"title": "only"}, title="New"), replaces=True).titles == ["only"]
    assert lecturer.saved_deck()["title"] == "New"
    assert lecturer.send("undo").titles == ["mine", *outline, "last"]


def test_a_file_that_does_not_fit_changes_nothing():
    lecturer = Lecturer().add_words("mine")
    with pytest.raises(InputError, match="100 slides"):
        lecturer.open_file(deck_of(*[{}] * 100))
    assert lecturer.send("wake").titles == ["mine"]


def test_tabs_that_have_not_heard_of_each_other_lose_nothing():
    first = Lecturer().add_words("a", "b", "c")
    second, topic = Lecturer().hear_of(first), Lecturer("pagerank")
    first.on_slide(1).type("Slide title", "A").on_slide(3, "move", by=-1)
    second.on_slide(1).type("Text", "Words").on_slide(2, "delete")
    topic.add_view()
    first.hear_of(second).hear_of(topic).on_slide(1)
    assert first.titles == ["A", "c", topic.header["question"]]
    assert first.control("Text")["text"] == "Words"


def test_undo_leaves_what_another_tab_has_changed_since():
    first = Lecturer().add_words("a")
    second = Lecturer().hear_of(first).type("Slide title", "b")
    assert first.hear_of(second).send("undo").titles == ["b"]
    assert first.send("undo").titles == []
    assert first.send("redo").titles == ["b"]


STEPS = st.tuples(st.integers(0, 2), st.sampled_from(["add", "edit", "delete", "hear"]), st.integers(0, 5))


@given(st.lists(STEPS, max_size=25))
def test_tabs_agree_in_the_end_and_hold_every_slide_that_none_deleted(steps):
    tabs, expected = [Lecture() for _ in range(3)], set()

    def hear(tab, other):
        data, parts = other.saved()
        tab.restore([json.loads(json.dumps(data))], parts)

    for number, (place, action, choice) in enumerate(steps):
        tab = tabs[place]
        if action == "add":
            tab.change(tab.adding({f"s{number}": {"text": "long " * 20 * choice}}))
            expected.add(f"s{number}")
        elif action == "hear":
            hear(tab, tabs[choice % 3])
        elif tab.ids:
            slide = tab.ids[choice % len(tab.ids)]
            tab.change({f"{slide}.title": str(number)} if action == "edit" else tab.deleting([slide]))
            expected -= {slide} if action == "delete" else set()
    for tab in tabs * 2:
        for other in tabs:
            hear(tab, other)
    assert set(tabs[0].ids) == expected
    assert len({json.dumps(tab.saved()[0]) for tab in tabs}) == 1


def stored_lecturer():
    lecturer = Lecturer()
    lecturer.records, lecturer.contents = json.loads(json.dumps(STORED["records"])), dict(STORED["contents"])
    return lecturer


def test_what_a_browser_stored_in_version_1_opens():
    lecturer = stored_lecturer().restart()
    assert lecturer.saved_deck() == STORED["file"]
    assert lecturer.send("undo").titles[-1] == "A deleted slide"


@pytest.mark.parametrize("source", ["file", "link"])
def test_a_file_and_a_link_of_version_1_open(source):
    if source == "file":
        visit = Lecturer().open_file(STORED["file"]).open("lesson", deck="mine")
    else:
        visit = Visit("lesson", deck=STORED["link"])
    headers = [visit.send("go", to=place).header for place in range(len(STORED["file"]["slides"]))]
    assert [header["title"] for header in headers] == [slide["title"] for slide in STORED["file"]["slides"]]
    assert not any(header["link_error"] for header in headers)
    assert headers[0]["start"] == 2 and headers[1]["choice"]["options"][1]["right"]
    assert len(headers[3]["questions"]["verdicts"]) == 3
    assert not visit.send("go", to=2).header["task"]["is_done"]
    assert visit.send("solve").header["task"]["is_done"]


def test_a_stored_slide_that_cannot_be_read_stays_and_spares_the_others():
    lecturer = stored_lecturer()
    record = lecturer.records["lecture"]
    name = f"{lecturer.restart().header['selected']}.title"
    record["values"][name][1] = 7
    lecturer.records["lecture"] = record
    faults = [slide["fault"] for slide in lecturer.restart().header["slides"]]
    assert sorted(faults) == ["", "", "", "It could not be opened."]
    assert "could not be opened" in lecturer.press("Save as a file").messages[0]
    assert lecturer.records["lecture"]["values"][name][1] == 7
