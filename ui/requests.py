"""What a page asks of its host: a file to hand over, an upload dialog, or the graph explorer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    from engine import Problem
    from engine.graphs.graph import Graph
    from engine.numbers import Floats

Option = TypeVar("Option")

CHOICE_LABELS = {
    "sheet": "Sheet",
    "header": "First row holds names",
    "decimal": "Decimal mark",
    "layout": "Layout of the file",
    "day_first": "Dates",
    "newest_first": "Order of the rows",
}
"""The control for each option that a reader may ask about."""


class Source(Protocol):
    """An uploaded or pasted file, and the dialog in which the user says how to read it."""

    @property
    def data(self) -> bytes: ...

    @property
    def name(self) -> str: ...

    def read(self, reader: Callable[..., Any], **options: Any) -> Any:
        """`reader(data, name, **options)`, computed once."""

    def choose(self, label: str, options: Mapping[Option, str], default: Option) -> Option: ...

    def several(self, label: str, options: Sequence[str], default: Sequence[str]) -> list[str]: ...

    def toggle(self, label: str, default: bool = False) -> bool: ...

    def whole_number(self, label: str, high: int) -> int:
        """From 1."""

    def show(self, table: Any) -> None: ...

    def note(self, *notes: str) -> None:
        """What was assumed or left out. It stands above the button that accepts the data."""


@dataclass(frozen=True)
class Upload:
    title: str
    preview: Callable[[Source], Callable[[], None]]
    """Reads the file, or raises InputError. Returns the action that accepts it."""
    example: str | None = None
    """Of data that can be pasted. None for saved problems."""
    several: bool = False


@dataclass(frozen=True)
class BatchUpload:
    """Any number of files, which are read together."""

    title: str
    button: str
    preview: Callable[[Sequence[tuple[bytes, str]]], tuple[str, Callable[[], None]]]
    """Takes each file's bytes and name, or raises InputError. Returns what it found, and the accepting action."""


class File(NamedTuple):
    number: int
    """Of the event that asked for it."""
    name: str
    content: bytes


@dataclass(frozen=True)
class Explorer:
    graph: "Graph"
    scores: "Floats"
    describe: Callable[[int], str]
    """Continues a sentence that begins with the node's name."""


@dataclass
class Requests:
    number: int = 0
    """Of the event being applied."""
    files: list[File] = field(default_factory=list)
    upload: Upload | BatchUpload | None = None
    go_to: str = ""
    """The page that a saved problem belongs on."""
    incoming: "Problem | None" = None
    """That problem. It opens once the page has the visitor's stored work, which it must not replace unseen."""
