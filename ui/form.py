"""What a page calls to describe its controls. The problem is the only state, so a control never loses its value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, TypedDict, TypeVar, Unpack, cast

from engine import InputError, Problem, Trace
from engine.numbers import exact, show, typed
from engine.problem import Model
from engine.saving import LINK_CHARACTERS, token_within
from engine.typed_numbers import read_number
from ui.controls import Control, Event, every
from ui.edits import Edit, Editor, FormState, Reversal
from ui.messages import short_label
from ui.requests import Explorer, File, Requests, Source, Upload
from ui.reversible import Writer
from ui.scene import Changes
from ui.scene.tools import read, write
from ui.solving import trace_or_error

M = TypeVar("M", bound=Model)
Option = TypeVar("Option")

_SEGMENT_CHARACTERS = 36
_QUICK_CHARACTERS = 30_000


class Effect(TypedDict, total=False):
    anew: bool
    """The edit makes a different problem, so the player starts again."""
    replaces: bool
    """It replaces the data, so the settings that an example made in a fold end as well."""


class Binding(Effect, total=False):
    value: Any
    """What to show, if the control's name is not a path into the problem."""
    writer: Writer
    """Needed with `value`, or when other fields must change too."""
    fields: Sequence[str]
    """Those that it shows, if its name does not begin with one."""
    reversible: bool
    """The writer may remove something, which comes back when the control is set back."""
    part: int
    """It shows this item of `value`, and the controls for the other items are reversed with it."""


class Form(Generic[M]):
    """A control's name, such as "rate" or "layers.0.activation", is the path of the value that it shows and sets."""

    def __init__(self, editor: Editor, state: FormState, requests: Requests) -> None:
        self.editor, self.state, self.requests = editor, state, requests
        self.controls: list[Control] = []
        self.picked: tuple[str, int] | None = None
        """The item that the user clicked in the picture, and the step."""
        self.explorer: Explorer | None = None
        self.solves = True
        self._into, self._folds = self.controls, cast(tuple[str, ...], ())

    @property
    def problem(self) -> M:
        return self.editor.problem

    @property
    def trace(self) -> Any:
        """None if the problem cannot be solved, or if this form is built without solving it."""
        trace = trace_or_error(self.editor.problem) if self.solves else None
        return trace if isinstance(trace, Trace) else None

    def add(self, control: Control) -> Control:
        control.folds = self._folds
        self._into.append(control)
        return control

    def edit(self, changes: Callable[[M], Changes], effect: Effect, **more: Any) -> None:
        folded = (each for each in every(self.controls) if each.folds and each.setting)
        ends = frozenset(name for each in folded for name in each.fields) if effect.get("replaces") else None
        self.editor.apply(Edit(changes, effect.get("anew", False), ends, **more))

    def obstacle(self, changes: Callable[[M], Changes]) -> str | None:
        """Why these changes would be refused, so that a button at a limit can be disabled."""
        if isinstance(self.problem, Problem) and len(self.problem.as_json) > _QUICK_CHARACTERS:
            return None
        try:
            self.problem.replace(**changes(self.problem))
        except InputError as error:
            return f"Not possible: {error.cause}."
        return None

    def _bind(
        self, kind: str, name: str, label: str, how: Binding, words: Callable[[Any], str]
    ) -> tuple[Control, Any, Callable[..., None]]:
        """The control, its value, and the function that sets it."""
        whole = how["value"] if "value" in how else read(self.problem, name)
        writer = how.get("writer") or (lambda problem, new: write(problem, name, new))
        part, known = how.get("part"), type(self.problem).model_fields

        def set_value(new: Any, slider: str = "") -> None:
            if part is not None:
                new = [*whole[:part], new, *whole[part + 1 :]]
            group = name if part is None else name.rpartition(".")[0]
            reversal = Reversal(group, writer, whole, new) if how.get("reversible") else None
            self.edit(lambda problem: writer(problem, new), how, slider=slider, reversal=reversal)

        value = whole if part is None else whole[part]
        root = name.partition(".")[0]
        control = self.add(Control(kind, name, label, fields=how.get("fields", [root] * (root in known))))
        if (
            name in known
            and not known[name].is_required()
            and getattr(self.problem, name) != known[name].default
        ):
            control.setting = words(value) and f"{short_label(label)}: {words(value)}"
        return control, value, set_value

    def number(
        self, name: str, label: str, step: float = 0.1, *, empty: str | None = None, **how: Unpack[Binding]
    ) -> None:
        """A box with arrows. If it may be left empty, `empty` says what that means."""
        control, value, set_value = self._bind(
            "number", name, label, how, lambda v: "" if v is None else show(v)
        )
        step = max(1, int(step)) if isinstance(value, int) and not self._holds_decimals(name) else step
        writer = how.get("writer") or (lambda problem, new: write(problem, name, new))

        def moved(direction: int) -> float:
            return _tidy(float(exact(value or 0) + direction * exact(step)))

        def enter(texts: Mapping[str, str]) -> None:
            is_left_empty = empty is not None and not texts[""].strip()
            set_value(None if is_left_empty else self._read(texts[""], name, label, value))

        control.enter, control.act = enter, lambda event: set_value(moved(event["step"]), name)
        control.details = lambda: {
            "text": "" if value is None else typed(value),
            "placeholder": empty,
            "limits": [self.obstacle(partial(_with, writer, moved(direction))) for direction in (-1, 1)],
        }

    def _holds_decimals(self, name: str) -> bool:
        field = type(self.problem).model_fields.get(name)
        return field is not None and field.annotation is float

    def _read(self, text: str, name: str, label: str, old: Any) -> float:
        number = _tidy(read_number(text, short_label(label)))
        if isinstance(old, int) and not self._holds_decimals(name) and not isinstance(number, int):
            raise InputError(short_label(label), "must be a whole number")
        return number

    def slider(
        self, name: str, label: str, low: float, high: float, step: float = 1, **how: Unpack[Binding]
    ) -> None:
        count = round((high - low) / step)
        self.scale(name, label, [_tidy(round(low + place * step, 12)) for place in range(count + 1)], **how)

    def scale(self, name: str, label: str, values: Sequence[float], **how: Unpack[Binding]) -> None:
        """A slider over these values. Any other value that the problem allows can be typed beside it."""
        control, value, set_value = self._bind("slider", name, label, how, show)

        def enter(texts: Mapping[str, str]) -> None:
            number = self._read(texts[""], name, label, value)
            if "value" in how and not min(values) <= number <= max(values):
                raise InputError(
                    short_label(label), f"must be from {show(min(values))} to {show(max(values))}"
                )
            set_value(number)

        # A whole drag is one step of Undo, and so is a run of key presses.
        control.enter = enter
        control.act = lambda event: set_value(event["value"], "" if event.get("dragged") else name)
        control.details = lambda: {"text": typed(value), "value": value, "stops": sorted({value, *values})}

    def choice(self, name: str, label: str, options: Mapping[Any, str], **how: Unpack[Binding]) -> None:
        """Buttons side by side when they fit the column, and otherwise a list."""
        control, value, set_value = self._bind("choice", name, label, how, lambda v: options.get(v, str(v)))
        _offer(control, options if value in options else {**options, value: str(value)}, value, set_value)

    def option(self, name: str, label: str, options: Mapping[Option, str], default: Option) -> Option:
        """A choice that is not part of the problem, for a button to use. Returns what is chosen."""
        value = next((each for each in options if str(each) == self.state.options.get(name)), default)
        control = self.add(Control("choice", name, label))
        _offer(control, options, value, lambda new: self.state.options.update({name: str(new)}))
        return value

    def several(self, name: str, label: str, options: Mapping[Any, str], **how: Unpack[Binding]) -> None:
        """Any number of the options, in the order of choosing."""
        control, value, set_value = self._bind(
            "several", name, label, how, lambda chosen: ", ".join(options[each] for each in chosen)
        )
        by_key = {str(each): each for each in options}

        def act(event: Event) -> None:
            others = [each for each in dict.fromkeys(value) if each != by_key[event["option"]]]
            set_value(others + [by_key[event["option"]]] * event["chosen"])

        control.act = act
        control.details = lambda: {"options": _listed(options), "value": list(map(str, dict.fromkeys(value)))}

    def toggle(self, name: str, label: str, **how: Unpack[Binding]) -> None:
        control, value, set_value = self._bind("toggle", name, label, how, lambda on: "yes" if on else "no")
        control.act, control.details = lambda event: set_value(event["value"]), lambda: {"value": value}

    def text(
        self, name: str, label: str, *, lines: int = 1, help: str = "", **how: Unpack[Binding]
    ) -> Control:
        control, value, set_value = self._bind("text", name, label, how, lambda text: "")
        control.enter = lambda texts: set_value(texts[""])
        control.details = lambda: {"text": value, "lines": lines, "help": help}
        return control

    def action(self, label: str, act: Callable[[], None], *, help: str = "", edits: bool = True) -> Control:
        return self.add(Control("button", label, label, lambda: {"help": help}, lambda _: act(), edits=edits))

    def button(
        self, label: str, changes: Callable[[M], Changes], *, plays: bool = False, **effect: Unpack[Effect]
    ) -> None:
        """With `plays`, the run then plays from its start."""
        control = self.action(label, lambda: self.edit(changes, effect))
        if not effect.get("replaces"):  # new data is never past a limit, and may be slow to make
            control.details = lambda: {
                "help": (cause := self.obstacle(changes)),
                "disabled": bool(cause),
                "plays": plays,
            }

    def download(self, label: str, name: str | Callable[[], str], content: Callable[[], bytes | str]) -> None:
        """The file is made, and then named, after all that was typed before the click has been applied."""

        def make() -> None:
            if any(self.state.refused.values()):
                raise InputError(label, "first correct the entry that is marked in red")
            made = content()
            data = made.encode() if isinstance(made, str) else made
            self.requests.files.append(File(self.requests.number, name() if callable(name) else name, data))

        self.action(label, make, edits=False).type = "download"

    def dialog(self, upload: Upload) -> None:
        self.action(upload.title, lambda: setattr(self.requests, "upload", upload)).type = "upload"

    def upload(self, label: str, example: str, preview: Callable[[Source], Changes]) -> None:
        """`preview` shows what it read, and returns the changes or raises InputError."""

        def checked(source: Source) -> Callable[[], None]:
            changes = preview(source)
            problem = self.problem.replace(**changes)

            def accept() -> None:
                self.edit(lambda _: {name: getattr(problem, name) for name in changes}, _NEW_DATA)
                for control in every(self.controls):
                    if changes.keys() & control.fields:
                        self.state.refused.pop(control.name, None)

            return accept

        self.dialog(Upload(label, checked, example))

    def link(self, label: str, page: str, problem: Callable[[], Problem], help: str = "") -> None:
        """Opens a problem in a new tab, in the page's first view of its kind."""

        def details() -> dict[str, Any]:
            try:
                token = token_within(problem(), LINK_CHARACTERS)
            except InputError as error:
                return {"disabled": True, "help": f"Not possible: {error.cause}."}
            cause = help if token else "This problem is too long for a link."
            return {"href": f"{page}?p={token}", "disabled": not token, "help": cause, "new_tab": True}

        self.add(Control("link", label, label, details))

    def page_link(self, label: str, page: str, view: str = "") -> None:
        address = f"{page}?view={view}" if view else page
        self.add(Control("link", label, label, lambda: {"href": address}, edits=False))

    def note(self, text: str) -> None:
        self.add(Control("note", f"note {len(self._into)} {self._folds}", text, edits=False))

    @contextmanager
    def _inside(self, control: Control, folds: tuple[str, ...]) -> Iterator[None]:
        outside = self._into, self._folds
        self._into, self._folds = self.add(control).children, folds
        yield
        self._into, self._folds = outside

    @contextmanager
    def row(self) -> Iterator[Control]:
        """Controls side by side."""
        row = Control("row", "", edits=False)
        with self._inside(row, self._folds):
            yield row
        row.name = f"row {row.children[0].name if row.children else ''}"

    def fold(self, label: str, content: Callable[["Form[M]"], object], *, costly: bool = False) -> None:
        """`costly` content is described only when it is open, so it must hold no setting."""
        name, folds = f"fold {label}", self.state.folds

        def act(event: Event) -> None:
            folds[:] = [each for each in folds if each != name] + [name] * event["open"]

        fold = Control("fold", name, label, lambda: {"open": name in folds}, act, edits=False)
        with self._inside(fold, (*self._folds, name)):
            if name in folds or not costly:
                content(self)


_NEW_DATA: Effect = {"anew": True, "replaces": True}


def _with(writer: Writer, value: Any, problem: Any) -> Changes:
    return writer(problem, value)


def _tidy(number: float) -> float:
    return int(number) if number == int(number) and abs(number) < 1e15 else number


def _listed(options: Mapping[Any, str]) -> list[tuple[str, str]]:
    return [(str(value), text) for value, text in options.items()]


def _offer(
    control: Control, options: Mapping[Any, str], value: Any, set_value: Callable[[Any], None]
) -> None:
    by_key = {str(each): each for each in options}
    chosen = next(key for key, each in by_key.items() if each == value)
    if sum(len(text) + 4 for text in options.values()) <= _SEGMENT_CHARACTERS:
        control.type = "segments"
    control.act = lambda event: set_value(by_key[event["value"]])
    control.details = lambda: {"options": _listed(options), "value": chosen}
