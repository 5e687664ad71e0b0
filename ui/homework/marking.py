"""Marking homework."""

from ui.session.session import Page, Screen


class MarkingPage(Page):
    def draw(self) -> Screen:
        return Screen({"module": "homework_mark", "controls": []})


PAGE = MarkingPage
