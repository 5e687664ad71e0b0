"""The bridge to the modules in `web/`: data goes down as bytes, and numbered events come back."""

from collections.abc import Callable, Sequence
from typing import Any

import orjson
import streamlit as st

from ui.archives import WEB
from ui.host.assets import Archives, serve_archives
from ui.session.session import Event, Screen

_KEY = "page"


@st.cache_resource(show_spinner=False, validate=lambda cached: cached[0].are_intact())
def _component() -> tuple[Archives, Callable[..., Any]]:
    archives = serve_archives()
    # Streamlit may run this script more than once in a page, which must hold one player only.
    script = f"""{(WEB / "loader.js").read_text("utf-8")}
        const addresses = {orjson.dumps(archives.addresses | {"modules": archives.modules}).decode()};
        for (const name in addresses) addresses[name] = new URL(addresses[name], document.baseURI).href;
        export default async (component) => {{
          window.neurostep ??= start(addresses).catch((error) => {{ window.neurostep = null; throw error; }});
          return (await window.neurostep)(component);
        }};
    """
    return archives, st.components.v2.component("neurostep", js=script, isolate_styles=False)


def sent_events() -> Sequence[Event]:
    return (st.session_state.get(_KEY) or {}).get("events") or ()


def mount(screen: Screen) -> None:
    _, component = _component()
    component(
        key=_KEY, data=orjson.dumps(screen.header) + b"\n" + screen.scene, on_events_change=lambda: None
    )
