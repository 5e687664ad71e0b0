from tests.ui.visit import Visit


def times(visit):
    return [one["time"] for one in visit.problem["inputs"]]


def test_the_spacing_decides_whether_the_inputs_add_up():
    inputs = [{"time": time, "strength": 0.07} for time in (20, 4, 9)]
    visit = Visit("membrane", {"kind": "summation", "inputs": inputs})
    assert visit.control("Mean time")["value"] == 8
    assert times(visit.use("Mean time", value=0.5)) == [4, 4.5, 5]
    assert times(visit.use("Mean time", value=7)) == [4, 11, 18]


def test_inputs_that_would_be_too_late_start_earlier():
    inputs = [{"time": time, "strength": 0.07} for time in (14, 15, 16)]
    visit = Visit("membrane", {"kind": "summation", "inputs": inputs})
    assert times(visit.use("Mean time", value=8)) == [10, 18, 26]


def test_one_input_has_no_spacing():
    visit = Visit("membrane", {"kind": "summation", "inputs": [{"time": 3, "strength": 0.1}]})
    assert "at least two" in visit.use("Mean time", value=2).messages[0]
    assert times(visit) == [3]
