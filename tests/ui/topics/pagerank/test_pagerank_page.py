"""Exercises entered through the page's controls, and the search for a node."""

import pytest

import engine
from tests.ui.visit import Visit

THREE_PAGES = "A -> B\nA -> C\nB -> C\nC -> A"


def entered(links, page="pagerank"):
    visit = Visit(page)
    visit.load("Paste or upload a graph", links)
    return visit


def notes(visit):
    return " ".join(spec["label"] for spec in visit.controls if spec["type"] == "note")


def test_three_iterations_from_ones():
    """From www.cs.utexas.edu/users/novak/cs314311.html."""
    visit = entered(THREE_PAGES).choose("The ranks add up to", "ranks start at 1").type("Iterations", "3")
    assert engine.solve(visit.problem).answer["scores"] == pytest.approx([1.0541875, 0.72853125, 1.21728125])
    assert visit.view("methods").problem["iterations"] == 3
    visit.view("ranks").type("Iterations", "")
    assert engine.solve(visit.problem).answer["scores"] == pytest.approx([1.16337, 0.64443, 1.1922], abs=1e-4)


def test_thirteenths_by_inversion():
    """From seo-option.blogspot.com/2008/03/google-pagerank-charateristic-4.html."""
    visit = (
        entered(THREE_PAGES).choose("The ranks add up to", "ranks start at 1").type("Damping factor c", "0.5")
    )
    answer = engine.solve(visit.choose("Method", "Matrix inversion").problem).answer
    assert answer["exact_scores"] == ["14/13", "10/13", "15/13"]


def test_one_iteration_without_jumps():
    """From vchaudhri.github.io/KG_Course/questions/exercise_06_02.html."""
    visit = entered("A -> B\nA -> C\nB -> A\nC -> B").type("Damping factor c", "1").type("Iterations", "1")
    assert engine.solve(visit.problem).answer["scores"] == pytest.approx([0.33, 0.5, 0.17], abs=0.005)


@pytest.mark.parametrize("text", ["0", "1.5", "many"])
def test_a_bad_count_is_refused(text):
    assert Visit("pagerank").type("Iterations", text).messages[0].startswith("Iterations")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" home ", "Home has PageRank 0.57447, position 1 of 3"),
        ("page", "Several names match: Page 1 and Page 2"),
        ("e 2", "Page 2 has PageRank"),
        ("other", "No node is called “other”"),
    ],
)
def test_the_search_for_a_node(text, words):
    assert words in notes(entered("Page 1 -> Home\nPage 2 -> Home").type("Find a node", text))


def test_the_search_in_hits():
    assert "B has authority score 1 and hub score 0" in notes(
        entered("A -> B", "hits").type("Find a node", "B")
    )
