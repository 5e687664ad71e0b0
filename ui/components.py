"""The bridge to the modules in `web/`: data goes down as bytes, and numbered events come back."""

import hashlib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import orjson
import streamlit as st
from streamlit.components.v1 import declare_component

from ui.desk import Desk

WEB = Path(__file__).parent / "web"


def package_folder(package: str, folder: str) -> Path:
    """Without importing the package, which takes time and memory."""
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / folder


@cache
def _version() -> str:
    """Browsers may cache the files, so their address changes with their content."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(WEB.iterdir()))).hexdigest()[:8]


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    # A v1 declaration serves a folder at a relative address, which also holds under a base path.
    folders = {
        "web": WEB,
        "plotly": package_folder("plotly", "package_data"),
        "fonts": package_folder("ziamath", "fonts"),
    }
    names = {
        name: declare_component(f"{name}_{_version()}", path=path).name for name, path in folders.items()
    }
    assets = {
        "main": f"component/{names['web']}/main.js",
        "style": f"component/{names['web']}/style.css",
        "plotly": f"component/{names['plotly']}/plotly.min.js",
        "font": f"component/{names['fonts']}/STIXTwoMath-Regular.ttf",
    }
    script = f"""
        const assets = {orjson.dumps(assets).decode()};
        for (const name in assets) assets[name] = new URL(assets[name], document.baseURI).href;
        const main = import(assets.main);
        export default async (component) => (await main).mount(component, assets);
    """
    return st.components.v2.component("neurostep", js=script, isolate_styles=False)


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
    _component()(key=key, data=orjson.dumps(envelope) + b"\n" + body, on_events_change=lambda: None)


def hear_events(desk: Desk) -> None:
    """A component sends again all that it has not seen acknowledged, so fast clicks are never lost."""
    for key, listener in list(desk.listeners.items()):
        for event in (st.session_state.get(key) or {}).get("events") or ():
            if event["visit"] == desk.visit and event["number"] > desk.heard.get(key, 0):
                desk.heard[key] = event["number"]
                listener(event)
