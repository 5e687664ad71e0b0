"""What the lecturer should know about a hand-in: above all, signs that its id is not its sender's."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.files.messages import listed
from engine.homework.format import Assignment, HandIn, plain_id
from engine.homework.reading import Received, Sender

Kind = Literal["mismatched id", "damaged", "other homework", "duplicate", "other file", "late"]
Usable = Sequence[tuple[Received, HandIn]]
_SHORTEST_ID = 4  # anything shorter is often in a file's name by chance


@dataclass(frozen=True)
class Remark:
    kind: Kind
    file: Received
    text: str
    student: str = ""
    is_counted: bool = False


def _ids_by_sender(usable: Usable) -> dict[Sender, set[str]]:
    ids = defaultdict(set)
    for file, hand_in in usable:
        if sender := file.sender:
            ids[sender].add(plain_id(hand_in.student))
    return ids


def sole_senders(usable: Usable) -> dict[str, Sender]:
    """For each id that one person submitted, who submitted no other id."""
    ids, senders = _ids_by_sender(usable), defaultdict(list)
    for sender, students in ids.items():
        for student in students:
            senders[student].append(sender)
    return {student: each[0] for student, each in senders.items() if len(each) == len(ids[each[0]]) == 1}


def remarks_on(assignment: Assignment, usable: Usable, counted: Sequence[Received]) -> Iterator[Remark]:
    ids, known = _ids_by_sender(usable), {plain_id(hand_in.student) for _, hand_in in usable}
    sole, counting = sole_senders(usable), set(map(id, counted))
    for file, hand_in in usable:
        student, doubts = plain_id(hand_in.student), []
        places = zip(hand_in.answers, assignment.places_for(student), strict=False)
        if any(answer.place != place for answer, place in places):
            doubts.append(
                "It answers other numbers than this id gets. It is marked with the numbers of this id."
            )
        if shown := _other_id_shown(file, student, known):
            doubts.append(f"The name of the file or folder shows another id, “{shown}”.")
        if (sender := file.sender) and student not in sole:
            if others := sorted(ids[sender] - {student}):
                doubts.append(f"The same person also submitted the id {listed(others)}.")
            if names := [each.name for each in ids if each != sender and student in ids[each]]:
                doubts.append(f"This id was also submitted by {listed(names)}.")
        if doubts:
            yield Remark("mismatched id", file, " ".join(doubts), hand_in.student, id(file) in counting)
        if file.is_late and id(file) in counting:
            yield Remark("late", file, "Canvas calls it late. No marks are taken off.", hand_in.student, True)


def _other_id_shown(file: Received, student: str, known: Collection[str]) -> str:
    """In a name that lacks this id: what follows "hand-in-", a classmate's id, or a word of this id's form."""
    path, added = file.path, file.platform_name
    if added:
        path = path.replace(added[0], f"{added['name']}/", 1)
    own = re.sub(r"[\W_]", "", student)
    for name in path.casefold().split("/"):
        if own in re.sub(r"[\W_]", "", plain_id(name)):
            continue
        if downloaded_as := re.search(rf"hand-in-(\S{{{_SHORTEST_ID},}}).*\.json$", name):
            return downloaded_as[1]
        for word in re.findall(rf"[^\W_]{{{_SHORTEST_ID},}}", name):
            is_alike = len(word) > _SHORTEST_ID and word != _form(word) == _form(own)  # a year is too short
            if word in known or is_alike:
                return str(word)
    return ""


def _form(word: str) -> str:
    return re.sub(r"\d", "#", word)
