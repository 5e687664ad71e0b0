"""One wording for all versions of a question. <1>, <2> and so on stand for what differs between them."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from engine.problem import InputError

Pattern = tuple[str, ...]
"""The words that all statements share. A value stands between each two."""

_PLACEHOLDER = re.compile(r"<(\d{1,3})>")
_TOKEN = re.compile(r"[−-]?\d+(?:[./]\d+)*|\w+|.", re.DOTALL)
_NUMBER = re.compile(r"[−-]?\d")


def common_pattern(statements: Sequence[str]) -> Pattern:
    first, *others = (_TOKEN.findall(statement) for statement in dict.fromkeys(statements))
    differing: set[int] = set()  # tokens of the first statement
    inserted: set[int] = set()  # the tokens before which another statement has more
    for other in others:
        matcher = SequenceMatcher(None, _outline(first), _outline(other), autojunk=False)
        for tag, start, end, other_start, _ in matcher.get_opcodes():
            if tag == "insert":
                inserted.add(start)
            places = enumerate(range(start, end), other_start)
            differing.update(place for at, place in places if tag != "equal" or first[place] != other[at])
    pattern = [""]
    for place, token in enumerate([*first, ""]):
        if place in differing or place in inserted:
            if len(pattern) > 1 and not pattern[-1].strip():  # two values with only a space between are one
                pattern.pop()
            pattern.append("")
        if place not in differing:
            pattern[-1] += token
    return tuple(pattern)


def _outline(tokens: Sequence[str]) -> list[str]:
    """All numbers count as equal, so that each is compared with the one in its own place."""
    return ["0" if _NUMBER.match(token) else token for token in tokens]


def template(pattern: Pattern) -> str:
    return pattern[0] + "".join(f"<{number}>{words}" for number, words in enumerate(pattern[1:], 1))


def values_in(statement: str, pattern: Pattern) -> list[str] | None:
    """None if the statement does not have this pattern."""
    if len(pattern) == 1:
        return [] if statement == pattern[0] else None
    if not statement.startswith(pattern[0]) or not statement[len(pattern[0]) :].endswith(pattern[-1]):
        return None
    rest, values = statement[len(pattern[0]) : len(statement) - len(pattern[-1])], []
    for words in pattern[1:-1]:
        # Words are not looked for inside a number, as the full stop of "0.5".
        inside = {at for token in _TOKEN.finditer(rest) for at in range(token.start() + 1, token.end())}
        at = next((at for at in range(len(rest)) if at not in inside and rest.startswith(words, at)), None)
        if at is None:
            return None
        values.append(rest[:at])
        rest = rest[at + len(words) :]
    return [*values, rest]


def check_wording(wording: str, pattern: Pattern) -> None:
    used, needed = {int(number) for number in _PLACEHOLDER.findall(wording)}, set(range(1, len(pattern)))
    if missing := needed - used:
        raise InputError("Wording", f"it must keep <{min(missing)}>, which differs between the versions")
    if unknown := used - needed:
        raise InputError("Wording", f"this question has no <{min(unknown)}>")


def reworded(statement: str, pattern: Pattern, wording: str) -> str:
    """The wording with this statement's own values."""
    check_wording(wording, pattern)
    if (values := values_in(statement, pattern)) is None:
        raise InputError(
            "Wording", "it was written for another form of this question; restore the original wording"
        )
    return _PLACEHOLDER.sub(lambda found: values[int(found[1]) - 1], wording)
