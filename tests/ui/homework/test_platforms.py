import re
from decimal import Decimal
from itertools import product
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine import InputError, progress
from engine.homework.format import Calculation, Idea, IdeaKey, Item
from engine.homework.setting import ALL, FINAL, Version, private_file
from engine.kinds import KINDS, validate
from engine.practice.diagnosis import DROPPED_TERM
from engine.practice.marking import mark
from engine.practice.questions import question_makers, random_question, set_question
from engine.typeset import Typeset
from tests.ui.homework.examples import SECRET, homework
from tests.ui.homework.platform_readers import Page, read_canvas, read_moodle
from ui.catalogue import TOPICS
from ui.homework import export_xml
from ui.homework.export_text import maths_html
from ui.homework.moodle import moodle_xml
from ui.homework.qti import qti_zip
from ui.homework.setting_ideas import homework_ideas

TYPES = [name for kind in KINDS for name in question_makers(kind)]
OUR_TAGS = {"div", "p", "br", "span", "em", "strong", "sub", "sup", "ul", "li", "img"}
OUR_TAGS |= {"table", "caption", "tr", "th", "td"}
SYNTAX = [
    *'{}~#/"\\=%:&<>[]$ \n\x00\x1b\ufffe日',
    "{1:NM:=1}",
    "{#1}",
    "[answer1]",
    "\\(x\\)",
    "$$",
    "&#125;",
]
SYNTAX += ["&amp;", "]]>", "<b>", "@@PLUGINFILE@@", "(y)", "word"]
odd_texts = st.lists(st.sampled_from(SYNTAX), max_size=8).map("".join)


def exports(*calculations):
    """The Moodle question and the Canvas item of the first version."""
    file = private_file(SECRET, "Week 3", [Item(title="Sums", marks=3, calculations=calculations)])
    return list(read_moodle(moodle_xml(file)).values())[-1][0], read_canvas(qti_zip(file))[1][0][3][0]


def asked_numbers(question, asked):
    lines = [part.line for part in question.solution.parts if part.line.name in asked]
    return [(line, number) for line in lines for number in np.asarray(line.value, float).ravel().tolist()]


def four_places(number):
    return f"{round(number, 4) + 0.0:.4f}"


def shown(text):
    return " ".join(re.sub("[\x00\x1b\ufffe]", " ", text).split())


def check_calculation(question, wanted):
    calculation = Version.of(question).calculation(wanted)
    cloze, item = exports(calculation)
    numbers = asked_numbers(question, calculation.asked)
    shares = dict.fromkeys(calculation.asked, 0)
    for place, (field, (line, number)) in enumerate(zip(cloze.fields, numbers, strict=True)):
        shares[line.name] += field.weight
        assert field.accepts(four_places(number)) and field.accepts(f"{number:.12f}")
        assert item.accepts(place, four_places(number))
        wrong = four_places(1.05 * number + (0.001 if number >= 0 else -0.001))
        assert not field.accepts(wrong) and not item.accepts(place, wrong)
        for one, other in product(field.alternatives, repeat=2):
            if one.is_right and not other.is_right:
                assert other.feedback and (one.ends[1] < other.ends[0] or other.ends[1] < one.ends[0])
    assert len(set(shares.values())) == 1
    for page in (cloze.page, item.page):
        assert shown(question.exercise.text) in page.text
        assert all(given.title in page.text for given in question.exercise.givens)
        assert len(page.formulas) == len(calculation.asked) and page.tags <= OUR_TAGS
    assert cloze.page.images == [f"@@PLUGINFILE@@/{name}" for name in cloze.files]
    assert item.pictures == list(cloze.files.values())
    assert all(fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg" for svg in item.pictures)
    assert len(cloze.feedback.formulas) >= 2 * len(question.solution.parts)
    assert cloze.feedback.text == item.feedback["general_fb"].text


@pytest.mark.parametrize("kind", TYPES)
def test_every_type_of_question_marks_its_own_answers(kind):
    for difficulty, wanted in ((1, ALL), (2, FINAL), (3, ALL)):
        check_calculation(random_question(kind, difficulty, 0), wanted)


@pytest.mark.slow
@given(st.sampled_from(TYPES), st.integers(1, 3), st.integers(0, 10**6), st.data())
def test_moodle_agrees_with_our_marking_on_roundings_and_mistakes(kind, difficulty, seed, data):
    question = random_question(kind, difficulty, seed)
    lines = [part.line for part in question.solution.parts if not np.ndim(part.line.value)]
    if not lines:
        return
    line = data.draw(st.sampled_from(lines))
    [field] = exports(Calculation(problem=question.problem, asked=[line.name]))[0].fields

    def ours(typed):
        return mark(question.solution, {line.name: typed})[line.name]

    for digits in (2, 3, 4, 6):
        typed = f"{Decimal(f'{float(line.value):.{digits - 1}e}'):f}"
        assert field.accepts(typed) or ours(typed).verdict != "right"
    for mistake in (each for each in field.alternatives if not each.is_right):
        marked = ours(mistake.answer.partition(":")[0])
        # Our marking also tries a mistake in each single earlier line, and prefers that cause.
        if marked.verdict == "wrong" and marked.notes and mistake.feedback != DROPPED_TERM:
            assert any(shown(note) in Page(mistake.feedback).text for note in marked.notes)


def softmax(*logits):
    return set_question(validate({"kind": "softmax", "logits": logits}))


def test_a_softmax_worked_with_a_calculator():
    question = softmax(1, 2)
    cloze, item = exports(Version.of(question).calculation())
    e, _, total, first, *_ = cloze.fields
    assert all(map(e.accepts, ("2.718281828", "2.7183", "2.718", "2.72", "2.7")))
    assert not any(map(e.accepts, ("3", "2.73", "2.69", "2.715")))
    assert total.accepts("10.1074")  # 2.7183 + 7.3891, where the exact sum is 10.10734
    assert item.accepts(2, "10.1074") and item.accepts(2, "10.1073") and not item.accepts(2, "10.3")
    assert "logits are divided by their sum" in first.matching("0.3333").feedback
    assert first.matching("-0.2689").feedback == "A sign is flipped."


def test_one_value_is_a_numerical_question_in_canvas_unless_it_is_tiny():
    def only_first_probability(*logits):
        version = Version.of(softmax(*logits))
        return exports(Calculation(problem=version.problem, asked=[version.values[3].name]))

    _, item = only_first_probability(1, 2)
    assert item.type == "numerical_question" and item.accepts(0, "0.268941") and not item.accepts(0, "0.28")
    cloze, item = only_first_probability(-5, 5)  # 1 / (1 + e¹⁰) = 0.0000453979
    assert item.type == "fill_in_multiple_blanks_question"
    assert item.accepts(0, "0.000045") and item.accepts(0, "0.0000") and not item.accepts(0, "0.0002")
    assert cloze.fields[0].accepts("0.0000454") and not cloze.fields[0].accepts("0.00006")


@pytest.mark.slow
@pytest.mark.parametrize("page", [entry.stem for entry in TOPICS])
def test_every_question_on_ideas_has_its_key(page):
    names = homework_ideas(page, True)
    file = homework((), names, versions=1)
    clozes = [cloze for each in read_moodle(moodle_xml(file)).values() for cloze in each]
    groups = read_canvas(qti_zip(file))[1]
    for question, [key], cloze, (*_, [item]) in zip(
        file.assignment.items, file.keys, clozes, groups, strict=True
    ):
        [idea] = question.ideas
        right = [at for field in cloze.fields for at, each in enumerate(field.alternatives) if each.is_right]
        assert right == list(sorted(key.right) if idea.type == "choose" else key.right)
        offered = list(next(iter(item.choices.values())).values())
        assert [offered.index(text) for text in item.right] == right
        assert (
            (cloze.fields[0].type == "MULTIRESPONSE")
            == idea.several
            == (item.type == "multiple_answers_question")
        )
        assert len(cloze.files) == len(item.pictures) == bool(idea.problem)
        seen = cloze.page.text + " ".join(Page(each.answer).text for each in cloze.fields[0].alternatives)
        assert all(re.sub(r"[_^]\{([^}]*)\}", r"\1", text) in seen for text in (idea.text, *idea.options))


def test_each_question_is_a_category_or_group_with_all_its_versions():
    file = homework(("pagerank", "paa"), versions=3)
    shares = []
    with progress.listening(shares.append):
        categories = read_moodle(moodle_xml(file))
    folder = ("top", f"Week 3 ({file.assignment.id[:6]})")
    assert {path: len(each) for path, each in categories.items()} == {
        folder: 0,
        (*folder, "01. pagerank (5 marks)"): 3,
        (*folder, "02. paa (5 marks)"): 3,
    }
    assert shares[-1] == 1
    settings, groups = read_canvas(data := qti_zip(file))
    assert [group[:3] for group in groups] == [("pagerank", 1, 5), ("paa", 1, 5)]
    items = [item for *_, each in groups for item in each]
    assert len({item.name for item in items}) == len({item.pictures[0] for item in items}) == 6
    assert settings["points_possible"] == "10" and data == qti_zip(file)


@pytest.mark.slow
@given(odd_texts)
@example("")
@example("/ends in a backslash\\")
def test_odd_text_stays_text(text):
    calculation = Version.of(softmax(1, 2)).calculation(FINAL, f"Start {text}")
    key = IdeaKey(right=[1], feedback=[text, text], why=text)
    items = [
        Item(title=text, marks=1, calculations=[calculation]),
        Item(title=text, marks=1, ideas=[Idea(type="choose", text=text, options=[text, f"{text}!"])]),
        Item(title=text, marks=1, ideas=[Idea(type="match", text=text, options=[text, "b"], prompts=[text])]),
    ]
    file = private_file(SECRET, text, items, [[], [key], [key]], instructions=text)
    categories = read_moodle(moodle_xml(file))
    assert [len(path) for path in categories] == [2, 3, 3, 3]
    name = shown(text).replace("<", "＜").replace(">", "＞")
    assert all(name in shown(part) and "<" not in part for path in categories for part in path[1:])
    _, [sums], [choice], [match] = categories.values()
    assert [len(each.fields) for each in (sums, choice, match)] == [len(calculation.asked), 1, 1]
    wrong, right = choice.fields[0].alternatives
    assert right.is_right and Page(right.answer).text == shown(f"{text}!")
    assert Page(wrong.feedback).text == shown(text)
    assert "@@" not in sums.source + choice.source and "(y)" not in choice.source
    settings, groups = read_canvas(qti_zip(file))
    assert Page(settings["description"]).text == shown(text)
    pages = [each.page for each in (sums, choice, match, *(group[3][0] for group in groups))]
    assert [len(page.formulas) for page in pages] == [len(calculation.asked), 0, 0] * 2
    assert all(shown(text) in page.text and page.tags <= OUR_TAGS for page in pages)


@given(odd_texts)
def test_a_label_cannot_end_its_formula(label):
    [formula] = Page(maths_html(Typeset(("p(#)", "", "", ""), [label]))).formulas
    assert formula.endswith(r")\)")
    assert not re.search(
        r"[{}#$%&_~^\\]", re.sub(r"\\text\{[^{}\\]*\}|\\hat\{\\ \}|\{\\sim\}|\\[a-z]+|\\.", "", formula[5:-4])
    )


def test_odd_names_of_nodes_reach_the_tables_and_the_diagram():
    nodes = ["{1:NM:=1}", "a\\)<b>&", "[answer1]"]
    graph = {"nodes": nodes, "edges": [nodes[:2], nodes[1:], nodes[::-2], nodes[::2]]}
    question = set_question(validate({"kind": "pagerank", "graph": graph, "iterations": 1}))
    check_calculation(question, ALL)
    [svg] = exports(Version.of(question).calculation())[0].files.values()
    assert "<b>" in "".join(fromstring(svg).itertext())


@pytest.mark.parametrize("export", [moodle_xml, qti_zip])
def test_too_large_an_export_is_refused_before_the_work(export, monkeypatch):
    monkeypatch.setattr(export_xml, "MAX_BYTES", 100_000)
    calculation = Version.of(softmax(1, 2)).calculation()
    file = private_file(SECRET, "", [Item(title="", marks=1, calculations=[calculation] * 200)])
    shares = []
    with progress.listening(shares.append), pytest.raises(InputError, match="fewer versions"):
        export(file)
    assert not shares


def test_files_that_cannot_be_exported_are_refused():
    problem = softmax(1, 2).problem
    with pytest.raises(InputError, match="“absent”, which is not a line"):
        exports(Calculation(problem=problem, asked=["absent"]))
    with pytest.raises(InputError, match="too long for Canvas"):
        exports(Version.of(softmax(1, 2)).calculation(ALL, "<" * 4000))
    idea = Idea(type="choose", text="Which?", options=["a", "b"])
    file = private_file(
        SECRET, "", [Item(title="", marks=1, ideas=[idea])], [[IdeaKey(right=[2], feedback=[], why="")]]
    )
    with pytest.raises(InputError, match="does not fit"):
        moodle_xml(file)
