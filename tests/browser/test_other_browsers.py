"""Firefox and WebKit: formulas read in order, no text is clipped or overlaps, and a student's work is kept."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

from engine.practice.questions import random_question
from tests.browser.other_browsers import Window, firefox, webkit
from tests.browser.reader import FAULTS
from ui.catalogue import TOPICS
from ui.classroom.topics import question_topics
from ui.mathml import line_html
from ui.printing.content import Printed, Sheet
from ui.printing.html import html_file

MAIN_PAGES = "membrane mp_neuron perceptron activations backprop hopfield lstm pagerank time_series"


def start(request, server):
    with request.cls.browser() as driver:
        window = Window(driver, server)
        window.resize(*request.cls.size)
        yield window


window = pytest.fixture(start, scope="class", name="window")
# For a test that edits, since the browser keeps the edits.
own_window = pytest.fixture(start, name="own_window")


class InEachBrowser:
    def test_a_printed_key_reads_in_order_and_fits_the_paper(self, window, tmp_path):
        questions = [random_question(kind, 2, 1) for kind in question_topics()]
        key = tmp_path / "key.html"
        key.write_text(
            "".join(html_file("Sheet", [Sheet(1, "", list(map(Printed, questions)))], True)), "utf-8"
        )
        window.driver.get(key.as_uri())
        lines = 'const lines = [...document.querySelectorAll(".line")];'
        assert window.run(f"{lines} return lines.length") > 100
        assert window.run(f"{lines} return lines.flatMap(formulaFaults)") == []
        too_wide = "lines.filter((line) => line.scrollWidth > line.clientWidth + 6)"
        assert window.run(f"{lines} return {too_wide}.map(quote)") == []

    def test_the_offline_file_draws_its_chart(self, window, visitor, tmp_path):
        file = tmp_path / "perceptron.html"
        file.write_bytes(visitor.open("perceptron").unfold("Share and save").download("Download for offline"))
        window.driver.get(file.as_uri())
        assert window.find('.ns-player[aria-busy="false"]:has(.xtick) .ns-said').text

    def test_a_prime_is_raised_and_close_to_its_letter(self, window):
        window.open("activations").run(
            """document.querySelector(".ns-player").insertAdjacentHTML("beforeend",
                `<div id="sample" class="ns-line" style="position: fixed; inset: 100px; z-index: 9; font-size: 100px;
                    background: white">${arguments[0]}</div>`)""",
            line_html((r"x^{\prime}", "", "", "")),
        )
        ink = np.array(Image.open(BytesIO(window.find("#sample").screenshot_as_png)).convert("L")) < 100
        columns = np.flatnonzero(ink.any(axis=0))
        x, prime = (np.flatnonzero(ink[:, part].any(axis=1)) for part in (columns[:30], columns[-8:]))
        assert x.min() - 40 < prime.min() < x.min() and prime.max() < x.mean()
        assert columns[-1] - columns[0] < 90

    def test_a_lesson_can_be_worked_through(self, own_window):
        window = own_window.open("lesson?topic=backprop&slide=2")
        window.find('[aria-label="Value of Weight w"]').click()
        for keys in (Keys.CONTROL + "a", "1.5", Keys.ENTER):
            window.driver.switch_to.active_element.send_keys(keys)
        window.find('.ns-slide-ask [data-verdict="right"]:not(:empty)')
        for number in range(3, 13):
            window.find('[aria-label="Next slide"]').click()
            window.find(f'.ns-lesson[data-slide="{number}"]')
            assert window.ready().run(f"return ({FAULTS})()") == []
        assert window.errors == []
        window.driver.refresh()
        window.find('.ns-lesson[data-slide="12"] .ns-idea-row')

    def test_a_student_types_mistypes_pastes_and_comes_back(self, own_window):
        window = own_window

        def enter(label, *keys):
            window.find(f'[aria-label="{label}"]').click()
            for group in (Keys.CONTROL + "a", *keys):  # Control is held until the end of its group
                window.driver.switch_to.active_element.send_keys(group)
            window.ready()

        def values(*labels):
            return [window.find(f'[aria-label="{label}"]').get_property("value") for label in labels]

        weights = [f"Starting weights, {name}" for name in ("w1", "w2", "b")]
        window.open("perceptron?view=rule")
        enter(weights[0], "0.3.", Keys.ENTER)
        assert window.find(".ns-errors p").text == "Starting weights, w₁: “0.3.” is not a number."
        enter(weights[0], "1/4", Keys.ENTER)
        assert not window.run('return document.querySelector(".ns-errors p")')

        enter(weights[1], "7 -2", *(Keys.CONTROL + letter for letter in "axv"))
        assert values(*weights[1:]) == ["7", "-2"]
        typed = values(*weights)
        assert typed[0] in ("0.25", "1/4")

        assert window.view("table").errors == []
        assert values(*weights) == typed
        window.driver.refresh()
        window.ready().find('.ns-player[data-view="perceptron/table"]')
        assert values(*weights) == typed
        # A later tab has no session storage, so the work comes from IndexedDB.
        window.driver.switch_to.new_window("tab")
        window.open("perceptron")
        assert values(*weights) == typed and window.errors == []


class TestFirefox(InEachBrowser):
    browser, size = staticmethod(firefox), (1366, 768)

    @pytest.mark.parametrize("stem", [entry.stem for entry in TOPICS])
    def test_each_view_is_laid_out_correctly(self, window, stem):
        assert window.faults_of_page(stem) == []


class TestWebKit(InEachBrowser):
    browser, size = staticmethod(webkit), (1280, 800)

    @pytest.mark.parametrize("stem", MAIN_PAGES.split())
    def test_each_view_is_laid_out_correctly(self, window, stem):
        assert window.faults_of_page(stem) == []
