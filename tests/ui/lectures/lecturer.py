"""A lecturer's tab, with no browser."""

import json
import secrets

from tests.ui.visit import File, Visit, every

DAMPED = {"kind": "pagerank", "graph": {"edges": [["a", "b"], ["c", "b"], ["b", "a"]]}, "damping": 0.5}


def deck_of(*slides, **more):
    return {"format": "neurostep-deck", "version": 1, "slides": list(slides), **more}


class Lecturer(Visit):
    def __init__(self, page="lecture", problem=None, **query):
        super().__init__(page, problem, **query)

    @property
    def controls(self):
        return [*super().controls, *every(self.header.get("lecture_controls", ()))]

    @property
    def titles(self):
        return [slide["title"] for slide in self.header["slides"]]

    @property
    def stored(self):
        copies = [self.records["lecture"]] if "lecture" in self.records else []
        return {"copies": copies, "contents": self.contents}

    def add_view(self, step=0, predict=False, **details):
        details = {"slide": secrets.token_hex(4), **self.stored, **details}
        return self.send("add slide", step=step, predict=predict, **details)

    def add_words(self, *titles):
        for title in titles:
            self.send("add").type("Slide title", title)
        return self

    def on_slide(self, number, action="select", **details):
        return self.send(action, slide=self.header["slides"][number - 1]["id"], **details)

    def hear_of(self, other):
        """As the browser does when another tab has stored a change."""
        copies = {"lecture": other.stored["copies"]}
        return self.send(
            "restore", copies=copies, contents=other.contents, arrival="returned", version_1=None
        )

    def open_file(self, deck, replaces=False):
        data = deck if isinstance(deck, bytes) else json.dumps(deck).encode()
        file = File(data, {"Replace my lecture": replaces})
        self.press("Open a saved lecture").session.requests.upload.preview(file)()
        return self.send("wake")

    def saved_deck(self):
        return json.loads(self.download("Save as a file"))
