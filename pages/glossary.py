"""The course's terms, each with its definition and a link to the step that shows it."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

from ui.catalogue import TITLES
from ui.glossary import Term, all_terms
from ui.session.session import Page, Screen


def _link(term: Term) -> str:
    step = {} if term.step is None else {"step": term.step}
    return f"{term.topic}?{urlencode({'view': term.view, 'example': term.example or 1, **step})}"


@cache
def _terms() -> list[dict[str, Any]]:
    return [
        {
            "name": term.name,
            "also": term.also,
            "definition": term.definition,
            "topic": TITLES[term.topic],
            "href": _link(term),
        }
        for term in all_terms()
    ]


class GlossaryPage(Page):
    def draw(self) -> Screen:
        return Screen({"module": "glossary", "terms": _terms()})


PAGE = GlossaryPage

if __name__ == "__main__":
    from ui.host.shell import run

    run()
