"""Doing homework."""

from ui.session.session import Page, Screen


class DoingPage(Page):
    def draw(self) -> Screen:
        return Screen({"module": "homework_do", "controls": []})


PAGE = DoingPage
