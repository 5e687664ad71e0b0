"""The controls of one question of a homework. Its versions are drawn only while its fold is open."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

from engine import InputError
from engine.homework.setting import ALL, FINAL, Version, common_symbols
from engine.homework.wording import reworded, template, values_in
from engine.numbers import counted
from ui.controls import Control, Event
from ui.form import Form
from ui.homework.setting_draft import Draft
from ui.homework.setting_files import Setter
from ui.homework.setting_ideas import homework_ideas
from ui.mathml import line_html
from ui.messages import sentence
from ui.scene import Changes

_SYMBOLS = "symbols"
_ASKED = {ALL: "All values", FINAL: "Final values only", _SYMBOLS: "The symbols that I choose"}
_MAX_WORDING = 3_000


def idea_title(name: str) -> str:
    """For the lecturer only, since it may hint at the answer."""
    return name.partition("/")[2].replace("-", " ").capitalize()


class QuestionForm:
    def __init__(self, form: Form[Draft], setter: Setter, key: str) -> None:
        self.form, self.setter, self.key = form, setter, key
        self.question = form.problem.questions[key]
        self.settings = self.question.settings

    def _writer(self, name: str) -> Callable[[Draft, Any], Changes]:
        return lambda draft, value: draft.changing(self.key, **{name: value})

    def _set(self, **changes: Any) -> None:
        self.form.edit(lambda draft: draft.changing(self.key, **changes), {})

    def _add(
        self, kind: str, name: str, label: str, details: Callable[[], dict[str, Any]], **more: Any
    ) -> None:
        """If the versions cannot be drawn, the control is replaced by the cause."""

        def described() -> dict[str, Any]:
            try:
                return details()
            except InputError as error:
                return {"type": "note", "label": "This cannot be used:", "error": sentence(error)}

        self.form.add(Control(kind, f"{self.key} {name}", label, described, **more))

    def _button(self, label: str, changes: Callable[[Draft], Changes]) -> None:
        def details() -> dict[str, Any]:
            return {"help": (cause := self.form.obstacle(changes)), "disabled": bool(cause)}

        self._add("button", label, label, details, act=lambda _: self.form.edit(changes, {}))

    def add_controls(self, form: Form[Draft]) -> None:
        key, settings = self.key, self.settings
        if self.question.type == "idea":
            self._choose_idea()
        with form.row():
            form.text(f"{key} title", "Heading", value=settings.title, writer=self._writer("title"))
            form.number(f"{key} marks", "Marks", 1, value=settings.marks, writer=self._writer("marks"))
        if self.question.type != "idea":
            self._choose_values()
        self._add("text", "wording", "Wording", self._wording, enter=self._enter_wording)
        self._add("note", "placeholders", "", self._placeholders)
        with form.row():
            self._button("Move up", partial(Draft.moving, key=key, by=-1))
            self._button("Move down", partial(Draft.moving, key=key, by=1))
            if settings.wording or f"{key} wording" in form.state.refused:
                self._add(
                    "button", "restore", "Restore the original wording", dict, act=self._restore_wording
                )

    def _choose_idea(self) -> None:
        draft, current = self.form.problem, self.settings.idea
        others = {each.idea for each in draft.chosen_settings.values()} - {current}
        names = [*homework_ideas(self.question.source, draft.extras), current]
        self.form.choice(
            f"{self.key} idea",
            "Question",
            {name: idea_title(name) for name in names if name not in others},
            value=current,
            writer=lambda draft, name: draft.changing(self.key, idea=name, wording="", pattern=()),
        )

    @cached_property
    def _sample(self) -> list[Version]:
        return list(self.setter.calculations(self.question))

    def _choose_values(self) -> None:
        asked = self.settings.asked

        def with_way(draft: Draft, way: str) -> Changes:
            if way != _SYMBOLS:
                return draft.changing(self.key, asked=way)
            if not (symbols := common_symbols(self._sample)):
                raise InputError("Values asked for", "the versions of this question have no symbol in common")
            return draft.changing(self.key, asked=symbols)

        way = asked if isinstance(asked, str) else _SYMBOLS
        self.form.choice(f"{self.key} asked", "Values asked for", _ASKED, value=way, writer=with_way)
        if way == _SYMBOLS:
            self._add("symbols", "symbols", "Symbols", self._symbols, act=self._choose_symbol)
        self._add("note", "count", "", self._count)

    def _symbols(self) -> dict[str, Any]:
        """Each is shown as its first line in the first version."""
        options, symbols = [], []
        for symbol in common_symbols(self._sample):
            first, *others = (value for value in self._sample[0].values if value.symbol == symbol)
            more = f"and {len(others)} more" if others else ""
            options.append((symbol, more))
            symbols.append((line_html((symbol, "", "", "")), first.labels))
        return {"options": options, "symbols": symbols, "value": list(self.settings.asked)}

    def _choose_symbol(self, event: Event) -> None:
        chosen = {*self.settings.asked} - {event["option"]} | (
            {event["option"]} if event["chosen"] else set()
        )
        if not (symbols := [symbol for symbol in common_symbols(self._sample) if symbol in chosen]):
            raise InputError("Symbols", "at least one must stay chosen")
        self._set(asked=symbols)

    def _count(self) -> dict[str, Any]:
        counts = [len(version.calculation(self.settings.asked).asked) for version in self._sample]
        number = counted(counts[0], "value")
        text = f"A student types {'about ' * (len(set(counts)) > 1)}{number}."
        return {"label": text + " Check that the wording asks for these." * (self.settings.asked != ALL)}

    def _wording(self) -> dict[str, Any]:
        text = self.settings.wording or template(self.setter.pattern(self.key))
        return {"text": text, "lines": 6, "help": "", "wraps": True}

    def _enter_wording(self, texts: Mapping[str, str]) -> None:
        wording, pattern = texts[""].strip(), self.setter.pattern(self.key)
        if len(wording) > _MAX_WORDING:
            raise InputError(
                "Wording", f"it has {len(wording):,} characters, and the limit is {_MAX_WORDING:,}"
            )
        if wording in ("", template(pattern)):
            self._set(wording="", pattern=())
        else:
            reworded(self.setter.statements(self.key)[0], pattern, wording)
            self._set(wording=wording, pattern=pattern)

    def _restore_wording(self, _: Event) -> None:
        self.form.state.refused.pop(f"{self.key} wording", None)
        self._set(wording="", pattern=())

    def _placeholders(self) -> dict[str, Any]:
        statements, pattern = self.setter.statements(self.key), self.setter.pattern(self.key)
        reworded(statements[0], pattern, template(pattern))
        found = filter(None, (values_in(statement, pattern) for statement in statements))
        examples = [
            f"<{number}> can be “{next(filter(None, values), '').strip()}”"
            for number, values in enumerate(zip(*found, strict=True), 1)
        ]
        own = f"Each student gets their own values: {', '.join(examples)}. " * bool(examples)
        after = "The options" if self.question.type == "idea" else "Any tables of given values"
        return {"label": f"{own}{after} follow the wording."}
