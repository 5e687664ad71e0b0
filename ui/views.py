"""What a topic page declares."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from engine import InputError, Problem, Trace
from engine.kinds import Kind, Preset, find_kind
from engine.numbers import Ints
from ui.frames import Focus, choose_frames
from ui.scene import Changes, Scene

if TYPE_CHECKING:
    from ui.form import Form


@dataclass(frozen=True)
class Feed:
    """Data that is the result of another view, as the feature map is for pooling."""

    kind: str
    title: str
    values: Callable[[Any], Changes]
    """Takes the other view's problem. It may raise InputError."""

    def unless_edited(self, problem: Problem, unedited: Collection[str]) -> Changes:
        try:
            return {name: value for name, value in self.values(problem).items() if name in unedited}
        except InputError:
            return {}


@dataclass(frozen=True, kw_only=True, eq=False)
class View:
    """One question about one kind of problem. The first view of a kind gives `empty` and the three after it."""

    name: str
    """The `view` of a link, so it never changes."""
    title: str
    question: str
    kind: str
    scene: Callable[[Any, Ints], Scene]
    """Takes the trace and the steps that will be shown, one for each frame."""
    code: Sequence[Any] = ()
    """The functions that compute what the view shows, for Show the code. Empty only if it computes nothing."""
    controls: Callable[["Form[Any]"], None] | None = None
    main: Sequence[str] = ()
    """The names of the one or two controls that sit in the player, beside the example picker."""
    extra: bool = False
    """Whether it goes beyond the course notes."""
    sketch: Callable[[Any], Scene] | None = None
    """The editor to show when the problem is valid but cannot be solved, as with no points drawn."""
    below: Callable[["Form[Any]", Any], None] | None = None
    """More content under the player, given the trace."""
    empty: Changes = field(default_factory=dict)
    """The data that Start my own opens. Any other data comes from the opening example."""
    separate: Mapping[str, str] = field(default_factory=dict)
    """Fields that mean something else than in the topic's other views, and what. They follow only to views that
    give the same meaning."""
    fit: Callable[[Any, Changes], Changes] | None = None
    """Takes the problem and the values that follow from other views, and gives the changes that they need."""
    feed: Feed | None = None
    even_frames: bool = False
    """Sample a long run evenly, as suits continuous time, and not densely at its start."""

    def frames(self, trace: Trace[Any], focus: Focus | None) -> Ints:
        return choose_frames(trace, focus, self.even_frames)

    @property
    def engine(self) -> Kind[Any]:
        return find_kind(self.kind)

    @property
    def presets(self) -> Sequence[Preset]:
        return self.engine.presets
