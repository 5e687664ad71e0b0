"""The screens that a visitor can play before Python has loaded. `web/recordings.js` finds them by these names."""

from collections.abc import Iterator

from engine.numbers import DIGITS
from ui.catalogue import TOPICS
from ui.decks.lessons import find_lesson
from ui.decks.reading import SHOWN_WITHOUT_CHOOSING
from ui.rendering import render
from ui.session.following import find_topic
from ui.session.session import Address, Session
from ui.site.host import VISIT, example_file, packed

_NEED_THE_SERVER = {"paradigms": ("classify", "regress")}


def _opening(address: Address) -> bytes:
    return packed(Session(visit=VISIT).respond(address, []))


def _lesson(topic: str) -> Iterator[tuple[str, bytes]]:
    for number, slide in enumerate(find_lesson(topic).as_deck().slides, 1):
        if slide.questions:  # each student has their own numbers
            continue
        session, address = Session(visit=VISIT), Address("lesson", topic=topic, slide=str(number))
        screen = session.respond(address, [])
        yield f"lesson/{topic}-{number}", packed(screen)
        if slide.choice:
            event = {"action": "choose", "option": SHOWN_WITHOUT_CHOOSING, "view": screen.header["moment"]}
            envelope = {"visit": VISIT, "number": 1, "address": address, "stored": 0, "parts": []}
            answered = session.respond(address, [event | envelope])
            yield f"lesson/{topic}-{number}-answered", packed(answered, applied=0, records={})


def recordings() -> Iterator[tuple[str, bytes]]:
    for page in ("", "glossary", "lesson"):
        yield page or "home", _opening(Address(page))
    for entry in TOPICS:
        yield entry.stem, _opening(Address(entry.stem))
        for view in find_topic(entry.stem).views:
            yield f"{entry.stem}/{view}", _opening(Address(entry.stem, view=view))
        yield from _lesson(entry.stem)


def recorded_examples() -> Iterator[tuple[str, bytes]]:
    for page, names in _NEED_THE_SERVER.items():
        for view in map(find_topic(page).views.__getitem__, names):
            for problem in view.engine.examples.values():
                yield example_file(problem), render(view, problem, None, DIGITS).payload
