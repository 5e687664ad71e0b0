"""My lecture: a lecturer arranges and edits their slides, and gives them to others."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine import InputError
from ui.catalogue import TITLES, TOPICS
from ui.controls import Control, Panel
from ui.decks.format import MAX_LINE, Deck, Slide, deck_from_json
from ui.decks.lecture import KEY, Lecture, new_id
from ui.decks.lessons import find_lesson
from ui.lectures.adding import stored_fields
from ui.lectures.boxes import button, group, text_box, toggle
from ui.lectures.editing import Editing
from ui.lectures.screens import recorded
from ui.lectures.sharing import deck_file, file_name, link_token, qr_code
from ui.lectures.slide_form import SlideForm, unfinished_question
from ui.messages import sentence
from ui.requests import File, Source, Upload
from ui.session.records import Choices, Preferences
from ui.session.session import Address, Event, Page, Screen, Session

SAVE, OFFLINE, HANDOUT = "Save as a file", "Download for offline", "Download the handout"


def _slides(count: int) -> str:
    return f"{count} slide" + "s" * (count != 1)


class LecturePage(Page):
    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        self.lecture = self.record(KEY, Lecture)
        self.editing = self.record("lecture editing", Editing)
        self.preferences = self.record("preferences", lambda: Choices(Preferences()))
        self.options = self.editing.form("").options

    @property
    def selected(self) -> str:
        """Empty if there are no slides."""
        ids = self.lecture.ids
        return self.editing.state.selected if self.editing.state.selected in ids else "".join(ids[:1])

    def arrive(self, how: str) -> None:
        ids, number = self.lecture.ids, self.address.slide
        if how != "returned" and number in map(str, range(1, len(ids) + 1)):
            self.editing.state.selected = ids[int(number) - 1]

    def apply(self, event: Event) -> None:
        lecture, editing, ids = self.lecture, self.editing, self.lecture.ids
        editing.touch(ids)
        editing.state.selected = self.selected
        for passing in ("said", "address"):
            self.options.pop(passing, None)
        match event["action"]:
            case "control":
                owner = event["name"].partition(" ")[0]
                panel = self._slide_panel(owner)[0] if owner in ids else self._lecture_panel()
                panel.handle(event)
            case "undo":
                editing.undo(lecture)
            case "redo":
                editing.redo(lecture)
            case "add":
                self._insert(self.selected, {"title": ""})
            case "clear":
                editing.change(lecture, lecture.deleting(ids) | {"title": None})
                self.options["said"] = "All slides were deleted. Undo brings them back."
            case "qr":
                self.options["address"] = str(event["address_of_lesson"])[:1_000]
            case _ if event["slide"] in ids:
                self._apply_to_slide(event, event["slide"], ids)

    def _apply_to_slide(self, event: Event, slide: str, ids: list[str]) -> None:
        lecture, editing, place = self.lecture, self.editing, ids.index(slide)
        editing.state.selected = slide
        match event["action"]:
            case "move":
                ids.insert(max(0, place + int(event["by"])), ids.pop(place))
                if ids != lecture.ids:
                    editing.change(lecture, {"order": ids})
            case "duplicate":
                self._insert(slide, lecture.fields(slide))
            case "delete":
                editing.change(lecture, lecture.deleting([slide]))
                editing.state.selected = "".join(ids[place + 1 : place + 2] or ids[place - 1 : place])
                self.options["said"] = f"Slide {place + 1} was deleted. Undo brings it back."

    def _insert(self, after: str, fields: dict[str, Any]) -> None:
        ids, slide = self.lecture.ids, new_id()
        ids.insert(ids.index(after) + 1 if after else 0, slide)
        self.editing.change(self.lecture, self.lecture.adding({slide: fields}) | {"order": ids})
        self.editing.state.selected = slide

    def _take(self, deck: Deck, replaces: bool = False) -> None:
        lecture, slides = self.lecture, {new_id(): stored_fields(slide) for slide in deck.slides}
        changes = lecture.deleting(lecture.ids if replaces else ()) | lecture.adding(slides)
        if replaces or not (lecture.title or lecture.ids):
            changes["title"] = deck.title
        self.editing.change(lecture, changes)
        self.editing.state.selected = next(iter(slides), "")
        added = f"{_slides(len(slides))} added at the end."
        self.options["said"] = "Your lecture was replaced. Undo brings it back." if replaces else added

    def _preview_file(self, source: Source) -> Callable[[], None]:
        deck = deck_from_json(source.data)
        source.note(f"This file holds {_slides(len(deck.slides))}.")
        count = len(self.lecture.ids)
        replaces = bool(count) and source.toggle("Replace my lecture")
        if count:
            source.note(f"It will {'replace' if replaces else 'be added after'} your {_slides(count)}.")
        return partial(self._take, deck, replaces)

    def _whole_deck(self, label: str) -> Deck:
        """A file must not leave out what the lecturer believes to be in it."""
        for number, slide in enumerate(["", *self.lecture.ids]):
            if any(self.editing.form(slide).refused.values()):
                where = f" on slide {number}" * bool(slide)
                raise InputError(label, f"first correct the entry{where} that is marked in red")
            if slide and isinstance(self.lecture.slide(slide), InputError):
                raise InputError(label, f"first delete slide {number}, which could not be opened")
            if slide and unfinished_question(self.lecture, slide):
                raise InputError(label, f"first finish or remove the question on slide {number}")
        return self.lecture.deck()

    def _download(self, label: str, ending: str, content: Callable[[Deck], bytes]) -> Control:
        def make() -> None:
            deck, requests = self._whole_deck(label), self.session.requests
            requests.files.append(File(requests.number, file_name(deck.title) + ending, content(deck)))

        return button(label, label, make, "download")

    def _recorded(self, places: Sequence[int], label: str) -> bytes:
        return recorded({KEY: self.lecture, "preferences": self.preferences}, places, label)

    def _handout(self, deck: Deck) -> bytes:
        from ui.printing.handout import handout

        return handout(deck, self.preferences.problem.digits, self._has_answers, HANDOUT).encode()

    @property
    def _has_answers(self) -> bool:
        return self.options.get("answers") != "False"

    def _lecture_controls(self) -> list[Control]:
        lecture, options = self.lecture, self.options
        topic = options.get("lesson", TOPICS[0].stem)
        lessons = {"options": [(entry.stem, entry.title) for entry in TOPICS], "value": topic}
        upload = Upload("Open a saved lecture", self._preview_file)

        def set_title(title: str) -> None:
            self.editing.change(lecture, {"title": title})

        sources = [
            Control(
                "choice",
                "lesson",
                "Lesson to copy",
                lambda: lessons,
                lambda e: options.update(lesson=e["value"]),
            ),
            button("copy", "Copy this lesson", lambda: self._take(find_lesson(topic).as_deck())),
            button("open", upload.title, lambda: setattr(self.session.requests, "upload", upload), "upload"),
        ]
        files = [
            self._download(SAVE, ".json", deck_file),
            # The browser puts the player around these screens.
            self._download(
                OFFLINE, ".screens", lambda deck: self._recorded(range(len(deck.slides)), OFFLINE)
            ),
            self._download(HANDOUT, "-handout.html", self._handout),
            toggle(
                "answers",
                "Answers in the handout",
                self._has_answers,
                lambda on: options.update(answers=str(on)),
            ),
        ]
        return [
            text_box("title", "Lecture title", lecture.title, MAX_LINE, set_title),
            group("row", "files", *files),
            group("column", "sources", *sources),
        ]

    def _lecture_panel(self) -> Panel:
        return Panel(self._lecture_controls, self.editing.form(""), locked=False)

    def _slide_panel(self, slide: str) -> tuple[Panel, SlideForm]:
        form = SlideForm(self.lecture, self.editing, slide)
        return Panel(form.controls, self.editing.form(slide), locked=False), form

    def _listed(self, slide: str) -> dict[str, Any]:
        read = self.lecture.slide(slide)
        shown = read if isinstance(read, Slide) else Slide()
        about = [TITLES[shown.simulation.page] if shown.simulation else "Words only"]
        about += ["question"] * bool(shown.choice or shown.questions) + ["task"] * bool(shown.task)
        faults = {
            "It could not be opened.": isinstance(read, InputError),
            "An entry was refused.": any(self.editing.form(slide).refused.values()),
            "Its question is unfinished.": unfinished_question(self.lecture, slide),
        }
        fault = next((text for text, applies in faults.items() if applies), "")
        return {"id": slide, "title": shown.title, "about": ", ".join(about), "fault": fault}

    def draw(self) -> Screen:
        lecture, state, selected = self.lecture, self.editing.state, self.selected
        whole, token = self._lecture_panel(), link_token(lecture) if selected else ""
        address = self.options.get("address", "")
        header: dict[str, Any] = {
            "module": "lecture",
            "link_error": self.session.notice,
            "said": self.options.get("said", ""),
            "slides": [self._listed(slide) for slide in lecture.ids],
            "selected": selected,
            "undo": bool(state.past),
            "redo": bool(state.future),
            "token": token,
            "qr": qr_code(f"{address}?deck={token}") if address and token else None,
            "lecture_controls": whole.drawn(whole.controls),
            "controls": [],
        }
        if not selected:
            return Screen(header)
        panel, form = self._slide_panel(selected)
        header["controls"] = panel.drawn(panel.controls, form.warnings)
        try:
            lecture.deck()
            return Screen(header, self._recorded([lecture.ids.index(selected)], "Preview"))
        except InputError as error:
            return Screen(header | {"link_error": self.session.notice or sentence(error)})


PAGE = LecturePage

if __name__ == "__main__":
    from ui.host.shell import run

    run()
