"""The player, Plotly and the maths font, each as one archive that is compressed once.

Streamlit would otherwise compress them afresh for each visitor, at a quarter of a second of CPU.
"""

import gzip
import hashlib
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from streamlit.components.v1 import declare_component

from ui.archives import WEB, archive_contents
from ui.host import warm_up


@dataclass(frozen=True)
class Archives:
    folder: TemporaryDirectory[str]
    addresses: dict[str, str]
    modules: str
    """The address of `web/` itself, for browsers that cannot link the modules from their archive."""

    def are_intact(self) -> bool:
        """A host may clear out old temporary files."""
        return all(Path(self.folder.name, f"{name}.gz").exists() for name in self.addresses)


def serve_archives() -> Archives:
    contents = archive_contents()
    folder, addresses = TemporaryDirectory(prefix="neurostep-"), {}
    for name, content in contents.items():
        Path(folder.name, f"{name}.gz").write_bytes(gzip.compress(content, 6))
        addresses[name] = f"{_serve(Path(folder.name), name, content)}{name}.gz"
    warm_up.start(Path(folder.name, "font.gz"))
    return Archives(folder, addresses, _serve(WEB, "modules", contents["player"]))


def _serve(folder: Path, name: str, content: bytes) -> str:
    """The folder's address, which is relative, and so also holds under a base path.

    Browsers and proxies cache the files, so the address changes with their content.
    """
    component = declare_component(f"{name}-{hashlib.sha256(content).hexdigest()[:12]}", path=folder)
    return f"component/{component.name}/"
