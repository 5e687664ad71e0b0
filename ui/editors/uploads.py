"""The one way in for data: upload or paste, check the preview, and only then replace what is there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

import streamlit as st

import engine
from engine import InputError
from engine.numbers import counted
from ui.form import Form
from ui.scene import Changes
from ui.text import plain, show_error

if TYPE_CHECKING:
    import pandas as pd

PREVIEW_ROWS = 6
PREVIEW_COLUMNS = 30
_HEADERS = {None: "Detect", True: "Yes", False: "No"}
_DECIMALS: dict[Literal[".", ","] | None, str] = {None: "Detect", ".": "1.5", ",": "1,5"}


@dataclass(frozen=True)
class Source:
    data: bytes
    name: str

    def key(self, control: str) -> str:
        """Choices made for one file do not carry over to the next."""
        return f"upload-{control}-{hash(self.data)}"


def load_button(form: Form[Any], label: str, example: str, preview: Callable[[Source], Changes]) -> None:
    """`preview` shows what it read with any choices, and returns the changes or raises InputError."""

    def forget() -> None:
        st.session_state.pop("upload-read", None)

    @st.dialog(label, width="large", on_dismiss=forget)
    def dialog() -> None:
        source = _source(example)
        if source is None:
            import_module("engine.files.graphs")  # pandas loads while the user looks for the file
            return
        verdict = st.container()  # above the preview, which may be longer than the screen
        try:
            problem = form.problem.replace(**preview(_in_chosen_alphabet(source)))
        except InputError as error:
            with verdict:
                show_error(error)
            return
        if verdict.button("Use this data", type="primary"):
            form.open(label, lambda: problem)
            forget()
            st.rerun()

    with form.slot(label) as key:
        if st.button(label, key=key, icon=":material/upload:", width="stretch", disabled=form.desk.locked):
            dialog()


def _source(example: str) -> Source | None:
    left, right = st.columns(2)
    file = left.file_uploader("Upload a file. One over 20 MB is refused, and shows in red", key="upload-file")
    pasted = right.text_area(
        "Or paste here, then press Ctrl+Enter or click outside the box",
        placeholder=example,
        key="upload-text",
        disabled=file is not None,
    )
    if file is not None:
        return Source(file.getvalue(), file.name)
    return Source(pasted.encode(), "pasted text") if pasted.strip() else None


def _in_chosen_alphabet(source: Source) -> Source:
    """A file that is not Unicode does not say what it is, and a short table gives too little to guess from."""
    from engine.files.decoding import ALPHABETS, check_upload, decode, is_unicode
    from engine.files.workbooks import is_workbook

    check_upload(source.data)
    if is_workbook(source.data) or is_unicode(source.data):
        return source
    label = "This file is not UTF-8. If its letters look wrong below, choose their alphabet"
    alphabet = st.selectbox(label, list(ALPHABETS), key=source.key("alphabet"))
    return Source(decode(source.data, [], ALPHABETS[alphabet]).encode(), source.name)


def detect_or_choose(source: Source, label: str, options: dict[Any, str]) -> Any:
    names = {name: value for value, name in options.items()}
    return names[st.radio(label, list(names), key=source.key(label), horizontal=True)]


def header_choice(source: Source) -> bool | None:
    return detect_or_choose(source, "First row holds names", _HEADERS)


def read_once(source: Source, reader: Callable[..., Any], **options: Any) -> Any:
    """Each click in the dialog runs it again, and a large file takes seconds to read."""
    key = source.key(f"{reader.__name__}{options}")
    if st.session_state.get("upload-read", (None,))[0] != key:
        st.session_state["upload-read"] = (key, reader(source.data, source.name, **options))
    return st.session_state["upload-read"][1]


def preview_table(source: Source) -> "pd.DataFrame":
    with st.container(horizontal=True, gap="large"):
        header, decimal = header_choice(source), detect_or_choose(source, "Decimal mark", _DECIMALS)
    table, notes = read_once(source, engine.read_table, header=header, decimal=decimal)
    st.dataframe(table.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS], hide_index=True, row_height=26)
    show_notes([f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}.", *notes])
    return table


def show_notes(notes: Sequence[str]) -> None:
    if notes:
        st.caption(" ".join(map(plain, notes)))
