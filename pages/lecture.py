"""A lecturer's own slides."""

from ui.session.session import Page

PAGE = Page

if __name__ == "__main__":
    from ui.host.shell import run

    run()
