import re
from collections import Counter

import pytest

from ui.catalogue import TOPICS
from ui.glossary import all_terms, terms_of
from ui.session.following import find_topic
from ui.solving import solved

STEMS = [entry.stem for entry in TOPICS]


@pytest.mark.parametrize("topic", STEMS)
def test_each_term_is_defined_once_and_in_one_plain_sentence(topic):
    uses = Counter(name for term in all_terms() for name in {name.casefold() for name in term.names})
    assert terms_of(topic)
    for term in terms_of(topic):
        assert [name for name in term.names if uses[name.casefold()] > 1] == [], "defined twice"
        assert term.definition.endswith("."), term.name
        assert not re.search(r"[a-z)\d][.?!] [A-Z]|[$\\\n]", term.definition), term.name


@pytest.mark.slow
@pytest.mark.parametrize("topic", STEMS)
def test_each_term_names_a_step_that_exists(topic):
    views = find_topic(topic).views
    for term in terms_of(topic):
        assert term.view in views, term.name
        examples = views[term.view].engine.examples
        assert not term.example or term.example in examples, term.name
        if term.step is not None:
            assert 0 <= term.step < solved(examples[term.example or next(iter(examples))]).steps, term.name
