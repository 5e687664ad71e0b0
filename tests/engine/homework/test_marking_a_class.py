import csv
import io
import json
import time
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.homework import report
from engine.homework.format import Idea, IdeaKey, PrivateFile, read_file
from engine.homework.marking import mark_class
from engine.homework.marks import mark_idea
from engine.homework.reading import read_hand_ins
from tests.engine.homework import simulated_class as simulated
from tests.engine.homework.simulated_class import MISTAKES, Student, zipped

PRIVATE = simulated.homework()
ANA, BEN = Student("s0012345"), Student("s0054321", {"no rate"})


def marked(files):
    return mark_class(PRIVATE, read_hand_ins([(zipped(files), "NC101-Week 3-s7654321.zip")]))


def marks(result):
    return {script.student: script.marks for script in result.scripts}


def remarks(result):
    return sorted((remark.kind, remark.file.path, remark.is_counted) for remark in result.remarks)


def gradebook(result):
    return list(csv.reader(io.StringIO(result.gradebook().decode("utf-8-sig"))))


def with_lines(student, question, lines):
    answers = json.loads(student.hand_in(PRIVATE))["answers"]
    answers[question]["lines"] = lines
    return student.hand_in(PRIVATE, answers=answers)


@pytest.mark.parametrize("name", [simulated.moodle_name, simulated.canvas_name])
def test_the_marks_and_the_report_of_200_students_find_just_the_planted_mistakes(name):
    students = simulated.students()
    result = marked(simulated.with_faults(PRIVATE, simulated.class_files(PRIVATE, students, name)))
    assert marks(result) == {student.id: student.marks for student in students}
    assert [kind for kind, *_ in remarks(result)] == ["damaged", "duplicate", "other file", "other homework"]

    made = Counter(mistake for student in students for mistake in student.mistakes)
    assert made.keys() == MISTAKES.keys()
    planted = [(MISTAKES[mistake][3], count) for mistake, count in made.most_common() if MISTAKES[mistake][3]]
    causes = report.causes(result)
    assert [cause.students for cause in causes] == [count for _, count in planted]
    for words, count in planted:
        assert [cause.students for cause in causes if words in cause.text] == [count]

    lines = report.wrong_lines(result)
    assert {(line.example.question, line.example.line.name): line.wrong for line in lines} == {
        (question, line): made[mistake]
        for mistake, (question, wrong, *_) in MISTAKES.items()
        for line in wrong
    }
    assert [line.wrong for line in lines] == sorted((line.wrong for line in lines), reverse=True)
    assert [line.empty for line in lines if line.empty] == [made["no loss"]]
    bands = Counter(min(9, int(student.marks * 10) // 18) for student in students)
    assert report.spread(result) == [bands[band] for band in range(10)]

    header, *rows = gradebook(result)
    assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3"]
    is_canvas = name is simulated.canvas_name
    assert [(row[1], row[2], float(row[5])) for row in rows] == [
        (str(9_100_000 + number) * is_canvas, student.id, student.marks)
        for number, student in enumerate(students)
    ]


def test_editing_a_hand_in_gains_nothing():
    assert ANA.places(PRIVATE.assignment.id)[0] != BEN.places(PRIVATE.assignment.id)[0]
    copied = marked({"copy.json": ANA.hand_in(PRIVATE, student=BEN.id)})
    assert copied.scripts[0].questions[0].lines[0].verdict == "wrong"
    assert remarks(copied) == [("mismatched id", "copy.json", True)]
    assert remarks(marked({"a.json": ANA.hand_in(PRIVATE, marks=18)})) == [("damaged", "a.json", False)]
    assert marks(marked({"a.json": ANA.hand_in(PRIVATE, answers=[])})) == {ANA.id: 0}

    items = PRIVATE.assignment.items
    only_loss = items[1].replace(calculations=[each.replace(asked=["L@0"]) for each in items[1].calculations])
    private = PRIVATE.replace(assignment=PRIVATE.assignment.replace(items=[items[0], only_loss, items[2]]))
    invented = read_hand_ins([(with_lines(ANA, 1, {"p1@0": "1", "L@0": "0"}), "a.json")])
    assert mark_class(private, invented).scripts[0].questions[1].marks == 0


def test_zeros_earn_nothing():
    zeros = with_lines(ANA, 0, dict.fromkeys(simulated.ADALINE_LINES, "0"))
    lines = marked({"a.json": zeros}).scripts[0].questions[0].lines
    assert {(line.verdict, line.notes) for line in lines} == {("wrong", ())}
    first = next(each for each in simulated.students() if each.places(PRIVATE.assignment.id)[1] == 0)
    for typed, earned in {"0": 0, "0.2": 0.5, "a fifth": 0}.items():  # p1 is 0.1824
        result = marked({"a.json": with_lines(first, 1, {"p1@0": typed})})
        assert result.scripts[0].questions[1].marks == earned


@pytest.mark.parametrize(
    ("kind", "chosen", "verdict", "notes"),
    [
        ("choose", [0, 2], "right", ()),
        ("choose", [0, 1, 2], "wrong", ("not b",)),
        ("choose", [2], "wrong", ()),
        ("choose", [7], "unreadable", ("The answer names an option that does not exist.",)),
        ("order", [2, 0], "right", ()),
        ("order", [0, 2], "wrong", ()),
        ("match", [2, 1], "wrong", ("not b",)),
        ("match", [-1, 0], "wrong", ()),
        ("match", [-1, -1], "empty", ()),
    ],
)
def test_an_idea_must_be_wholly_right(kind, chosen, verdict, notes):
    idea = Idea(type=kind, text="", options=["a", "b", "c"], prompts=["x", "y"])
    (line,) = mark_idea(idea, IdeaKey(right=[2, 0], feedback=["not a", "not b", "not c"], why=""), chosen)
    assert (line.verdict, line.notes) == (verdict, notes)


def test_the_last_saved_file_counts_even_if_it_is_worse_or_comes_by_email():
    first = read_hand_ins([(zipped({simulated.moodle_name(1, ANA): ANA.hand_in(PRIVATE)}), "class.zip")])
    worse = Student("S00 12345", {"no bias"}).hand_in(PRIVATE, saved=2000)
    files = read_hand_ins([(worse, "late.json"), (worse, "late.json")], first)
    result = mark_class(PRIVATE, files)
    assert marks(result) == {"S0012345": 16}
    assert [remark.text for remark in result.remarks] == [
        "“late.json” counts in its place, because it was saved later. That file earns 16, and this one would earn 18."
    ]


def test_using_anothers_id_neither_lowers_their_mark_nor_takes_it():
    spoilt = ANA.hand_in(PRIVATE, answers=[], saved=9000)
    result = marked({"ana_11_501_a.json": ANA.hand_in(PRIVATE), "eve_12_502_a.json": spoilt})
    assert gradebook(result)[1:] == [[ANA.id, "", ANA.id, ANA.id, "", "18"]]
    assert remarks(result) == [
        ("duplicate", "eve_12_502_a.json", False),
        ("mismatched id", "ana_11_501_a.json", True),
        ("mismatched id", "eve_12_502_a.json", False),
    ]


def test_one_folder_with_two_ids_is_listed_and_both_are_marked():
    folder = "Ana Roy_5_assignsubmission_file_"
    result = marked({f"{folder}/a.json": ANA.hand_in(PRIVATE), f"{folder}/b.json": BEN.hand_in(PRIVATE)})
    assert marks(result) == {ANA.id: 18, BEN.id: 12}
    assert [kind for kind, *_ in remarks(result)] == ["mismatched id"] * 2
    assert not result.senders


@pytest.mark.parametrize(
    ("path", "kinds"),
    [
        ("Week-3-hand-in-jsmith (1).json", ["mismatched id"]),
        ("hand-in-1.json", []),
        ("s0099999.json", ["mismatched id"]),
        ("S0099999/hand-in-s0012345.json", ["mismatched id"]),
        ("Ana Roy s0099999_5_assignsubmission_file/a.json", ["mismatched id"]),
        ("royana_LATE_5_678_hand-in-s0012345-2.json", ["late"]),
        ("week 3, 2027/hand-in-S0012345 (1).json.txt", []),
        ("Ana Roy_5_assignsubmission_file_a.json", []),
        ("week 3\\a.json", []),
    ],
)
def test_what_a_name_shows(path, kinds):
    result = marked({path: ANA.hand_in(PRIVATE)})
    assert (marks(result), [kind for kind, *_ in remarks(result)]) == ({ANA.id: 18}, kinds)


def test_a_students_text_stays_text_in_the_gradebook():
    result = marked({"=cmd_5_assignsubmission_file/a.json": Student("@SUM(A1),x").hand_in(PRIVATE)})
    assert gradebook(result)[1] == ["'=cmd", "", "'@SUM(A1),x", "'@SUM(A1),x", "", "18"]


def test_nested_zips_are_opened_and_no_students_file_stops_the_others():
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"d.json": b"{}"})})})
    result = marked(
        {
            "Ana_5_assignsubmission_file/mine.zip": zipped({"folder/a.json": ANA.hand_in(PRIVATE)}),
            "ben.json": BEN.hand_in(PRIVATE).decode().encode("utf-16"),
            "large.zip": zipped({f"{number}.json": bytes(500_000) for number in range(101)}),
            "deep.zip": deep,
            "cut.zip": deep[:60],
            "bzip.zip": zipped({"a.json": ANA.hand_in(PRIVATE)}, zipfile.ZIP_BZIP2),
            "essay.docx": zipped({"[Content_Types].xml": b"", "word/document.xml": b""}),
            "scan.pdf": bytes(600_000),
            "questions.json": PRIVATE.assignment.model_dump_json(),
            "nobody.json": ANA.hand_in(PRIVATE, student="  "),
        }
    )
    assert marks(result) == {ANA.id: 18, BEN.id: 12}
    assert result.senders[ANA.id].name == "Ana"
    assert {path: kind for kind, path, _ in remarks(result)} == {
        **dict.fromkeys(["bzip.zip/a.json", "cut.zip", "nobody.json"], "damaged"),
        **dict.fromkeys(
            ["deep.zip/b.zip/c.zip", "essay.docx", "large.zip", "questions.json", "scan.pdf"], "other file"
        ),
    }


@pytest.mark.parametrize(("count", "size", "limit"), [(3_001, 0, "3,000 files"), (101, 500_000, "50 MB")])
def test_a_zip_past_a_limit_is_refused_at_once(count, size, limit):
    data = zipped({f"{number}.json": bytes(size) for number in range(count)})
    began = time.process_time()
    with pytest.raises(InputError, match=f"“class.zip”: there are more than {limit}"):
        read_hand_ins([(data, "class.zip")])
    assert time.process_time() - began < 0.5


SMALL_ZIP = zipped({"a.json": ANA.hand_in(PRIVATE)})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, len(SMALL_ZIP) - 1), st.binary(max_size=3))
def test_a_damaged_zip_is_marked_or_listed(place, replacement):
    data = SMALL_ZIP[:place] + replacement + SMALL_ZIP[place + 1 :]
    result = mark_class(PRIVATE, read_hand_ins([(data, "class.zip")]))
    assert marks(result) == {ANA.id: 18} or result.remarks


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(simulated.SOFTMAX_LINES), st.text("0123456789e-./, ^<", max_size=8)))
def test_any_typed_text_gets_a_mark_within_the_range(lines):
    assert 12 <= marks(marked({"a.json": with_lines(ANA, 1, lines)}))[ANA.id] <= 12 + len(lines)


def test_files_of_version_1_are_marked_as_they_were():
    folder = Path(__file__).parents[2]
    private = read_file(PrivateFile, (folder / "version-1-homework-private.json").read_bytes())
    result = mark_class(
        private, read_hand_ins([((folder / "version-1-hand-in.json").read_bytes(), "a.json")])
    )
    # One value is right in each calculation: 2.5 / 24, 5 / 10, 5 / 15 and 5 / 12. The ideas are wrong.
    assert [question.marks for question in result.scripts[0].questions] == [0.1, 0.5, 0.33, 0.42, 0, 0, 0]
    assert not result.remarks
