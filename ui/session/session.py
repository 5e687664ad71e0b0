"""One visit: numbered events come in, and what to draw goes out. `docs/architecture.md` has the protocol."""

import base64
import hashlib
import secrets
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from threading import RLock
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from engine import InputError
from ui.catalogue import CLASSROOM, TOPICS
from ui.messages import sentence
from ui.requests import Explorer, File, Requests

Event = Mapping[str, Any]
_LARGE_FILE_BYTES = 5_000_000
_MAX_RECORDS = 40  # every page, and a dozen links


class Address(NamedTuple):
    """A page, and the parameters of a link to it."""

    page: str = ""
    p: str = ""
    step: str = ""
    view: str = ""
    controls: str = ""
    note: str = ""
    present: str = ""
    play: str = ""
    topic: str = ""
    example: str = ""
    slide: str = ""
    deck: str = ""

    @classmethod
    def of(cls, page: str, query: Mapping[str, str]) -> "Address":
        return cls(page, *(query.get(name, "") for name in cls._fields[1:]))

    @property
    def is_locked(self) -> bool:
        return self.controls in ("locked", "hidden")

    def link_key(self) -> str:
        """Names the record of the work that is done in this link."""
        parameters = self[:6] + (self.example,) * bool(self.example)
        return f"{self.page}?{hashlib.sha256(repr(parameters).encode()).hexdigest()[:16]}"


class Record(Protocol):
    """State that the browser stores, and hands back in a later visit."""

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        """Plain data, and the parts that it names."""

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        """Takes what `saved` gave in one or more tabs, the latest first."""


@dataclass
class Screen:
    header: dict[str, Any]
    scene: bytes = b""
    explorer: Explorer | None = None


class Page:
    """A page at one address. It is made for each event and each drawing, and keeps its state in records."""

    def __init__(self, session: "Session", address: Address) -> None:
        self.session, self.address = session, address
        self.records: dict[str, Record] = {}

    def record(self, key: str, make: "Callable[[], R]") -> "R":
        records = self.session.records
        self.records[key] = records[key] = records.pop(key) if key in records else make()
        if len(records) > _MAX_RECORDS:
            del records[next(key for key in records if "?" in key)]
        return cast(R, self.records[key])

    def arrive(self, how: str) -> None:
        """The visitor has "opened" this address, "moved" to it within the app, or "returned" to it."""

    def restore_version_1(self, keys: Sequence[str], stored: Mapping[str, Any]) -> None:
        """Fills these records from what the first stored format holds."""

    def apply(self, event: Event) -> None: ...

    def send_all_working(self) -> None:
        """The next drawing is to have the working of every frame."""

    def preview(self, event: Event) -> Screen:
        """What the event would lead to. It changes nothing."""
        return Screen({})

    def draw(self) -> Screen:
        raise NotImplementedError


R = TypeVar("R", bound=Record)


@dataclass
class Session:
    visit: str = field(default_factory=lambda: secrets.token_hex(8))
    lock: RLock = field(default_factory=RLock)
    """A host may start a visitor's next run before the last one has stopped."""
    applied: int = 0
    """The number of the last event applied."""
    address: Address | None = None
    followed: Address | None = None
    """The link that the visitor clicked, until they move on. It opens as it would in a new tab."""
    has_moved: bool = False
    """Whether the visit began at another address."""
    records: dict[str, Record] = field(default_factory=dict)
    touched: dict[str, int] = field(default_factory=dict)
    """For each record, the last event that may have changed it."""
    stored: int = 0
    """The browser has stored the state after this event."""
    stored_parts: set[str] = field(default_factory=set)
    explained: str = ""
    """The browser has the explanation of this view."""
    requests: Requests = field(default_factory=Requests)
    notice: str = ""
    """What to tell the visitor about their latest event."""

    def respond(self, address: Address, events: Iterable[Event]) -> Screen:
        """The browser sends every event until it is acknowledged, so some of these were applied before."""
        with self.lock:
            new = [each for each in events if each["visit"] == self.visit and each["number"] > self.applied]
            for event in new:
                self._apply_once(event)
            page = self._page(address)
            if len(new) == 1 and new[0]["action"] == "preview" and address == self.address:
                screen = page.preview(new[0]["of"])
                screen.header["preview"] = self.applied
                return screen
            if address != self.address:
                self.has_moved = self.address is not None
                self.followed = address if address == self.followed else None
                self.address, self.requests.upload, self.notice = address, None, ""
                page.arrive(self._way_to(page))
            screen = page.draw()
            screen.header |= self._envelope(page)
            return screen

    def _way_to(self, page: Page) -> str:
        return "opened" if page.address == self.followed else "moved"

    def _page(self, address: Address) -> Page:
        if any(entry.stem == address.page for entry in TOPICS):
            return import_module("ui.topic").TopicPage(self, address)
        if any(entry.stem == address.page for entry in CLASSROOM):
            return import_module(f"pages.{address.page}").PAGE(self, address)
        return import_module("ui.home").HomePage(self, address)

    def _apply_once(self, event: Event) -> None:
        """A host stops a run with a BaseException. The next run then applies the event."""
        self.stored, self.explained = event["stored"], event.get("explained", "")
        self.stored_parts.update(event["parts"])
        self.requests.files = [file for file in self.requests.files if file.number > self.stored]
        try:
            if event["action"] == "working":
                self._page(Address(*event["address"])).send_all_working()
            elif event["action"] not in ("wake", "preview"):
                self._apply(event)
        except Exception:
            self.applied = event["number"]  # or it would fail again in every later run
            raise
        self.applied = event["number"]

    def _apply(self, event: Event) -> None:
        page, self.notice = self._page(Address(*event["address"])), ""
        self.requests.number, self.requests.upload = event["number"], None
        if event["action"] == "restore":
            self._restore(page, event)
            return
        self.touched |= dict.fromkeys(page.records, int(event["number"]))
        try:
            page.apply(event)
        except InputError as error:
            self.notice = sentence(error)

    def _restore(self, page: Page, event: Event) -> None:
        parts = {name: base64.b64decode(text) for name, text in event["contents"].items()}
        self.stored_parts.update(parts)
        for key, copies in event["copies"].items():
            self.touched[key] = event["number"]
            try:
                if copies:
                    page.records[key].restore(copies, parts)
            except (InputError, ValueError, KeyError):
                self.notice = "Some of your stored work could not be opened."
        if event["version_1"]:
            page.restore_version_1(
                [key for key, copies in event["copies"].items() if not copies], event["version_1"]
            )
        page.arrive(self._way_to(page) if event["arrival"] == "moved" else event["arrival"])

    def _envelope(self, page: Page) -> dict[str, Any]:
        """A record that no event has touched holds nothing worth storing."""
        keys = [
            key
            for key, number in self.touched.items()
            if key in self.records and (key in page.records or number > self.stored)
        ]
        saved = {key: self.records[key].saved() for key in keys}
        parts = {name: content for _, named in saved.values() for name, content in named.items()}
        self.stored_parts &= parts.keys()
        return {
            "visit": self.visit,
            "applied": self.applied,
            "address": list(page.address),
            "arrival": self._way_to(page) if self.has_moved else None,
            "keys": list(page.records),
            "records": {key: {"data": data, "parts": list(named)} for key, (data, named) in saved.items()},
            "contents": {name: _text(parts[name]) for name in parts.keys() - self.stored_parts},
            "files": list(map(_sent, self.requests.files)),
        }


def _sent(file: File) -> dict[str, Any]:
    """A host makes about ten copies of what it sends, so a large file is compressed."""
    is_packed = len(file.content) > _LARGE_FILE_BYTES
    content = zlib.compress(file.content, 1) if is_packed else file.content
    return {**file._asdict(), "content": _text(content), "is_packed": is_packed}


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()
