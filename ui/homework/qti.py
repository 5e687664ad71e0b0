"""A homework as a QTI 1.2 quiz for Canvas: a group for each question, which draws one version."""

import io
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import chain
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from engine.homework.format import Assignment, Item, PrivateFile
from engine.problem import InputError
from ui.homework.export_content import ExportedCalculation, ExportedIdea, exported, svg_file
from ui.homework.export_numbers import FOUR_PLACES, Entry, Interval, decimal_text
from ui.homework.export_text import plain_html, rich_html
from ui.homework.export_xml import Node, each_question, node, xml_bytes

_MAX_QUESTION_TEXT = 16_000  # Canvas replaces a text of over 16 KB with a warning
_SMALLEST_NUMERICAL = Decimal("0.01")  # it is reported to round a numerical answer to four places
_ONE_NUMBER = "Type a decimal number. Keep at least four decimal places in your working and in your answer."
_BLANKS = (
    "Round each answer to four decimal places, and type it like -0.1667, 2.5 or 3. "
    "Keep at least four decimal places in your working. Fractions and longer answers are marked wrong."
)
_RESPONSE = "response1"


class Body(NamedTuple):
    type: str
    html: str
    responses: list[Node]
    conditions: list[Node]
    notes: Sequence[Node] = ()


def qti_zip(file: PrivateFile) -> bytes:
    assignment = file.assignment
    quiz = f"neurostep_{assignment.id}"
    pictures: dict[str, bytes] = {}

    def build(index: int, place: int) -> Node:
        version, name = exported(file, index, place), f"{quiz}_{index + 1}_{place + 1}"
        path = f"{quiz}_diagrams/{index + 1}_{place + 1}.svg"
        if version.figure:
            pictures[path] = svg_file(version.figure)
        source = f"%24IMS-CC-FILEBASE%24/{path}"
        body = _idea(version, source) if isinstance(version, ExportedIdea) else _calculation(version, source)
        if len(body.html) > _MAX_QUESTION_TEXT:
            raise InputError(f"Question {index + 1}", "it is too long for Canvas; ask for fewer values")
        return _item(name, assignment.items[index], place, body, version.feedback())

    groups = [
        _group(f"{quiz}_{index + 1}", assignment.items[index], versions)
        for index, versions in enumerate(each_question(assignment, build))
    ]
    assessment = node(
        "assessment", node("section", *groups, ident="root_section"), ident=quiz, title=assignment.title
    )
    questions, settings = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    files = {
        questions: xml_bytes(
            node("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
        ),
        settings: xml_bytes(_settings(quiz, assignment)),
    }
    files["imsmanifest.xml"] = xml_bytes(_manifest(quiz, questions, settings, pictures))
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, data in (files | pictures).items():
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)
    return buffer.getvalue()


def _manifest(quiz: str, questions: str, settings: str, pictures: Iterable[str]) -> Node:
    def resource(name: str, kind: str, path: str) -> Node:
        return node("resource", node("file", href=path), identifier=name, type=kind, href=path)

    needs = node("dependency", identifierref=f"{quiz}_settings")
    resources = [
        node("resource", node("file", href=questions), needs, identifier=quiz, type="imsqti_xmlv1p2"),
        resource(
            f"{quiz}_settings", "associatedcontent/imscc_xmlv1p1/learning-application-resource", settings
        ),
        *(resource(f"{quiz}_diagram_{at}", "webcontent", path) for at, path in enumerate(pictures)),
    ]
    return node(
        "manifest",
        node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3")),
        node("organizations"),
        node("resources", *resources),
        identifier=f"{quiz}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _settings(quiz: str, assignment: Assignment) -> Node:
    """Results are hidden at first, since the worked answers would pass from one student to the next."""
    settings = {
        "title": assignment.title,
        "description": str(plain_html(assignment.instructions)),
        "quiz_type": "assignment",
        "points_possible": f"{sum(item.marks for item in assignment.items):g}",
        "shuffle_answers": "false",
        "allowed_attempts": "1",
        "hide_results": "always",
        "available": "false",
    }
    fields = (node(name, value) for name, value in settings.items())
    return node("quiz", *fields, identifier=quiz, xmlns="http://canvas.instructure.com/xsd/cccv1p0")


def _group(name: str, item: Item, versions: Iterator[Node]) -> Node:
    marks = node("selection_extension", node("points_per_item", f"{item.marks:g}"))
    drawing = node("selection_ordering", node("selection", node("selection_number", "1"), marks))
    return Node("section", chain([drawing], versions), {"ident": name, "title": item.title})


def _item(name: str, item: Item, place: int, body: Body, feedback: str) -> Node:
    about = {"question_type": body.type, "points_possible": f"{item.marks:g}"}
    fields = (
        node("qtimetadatafield", node("fieldlabel", key), node("fieldentry", about[key])) for key in about
    )
    score = node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return node(
        "item",
        node("itemmetadata", node("qtimetadata", *fields)),
        node("presentation", _material(f"<div>{body.html}</div>"), *body.responses),
        node("resprocessing", node("outcomes", score), _shows(node("other"), "general_fb"), *body.conditions),
        _feedback("general_fb", feedback),
        *body.notes,
        ident=name,
        title=f"{item.title}, version {place + 1}",
    )


def _calculation(version: ExportedCalculation, source: str) -> Body:
    """A numerical question has only one answer. Blanks keep a version's values together, but compare text."""
    first, *others = version.entries
    if not others and not 0 < abs(first.right[0].centre) < _SMALLEST_NUMERICAL:
        box = node("render_fib", node("response_label", ident="answer1"), fibtype="Decimal")
        response = node("response_str", box, ident=_RESPONSE, rcardinality="Single")
        html = version.html(source, ["?"], _ONE_NUMBER)
        return Body("numerical_question", html, [response], [*map(_within, first.right)])
    html = version.html(source, _blanks(len(version.entries)), _BLANKS)
    texts = [*map(_spellings, version.entries)]
    return _with_blanks("fill_in_multiple_blanks_question", html, texts, [0] * len(texts))


def _within(interval: Interval) -> Node:
    low = (interval.centre - interval.tolerance).quantize(FOUR_PLACES, ROUND_FLOOR)
    high = (interval.centre + interval.tolerance).quantize(FOUR_PLACES, ROUND_CEILING)
    return _full_marks(
        node("vargte", decimal_text(low), respident=_RESPONSE),
        node("varlte", decimal_text(high), respident=_RESPONSE),
    )


def _spellings(entry: Entry) -> list[str]:
    return list(dict.fromkeys(decimal_text(each, places) for each in entry.roundings for places in range(5)))


def _idea(version: ExportedIdea, source: str) -> Body:
    idea, right = version.idea, version.key.right
    if idea.type != "choose":
        html = version.html(source, _blanks(len(right)))
        return _with_blanks("multiple_dropdowns_question", html, [version.choices] * len(right), right)
    names = [str(at + 1) for at in range(len(idea.options))]
    labels = (
        node("response_label", _material(rich_html(text)), ident=names[at])
        for at, text in enumerate(idea.options)
    )
    count = "Multiple" if idea.several else "Single"
    response = node("response_lid", node("render_choice", *labels), ident=_RESPONSE, rcardinality=count)
    chosen = [node("varequal", name, respident=_RESPONSE) for name in names]
    exactly = node("and", *(test if at in right else node("not", test) for at, test in enumerate(chosen)))
    noted = [at for at in range(len(names)) if version.note(at)]
    return Body(
        "multiple_answers_question" if idea.several else "multiple_choice_question",
        version.html(source, []),
        [response],
        [
            *(_shows(chosen[at], f"{names[at]}_fb") for at in noted),
            _full_marks(exactly if idea.several else chosen[right[0]]),
        ],
        [_feedback(f"{names[at]}_fb", version.note(at)) for at in noted],
    )


def _blanks(count: int) -> list[str]:
    return [f"[answer{number}]" for number in range(1, count + 1)]


def _with_blanks(kind: str, html: str, texts: Sequence[Sequence[str]], right: Sequence[int]) -> Body:
    """Canvas accepts every text of a blank that is typed in, and only the `right` one of a menu."""
    responses, conditions = [], []
    for number, (choices, place) in enumerate(zip(texts, right, strict=True), 1):
        blank, start = f"answer{number}", 100 * number
        labels = (
            node("response_label", _material(text, "plain"), ident=str(start + at))
            for at, text in enumerate(choices)
        )
        responses.append(
            node(
                "response_lid",
                _material(blank, "plain"),
                node("render_choice", *labels),
                ident=f"response_{blank}",
            )
        )
        test = node("varequal", str(start + place), respident=f"response_{blank}")
        share = node("setvar", f"{100 / len(texts):.2f}", varname="SCORE", action="Add")
        conditions.append(_condition([test], share, "Yes"))
    return Body(kind, html, responses, conditions)


def _material(text: str, kind: str = "html") -> Node:
    return node("material", node("mattext", str(text), texttype=f"text/{kind}"))


def _feedback(name: str, html: str) -> Node:
    return node("itemfeedback", node("flow_mat", _material(html)), ident=name)


def _condition(tests: Sequence[Node], effect: Node, goes_on: str) -> Node:
    return Node("respcondition", [node("conditionvar", *tests), effect], {"continue": goes_on})


def _full_marks(*tests: Node) -> Node:
    return _condition(tests, node("setvar", "100", action="Set", varname="SCORE"), "No")


def _shows(test: Node, feedback: str) -> Node:
    return _condition([test], node("displayfeedback", feedbacktype="Response", linkrefid=feedback), "Yes")
