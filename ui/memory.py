"""The visitor's browser keeps their edits, and hands them back after a reload or a server restart."""

from contextlib import suppress
from typing import Any

from engine import InputError
from engine.saving import from_token, token_within
from ui.desk import Desk, Sheet

_MOST_CHARACTERS = 400_000


def to_remember(desk: Desk, sheet: Sheet) -> dict[str, Any]:
    """An untouched example or a very large problem has no token."""
    if (sheet.edited or sheet.answers) and sheet.remembered[0] != sheet.problem.digest:
        sheet.remembered = (sheet.problem.digest, token_within(sheet.problem, _MOST_CHARACTERS))
    token = sheet.remembered[1]
    return {
        "link": desk.link,
        "views": desk.views,
        "digits": desk.digits,
        "kind": sheet.problem.kind,
        "too_large": bool(sheet.edited) and not token,
        "sheet": {
            "token": token,
            "shares": sheet.shares,
            "answers": sheet.answers,
            "rounds": sheet.checked_rounds,
        }
        if token
        else None,
    }


def restore(desk: Desk, remembered: dict[str, Any], page: str) -> None:
    """Sheets arrive oldest first. A link that is new to this browser wins over what it remembers."""
    desk.digits = remembered.get("digits", desk.digits)  # a tab may outlive an upgrade
    new_link = bool(desk.link) and remembered["link"] != desk.link
    for saved in remembered["sheets"].values():
        with suppress(InputError):
            problem = from_token(saved["token"], _MOST_CHARACTERS)
            sheet = desk.sheets.setdefault(problem.kind, Sheet(problem, tuple(saved["shares"])))
            if new_link and problem.kind == desk.linked_kind:
                sheet.past.push(problem)
                continue
            desk.open(sheet, problem, sheet.start if problem.kind == desk.linked_kind else None)
            sheet.answers, sheet.checked_rounds = saved["answers"], saved["rounds"]
    if new_link:
        linked = desk.sheets[desk.linked_kind]
        desk.open(linked, linked.problem, linked.start)
    view_is_asked_for = new_link or (desk.address.view and not desk.link)
    desk.views |= remembered["views"] | ({page: desk.views[page]} if view_is_asked_for else {})
