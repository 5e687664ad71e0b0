"""Runs a page in Streamlit: it hands the visitor's events to their session, and shows what comes back."""

from collections.abc import Mapping
from time import monotonic
from typing import Any

import streamlit as st

from ui.host.component import mount, sent_events
from ui.host.graph_explorer import explore
from ui.host.large_work import turn_if_large
from ui.host.load import Load, Run
from ui.host.long_work import long_work
from ui.host.navigation import follow_links
from ui.host.upload_dialog import show_dialog
from ui.session.session import Address, Session

_load = Load()


def show_page(stem: str, pages: Mapping[str, Any]) -> None:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    if go_to := session.requests.go_to:
        session.requests.go_to = ""
        st.switch_page(pages[go_to])
    # Only a rerun of the whole page stops long work, so `web/streamlit.js` presses this hidden button.
    st.button("Start again", key="rerun")
    follow_links(session, pages)
    _respond(session, Address.of(stem, st.query_params))


@st.fragment
def _respond(session: Session, address: Address) -> None:
    """An event reruns only this. Events that arrive meanwhile share the next run."""
    began = monotonic()
    with turn_if_large(session, address.page), long_work(st.container(key="progress")):
        screen = session.respond(address, sent_events())
    ended = monotonic()
    advice = _load.add(Run(ended, ended - began, session.visit if "preview" in screen.header else ""))
    screen.header |= {"preview_ms": round(1000 * advice.preview_period), "busy": advice.is_busy}
    mount(screen)
    if screen.explorer:
        explore(screen.explorer)
    if upload := session.requests.upload:
        show_dialog(session, upload)
    else:
        st.session_state.pop("upload-read", None)
