"""What a lecturer has chosen for a homework. The browser and the private file store it, so it is a stored format."""

import hashlib
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from engine import InputError
from engine.homework.format import MAX_ITEMS, MAX_VERSIONS, Line, Text
from engine.homework.setting import new_secret
from engine.homework.wording import Pattern
from engine.problem import Model
from ui.catalogue import TITLES
from ui.classroom.choosing import Selection, saved_problem
from ui.classroom.topics import all_topics, question_topics
from ui.homework.setting_ideas import homework_ideas
from ui.scene import Changes

_USUAL_VERSIONS = 25  # five questions then fit in a link
_CALCULATION_MARKS, _IDEA_MARKS = 5, 1


class Settings(Model):
    """Of one question."""

    title: Line
    marks: Annotated[float, Field(gt=0, le=1_000)]
    asked: Literal["all", "final"] | tuple[Line, ...] = "all"
    """Or the symbols of the lines."""
    idea: Line = ""
    wording: Text = ""
    pattern: Pattern = ()
    """The statement for which the wording was written."""


class Chosen(NamedTuple):
    type: Literal["calculation", "saved", "idea"]
    source: str
    """A type of calculation, a saved problem's token, or a page."""
    copy: int
    """Among the questions from that source."""
    settings: Settings


class Draft(Selection):
    title: Annotated[str, Field(max_length=120)] = "Neural computing homework"
    instructions: Text = ""
    secret: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")] = Field(default_factory=new_secret)
    versions: Annotated[int, Field(ge=1, le=MAX_VERSIONS)] = _USUAL_VERSIONS
    settings: dict[str, Settings] = {}  # noqa: RUF012
    """By key, in the order of the questions. A question that is removed and chosen again gets its settings back."""

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if sum(self.calculations.values()) + sum(self.ideas.values()) + len(self.saved) > MAX_ITEMS:
            raise InputError("Questions", f"a homework can have at most {MAX_ITEMS}")
        return self

    @cached_property
    def questions(self) -> dict[str, Chosen]:
        """By key, in order. Those with no settings yet come last."""
        found = {}
        for kind, count in self.calculations.items():
            usual = Settings(title=question_topics()[kind].title, marks=_CALCULATION_MARKS)
            for copy in range(count):
                key = f"calculation:{kind}:{copy}"
                found[key] = Chosen("calculation", kind, copy, self.settings.get(key, usual))
        for _, token in self.saved:
            key = f"saved:{hashlib.sha256(token.encode()).hexdigest()[:12]}"
            settings = self.settings.get(key) or Settings(title=_title_of(token), marks=_CALCULATION_MARKS)
            found[key] = Chosen("saved", token, 0, settings)
        for page in self.ideas:
            found |= self._ideas_on(page)
        return {key: found[key] for key in (*self.settings, *found) if key in found}

    def _ideas_on(self, page: str) -> dict[str, Chosen]:
        keys = [f"idea:{page}:{copy}" for copy in range(self.ideas[page])]
        found: dict[str, Chosen] = {}
        for copy, key in enumerate(keys):
            used = {each.settings.idea for each in found.values()}
            settings = self.settings.get(key)
            if settings is None or settings.idea in used:
                used |= {self.settings[other].idea for other in keys if other in self.settings}
                idea = next((name for name in homework_ideas(page, self.extras) if name not in used), None)
                if idea is None:
                    continue
                settings = Settings(title=TITLES[page], marks=_IDEA_MARKS, idea=idea)
            found[key] = Chosen("idea", page, copy, settings)
        return found

    @property
    def chosen_settings(self) -> dict[str, Settings]:
        return {key: question.settings for key, question in self.questions.items()}

    def changing(self, key: str, **changes: Any) -> Changes:
        return self._with(self.chosen_settings | {key: self.questions[key].settings.replace(**changes)})

    def moving(self, key: str, by: int) -> Changes:
        keys = list(self.questions)
        if not 0 <= (place := keys.index(key) + by) < len(keys):
            raise InputError("Order", f"this is the {'first' if by < 0 else 'last'} question")
        keys.insert(place, keys.pop(place - by))
        return self._with({each: self.questions[each].settings for each in keys})

    def _with(self, settings: dict[str, Settings]) -> Changes:
        removed = {key: each for key, each in self.settings.items() if key not in settings}
        return {"settings": settings | removed}

    @property
    def content(self) -> Any:
        """All that decides the problems and the asked lines. While it stays the same, hand-ins stay valid."""
        types = {question.type for question in self.questions.values()}
        asked = [(key, each.idea, each.asked) for key, each in self.chosen_settings.items()]
        difficulty = self.difficulty if "calculation" in types else None
        return self.secret, difficulty, None if types == {"saved"} else self.versions, asked

    def gives_same_files(self, other: "Draft") -> bool:
        mine, theirs = (
            (each.content, each.title, each.instructions, each.chosen_settings) for each in (self, other)
        )
        return mine == theirs


def _title_of(token: str) -> str:
    topic = all_topics().get(saved_problem(token).kind)
    return topic.title if topic else "Calculation"
