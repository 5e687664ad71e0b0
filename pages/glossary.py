"""The course's terms, each with its definition and a link to the step that shows it."""

from functools import cache
from typing import Any

from ui.catalogue import TITLES
from ui.glossary import all_terms
from ui.session.session import Page, Screen


@cache
def _terms() -> list[dict[str, Any]]:
    return [
        {
            "name": term.name,
            "also": term.also,
            "definition": term.definition,
            "topic": TITLES[term.topic],
            "href": term.link,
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
