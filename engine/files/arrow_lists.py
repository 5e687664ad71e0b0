"""Edges as people type them: A -> B, A -- B, A-B, A -> B -> C, A -> B: 2."""

import re
from collections.abc import Iterator
from itertools import islice

from engine.files.grids import first_lines, lines_of
from engine.files.listing import MAX_LISTED, Listing
from engine.files.messages import fault, listed, quoted, require_within
from engine.problem import InputError

_ARROW = r"<-{1,2}>|-{1,2}>|<-{1,2}|--|=>|[–—]>|[→←↔⟶—]"
_ARROWS = re.compile(f"({_ARROW})")
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”')
_HIDDEN = re.compile("\0(\\w*)\0")
_NUMBER = r"[-−+]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d+|/\d+)?"
_WEIGHT = re.compile(rf"(?:[:,\t]| =)\s{{0,20}}({_NUMBER})$| [(\[](?:weight ?= ?)?({_NUMBER})[)\]]$")
_TRAILING = re.compile(rf"(.*\S) ({_NUMBER})")
_DASH = r"(?<=\w) ?[-–] ?(?=\w)"
_DASHED = re.compile(r"\b(\w++(?: ?[-–] ?\w++)++)((?::? ?\d[\d.]*+(?! ?[-–]))?),?")


def has_arrows(text: str) -> bool:
    """Names in a CSV file may contain "--" too, so most lines must have an arrow."""
    sample = [_QUOTED.sub("q", line[:1000]).strip() for line in first_lines(text)]
    arrowed = [line for line in sample if _ARROWS.search(line)]
    others = [line for line in sample if not _ARROWS.search(line)]
    if any(re.search(rf"\s(?:{_ARROW})\s|->|→", line) for line in arrowed):
        in_cells = all(re.search("[,;\t]", _ARROWS.split(line)[0]) for line in arrowed)
        return len(arrowed) > sum(bool(re.search("[,;\t]", line)) for line in others) and not in_cells
    return len(arrowed) > sum(bool(re.search(r"[,;\s]", line)) for line in others)


def dashes_as_arrows(text: str, is_chosen: bool) -> str:
    """Turns "A-B, B-C" into "A -- B; B -- C". Two on every line may also be two names, such as Jon-Snow."""
    lines = first_lines(text)
    edges = [[edge[1] for edge in _DASHED.finditer(line)] for line in lines]
    if not any(edges) or not all(re.fullmatch(r"[,;\s]*|\w+", _DASHED.sub("", line)) for line in lines):
        return text
    if len(lines) > 1 and all(len(line) == 2 for line in edges) and not is_chosen:
        if len({edge for line in edges for edge in line}) < 2 * len(lines):
            return text
        raise InputError("layout", f"{quoted(lines[0])} could be two edges or two names; choose the layout")
    return _DASHED.sub(lambda edge: re.sub(_DASH, " -- ", edge[1]) + edge[2] + ";", text)


def read_arrows(text: str, listing: Listing) -> None:
    require_within(max(map(text.count, ("->", "--", "→"))), MAX_LISTED, "listed edges")
    # In "A -> B 2" the 2 is a weight, but not in "Page 1 -> Page 2".
    sample = [edge for edge in islice(_edges(text), 1000) if edge[1]]
    split = {edge[:2]: match[1] for edge in sample if (match := _TRAILING.fullmatch(edge[1]))}
    has_weights = not any(weight or _TRAILING.fullmatch(source) for source, _, weight, _ in sample)
    has_weights &= len({(source, target) for (source, _), target in split.items()}) == len(split)
    for _, example in list(split)[:1]:
        reading = "a weight. Put a name with a number in quotes" if has_weights else "part of the name"
        listing.notes.append(f"The number in {quoted(example)} is read as {reading}.")
    lone = []
    for source, target, weight, two_way in _edges(text):
        if has_weights and (match := _TRAILING.fullmatch(target)):
            target, weight = match.groups()
        if target:
            listing.add(_unquoted(source), _unquoted(target), weight, two_way)
        else:
            lone.append(_unquoted(source))
            listing.place(lone[-1])
    if lone:
        listing.notes.append(f"A line without an arrow is read as a node: {listed(lone)}.")


def _edges(text: str) -> Iterator[tuple[str, str, str, bool]]:
    """Source, target ("" for a lone name), weight, and whether the edge is undirected."""
    for number, line in enumerate(lines_of(text), 1):
        if len(line) > 100_000:
            raise fault(f"line {number} is too long; put each edge on its own line")
        # In hexadecimal, the commas and arrows inside quotes split nothing. Decoded text has no NUL.
        line = _QUOTED.sub(lambda name: f"\0{name[0][1:-1].encode().hex()}\0", line)
        for statement in filter(None, (part.strip().rstrip(", ") for part in line.split(";"))):
            pieces = re.split(r",(?!\s*+[\d.]++\s*+(?:,|$))", statement)  # not before a weight
            for piece in pieces if all(map(_ARROWS.search, pieces)) else [statement]:
                yield from _chain(piece, number)


def _chain(text: str, number: int) -> Iterator[tuple[str, str, str, bool]]:
    parts, weight = [part.strip() for part in _ARROWS.split(text)], ""
    if len(parts) == 1:
        yield text, "", "", False
        return
    if match := _WEIGHT.search(parts[-1]):
        parts[-1], weight = parts[-1][: match.start()].strip(), match[1] or match[2]
    if not all(parts):
        raise fault(f"line {number} ({quoted(_unquoted(text))}) needs a name on each side of the arrow")
    if any("," in part for part in parts):
        cause = f"line {number} has a comma that could be part of a name or start a list"
        raise fault(f"{cause}; put the name in quotes, or each edge on its own line")
    for left, arrow, right in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        forward, backward = arrow[-1] in ">→⟶", arrow[0] in "<←"
        source, target = (right, left) if backward and not forward else (left, right)
        yield source, target, weight, forward == backward


def _unquoted(name: str) -> str:
    return _HIDDEN.sub(lambda match: bytes.fromhex(match[1]).decode(), name)
