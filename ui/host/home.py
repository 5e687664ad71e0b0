"""The home page: a card for each topic, which opens it playing."""

import base64
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from ui.catalogue import CATALOGUE

PICTURES = Path(__file__).parents[1] / "pictures"


@cache
def _picture(stem: str) -> str:
    files = (
        PICTURES.parent / "topics" / stem / "picture.svg",
        PICTURES / f"{stem}.svg",
        PICTURES / "icon.svg",
    )
    return base64.b64encode(next(file for file in files if file.exists()).read_bytes()).decode()


def show_home(pages: Mapping[str, Any]) -> None:
    st.title("Neural computing, one step at a time", anchor=False)
    st.markdown(
        "Choose a topic. Run its algorithm on your own input, one step at a time, "
        "and see each formula with its numbers filled in."
    )
    with st.container(key="cards"):
        for entry in CATALOGUE:
            with st.container(key=f"card-{entry.stem}", gap=None):
                st.html(
                    f'<img alt="" src="data:image/svg+xml;base64,{_picture(entry.stem)}"><small>{entry.group}</small>'
                )
                st.page_link(pages[entry.stem], label=f"**{entry.title}**", query_params={"play": "1"})
                st.html(f"<p>{entry.teaser}</p>")
    from ui.host.page import show_page  # after the cards, which need none of the engine

    show_page("home", pages)
