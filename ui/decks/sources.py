"""Finds the deck that an address names."""

from functools import lru_cache

from engine import InputError
from ui.decks.format import Deck, deck_from_token
from ui.decks.lecture import KEY, MINE, Lecture
from ui.decks.lessons import Lesson, find_lesson
from ui.session.session import Page

_linked_deck = lru_cache(maxsize=16)(deck_from_token)


def open_deck(page: Page) -> Deck | Lesson:
    """Raises InputError if there is none."""
    address = page.address
    if address.deck == MINE:
        if not (deck := page.record(KEY, Lecture).deck()).slides:
            raise InputError("My lecture", "it has no slides in this browser")
        return deck
    return _linked_deck(address.deck) if address.deck else find_lesson(address.topic)
