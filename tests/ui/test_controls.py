from types import SimpleNamespace

import pytest

from engine import InputError
from ui.editors.controls import refitted, type_numbers, type_sizes
from ui.editors.plain_points import erase_point, move_point, point_handle
from ui.scene import Gesture


def entered(control, text):
    """The changes that typing `text` in a control's box asks for."""
    writers = []
    form = SimpleNamespace(
        problem=SimpleNamespace(hidden=()),
        text=lambda _name, _label, _value, write, **_: writers.append(write),
    )
    control(form, "hidden", "Label")
    return writers[0](form.problem, text)["hidden"]


@pytest.mark.parametrize("text", ["8 4", "8, 4", "8,4", "8-4", " 8 – 4;"])
def test_sizes_may_be_parted_in_any_usual_way(text):
    assert entered(type_sizes, text) == [8, 4]


@pytest.mark.parametrize("text", ["-3", "8, -4", "2.5", "four", "9" * 5000])
def test_what_is_no_size_is_refused(text):
    with pytest.raises(InputError, match="whole number"):
        entered(type_sizes, text)


def test_a_bad_number_is_reported_by_its_field_and_place():
    assert entered(type_numbers, "1, −2; 1/4") == [1, -2, 0.25]
    with pytest.raises(InputError, match="hidden, value 2"):
        entered(type_numbers, "1 x")


def test_a_refitted_matrix_keeps_what_has_a_place():
    assert refitted([[1, 2, 3]], 2, 2, 9) == [[1, 2], [9, 9]]


def test_a_gesture_finds_its_point_after_an_earlier_one_was_erased():
    problem = SimpleNamespace(points=((1, 1), (2, 2)), labels=(0, 1))
    stale = Gesture(point_handle(1, (1, 1)).key, x=5, y=6)
    assert move_point(problem, stale) == {"points": [(5, 6), (2, 2)]}
    assert erase_point(problem, stale, ["points", "labels"]) == {"points": ((2, 2),), "labels": (1,)}
