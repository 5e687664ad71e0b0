import numpy as np

from engine.topics.playground.data import DATA_TITLES
from engine.topics.playground.training import KIND
from tests.ui.visit import Visit


def test_no_example_has_the_name_of_a_data_set():
    assert not KIND.examples.keys() & DATA_TITLES.values()


def test_a_picture_shows_its_data_set_and_chooses_it():
    visit = Visit("playground", {"kind": "training", "data": "circle", "epochs": 1})
    pictures = visit.control("Data set")["pictures"]
    for dots, sign in zip(pictures["xor"]["dots"], (-1, 1), strict=True):
        x, y = np.reshape(dots["places"], (-1, 2)).T
        assert (sign * (x - 50) * (50 - y) >= 0).all() and len(x) > 30
    assert visit.choose("Data set", "XOR").problem["data"] == "xor"
