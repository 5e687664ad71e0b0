"""Printable question sheets and their keys."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from engine import InputError, Problem
from engine.practice.papers import MOST_QUESTIONS, MOST_VARIANTS, Paper
from engine.practice.questions import DIFFICULTIES, set_question
from engine.saving import from_json, from_token, token_within
from ui.classroom.topics import question_topics
from ui.components import hear_events, mount
from ui.desk import current_desk
from ui.printing.bundle import sheet_files, variants_zip
from ui.shell import run
from ui.text import plain, show_error
from ui.widgets import show_bound

DOWNLOADS = {
    "questions.html": "Questions, HTML",
    "key.html": "Key, HTML",
    "questions.tex": "Questions, LaTeX",
    "key.tex": "Key, LaTeX",
}
OPENING_TOPICS = ("perceptron", "backprop", "pagerank")
_MOST_CHARACTERS = 100_000


@dataclass
class Choices:
    """Plain values, which the browser keeps."""

    title: str = "Neural computing worksheet"
    topics: list[str] = field(default_factory=lambda: list(OPENING_TOPICS))
    counts: dict[str, int] = field(default_factory=dict)
    difficulty: int = 2
    seed: int = 1
    variants: int = 20
    saved: dict[str, str] = field(default_factory=dict)
    """Tokens by file. They are held apart from the uploader, which empties when the visitor leaves the page."""

    def control(self, name: str, widget: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        shown = partial(widget, *arguments, **options)
        show_bound(f"worksheet-{name}", getattr(self, name), shown, partial(setattr, self, name))

    def restore(self, event: dict[str, Any]) -> None:
        vars(self).update(event["choices"])
        self.topics = [kind for kind in self.topics if kind in question_topics()]
        _empty_the_uploader()


def _empty_the_uploader() -> None:
    st.session_state["worksheet-round"] = st.session_state.get("worksheet-round", 0) + 1


def _saved_problems(saved: dict[str, str]) -> list[Problem]:
    uploader = f"worksheet-files-{st.session_state.get('worksheet-round', 0)}"

    def drop_removed() -> None:
        listed = {file.file_id for file in st.session_state[uploader] or ()}
        for removed in st.session_state.get("worksheet-listed", set()) - listed:
            saved.pop(removed, None)

    files = st.file_uploader(
        "Add saved problems", accept_multiple_files=True, key=uploader, on_change=drop_removed
    )
    st.session_state["worksheet-listed"] = {file.file_id for file in files}
    for file in files[: MOST_QUESTIONS + 1]:
        try:
            token = token_within(set_question(from_json(file.getvalue())).problem, _MOST_CHARACTERS)
            if token is None:
                raise InputError("file", "holds too large a problem to print")
            saved[file.file_id] = token
        except InputError as error:
            show_error(f"{file.name} is left out. {error}")

    def remove() -> None:
        saved.clear()
        _empty_the_uploader()

    tokens = dict.fromkeys(saved.values())
    if tokens:
        st.button(f"Remove the saved problems ({len(tokens)})", on_click=remove)
    return [from_token(token, _MOST_CHARACTERS) for token in tokens]


def _choose(choices: Choices) -> Paper:
    titles = {kind: topic.title for kind, topic in question_topics().items()}
    choices.control("title", st.text_input, "Title", max_chars=120)
    choices.control("topics", st.multiselect, "Topics", list(titles), format_func=titles.get, wrap=True)
    counts = {kind: choices.counts.get(kind, 1) for kind in choices.topics}
    for kind, count in counts.items():
        with st.container(
            horizontal=True, vertical_alignment="center", horizontal_alignment="distribute", wrap=False
        ):
            st.markdown(plain(titles[kind]))
            label = f"Questions on {titles[kind]}"
            box = partial(st.number_input, label, 1, 10, width=130, label_visibility="collapsed")
            show_bound(f"worksheet-count-{kind}", count, box, partial(choices.counts.__setitem__, kind))
    with st.container(horizontal=True):
        levels = list(DIFFICULTIES)
        choices.control(
            "difficulty",
            st.segmented_control,
            "Difficulty",
            levels,
            format_func=DIFFICULTIES.get,
            required=True,
        )
        hint = "The same seed gives the same sheet."
        choices.control("seed", st.number_input, "Seed", 0, 999_999, width=130, help=hint)
    return Paper(counts, choices.difficulty, choices.seed, _saved_problems(choices.saved))


def _variants(choices: Choices, paper: Paper) -> None:
    title, count = choices.title, choices.variants
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choices.control("variants", st.number_input, "Variants", 1, MOST_VARIANTS, width=130)
        wanted = st.button(
            "Make the variants", help="One zip of all sheets and keys, with a CSV of the answers"
        )
        if wanted:
            bar = st.progress(0.0)
            try:
                archive = variants_zip(
                    title, paper, count, lambda done: bar.progress(done / count, f"Variant {done} of {count}")
                )
            except InputError as error:
                show_error(error)
            else:
                st.download_button(
                    "Save the zip", archive, "worksheets.zip", on_click="ignore", type="primary"
                )
            bar.empty()


def show() -> None:
    desk = current_desk()
    choices: Choices = st.session_state.setdefault("worksheet", Choices())
    hear_events(desk)
    st.title("Worksheets", anchor=False)
    controls, preview = st.columns([2, 3], gap="medium")
    with controls:
        with st.container():
            paper = _choose(choices)
        header = {"name": "worksheet", "choices": asdict(choices)}
        mount(desk, "keeper", "worksheet-keeper", header, listener=choices.restore)
        if not paper.size:
            preview.info("Choose a topic, or add a saved problem, and the sheet appears here.")
            return
        try:
            files = sheet_files(choices.title, paper, 1, next(paper.variants()))
        except InputError as error:
            show_error(error)
            return
    with preview:
        with st.container(horizontal=True, gap="xsmall"):
            for name, label in DOWNLOADS.items():
                st.download_button(label, files[name], name, icon=":material/download:", on_click="ignore")
        _variants(choices, paper)
        for tab, name in zip(st.tabs(["Questions", "Key"]), ("questions.html", "key.html"), strict=True):
            tab.iframe(files[name], height=480)


if __name__ == "__main__":
    run()
