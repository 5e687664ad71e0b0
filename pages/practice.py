"""Endless practice questions, marked line by line."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine import InputError
from engine.practice.questions import DIFFICULTIES, random_question, set_question
from engine.saving import from_token, to_token
from ui.classroom.attempt import Attempt
from ui.classroom.topics import question_topics
from ui.components import hear_events, mount
from ui.desk import current_desk
from ui.shell import run
from ui.text import show_error
from ui.widgets import show_bound

MIXED = "mixed"


@dataclass
class Paper:
    topic: str = MIXED
    difficulty: int = 1
    seed: int = field(default_factory=lambda: secrets.randbelow(9000) + 1000)
    number: int = 1
    attempt: Attempt | None = None
    link: str = ""

    def current(self) -> Attempt:
        if self.attempt is None:
            kind = self.topic
            if kind == MIXED:  # every topic comes up once before any comes up again
                kinds = np.random.default_rng(self.seed).permutation(sorted(question_topics())).tolist()
                kind = kinds[(self.number - 1) % len(kinds)]
            self.attempt = Attempt(random_question(kind, self.difficulty, [self.seed, self.number]))
        return self.attempt

    def hear(self, event: dict[str, Any]) -> None:
        if event["action"] == "restore":
            self._restore(event["kept"])
        elif event["id"] != self.current().id:
            return  # meant for an earlier question, as the second of two quick clicks is
        elif event["action"] == "next":
            self.number, self.attempt = self.number + 1, None
        else:
            self.current().act(event["action"], event["name"], event.get("text", ""))

    def _restore(self, kept: dict[str, Any]) -> None:
        if self.link and self.link != kept["link"]:
            return
        with suppress(InputError):
            self.attempt = Attempt(
                set_question(from_token(kept["token"])), kept["id"], kept["answers"], kept["helped"]
            )
            self.topic, self.difficulty, self.seed, self.number = kept["paper"]


def _choose(paper: Paper) -> None:
    def control(name: str, widget: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        def change(value: Any) -> None:
            setattr(paper, name, value)
            paper.number, paper.attempt = 1, None

        show_bound(f"practice-{name}", getattr(paper, name), partial(widget, *arguments, **options), change)

    titles = {MIXED: "Mixed paper"} | {kind: topic.title for kind, topic in question_topics().items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Practice", anchor=False, width="content")
        control("topic", st.selectbox, "Topic", list(titles), format_func=titles.get, width=330)
        levels = list(DIFFICULTIES)
        control(
            "difficulty",
            st.segmented_control,
            "Difficulty",
            levels,
            format_func=DIFFICULTIES.get,
            required=True,
        )
        hint = "The same paper number gives the same questions."
        control("seed", st.number_input, "Paper", 0, 999_999, width=150, help=hint)


def show() -> None:
    desk = current_desk()
    paper: Paper = st.session_state.setdefault("practice", Paper())
    hear_events(desk)
    _choose(paper)
    with st.container():
        if (link := st.query_params.get("p", "")) and link != paper.link:
            paper.link = link
            try:
                paper.attempt = Attempt(set_question(from_token(link)))
            except InputError as error:
                show_error(f"This link could not be opened. {error}")
    attempt = paper.current()
    topic = question_topics()[attempt.question.problem.kind]
    header = {
        **attempt.sheet(desk.digits),
        "topic": topic.title,
        "page": topic.page,
        "view": topic.view.name,
        "token": to_token(attempt.question.problem),
        "link": paper.link,
        "paper": [paper.topic, paper.difficulty, paper.seed, paper.number],
    }
    mount(desk, "practice", "practice-sheet", header, listener=paper.hear)


if __name__ == "__main__":
    run()
