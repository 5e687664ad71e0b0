"""From a draft to the files of a homework, and from a private file back to the draft."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from threading import Lock

from cachetools import LRUCache, cached

from engine import InputError, Problem, progress
from engine.homework.format import IdeaKey, Item, PrivateFile, read_file
from engine.homework.setting import SAMPLE, Version, draw_versions, private_file
from engine.homework.wording import Pattern, common_pattern, reworded
from engine.practice.questions import set_question
from engine.saving import FILE_BYTES, LINK_CHARACTERS, pack, unpack
from ui.classroom.choosing import saved_problem
from ui.homework.setting_draft import Chosen, Draft, Settings
from ui.homework.setting_ideas import IdeaVersion, draw_ideas
from ui.messages import sentence

_ROOM_FOR_ADDRESS = 200

Written = tuple[Item, Sequence[IdeaKey]]


class SavedHomework:
    """The private file that was last saved or opened. A visit keeps it compressed."""

    def __init__(self, data: bytes) -> None:
        file = read_file(PrivateFile, data)
        assignment = file.assignment
        self.packed, self.name = zlib.compress(data), hashlib.sha256(data).hexdigest()[:20]
        self.id, self.counts = assignment.id, [len(item.versions) for item in assignment.items]
        self.draft = _draft_of(file)
        self.token = pack(assignment.model_dump_json())
        """Empty if the homework is too long for a link."""
        try:
            unpack(self.token, LINK_CHARACTERS - _ROOM_FOR_ADDRESS)
        except InputError:
            self.token = ""

    @classmethod
    def of(cls, file: PrivateFile) -> "SavedHomework":
        if len(data := file.model_dump_json().encode()) > FILE_BYTES:
            raise InputError("Versions", "the private file would be larger than 20 MB; choose fewer")
        return cls(data)

    @classmethod
    def unpacked(cls, packed: bytes) -> "SavedHomework":
        try:
            return cls(zlib.decompressobj().decompress(packed, FILE_BYTES + 1))
        except zlib.error:
            raise InputError("Stored work", "it is damaged") from None

    def data(self) -> bytes:
        return zlib.decompress(self.packed)

    def file(self) -> PrivateFile:
        return read_file(PrivateFile, self.data())


def _draft_of(file: PrivateFile) -> Draft:
    with suppress(InputError):
        draft = Draft.checked(**file.choices | {"secret": file.secret})
        are_ideas = [question.type == "idea" for question in draft.questions.values()]
        if file.choices and are_ideas == [bool(item.ideas) for item in file.assignment.items]:
            return draft
    raise InputError("file", "does not hold the choices of this page, so it can be marked but not changed")


@cached(LRUCache(4_000), key=lambda problem: problem.digest, lock=Lock())
def _statement_of(problem: Problem) -> str:
    return set_question(problem).exercise.text


def _worded(statement: str, settings: Settings) -> str:
    return reworded(statement, settings.pattern, settings.wording) if settings.wording else ""


class Setter:
    """If only wording and marks differ from the saved homework, its versions are used, and none are drawn."""

    def __init__(self, draft: Draft, saved: SavedHomework | None) -> None:
        self.draft = draft
        self.saved = saved if saved and saved.draft.content == draft.content else None

    @cached_property
    def _saved_file(self) -> PrivateFile:
        assert self.saved
        return self.saved.file()

    def _saved_question(self, key: str) -> tuple[Item, Sequence[IdeaKey]]:
        place = list(self.draft.questions).index(key)
        return self._saved_file.assignment.items[place], self._saved_file.keys[place]

    def _saved_statements(self, key: str) -> list[str]:
        item, keys = self._saved_question(key)
        statements = [each.statement or idea.text for idea, each in zip(item.ideas, keys, strict=True)]
        for done, calculation in enumerate(item.calculations):
            statements.append(_statement_of(calculation.problem))
            progress.report(done / len(item.calculations))
        return statements

    def calculations(self, question: Chosen, count: int = SAMPLE) -> Sequence[Version]:
        if question.type == "saved":
            return [Version.of(set_question(saved_problem(question.source)))]
        return draw_versions(self.draft.secret, question.source, self.draft.difficulty, count)

    def ideas(self, question: Chosen, count: int = SAMPLE) -> Sequence[IdeaVersion]:
        if drawn := draw_ideas(self.draft.secret, question.settings.idea, count):
            return drawn
        raise InputError("This question", "no version of it was found; choose another")

    def statements(self, key: str) -> list[str]:
        """Enough of them to show what differs between versions. The first is that of the first version."""
        question = self.draft.questions[key]
        saved = self._saved_statements(key) if self.saved else []
        if len(saved) >= SAMPLE:
            return saved
        sample = self.ideas(question) if question.type == "idea" else self.calculations(question)
        return [*saved, *(version.statement for version in sample)]

    def pattern(self, key: str) -> Pattern:
        settings = self.draft.questions[key].settings
        return settings.pattern if settings.wording else common_pattern(self.statements(key))

    def private_file(self) -> PrivateFile:
        draft, written = self.draft, []
        if not draft.questions:
            raise InputError("Questions", "choose a topic or add a saved problem")
        for place, key in enumerate(draft.questions):
            with progress.part(place, len(draft.questions)), _naming(f"Question {place + 1}"):
                written.append(self._rewritten(key) if self.saved else self._drawn(key))
        items, keys = zip(*written, strict=True)
        if self.saved:
            assignment = self._saved_file.assignment
            assignment = assignment.replace(title=draft.title, instructions=draft.instructions, items=items)
            file = self._saved_file.replace(assignment=assignment)
        else:
            file = private_file(draft.secret, draft.title, items, keys, draft.instructions)
        choices = draft.replace(settings=draft.chosen_settings).model_dump(mode="json", exclude={"secret"})
        return file.replace(choices=choices)

    def _drawn(self, key: str) -> Written:
        question, count = self.draft.questions[key], self.draft.versions
        settings = question.settings
        if question.type == "idea":
            drawn = self.ideas(question, count)
            ideas = [
                each.idea.replace(text=_worded(each.statement, settings) or each.statement) for each in drawn
            ]
            item = Item.checked(title=settings.title, marks=settings.marks, ideas=ideas)
            return item, [each.key for each in drawn]
        # Questions of one type take turns, so that no student gets a problem twice.
        copies = self.draft.calculations.get(question.source, 1)
        versions = self.calculations(question, count * copies)[question.copy :: copies]
        if not versions:
            raise InputError(
                "This type", f"it has fewer than {copies} different questions at this difficulty"
            )
        calculations = [
            each.calculation(settings.asked, _worded(each.statement, settings)) for each in versions
        ]
        return Item.checked(title=settings.title, marks=settings.marks, calculations=calculations), ()

    def _rewritten(self, key: str) -> Written:
        assert self.saved
        settings, before = self.draft.questions[key].settings, self.saved.draft.questions[key].settings
        item, keys = self._saved_question(key)
        if (settings.wording, settings.pattern) != (before.wording, before.pattern):
            versions = [
                version.replace(text=_worded(statement, settings) or statement * bool(item.ideas))
                for version, statement in zip(item.versions, self._saved_statements(key), strict=True)
            ]
            item = item.replace(**{"ideas" if item.ideas else "calculations": versions})
        return item.replace(title=settings.title, marks=settings.marks), keys


@contextmanager
def _naming(question: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        subject, _, cause = sentence(error).partition(": ")
        raise InputError(f"{question}, {subject.lower()}", cause) from None
