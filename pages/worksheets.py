"""Printable question sheets and their keys."""

from typing import Any

import streamlit as st

from engine import InputError, Problem
from engine.practice.papers import MOST_QUESTIONS, MOST_VARIANTS, Paper
from engine.practice.questions import DIFFICULTIES, set_question
from engine.saving import from_json
from ui.classroom.topics import question_topics
from ui.printing.bundle import sheet_files, variants_zip
from ui.shell import run
from ui.text import plain, show_error

DOWNLOADS = {
    "questions.html": "Questions, HTML",
    "key.html": "Key, HTML",
    "questions.tex": "Questions, LaTeX",
    "key.tex": "Key, LaTeX",
}
OPENING_TOPICS = ("perceptron", "backprop", "pagerank")


def _kept(name: str) -> dict[str, Any]:
    return {"key": f"worksheet-{name}", "persist_state": "session"}


def _saved_problems() -> list[Problem]:
    """They are held apart from the uploader, which empties when the visitor leaves the page."""
    saved: dict[str, Problem] = st.session_state.setdefault("worksheet-saved", {})
    uploader = f"worksheet-files-{st.session_state.get('worksheet-round', 0)}"

    def drop_removed() -> None:
        listed = {file.file_id for file in st.session_state[uploader]}
        for removed in st.session_state.get("worksheet-listed", set()) - listed:
            saved.pop(removed, None)

    files = st.file_uploader(
        "Add saved problems", accept_multiple_files=True, key=uploader, on_change=drop_removed
    )
    st.session_state["worksheet-listed"] = {file.file_id for file in files}
    for file in files[: MOST_QUESTIONS + 1]:
        try:
            saved[file.file_id] = set_question(from_json(file.getvalue())).problem
        except InputError as error:
            show_error(f"{file.name} is left out. {error}")

    def remove() -> None:
        saved.clear()
        st.session_state["worksheet-round"] = st.session_state.get("worksheet-round", 0) + 1

    if saved:
        st.button(f"Remove the saved problems ({len(saved)})", on_click=remove)
    return list({problem.digest: problem for problem in saved.values()}.values())


def _choose() -> tuple[str, Paper]:
    topics = question_topics()
    title = st.text_input("Title", "Neural computing worksheet", max_chars=120, **_kept("title"))
    opening = [kind for kind in OPENING_TOPICS if kind in topics]
    kinds = st.multiselect(
        "Topics",
        list(topics),
        opening,
        format_func=lambda kind: topics[kind].title,
        wrap=True,
        **_kept("topics"),
    )
    counts = {}
    for kind in kinds:
        with st.container(
            horizontal=True, vertical_alignment="center", horizontal_alignment="distribute", wrap=False
        ):
            st.markdown(plain(topics[kind].title))
            label = f"Questions on {topics[kind].title}"
            counts[kind] = st.number_input(
                label, 1, 10, width=130, label_visibility="collapsed", **_kept(f"count-{kind}")
            )
    with st.container(horizontal=True):
        difficulty = st.segmented_control(
            "Difficulty",
            list(DIFFICULTIES),
            default=2,
            format_func=DIFFICULTIES.__getitem__,
            required=True,
            **_kept("difficulty"),
        )
        seed = st.number_input(
            "Seed", 0, 999_999, 1, width=130, help="The same seed gives the same sheet.", **_kept("seed")
        )
    return title, Paper(counts, difficulty, seed, _saved_problems())


def _variants(title: str, paper: Paper) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.number_input("Variants", 1, MOST_VARIANTS, 20, width=130, **_kept("variants"))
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
    st.title("Worksheets", anchor=False)
    choices, preview = st.columns([2, 3], gap="medium")
    with choices:
        title, paper = _choose()
        try:
            files = sheet_files(title, paper, 1, next(paper.variants()))
        except InputError as error:
            show_error(error)
            return
    with preview:
        with st.container(horizontal=True, gap="xsmall"):
            for name, label in DOWNLOADS.items():
                st.download_button(label, files[name], name, icon=":material/download:", on_click="ignore")
        _variants(title, paper)
        for tab, name in zip(st.tabs(["Questions", "Key"]), ("questions.html", "key.html"), strict=True):
            tab.iframe(files[name], height=480)


if __name__ == "__main__":
    run()
