"""Reads and marks the exports by the rules in the source of Moodle and Canvas. It shares no code with the writers."""

import html
import io
import re
from base64 import b64decode
from dataclasses import dataclass
from decimal import Decimal
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

_FIELD_START = re.compile(r"\{(\d*):([A-Z_]+):")
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?):(\d+(?:\.\d+)?)")


class Page(HTMLParser):
    """What a browser makes of some HTML."""

    def __init__(self, source):
        super().__init__()
        self.runs, self.tags, self.images = [], set(), []
        self.feed(source)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.images += [dict(attributes)["src"]] if tag == "img" else []
        self.runs += ["\n"] if tag == "br" else []

    def handle_data(self, data):
        self.runs.append(data)

    @property
    def text(self):
        return " ".join("".join(self.runs).split())

    @property
    def formulas(self):
        """MathJax looks for its delimiters within one run of text."""
        return [found for run in self.runs for found in re.findall(r"(?s)\\\(.*?\\\)|\\\[|\$\$|\\begin", run)]


@dataclass
class Alternative:
    is_right: bool
    answer: str
    feedback: str

    @property
    def ends(self):
        centre, tolerance = map(Decimal, _NUMBER.fullmatch(self.answer).groups())
        return centre - tolerance, centre + tolerance


@dataclass
class Field:
    weight: int
    type: str
    alternatives: list

    def matching(self, typed):
        """The first alternative that holds the number counts."""
        return next(
            (each for each in self.alternatives if each.ends[0] <= Decimal(typed) <= each.ends[1]), None
        )

    def accepts(self, typed):
        return bool((found := self.matching(typed)) and found.is_right)


def _alternative(text):
    """A backslash protects # and }, and is removed after the entities are decoded."""
    mark, rest = re.fullmatch(r"(?s)(=|%0%)(.+)", text).groups()
    answer, feedback = [*re.split(r"(?<!\\)#", rest, maxsplit=1), ""][:2]
    assert answer.strip()
    parts = (re.sub(r"\\([#}])", r"\1", html.unescape(part)) for part in (answer, feedback))
    return Alternative(mark == "=", *parts)


class Cloze:
    def __init__(self, element):
        self.name = element.findtext("name/text")
        self.files = {file.get("name"): b64decode(file.text) for file in element.iter("file")}
        self.feedback = Page(element.findtext("generalfeedback/text"))
        self.fields, self.source = [], element.findtext("questiontext/text")
        while start := _FIELD_START.search(self.source):
            body, rest = re.split(r"(?<!\\)\}", self.source[start.end() :], maxsplit=1)
            alternatives = [*map(_alternative, re.split(r"(?<!\\)~", body))]
            assert any(each.is_right for each in alternatives)
            self.fields.append(Field(int(start[1] or 1), start[2], alternatives))
            self.source = f"{self.source[: start.start()]}{{#{len(self.fields)}}}{rest}"
        assert len(re.findall(r"\{#\d+\}", self.source)) == len(self.fields) > 0
        self.page = Page(self.source)


def read_moodle(data):
    """The Cloze questions of each category, by its path."""
    categories = {}
    for question in fromstring(data):
        if question.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", question.findtext("category/text"))
            current = categories[tuple(name.replace("//", "/").strip() for name in names)] = []
        elif question.get("type") == "cloze":
            current.append(Cloze(question))
    return categories


class CanvasItem:
    def __init__(self, element, archive):
        self.name, self.type = element.get("ident"), element.findtext(".//{*}fieldentry")
        self.source = element.findtext("{*}presentation/{*}material/{*}mattext")
        assert len(self.source) <= 16 * 1024
        self.page = Page(self.source)
        self.pictures = [
            archive.read(unquote(each).removeprefix("$IMS-CC-FILEBASE$/")) for each in self.page.images
        ]
        self.feedback = {
            each.get("ident"): Page(each.findtext(".//{*}mattext"))
            for each in element.findall("{*}itemfeedback")
        }
        assert {each.get("linkrefid") for each in element.findall(".//{*}displayfeedback")} == set(
            self.feedback
        )
        self.choices = {
            response.get("ident"): {
                label.get("ident"): label.findtext(".//{*}mattext")
                for label in response.findall(".//{*}response_label")
            }
            for response in element.findall(".//{*}response_lid")
        }
        scoring = [
            each for each in element.findall(".//{*}respcondition") if each.find("{*}setvar") is not None
        ]
        paths = ("{*}conditionvar/{*}varequal", "{*}conditionvar/{*}and/{*}varequal")
        tests = [test for each in scoring for path in paths for test in each.findall(path)]
        self.right = [self.choices[test.get("respident")][test.text] for test in tests]
        self.ranges = [
            (Decimal(low), Decimal(each.findtext(".//{*}varlte")))
            for each in scoring
            if (low := each.findtext(".//{*}vargte"))
        ]
        if self.type in ("fill_in_multiple_blanks_question", "multiple_dropdowns_question"):
            blanks = [name for run in self.page.runs for name in re.findall(r"\[(answer\d+)\]", run)]
            assert [f"response_{name}" for name in blanks] == list(self.choices)

    def accepts(self, place, typed):
        if self.type == "numerical_question":
            return any(low <= Decimal(typed) <= high for low, high in self.ranges)
        return typed in list(self.choices.values())[place].values()


def read_canvas(data):
    """The quiz's settings, and each group's title, number drawn, marks and items."""
    archive = ZipFile(io.BytesIO(data))
    manifest = fromstring(archive.read("imsmanifest.xml"))
    listed = [file.get("href") for file in manifest.findall(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    assessment = fromstring(archive.read(path))[0]
    settings = fromstring(archive.read(f"{assessment.get('ident')}/assessment_meta.xml"))
    groups = [
        (
            group.get("title"),
            int(group.findtext(".//{*}selection_number")),
            float(group.findtext(".//{*}points_per_item")),
            [CanvasItem(item, archive) for item in group.findall("{*}item")],
        )
        for group in assessment.findall("{*}section/{*}section")
    ]
    return {each.tag.partition("}")[2]: each.text or "" for each in settings}, groups
