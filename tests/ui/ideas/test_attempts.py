"""Answering questions on ideas, by the events that the browser sends."""

import json
import re
from itertools import product

import networkx as nx
import numpy as np
import pytest
from pydantic import ValidationError

from engine import InputError
from tests.ui.ideas.documented import DOCUMENTED
from ui.ideas.attempt import IdeaAttempt
from ui.ideas.bank import idea_names, read_questions
from ui.ideas.question import draw_question

pytestmark = pytest.mark.usefixtures("questions")

RELU, PHASES, LOSSES = "activations/why-a-relu-dies", "membrane/phases-of-a-spike", "losses/losses-to-tasks"
NAND, OUTRANK = "perceptron/build-nand", "pagerank/c-outranks-a"
SEVERAL = """[even]
type = "choose"
several = true
text = "Which are even?"
why = "They are multiples of 2."
view = "loss"
options = [{ each = "range(1, 5)", text = "{{item}}", right = "item % 2 == 0", feedback = "{{item}} is odd." }]
"""


def do(attempt, action, feedback=True, **details):
    attempt.handle({"id": attempt.id, "do": action, **details}, feedback)
    return json.loads(json.dumps(attempt.header(feedback)))


def places(attempt, *starts):
    options = attempt.header()["options"]
    return [next(at for at, text in enumerate(options) if text.startswith(start)) for start in starts]


def check(attempt, *starts):
    do(attempt, "answer", answer=places(attempt, *starts))
    return do(attempt, "check")


def type_weights(attempt, values):
    for column, value in enumerate(values):
        do(
            attempt,
            "edit",
            edit={"action": "control", "name": "weights", "cell": f"0,{column}", "text": str(value)},
        )


def draw_on(attempt, tool, action, **gesture):
    return do(attempt, "edit", edit={"action": action, "tool": tool, "gesture": gesture})


def test_a_wrong_choice_gets_its_own_feedback_and_a_second_try_that_earns_no_mark():
    attempt = IdeaAttempt(RELU, 1)
    header = check(attempt, "Its output is negative")
    assert list(header["faults"].values()) == ["ReLU is max(0, z), which is never negative."]
    assert "solution" not in header and header["answer"] == []
    assert "already tried" in check(attempt, "Its output is negative")["notice"] and not attempt.is_finished
    header = check(attempt, "Its derivative")
    assert header["verdict"] == "right" and not attempt.is_known and attempt.mistakes
    assert header["solution"]["links"][0][1].startswith("activations?p=")


def test_two_wrong_choices_end_the_question_and_later_events_change_nothing():
    attempt = IdeaAttempt(RELU, 1)
    check(attempt, "Its weights")
    header = check(attempt, "Its output is too")
    assert header["solution"]["key"] == places(attempt, "Its derivative") and len(header["faults"]) == 2
    assert check(attempt, "Its derivative") == header


@pytest.mark.parametrize("name", [RELU, LOSSES])
def test_checking_an_unfinished_answer_costs_no_try(name):
    attempt = IdeaAttempt(name, 0)
    assert "Choose an answer" in do(attempt, "check")["notice"] and not attempt.wrong


@pytest.mark.parametrize("answer", [[9], [-1], [0, 1], [0, 0, 1, 2]])
@pytest.mark.parametrize("name", [RELU, PHASES, LOSSES])
def test_an_answer_that_does_not_fit_is_ignored(name, answer):
    attempt = IdeaAttempt(name, 0)
    do(attempt, "answer", answer=answer)
    assert not attempt.is_answered


def test_in_an_exam_nothing_is_marked_until_the_end():
    attempt = IdeaAttempt(RELU, 2)
    for start in ("Its weights", "Its derivative"):
        do(attempt, "answer", False, answer=places(attempt, start))
        for action in ("check", "reveal"):
            header = do(attempt, action, False)
            assert not (header["faults"] or header["status"] or header["can_check"] or "solution" in header)
    attempt.finish()
    assert attempt.is_known


def test_only_the_item_that_must_move_is_marked():
    attempt = IdeaAttempt(PHASES, 0)
    header = check(attempt, "Hyper", "A stimulus", "Depol", "Repol")
    assert [*map(int, header["faults"])] == places(attempt, "Hyper")
    assert check(attempt, "A stimulus", "Depol", "Repol", "Hyper")["verdict"] == "right"


def test_matching_marks_each_row():
    attempt = IdeaAttempt(LOSSES, 3)
    right = {"price": "L1", "length": "L2", "spam": "Log"}
    rows = [next(word for word in right if word in prompt) for prompt in attempt.header()["prompts"]]
    header = check(attempt, *((right | {"spam": "L0"})[row] for row in rows))
    assert list(header["faults"]) == [str(rows.index("spam"))]
    assert check(attempt, *map(right.get, rows))["verdict"] == "right"


def test_all_of_several_right_options_are_needed(questions):
    questions["losses/even"] = read_questions(SEVERAL)["even"]
    assert "missing" in check(IdeaAttempt("losses/even", 0), "2")["remarks"][0]
    assert list(check(IdeaAttempt("losses/even", 0), "2", "3", "4")["faults"].values()) == ["3 is odd."]
    assert check(IdeaAttempt("losses/even", 0), "4", "2")["verdict"] == "right"


def test_the_right_option_takes_every_place_about_equally():
    counts = np.bincount([draw_question(RELU, seed).key[0] for seed in range(200)])
    assert len(counts) == 4 and counts.min() > 30


def test_the_highest_rank_is_that_of_networkx():
    for seed in range(10):
        question = draw_question("pagerank/highest-rank", seed)
        graph = nx.DiGraph([edge[:2] for edge in question.problem.graph.edges])
        graph.add_nodes_from(question.problem.graph.nodes)
        ranks = nx.pagerank(graph, question.problem.damping)
        assert question.options[question.key[0]].text == max(ranks, key=ranks.get)


@pytest.mark.parametrize("name", DOCUMENTED)
def test_what_is_sent_holds_no_answer(name):
    attempt = IdeaAttempt(name, 0)
    sent, question = json.dumps(attempt.header(), ensure_ascii=False), attempt.question
    secrets = [question.why, *(part.feedback for part in (*question.options, *question.prompts))]
    assert not [text for text in secrets if text and text in sent]
    if name == "membrane/point-at-the-terminals":
        assert not re.search("terminal|soma|dendrite", sent, re.I)


def test_exactly_the_weights_that_compute_nand_are_right():
    question, found = draw_question(NAND, 0), 0
    for w1, w2, b in product([-2, -1, 0, 1], [-2, -1, 1], [-1, 0, 1, 2, 2.5]):
        works = all((w1 * x1 + w2 * x2 + b >= 0) != (x1 and x2) for x1, x2 in product([0, 1], repeat=2))
        assert works == (not question.faults(question.problem.replace(weights=[w1, w2], bias=b)))
        found += works
    assert found > 2


def test_a_build_task_can_be_tried_many_times_and_unreadable_text_is_not_marked():
    attempt = IdeaAttempt(NAND, 0)
    for _ in range(3):
        assert "(0, 0)" in do(attempt, "check")["remarks"][0]
    type_weights(attempt, [-3, -2, "three"])
    assert "marked in red" in do(attempt, "check")["notice"]
    type_weights(attempt, [-3, -2, 3])
    assert do(attempt, "check")["verdict"] == "right" and attempt.is_known


def test_a_graph_is_built_with_the_offered_tools_only():
    attempt = IdeaAttempt(OUTRANK, 0)
    assert draw_on(attempt, "Node", "space", x=100, y=100)["notice"] and not attempt.is_answered
    draw_on(attempt, "Erase", "mark", key="D")
    draw_on(attempt, "Erase", "mark", key="C")
    assert do(attempt, "check")["verdict"] == "again"
    do(attempt, "edit", edit={"action": "restart"})
    for source in "BD":
        draw_on(attempt, "Erase", "mark", key=[source, "A"])
        draw_on(attempt, "Edge", "connect", key=source, other="C")
    draw_on(attempt, "Erase", "mark", key=["C", "A"])
    assert do(attempt, "check")["remarks"] == ["Keep the link from C to A."]
    do(attempt, "edit", edit={"action": "undo"})
    assert do(attempt, "check")["verdict"] == "right"


def test_a_field_that_the_task_fixes_cannot_be_edited(questions):
    questions[NAND] = questions[NAND].model_copy(update={"may_change": ("weights",)})
    attempt = IdeaAttempt(NAND, 0)
    type_weights(attempt, [-1, -1, 1.5])
    assert (attempt.bench.problem.weights, attempt.bench.problem.bias) == ((-1, -1), -0.5)


def test_a_stored_attempt_comes_back_whole():
    ordered, built = IdeaAttempt(PHASES, 4), IdeaAttempt(NAND, 4)
    check(ordered, "Hyper", "A stimulus", "Depol", "Repol")
    type_weights(built, [-1, -1, 1.5])
    for attempt in (ordered, built):
        again = IdeaAttempt.restored(json.loads(json.dumps(attempt.saved())))
        assert again.header() | {"undo": 0} == attempt.header() | {"undo": 0}


def test_version_1_opens_and_keeps_its_mark_when_the_options_have_changed():
    saved = {"version": 1, "name": RELU, "seed": 7, "id": "a", "wording": 0, "answer": [3], "built": ""}
    saved |= {"wrong": [], "is_finished": True, "is_known": True}
    attempt = IdeaAttempt.restored(saved)
    assert attempt.is_known and attempt.header()["verdict"] == "right"
    assert not IdeaAttempt.restored(saved | {"is_finished": False, "is_known": False}).is_answered
    for damage in ({"name": "activations/gone"}, {"name": "../x"}, {"seed": -1}, {"version": 9}):
        with pytest.raises(InputError):
            IdeaAttempt.restored(saved | damage)


def test_extras_are_left_out_unless_asked_for(questions):
    questions[RELU] = questions[RELU].model_copy(update={"extra": True})
    assert (idea_names("activations"), idea_names("activations", extras=True)) == ([], [RELU])


@pytest.mark.parametrize(("old", "new"), [(', feedback = "{{item}} is odd."', ""), ("several", "sevral")])
def test_a_mistake_in_a_file_is_refused(old, new):
    with pytest.raises(ValidationError):
        read_questions(SEVERAL.replace(old, new))
