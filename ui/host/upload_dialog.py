"""The one way in for files: upload or paste, check the preview, and only then replace what is there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from engine import InputError
from ui.host.large_work import free_unused_memory, large_work
from ui.host.text import plain, show_error
from ui.messages import sentence
from ui.requests import CHOICE_LABELS, BatchUpload, Option, Upload
from ui.session.problem_store import release_large_problems
from ui.session.session import Session
from ui.solving import release_large_traces

_MAX_FILES = 31
_MAX_RADIO_CHARACTERS = 32
_LARGE_BYTES = 300_000

Results = dict[str, tuple[str, Any]]
"""For each reader, the file and options that it was last given, and what it returned."""

_large_results: dict[str, Results] = {}


@dataclass
class DialogSource:
    """A `Source` whose choices are Streamlit's widgets."""

    data: bytes
    name: str
    choices: DeltaGenerator
    tables: DeltaGenerator
    results: Results
    notes: list[str] = field(default_factory=list)

    def _key(self, *control: object) -> str:
        """Choices made for one file do not carry over to the next."""
        return f"upload-{hash((self.data, repr(control)))}"

    def read(self, reader: Callable[..., Any], **options: Any) -> Any:
        """Each click in the dialog runs it again, and a large file takes seconds to read."""
        key, result = self._key(options), self.results.get(reader.__name__)
        if result is None or result[0] != key:
            result = self.results[reader.__name__] = ("", None)  # frees the last result first
            result = self.results[reader.__name__] = (key, reader(self.data, self.name, **options))
        return result[1]

    def choose(self, label: str, options: Mapping[Option, str], default: Option) -> Option:
        values, texts = list(options), list(options.values())
        key, places = self._key(label, texts, default), range(len(values))
        if None in options and len("".join(texts)) <= _MAX_RADIO_CHARACTERS and texts[0] == "Detect":
            place = self.choices.radio(
                label, places, values.index(default), texts.__getitem__, key, horizontal=True
            )
        else:
            place = self.choices.selectbox(
                label, places, values.index(default), texts.__getitem__, key, width=200
            )
        return values[place]

    def several(self, label: str, options: Sequence[str], default: Sequence[str]) -> list[str]:
        return self.choices.multiselect(label, options, default, key=self._key(label, options), width=300)

    def toggle(self, label: str, default: bool = False) -> bool:
        return self.choices.toggle(label, default, key=self._key(label, default))

    def whole_number(self, label: str, high: int) -> int:
        return self.choices.number_input(label, 1, high, key=self._key(label, high), width=160)

    def show(self, table: Any) -> None:
        self.tables.dataframe(table, hide_index=True, row_height=26)

    def note(self, *notes: str) -> None:
        self.notes += notes


def show_dialog(session: Session, upload: Upload | BatchUpload) -> None:
    def close() -> None:
        session.requests.upload = None
        _forget_files(session)

    @st.dialog(upload.title, width="large", on_dismiss=close)
    def dialog() -> None:
        # A file's widget makes a copy of it, so a visitor waits for their turn before the widget is made.
        with _one_large_upload(session) if _is_large() else nullcontext(_small_results()) as results:
            if isinstance(upload, BatchUpload):
                is_accepted = _preview_batch(session, upload)
            else:
                is_accepted = _preview(session, upload, results)
            if is_accepted:
                close()
        if is_accepted:
            st.rerun()

    dialog()


def _preview(session: Session, upload: Upload, results: Results) -> bool:
    """Returns whether the user has accepted the data."""
    files = _files(upload)
    if not files and upload.example:
        import_module("engine.files.tables")  # pandas loads while the user looks for the file
    verdict = st.container()  # above the preview, which may be longer than the screen
    choices = st.container(horizontal=True, gap="medium", vertical_alignment="bottom")
    tables, actions = st.container(), []
    for data, name in files:
        source = DialogSource(data, name, choices, tables, results)
        try:
            actions.append(upload.preview(source))
        except InputError as error:
            with verdict:
                show_error(f"{name} is not used. " * upload.several + sentence(error, CHOICE_LABELS))
        if source.notes:
            verdict.markdown(" ".join(map(plain, source.notes)))
    if not actions or not verdict.button("Use this data" if upload.example else "Open", type="primary"):
        return False
    try:
        with session.lock:
            for accept in actions if session.requests.upload is upload else ():
                accept()
    except InputError as error:
        with verdict:
            show_error(sentence(error))
        return False
    return True


def _preview_batch(session: Session, upload: BatchUpload) -> bool:
    verdict = st.container()  # above the list of files, which may be longer than the screen
    if not (files := _several_files()):
        return False
    try:
        found, accept = upload.preview(files)
    except InputError as error:
        with verdict:
            show_error(sentence(error))
        return False
    verdict.markdown(plain(found))
    if not verdict.button(upload.button, type="primary"):
        return False
    with session.lock:
        accept()
    return True


def _is_large() -> bool:
    state = st.session_state
    files = [state.get("upload-file"), *(state.get("upload-files") or ())]
    size = sum(getattr(file, "size", 0) for file in files)
    return size + len(state.get("upload-text") or "") > _LARGE_BYTES


def _small_results() -> Results:
    results: Results = st.session_state.setdefault("upload-read", {})
    return results


@contextmanager
def _one_large_upload(session: Session) -> Iterator[Results]:
    """Whatever is large and can be made again is freed first, also what was read for other visitors."""
    import pyarrow  # type: ignore[import-untyped, unused-ignore]

    pyarrow.set_memory_pool(pyarrow.system_memory_pool())  # its own pool does not give memory back
    with large_work(session):
        if session.visit not in _large_results:
            _large_results.clear()
            release_large_problems()
            release_large_traces()
            free_unused_memory()
        yield _large_results.setdefault(session.visit, {})


def _forget_files(session: Session) -> None:
    """Streamlit would keep each uploaded file until the tab is closed, and documents no way to free it."""
    _large_results.pop(session.visit, None)
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def _several_files() -> list[tuple[bytes, str]]:
    label = "Upload files of at most 20 MB each. A larger file is marked in red"
    files = st.file_uploader(label, key="upload-files", accept_multiple_files=True)
    return [(file.getvalue(), file.name) for file in files]


def _files(upload: Upload) -> list[tuple[bytes, str]]:
    if upload.several:
        return _several_files()[:_MAX_FILES]
    label = "Upload a file of at most 20 MB. A larger file is marked in red"
    left, right = st.columns(2) if upload.example else (st.container(), None)
    file = left.file_uploader(label, key="upload-file")
    pasted = right and right.text_area(
        "Or paste here, then press Ctrl+Enter or click outside the box",
        placeholder=upload.example,
        key="upload-text",
        disabled=file is not None,
    )
    if file is not None:
        return [(file.getvalue(), file.name)]
    return [(pasted.encode(), "pasted text")] if pasted and pasted.strip() else []
