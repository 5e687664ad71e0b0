"""Lets the links in our pages change the page as the menu does, without loading the app again.

`st.switch_page` would add two history entries for a link with parameters. So `web/navigation.js` reports the link,
this draws a hidden `st.page_link` to the same address, and the script clicks that.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from ui.session.session import Address, Session

_SCRIPT = Path(__file__).parents[1] / "web" / "navigation.js"


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    return st.components.v2.component("neurostep-links", js=_SCRIPT.read_text("utf-8"), isolate_styles=False)


@st.fragment
def follow_links(session: Session, pages: Mapping[str, Any]) -> None:
    with st.container(key="links"):
        link = _component()(key="link", data=list(pages), on_clicked_change=lambda: None).clicked
        if link and link["page"] in pages:
            session.followed = Address.of(link["page"], link["query"])
            with st.container(key=f"link-{link['number']}"):
                st.page_link(pages[link["page"]], query_params=link["query"])
