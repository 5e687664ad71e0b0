"""The static site's dialog for files, which `web/dialog.js` draws."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine import InputError
from ui.messages import sentence
from ui.requests import BatchUpload, Option, Requests, Upload


@dataclass
class _File:
    """A `Source` that asks nothing. The readers that have questions need the server."""

    data: bytes
    name: str
    notes: list[str]

    def read(self, reader: Callable[..., Any], **options: Any) -> Any:
        return reader(self.data, self.name, **options)

    def choose(self, label: str, options: Mapping[Option, str], default: Option) -> Option:
        return default

    def several(self, label: str, options: Sequence[str], default: Sequence[str]) -> list[str]:
        return list(default)

    def toggle(self, label: str, default: bool = False) -> bool:
        return default

    def whole_number(self, label: str, high: int) -> int:
        return 1

    def show(self, table: Any) -> None: ...

    def note(self, *notes: str) -> None:
        self.notes += notes


def describe(upload: Upload | BatchUpload) -> dict[str, Any]:
    if isinstance(upload, BatchUpload):
        return {"title": upload.title, "button": upload.button, "several": True, "example": None}
    return {
        "title": upload.title,
        "button": "Use this data" if upload.example else "Open",
        "several": upload.several,
        "example": upload.example,
    }


@dataclass
class Dialog:
    requests: Requests
    accepts: list[Callable[[], None]] = field(default_factory=list)

    def use(self, use: Mapping[str, Any]) -> dict[str, Any]:
        """`use` has the chosen files, or how the dialog ends. Returns what the dialog then says."""
        if (upload := self.requests.upload) is None or not use:
            return {}
        accepts, self.accepts = self.accepts, []
        said: dict[str, list[str]] = {"notes": [], "errors": []}
        files = [(base64.b64decode(file["content"]), file["name"]) for file in use.get("files", ())]
        try:
            if files:
                self._preview(upload, files, said)
            for accept in accepts * (use.get("end") == "accept"):
                accept()
            self.requests.upload = None if "end" in use else upload
        except InputError as error:
            said["errors"].append(sentence(error))
        return {**said, "can_accept": bool(self.accepts)}

    def _preview(
        self, upload: Upload | BatchUpload, files: Sequence[tuple[bytes, str]], said: dict[str, list[str]]
    ) -> None:
        if isinstance(upload, BatchUpload):
            found, accept = upload.preview(files)
            said["notes"], self.accepts = [found], [accept]
            return
        for data, name in files:
            try:
                self.accepts.append(upload.preview(_File(data, name, said["notes"])))
            except InputError as error:
                said["errors"].append(f"{name} is not used. " * upload.several + sentence(error))
