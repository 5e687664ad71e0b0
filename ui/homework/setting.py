"""Setting homework."""

from ui.session.session import Page, Screen


class SettingPage(Page):
    def draw(self) -> Screen:
        return Screen({"module": "homework_set", "controls": []})


PAGE = SettingPage
