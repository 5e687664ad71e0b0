"""Practice: second tries, the map, papers and links."""

from importlib import import_module

import pytest

from tests.ui.student import KEY, TWO_SAMPLES, Student
from ui.catalogue import TOPICS
from ui.classroom.syllabus import syllabus


def marks(student):
    return [(result["earned"], result["total"]) for result in student.results]


def test_practice_opens_on_a_map_with_every_topic_untried():
    topics = [topic for group in Student().header["map"]["groups"] for topic in group["topics"]]
    assert [topic["topic"] for topic in topics] == [entry.stem for entry in TOPICS]
    assert {topic["level"] for topic in topics} == {"untried"}


def test_a_wrong_value_gets_its_cause_and_a_second_try_before_the_answer():
    student = Student(TWO_SAMPLES).answer("0.5")
    row = student.asked
    assert (row["name"], row["verdict"], row["notes"]) == ("z@0", "wrong", ["A sign is flipped."])
    assert "0.5" not in "".join(row["slots"])
    assert student.answer("0.5", "", "a half").asked["name"] == "z@0"  # none of these uses the second try
    student.restart().answer(*KEY)
    assert student.header["paper"]["progress"] == "Finished: 11 of 12 marks."
    assert student.results[0]["mistakes"] == ["A sign is flipped."]


def test_a_second_wrong_value_shows_the_working_and_is_carried():
    student = Student(TWO_SAMPLES).answer("7", "3", "1")
    assert [(row["shown"], row["verdict"]) for row in student.rows[:2]] == [
        ("working", "wrong"),
        ("working", "carried"),
    ]


def test_skipped_and_revealed_lines_count_as_not_known():
    student = Student(TWO_SAMPLES).act("hint", name="z@0")
    assert marks(student) == []
    assert marks(student.answer("-1/2").act("reveal", name="y@0").act("next")) == [(1, 12)]
    assert student.act("next").results[1]["earned"] == 0
    assert student.standing("perceptron")["level"] == "weak"


def test_showing_all_the_working_ends_the_question_and_keeps_the_marks_so_far():
    student = Student(TWO_SAMPLES).answer(*KEY[:2]).act("reveal all")
    assert {row["shown"] for row in student.rows} == {"working"} and marks(student) == [(2, 12)]


def test_three_right_answers_make_a_topic_secure_and_weakest_leads_elsewhere():
    student = Student(TWO_SAMPLES).act("next").send("practise", topic="hits", only="hits")
    for _ in range(3):
        student.answer_right().act("next")
    assert student.standing("hits")["level"] == "secure"
    assert student.header["map"]["advice"] == "Your weakest topic is Perceptron."
    assert student.send("practise", topic="weakest").attempt.page == "perceptron"


def test_a_mistake_in_two_questions_is_listed_and_leads_to_that_calculation():
    student = Student(TWO_SAMPLES).answer("0.5")
    assert student.tab("map").header["map"]["mistakes"] == []
    student.open("practice", TWO_SAMPLES | {"bias": 0.25}).answer("0.75")
    (mistake,) = student.tab("map").header["map"]["mistakes"]
    assert (mistake["text"], mistake["count"]) == ("A sign is flipped.", 2)
    student.send("practise", topic=mistake["topic"], only=mistake["only"])
    assert student.attempt.name == "perceptron"


def test_a_missed_question_comes_back_with_new_numbers_between_those_of_the_paper():
    def sit(skips_first):
        student = (
            Student().tab("questions").choose("Questions", "Calculations only").type("Paper number", "7")
        )
        seen = []
        for place in range(6):
            attempt = student.attempt
            seen.append((student.header["paper"]["heading"], attempt.name, attempt.token))
            (student if skips_first and not place else student.answer_right()).act("next")
        return seen

    perfect, skipped = sit(False), sit(True)
    heading, name, problem = skipped.pop(3)
    assert (heading, name) == ("Repeated question", perfect[0][1]) and problem != perfect[0][2]
    assert skipped == perfect[:5]


def test_a_change_of_difficulty_or_topic_keeps_the_paper_in_progress():
    student = Student(topic="pagerank").choose("Questions", "Calculations only").act("next")
    student.act("hint", name=student.asked["name"])
    begun = student.question
    student.choose("Difficulty", "Hard")
    assert student.question == begun and "next question" in student.header["paper"]["note"]
    student.choose("Topic", "HITS").type("Paper number", "5").restart().choose("Topic", "PageRank")
    assert (student.question, student.header["paper"]["heading"]) == (begun, "Question 2")


def test_a_change_of_difficulty_replaces_a_question_that_is_not_begun():
    student = Student().send("practise", topic="pagerank", only="pagerank").act("next")
    assert student.attempt.question.problem.damping == 0.7
    assert student.choose("Difficulty", "Hard").attempt.question.problem.damping == 0.85
    assert student.header["paper"]["heading"] == "Question 2" and len(student.results) == 1


def test_extras_are_asked_and_counted_only_on_request():
    extra = {view.kind for view in import_module("pages.paradigms").VIEWS if view.extra}
    assert "q_learning" in extra and not extra & set(syllabus(False)["paradigms"].calculations)
    student = Student().use("Include extras", value=True)
    student.send("practise", topic="paradigms", only="q_learning")
    assert student.attempt.name == "q_learning"
    assert student.act("next").standing("paradigms")["level"] == "weak"
    assert student.use("Include extras", value=False).standing("paradigms")["level"] == "untried"


@pytest.mark.slow
@pytest.mark.parametrize("stem", [entry.stem for entry in TOPICS])
def test_a_topics_link_asks_only_its_own_questions_and_each_survives_a_reload(stem):
    student = Student(topic=stem)
    for _ in range(4):
        shown = student.question
        assert student.attempt.page == stem and student.restart().question == shown
        student.act("next")
    assert [result["topic"] for result in student.results] == [stem] * 4


def test_a_link_can_name_one_question_on_an_idea():
    name = syllabus(False)["pagerank"].ideas[-1]
    student = Student(topic=name.removeprefix("idea:")).act("idea", do="reveal")
    assert [(result["question"], result["earned"]) for result in student.results] == [(name, 0)]


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"topic": "<b>astrology"}, "“<b>astrology”"),
        ({"topic": "pagerank/none"}, "“pagerank/none”"),
        ({"problem": {"kind": "paa", "series": list(range(400)), "segments": 2}}, "cannot be worked by hand"),
    ],
)
def test_a_bad_link_says_so_above_the_map(link, message):
    student = Student(**link)
    assert message in student.header["link_error"] and "map" in student.header
    assert student.tab("questions").header["link_error"] == ""


def test_skipping_in_one_tab_keeps_the_marks_earned_in_another():
    student = Student().send("practise", topic="hits", only="hits")
    other = student.new_tab().tab("questions")
    ((earned, total),) = marks(student.answer_right())
    assert earned == total and marks(other.send_record().act("next")) == [(total, total)]
