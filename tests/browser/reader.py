"""Works through a deck as a student does."""

from playwright.sync_api import expect

# Only a wide screen has to hold a whole slide.
FAULTS = """() => {
    const faults = [];
    const [words, working] = [".ns-slide-words", ".ns-working"].map((name) => document.querySelector(name));
    const main = document.querySelector('[data-testid="stMain"]');
    const isWide = innerWidth > 920;
    if (isWide && words.scrollHeight > words.clientHeight + 2) faults.push("the words do not fit their column");
    if (working.scrollHeight > working.clientHeight + 4) faults.push("the working is cut off");
    if (main.scrollWidth > main.clientWidth) faults.push("the page scrolls sideways");
    if (/[$]|\\\\[a-z]+|[{][{]/.test(words.innerText)) faults.push("raw TeX");
    for (const panel of document.querySelectorAll(".ns-player:not([hidden]) .ns-panel")) {
        if (panel.offsetHeight < 40) faults.push("a panel is not drawn");
    }
    for (const formula of words.querySelectorAll(".ns-display")) {
        if (formula.scrollWidth > formula.clientWidth + 2) faults.push("a formula is too wide");
    }
    for (const alert of document.querySelectorAll(".ns-lesson .ns-alert:not(:empty)")) {
        if (alert.offsetHeight) faults.push(alert.textContent);
    }
    return faults;
}"""


class Reader:
    def __init__(self, visitor):
        self.visitor = visitor
        self.root = visitor.scope.locator(".ns-lesson")

    @property
    def number(self):
        return int(self.root.get_attribute("data-slide"))

    @property
    def outcome(self):
        return self.root.locator(".ns-slide-ask:visible .ns-idea-outcome")

    def next(self):
        number = self.number
        self.visitor.button("Next slide").click()
        expect(self.root).to_have_attribute("data-slide", str(number + 1))
        self.visitor.ready()

    def screens(self):
        """Yields a name for each slide, and again once its answer is shown and has played."""
        visitor = self.visitor
        while True:
            yield f"{self.number:02}"
            is_task, is_choice = (
                visitor.button("Hint").is_visible(),
                self.root.locator(".ns-slide-options:visible"),
            )
            if is_task or is_choice.count():
                if is_task:
                    visitor.press("Hint").press("Show an answer")
                else:
                    is_choice.get_by_role("button").first.click()
                expect(self.outcome).not_to_be_empty()
                if visitor.ready().button("To the end").is_visible():
                    visitor.button("To the end").click()
                yield f"{self.number:02}-answered"
            if not (visitor.button("Next slide").is_visible() and visitor.button("Next slide").is_enabled()):
                return
            self.next()

    def layout_faults(self):
        return self.visitor.page.evaluate(FAULTS)
