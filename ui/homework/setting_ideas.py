"""Questions on ideas, written out in full for a homework: what students see, and apart from it the key."""

from collections.abc import Hashable
from functools import cache
from typing import Literal, NamedTuple

from engine.caching import cached
from engine.homework.format import Idea, IdeaKey
from engine.homework.setting import SAMPLE, draws, first
from engine.homework.wording import common_pattern, values_in
from engine.saving import LINK_CHARACTERS
from ui.ideas.bank import find_spec, idea_names
from ui.ideas.format import PictureSpec, Spec
from ui.ideas.question import IdeaQuestion, UnluckyDraw, draw

_TYPES: dict[str, Literal["choose", "order", "match"]] = {
    "choose": "choose",
    "predict": "choose",
    "order": "order",
    "match": "match",
}
_PLAIN_DIAGRAM = PictureSpec(draw="diagram(problem)")


class IdeaVersion(NamedTuple):
    idea: Idea
    key: IdeaKey

    @property
    def statement(self) -> str:
        return self.key.statement or self.idea.text


@cache
def homework_ideas(page: str, extras: bool) -> list[str]:
    """A picture with hidden parts is left out, since students would receive the problem that has those parts."""
    return [name for name in idea_names(page, extras) if _can_be_set(find_spec(name))]


def _can_be_set(spec: Spec) -> bool:
    return spec.type in _TYPES and spec.picture in (None, _PLAIN_DIAGRAM)


def _written_out(question: IdeaQuestion) -> IdeaVersion:
    idea = Idea.checked(
        type=_TYPES[question.spec.type],
        text=question.text,
        options=[option.text for option in question.options],
        prompts=[prompt.text for prompt in question.prompts],
        several=question.takes_several,
        problem=question.problem if question.spec.picture else None,
    )
    key = IdeaKey.checked(
        right=question.key,
        feedback=[each.feedback for each in question.prompts or question.options],
        why=question.why,
        link=link if len(link := question.link()) <= LINK_CHARACTERS else "",
        statement=question.text,
    )
    return IdeaVersion(idea, key)


def _identity(version: IdeaVersion) -> Hashable:
    """Rows are never shown in the right order, so many orders of the same rows would reveal it."""
    idea = version.idea
    options = frozenset(idea.options) if idea.type == "order" else idea.options
    return idea.text, options, idea.prompts, idea.problem and idea.problem.digest


@cached
def draw_ideas(secret: str, name: str, count: int) -> tuple[IdeaVersion, ...]:
    """Like `draw_versions`. Two versions may differ only in the order of their options."""
    spec = find_spec(name)
    sample = draw_ideas(secret, name, SAMPLE) if count > SAMPLE else ()
    pattern = common_pattern([version.statement for version in sample]) if sample else ("", "")

    def drawn(seed: int) -> IdeaVersion | None:
        try:
            question = draw(name, spec, seed)
        except UnluckyDraw:
            return None
        return None if values_in(question.text, pattern) is None else _written_out(question)

    return first(count, draws(secret, name, drawn, _identity))
