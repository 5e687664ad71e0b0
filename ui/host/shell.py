"""The frame around every page: navigation and style. Only the chosen page is loaded."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from ui.catalogue import CATALOGUE
from ui.host.tuning import collect_now_and_then, share_the_process

_STYLE = f"<style>{(Path(__file__).parent / 'shell.css').read_text('utf-8')}</style>"
_ICON = (Path(__file__).parents[1] / "pictures" / "icon.svg").read_text("utf-8")

share_the_process()


def _show(stem: str, pages: Mapping[str, Any]) -> None:
    from ui.host.page import show_page

    show_page(stem, pages)


def run() -> None:
    """`app.py` calls this, and so does each page: a cold server runs a deep link's file without `app.py`."""
    pages: dict[str, Any] = {}
    pages[""] = st.Page(partial(_show, "", pages), title="NeuroStep", url_path="home", default=True)
    groups = {"": [pages[""]]}
    for entry in CATALOGUE:
        pages[entry.stem] = st.Page(partial(_show, entry.stem, pages), title=entry.title, url_path=entry.stem)
        groups.setdefault(entry.group, []).append(pages[entry.stem])
    chosen = st.navigation(groups, position="top")
    title = f"{chosen.title} · NeuroStep" if chosen.url_path else "NeuroStep"
    st.set_page_config(page_title=title, page_icon=_ICON, layout="wide")
    st.html(_STYLE)
    chosen.run()
    collect_now_and_then()
