"""The student's papers, one for each topic, and the question at which each was left."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from time import time
from typing import Annotated, Any, Literal

from pydantic import Field

from engine import InputError
from engine.practice.order import Pool, for_weakest, paper_order
from engine.practice.standing import Result, due, missed
from engine.problem import Model
from ui.classroom.attempt import Attempt, Calculation, linked_attempt, new_attempt, restored_attempt
from ui.classroom.record import PracticeRecord
from ui.classroom.syllabus import IDEA, syllabus, without_extras
from ui.classroom.topics import all_topics
from ui.controls import Event
from ui.edits import Edit
from ui.messages import sentence
from ui.session.records import Choices

MIXED, WEAKEST = "mixed", "weakest"
BOTH, CALCULATIONS, IDEAS = "both", "calculations", "ideas"
_MAX_SEED = 999_999

Tab = Literal["map", "questions", "exam"]


class Settings(Model):
    tab: Tab = "map"
    topic: str = MIXED
    only: str = BOTH
    """A sort of question, or the name of one calculation."""
    difficulty: Literal[1, 2, 3] = 1
    seed: Annotated[int, Field(ge=0, le=_MAX_SEED)]
    extras: bool = False


@dataclass
class Paper:
    number: int = 1
    attempt: Attempt | None = None
    source: Literal["paper", "missed", "link"] = "paper"
    """A missed question comes between the numbered ones, so a paper's number still fixes those."""

    @property
    def is_mid_question(self) -> bool:
        return self.attempt is not None and self.attempt.is_started and not self.attempt.is_finished

    def drop_if_unstarted(self) -> None:
        if self.attempt and not self.attempt.is_started and self.source != "link":
            self.attempt = None


class Practice(Choices[Settings]):
    def __init__(self, record: PracticeRecord) -> None:
        super().__init__(Settings(seed=secrets.randbelow(9000) + 1000))
        self.record = record
        self.papers: dict[str, Paper] = {}
        self.link_error = ""
        self.is_change_waiting = False
        """A setting was changed during a question, and applies from the next one."""

    @property
    def results(self) -> list[Result]:
        """Those that count."""
        return self.record.results if self.problem.extras else without_extras(self.record.results)

    @property
    def paper(self) -> Paper:
        return self.papers.setdefault(self.problem.topic, Paper())

    @property
    def attempt(self) -> Attempt:
        paper = self.paper
        if paper.attempt is None:
            paper.attempt, paper.source = self._numbered_question(paper.number), "paper"
        return paper.attempt

    def pools(self) -> dict[str, Pool]:
        """A choice that leaves no questions is ignored, as when a later release has removed them."""
        topic, only, pools = self.problem.topic, self.problem.only, syllabus(self.problem.extras)
        if topic in syllabus(True):
            pools = {topic: pools.get(topic) or syllabus(True)[topic]}
        chosen = {
            name: Pool(
                [each for each in pool.calculations if only in (BOTH, CALCULATIONS, each)],
                pool.ideas if only in (BOTH, IDEAS) else [],
            )
            for name, pool in pools.items()
        }
        return {name: pool for name, pool in chosen.items() if pool.names} or pools

    def _numbered_question(self, number: int) -> Attempt:
        settings = self.problem
        if settings.topic == WEAKEST:
            name = for_weakest(self.pools(), self.results, time(), settings.seed)
        else:
            name = next(islice(paper_order(self.pools(), settings.seed), number - 1, None))
        return new_attempt(name, settings.difficulty, settings.seed, number)

    @property
    def earlier_results(self) -> list[Result]:
        current = self.attempt.id
        return [result for result in self.results if result.id != current]

    @property
    def was_missed(self) -> bool:
        """Whether the student lost a mark when they last had this type of question."""
        return self.attempt.name in {result.question for result in missed(self.earlier_results)}

    def _advance(self) -> None:
        paper, settings = self.paper, self.problem
        names = {name for pool in self.pools().values() for name in pool.names}
        again = [name for name in due(self.results, time()) if name in names]
        if again and paper.source != "missed" and settings.topic != WEAKEST and len(names) > 1:
            seed = _MAX_SEED + 1 + settings.seed  # no paper has it, so the numbers are drawn afresh
            paper.attempt = new_attempt(again[0], settings.difficulty, seed, paper.number)
            paper.source = "missed"
        else:
            paper.number, paper.attempt = paper.number + 1, None
        self.link_error, self.is_change_waiting = "", False

    def show(self, tab: Tab) -> None:
        self.set(tab=tab)
        self.form.refused.clear()
        self.link_error = ""

    def start(self, topic: str, only: str = BOTH) -> None:
        """Goes on from where this topic's paper was left."""
        is_same_choice = topic != WEAKEST and only == self.problem.only
        self.set(topic=topic, only=only)
        self.show("questions")
        if self.paper.attempt and self.paper.attempt.is_finished:
            self._advance()
        elif not is_same_choice:
            self.paper.drop_if_unstarted()
        self.is_change_waiting = self.paper.attempt is not None and only != BOTH and not is_same_choice

    def open_topic(self, name: str) -> None:
        """`name` is a page, or one of its questions on ideas, such as "pagerank/highest-rank"."""
        topic, pool = name.partition("/")[0], syllabus(True).get(name.partition("/")[0])
        if pool is None or (name != topic and IDEA + name not in pool.ideas):
            self.show("map")
            self.link_error = f"There are no questions called “{name[:60]}”. Choose a topic below."
            return
        self.start(topic)
        if name != topic and self.attempt.name != IDEA + name:
            self.paper.attempt = new_attempt(IDEA + name, 1, secrets.randbelow(_MAX_SEED), 0)
            self.paper.source = "link"

    def open_question(self, token: str) -> None:
        try:
            linked = linked_attempt(token)
        except InputError as error:
            self.show("map")
            self.link_error = f"This link could not be opened. {sentence(error)}"
            return
        self.show("questions")
        current = self.paper.attempt
        if not (isinstance(current, Calculation) and current.token == linked.token):
            self.paper.attempt, self.paper.source = linked, "link"

    def apply(self, edit: Edit) -> None:
        """A question that was begun stays, unless the student asks for another paper number."""
        before = self.problem
        super().apply(edit)
        if self.problem == before:
            return
        if self.problem.seed != before.seed:
            self.papers.pop(before.topic, None)
            self.papers = {topic: paper for topic, paper in self.papers.items() if paper.is_mid_question}
        if self.problem.topic != before.topic:
            self.set(only=before.only if before.only in (CALCULATIONS, IDEAS) else BOTH)
        for paper in self.papers.values():
            paper.drop_if_unstarted()
        self.is_change_waiting = self.problem.topic == before.topic and self.paper.attempt is not None

    def handle(self, event: Event) -> None:
        attempt = self.paper.attempt
        if attempt is None or event.get("id") != attempt.id:
            return  # meant for an earlier question, as the second of two quick clicks is
        self.edited, before = time(), attempt.progress()
        if event["action"] != "next":
            attempt.handle(event, feedback=True)
        elif not attempt.is_finished:
            attempt.finish()
        if attempt.progress() != before:
            result, recorded = attempt.result(), self.record.find(attempt.id)
            if not recorded or recorded.earned <= result.earned:  # another tab may have got further
                self.record.add([result])
        if event["action"] == "next":
            self._advance()

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        papers = {
            topic: {**vars(paper), "attempt": paper.attempt and paper.attempt.saved()}
            for topic, paper in self.papers.items()
        }
        return super().saved()[0] | {"version": 3, "papers": papers}, {}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        """Each paper comes from the latest tab that has it."""
        copies = [copy if copy["version"] > 2 else from_version_2(copy) for copy in copies]
        super().restore(copies[:1], parts)
        self.papers = {}
        for topic, saved in {
            topic: each for copy in copies[::-1] for topic, each in copy["papers"].items()
        }.items():
            paper = self.papers[topic] = Paper(**saved | {"attempt": None})
            with suppress(InputError):
                paper.attempt = saved["attempt"] and restored_attempt(saved["attempt"])


def from_version_2(saved: Mapping[str, Any]) -> dict[str, Any]:
    """It had one paper, on one calculation or on all of them."""
    values = dict(saved["values"])
    paper = {"number": values.pop("number"), "attempt": saved["attempt"]}
    if values["topic"] in all_topics():
        values |= {"topic": all_topics()[values["topic"]].page, "only": values["topic"]}
    return {**saved, "values": values | {"tab": "questions"}, "papers": {values["topic"]: paper}}


def from_version_1(saved: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(zip(("topic", "difficulty", "seed", "number"), saved["paper"], strict=True))
    return {"version": 2, "edited": time(), "values": values, "form": {}, "attempt": saved}
