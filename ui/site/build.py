"""Writes the static site."""

import gzip
import hashlib
import json
import shutil
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import click
from jinja2 import Environment, FileSystemLoader

from ui.archives import WEB, archive_contents, with_fewer_glyphs
from ui.catalogue import CATALOGUE, TITLES
from ui.session.session import Address
from ui.site.recordings import recordings
from ui.site.runtime import runtime_files

_HERE = Path(__file__).parent
_MARKER = ".nojekyll"  # GitHub Pages then serves the files as they are
_SCREENS = "screens/"


def _text_font() -> bytes:
    """Streamlit's own, since the pictures leave room for its letters."""
    spec = find_spec("streamlit")
    assert spec and spec.origin
    return next(Path(spec.origin).parent.glob("static/static/media/SourceSansVF-Upright*.woff2")).read_bytes()


def _assets() -> dict[str, bytes]:
    """A compressed file is not called .gz, because some hosts would then have the browser unpack it."""
    archives = archive_contents()
    archives["font"] = with_fewer_glyphs(archives["font"])
    archives |= {_SCREENS + name: screen for name, screen in recordings()}
    scripts = [
        *sorted((_HERE / "web").iterdir()),
        WEB / "navigation.js",
        WEB.parent / "pictures" / "icon.svg",
    ]
    return (
        {f"{name}.bin": gzip.compress(content, mtime=0) for name, content in archives.items()}
        | {file.name: file.read_bytes() for file in scripts}
        | {"text.woff2": _text_font()}
        | runtime_files()
    )


def _shells(folder: str, server: str) -> dict[str, bytes]:
    template = Environment(loader=FileSystemLoader(_HERE), autoescape=True).get_template("shell.html")
    settings = {"folder": folder, "server": server, "titles": TITLES, "parameters": Address._fields[1:]}
    groups = [(name, list(entries)) for name, entries in groupby(CATALOGUE, lambda entry: entry.group)]
    loader = (WEB / "loader.js").read_text("utf-8")
    return {
        f"{page}/index.html".lstrip("/"): template.render(
            page=page, title=TITLES.get(page), settings=settings, groups=groups, loader=loader
        ).encode()
        for page in ("", *TITLES)
    }


def build(site: Path, server: str = "") -> None:
    """The assets' folder is named by their content, so a browser never mixes two builds."""
    if site.exists() and any(site.iterdir()) and not (site / "offline.js").exists():
        raise click.UsageError(f"{site} holds other files. Give a new or empty folder, or an earlier build.")
    assets = _assets()
    worker = assets.pop("offline.js")
    digest = hashlib.sha256(b"".join([*assets.values(), *_shells("", server).values()]))
    folder = f"build-{digest.hexdigest()[:12]}/"
    files = _shells(folder, server) | {folder + name: content for name, content in assets.items()}
    kept = {"folder": folder, "files": [name for name in files if not name.startswith(folder + _SCREENS)]}
    files |= {"offline.js": f"self.build = {json.dumps(kept)};\n".encode() + worker, _MARKER: b""}
    for old in site.glob("build-" + "[0-9a-f]" * 12):
        shutil.rmtree(old)
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)


def _checked_address(_context: click.Context, _option: click.Parameter, server: str) -> str:
    if server and not server.startswith(("https://", "http://")):
        raise click.BadParameter("it must begin with https:// or http://")
    return server and server.rstrip("/") + "/"


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--server", default="", callback=_checked_address, help="The address of a NeuroStep server to link to."
)
def main(folder: Path, server: str) -> None:
    """Write the whole course to FOLDER, as a static site that needs no server."""
    build(folder, server)
    click.echo(f"The site is in {folder}.")


if __name__ == "__main__":
    main()
