"""What a topic page declares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.kinds import Kind, Preset, find_kind
from engine.numbers import Ints
from ui.scene import Scene

if TYPE_CHECKING:
    from ui.form import Form


@dataclass(frozen=True, kw_only=True, eq=False)
class View:
    """One question about one kind of problem. Views of the same kind show the same problem."""

    name: str
    """The `view` of a link, so it never changes."""
    title: str
    question: str
    kind: str
    scene: Callable[[Any, Ints], Scene]
    """Takes the trace and the steps that will be shown, one for each frame."""
    explanation: str
    """Markdown with $TeX$: the idea, the symbols, the common mistakes."""
    controls: Callable[["Form[Any]"], None] | None = None
    sketch: Callable[[Any], Scene] | None = None
    """The editor to show when the problem is valid but cannot be solved, as with no points drawn."""
    below: Callable[["Form[Any]", Any], None] | None = None
    """More content under the player, given the trace."""
    shares: tuple[str, ...] = ()
    """Fields that follow the user to every other view with the same `shares`."""
    also_shares: tuple[str, ...] = ()
    """Further fields that follow too, between those of these views whose problems have them set."""
    even_frames: bool = False
    """Sample a long run evenly, as suits continuous time, and not densely at its start."""

    @property
    def engine(self) -> Kind[Any]:
        return find_kind(self.kind)

    @property
    def presets(self) -> Sequence[Preset]:
        return self.engine.presets
