import re

import pytest

from engine.practice.questions import random_question
from ui.classroom.rows import cell_text
from ui.classroom.topics import question_topics
from ui.ideas.diagrams import calculation_diagram, diagram_for
from ui.ideas.stills import selectors

# Not an index, as in "neuron 2", "#2", "x_{2}" or the heading "2: sigmoid".
NUMBER = r"(?<![\d.#{])(?<!neuron )(?<!unit )[−-]?\d+(?:\.\d+)?(?![\d:])"
WITH_A_DIAGRAM = {
    "mp_network",
    "perceptron",
    "backprop",
    "hopfield",
    "bptt",
    "lstm",
    "pagerank",
    "hits",
    "paa",
}


def numbers_in(texts):
    return {float(number.replace("−", "-")) for text in texts for number in re.findall(NUMBER, text)}


@pytest.mark.parametrize("kind", question_topics())
def test_a_diagram_shows_only_numbers_that_the_question_gives(kind):
    for difficulty in (1, 2, 3):
        question = random_question(kind, difficulty, 5)
        panel, exercise = calculation_diagram(question.problem), question.exercise
        if panel is None:
            assert kind not in WITH_A_DIAGRAM
            continue
        cells = [cell_text(cell) for given in exercise.givens for row in given.rows for cell in row]
        counts = set(range(1, 1 + max(len(given.rows) for given in exercise.givens)))
        shown = numbers_in(
            name for mark in panel.marks for name in selectors(mark) if name.startswith("text:")
        )
        assert shown <= numbers_in([exercise.text, *cells]) | counts or kind == "q_learning"  # its rewards
        assert not re.search(r"'(tip|handle|pick|\$each)'", str(diagram_for(question.problem)))
