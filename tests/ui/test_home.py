"""What the home page sends: the course, what its search can find, and the standing in each topic."""

import json
import random
import subprocess
import sys
import zlib
from importlib import import_module

import pytest

from tests.ui.visit import Visit
from ui.catalogue import TOPICS
from ui.classroom.syllabus import syllabus
from ui.session.session import Address, Session

COLD_START = """
import sys
from ui.session.session import Address, Session
session = Session()
session.respond(Address(""), [])
loaded = lambda: print(*sorted(name for name in sys.modules if name.startswith(("pages.", "streamlit"))))
loaded()
result = {"version": 3, "id": "a", "time": 1, "topic": "hits", "question": "hits", "earned": 1, "total": 1}
event = {"visit": session.visit, "number": 1, "address": [""], "stored": 0, "parts": []}
session.respond(Address(""), [event | {"action": "record", "entries": [result]}])
loaded()
"""


def course():
    return json.loads(zlib.decompress(Session().respond(Address(""), []).scene))


def test_a_new_server_loads_only_the_topics_that_the_student_has_practised():
    assert subprocess.check_output([sys.executable, "-c", COLD_START], text=True) == "\npages.hits\n"


@pytest.mark.slow
def test_the_search_has_every_view_of_every_page():
    topics = course()["topics"]
    assert [topic["stem"] for topic in topics] == [entry.stem for entry in TOPICS]
    for topic in topics:
        views = import_module(f"pages.{topic['stem']}").VIEWS
        expected = {(view.title, view.question, f"{topic['stem']}?view={view.name}") for view in views}
        assert {tuple(view.values()) for view in topic["views"]} == expected


def test_the_search_has_the_links_of_the_glossary():
    links = {term["name"]: term["href"] for term in Visit("glossary").header["terms"]}
    assert {term["name"]: term["href"] for term in course()["terms"]} == links


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_each_standing_is_the_one_on_the_map_in_practice(seed):
    rng = random.Random(seed)
    questions = [(topic, name) for topic, pool in syllabus(True).items() for name in pool.names]
    entries = [None, {"version": 3}]  # these two are damaged
    for number, (topic, name) in enumerate(rng.sample(questions, 200)):
        marks = {"earned": rng.choice([1, 4, 4]), "total": 4}
        entries.append(
            {"version": 3, "id": str(number), "time": number, "topic": topic, "question": name} | marks
        )
    groups = Visit("practice").send("record", entries=entries).header["map"]["groups"]
    on_map = [topic for group in groups for topic in group["topics"] if topic["recent"]]
    at_home = Visit("").send("record", entries=entries).header["standings"]
    assert [{name: each[name] for name in on_map[0]} for each in at_home if each["recent"]] == on_map


def test_a_clicked_link_shows_its_own_numbers_and_going_back_shows_the_edited_ones():
    visit = Visit("perceptron", example="1")
    link, own = visit.address, visit.problem
    edited = visit.type("Learning rate", "0.123").problem
    assert edited != own
    assert visit.open("").open("perceptron", example="1").problem == edited
    visit.open("").session.followed = link
    assert visit.open("perceptron", example="1").problem == own
    visit.type("Learning rate", "0.123")
    assert visit.open("").open("perceptron", example="1").problem == edited
