import pytest

from tests.ui.ideas.documented import DOCUMENTED
from ui.ideas import bank
from ui.ideas.question import draw_question
from ui.printing.ideas import printable_ideas


@pytest.fixture
def questions(monkeypatch):
    """The documented examples take the place of the topics' files. A test may add to them."""
    specs = dict(DOCUMENTED)
    monkeypatch.setattr(
        bank, "questions_of", lambda page: {n: s for n, s in specs.items() if n.startswith(f"{page}/")}
    )
    for cache in (draw_question, printable_ideas):
        cache.cache_clear()
    yield specs
    for cache in (draw_question, printable_ideas):
        cache.cache_clear()
