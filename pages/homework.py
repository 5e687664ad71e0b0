"""Homework: a lecturer sets it and marks it, and a link or file opens the student's side."""

from importlib import import_module

from ui.session.session import Address, Page, Session

_MODULES = {"set": "setting", "mark": "marking", "do": "doing"}


def _page(session: Session, address: Address) -> Page:
    """Only the side that is asked for is imported, so a student does not wait for the others."""
    name = _MODULES.get("do" if address.p else address.view, "setting")
    return import_module(f"ui.homework.{name}").PAGE(session, address)


PAGE = _page

if __name__ == "__main__":
    from ui.host.shell import run

    run()
