"""The bridge to the modules in `web/`: data goes down as bytes, and numbered events come back."""

from collections.abc import Callable, Mapping
from typing import Any

import orjson
import streamlit as st

from ui.assets import WEB, Archives, serve_archives
from ui.desk import Desk


@st.cache_resource(show_spinner=False, validate=lambda kept: kept[0].are_intact())
def _component() -> tuple[Archives, Callable[..., Any]]:
    archives = serve_archives()
    # Streamlit may run this script more than once in a page, which must hold one player only.
    script = f"""{(WEB / "loader.js").read_text("utf-8")}
        const addresses = {orjson.dumps(archives.addresses).decode()};
        for (const name in addresses) addresses[name] = new URL(addresses[name], document.baseURI).href;
        export default async (component) => {{
          window.neurostep ??= start(addresses).catch((error) => {{ window.neurostep = null; throw error; }});
          return (await window.neurostep)(component);
        }};
    """
    return archives, st.components.v2.component("neurostep", js=script, isolate_styles=False)


def mount(
    desk: Desk,
    module: str,
    key: str,
    header: Mapping[str, Any],
    body: bytes = b"",
    listener: Callable[[dict[str, Any]], None] | None = None,
) -> None:
    """Show a browser module. Its events reach `listener` at the start of the next run."""
    if listener:
        desk.listeners[key] = listener
    envelope = {"module": module, "visit": desk.visit, "heard": desk.heard.get(key, 0), **header}
    _, component = _component()
    component(key=key, data=orjson.dumps(envelope) + b"\n" + body, on_events_change=lambda: None)


def hear_events(desk: Desk) -> None:
    """A component sends again all that it has not seen acknowledged, so fast clicks are never lost."""
    for key, listener in list(desk.listeners.items()):
        for event in (st.session_state.get(key) or {}).get("events") or ():
            if event["visit"] == desk.visit and event["number"] > desk.heard.get(key, 0):
                desk.heard[key] = event["number"]
                if event["action"] != "wake":
                    listener(event)
