"""The kinds of control that the lecture's editor uses. Each takes its value, and the function that sets it."""

from collections.abc import Callable, Mapping

from engine import InputError
from engine.typed_numbers import read_number
from ui.controls import Control
from ui.messages import short_label


def text_box(
    name: str, label: str, text: str, limit: int, set_text: Callable[[str], None], lines: int = 1
) -> Control:
    def enter(texts: Mapping[str, str]) -> None:
        if (length := len(texts[""])) > limit:
            raise InputError(short_label(label), f"it has {length:,} characters, and the limit is {limit:,}")
        set_text(texts[""])

    return Control("text", name, label, lambda: {"text": text, "lines": lines, "help": ""}, enter=enter)


def step_box(
    name: str, label: str, step: int, low: int, high: int, set_step: Callable[[int], None]
) -> Control:
    def set_checked(number: float) -> None:
        if number != int(number) or not low <= number <= high:
            raise InputError(label, f"must be a whole number from {low:,} to {high:,}")
        set_step(int(number))

    limits = [f"The limit is {end:,}." if step == end else None for end in (low, high)]
    return Control(
        "number",
        name,
        label,
        lambda: {"text": str(step), "placeholder": None, "limits": limits},
        lambda event: set_checked(step + event["step"]),
        lambda texts: set_checked(read_number(texts[""], label)),
    )


def toggle(name: str, label: str, is_on: bool, set_on: Callable[[bool], None]) -> Control:
    return Control(
        "toggle", name, label, lambda: {"value": is_on}, lambda event: set_on(bool(event["value"]))
    )


def button(name: str, label: str, act: Callable[[], None], kind: str = "button") -> Control:
    return Control(kind, name, label, lambda: {"help": ""}, lambda _: act())


def note(name: str, text: str) -> Control:
    return Control("note", name, text)


def group(kind: str, name: str, *children: Control) -> Control:
    """`kind` is "row" or "column"."""
    return Control(kind, name, children=list(children))
