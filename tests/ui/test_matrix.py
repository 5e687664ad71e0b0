import pytest

from engine import InputError
from ui.editors.matrix import _edited


def pasted(lines, width):
    event = {"action": "set", "row": 0, "column": 0, "texts": [[line] for line in lines]}
    return _edited([[0.0] * width] * 2, event, "W", width, False, False)


@pytest.mark.parametrize(
    ("lines", "width", "values"),
    [
        (["0.5,2", "3,4"], 2, [[0.5, 2], [3, 4]]),
        (["1,2,3"], 3, [[1, 2, 3], [0, 0, 0]]),
        (["1,5", "2,5"], 1, [[1.5], [2.5]]),
        (["1,5"], 2, [[1.5, 0], [0, 0]]),
    ],
)
def test_a_comma_is_read_by_its_context(lines, width, values):
    assert pasted(lines, width) == values


def test_commas_that_could_be_either_are_refused():
    with pytest.raises(InputError, match="could be one number or two"):
        pasted(["1,2", "3,4"], 2)
