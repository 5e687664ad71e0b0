import pytest

from engine import InputError
from tests.ui.visit import Visit

EXERCISE = "x1,x2,x3,t\n1,-2,0,-1\n0,1.5,-0.5,-1\n-1,1,0.5,1\n"
LARGE = "id,a,b,c,class\n" + "".join(f"{k},{k % 2},{k % 3},{k % 4},{k % 2}\n" for k in range(1, 31))


@pytest.mark.parametrize("view", ["rule", "table", "separable", "adaline"])
def test_an_exercise_keeps_all_its_inputs(view):
    visit = Visit("perceptron", view=view)
    assert "“x3” as x₃" in visit.load("Load a table", EXERCISE)
    assert visit.problem["points"] == [[1, -2, 0], [0, 1.5, -0.5], [-1, 1, 0.5]]
    assert not visit.header["unsolved"]


def test_a_large_table_starts_with_two_inputs_and_takes_those_chosen():
    visit = Visit("perceptron")
    assert "not used: “c”" in visit.load("Load a table", LARGE)
    assert visit.problem["features"] == ["a", "b"]
    for chosen, third_point in ((["c", "a", "b"], [3, 1, 0]), (["c"], [3])):
        visit.load("Load a table", LARGE, Input_columns=chosen)
        assert visit.problem["points"][2] == third_point and len(visit.problem["weights"]) == len(chosen)
    with pytest.raises(InputError, match="choose from 1 to 20"):
        visit.load("Load a table", LARGE, Input_columns=[])


def test_a_view_that_needs_a_plane_takes_two_inputs():
    visit = Visit("perceptron", view="madaline")
    visit.load("Load a table", EXERCISE)
    assert visit.problem["features"] == ["x1", "x2"]
