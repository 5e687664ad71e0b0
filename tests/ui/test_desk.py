from types import SimpleNamespace

from engine.kinds import find_kind
from ui.desk import Desk

KIND = find_kind("perceptron")


def view(kind, shares=("points", "labels")):
    return SimpleNamespace(kind=kind, shares=shares, also_shares=(), engine=KIND, presets=KIND.presets)


def test_undo_and_redo_walk_the_history_and_an_edit_ends_it():
    desk = Desk()
    sheet = desk.sheet(view("a"))
    for rate in (2, 3, 4):
        desk.change(sheet, sheet.problem.replace(rate=rate))
    desk.undo(sheet)
    desk.undo(sheet)
    desk.redo(sheet)
    assert sheet.problem.rate == 3
    desk.change(sheet, sheet.problem.replace(rate=9))
    desk.redo(sheet)
    assert sheet.problem.rate == 9


def test_a_refused_edit_changes_nothing_and_marks_its_control():
    desk = Desk()
    sheet = desk.sheet(view("a"))
    before = sheet.problem
    desk.attempt("rate", lambda: desk.change(sheet, before.replace(rate=0)))
    assert sheet.problem is before and str(desk.errors["rate"]) == "rate: must be greater than 0"


def test_shared_fields_follow_the_latest_edit_and_others_stay():
    desk = Desk()
    first, second, apart = desk.sheet(view("a")), desk.sheet(view("b")), desk.sheet(view("c", ()))
    desk.change(second, second.problem.replace(rate=7))
    desk.sheet(view("a"))
    desk.change(first, first.problem.replace(points=[[5, 5]], labels=[1]))
    assert (desk.sheet(view("b")).problem.points, second.problem.rate) == (((5, 5),), 7)
    assert len(desk.sheet(view("c", ())).problem.points) == len(apart.problem.labels) > 1


def test_history_is_bounded_but_a_large_problem_can_still_be_brought_back():
    desk = Desk()
    sheet = desk.sheet(view("a"))
    desk.change(sheet, sheet.problem.replace(points=[[0.123456, 1]] * 20_000, labels=[0] * 20_000))
    for rate in range(1, 6):
        desk.change(sheet, sheet.problem.replace(rate=rate))
    assert (len(sheet.past), sheet.past.pop().rate) == (1, 4)


def test_undo_and_redo_retrace_many_edits():
    desk = Desk()
    sheet = desk.sheet(view("a"))
    for rate in (1, 2, 1 / 3, 4):
        desk.change(sheet, sheet.problem.replace(rate=rate))
    seen = []
    for move in [desk.undo] * 3 + [desk.redo] * 3:
        move(sheet)
        seen.append(sheet.problem.rate)
    assert seen == [1 / 3, 2, 1, 2, 1 / 3, 4]


def test_undo_in_a_view_just_opened_keeps_the_shared_drawing():
    desk = Desk()
    first = desk.sheet(view("a"))
    desk.change(first, first.problem.replace(points=[[5, 5]], labels=[1]))
    desk.undo(desk.sheet(view("b")))
    assert desk.sheet(view("a")).problem.points == ((5, 5),)
