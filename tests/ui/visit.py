"""Uses a page as the player does, by events and by the labels of its controls, with no browser and no Streamlit."""

import base64
import json
import zlib
from dataclasses import dataclass, field
from itertools import count

from ui.session.session import Address, Session
from ui.topic import TopicPage


def token(problem):
    """The documented link format, written without the product's code."""
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(problem).encode())).decode()


def every(specs):
    for spec in specs:
        yield spec
        yield from every(spec.get("children", ()))


@dataclass
class File:
    """Stands in for the upload dialog. `choices` holds those that differ from the defaults, by label."""

    data: bytes
    choices: dict
    name: str = "pasted text"
    notes: list = field(default_factory=list)

    def read(self, reader, **options):
        return reader(self.data, self.name, **options)

    def choose(self, label, options, default):
        return self.choices.get(label, default)

    several = choose

    def toggle(self, label, default=False):
        return self.choices.get(label, default)

    def show(self, table):
        pass

    def note(self, *notes):
        self.notes += notes


class Visit:
    def __init__(self, page, problem=None, **query):
        self.session, self.numbers = Session(), count(1)
        self.records, self.contents = {}, {}
        self.open(page, problem, **query)

    def open(self, page, problem=None, **query):
        self.address = Address(page, p=token(problem) if problem else "", **query)
        return self._respond([])

    def restart(self, arrival="returned", version_1=None):
        """A new visit, which gets what the browser has stored."""
        self.session = Session()
        keys = self.session.respond(self.address, []).header["keys"]
        copies = {key: [self.records[key]] if key in self.records else [] for key in keys}
        return self.send(
            "restore", copies=copies, contents=self.contents, arrival=arrival, version_1=version_1
        )

    def _respond(self, events):
        self.header = json.loads(json.dumps(self.session.respond(self.address, events).header))
        self.records |= {key: record["data"] for key, record in self.header["records"].items()}
        self.contents |= self.header["contents"]
        return self

    def event(self, action, **details):
        envelope = {
            "visit": self.session.visit,
            "number": next(self.numbers),
            "address": self.address,
            "view": self.header.get("moment") or self.header.get("view", "").partition("/")[2],
            "stored": self.header["applied"],
            "parts": [],
        }
        return {"action": action, **envelope, **details}

    def send(self, action, **details):
        return self._respond([self.event(action, **details)])

    @property
    def controls(self):
        return list(
            every([*self.header.get("main", ()), *self.header["controls"], *self.header.get("below", ())])
        )

    def control(self, label):
        """Opens folds until it is in sight."""
        while not (found := [spec for spec in self.controls if spec["label"].startswith(label)]):
            closed = [spec for spec in self.controls if spec["type"] == "fold" and not spec["open"]]
            assert closed, f"no control is called {label}"
            self.send("control", name=closed[0]["name"], open=True)
        return min(found, key=lambda spec: (spec["type"] in ("fold", "note"), spec["label"] != label))

    def unfold(self):
        while closed := [each for each in every(self.header["controls"]) if each.get("open") is False]:
            self.send("control", name=closed[0]["name"], open=True)
        return self

    def use(self, label, **details):
        return self.send("control", name=self.unfold().control(label)["name"], **details)

    def press(self, label):
        return self.use(label)

    def type(self, label, text, cell=""):
        return self.use(label, text=text, cell=cell)

    def choose(self, label, option):
        options = self.unfold().control(label)["options"]
        return self.use(label, value=next(key for key, text in options if text.startswith(option)))

    def view(self, name):
        return self.send("view", to=name)

    def draw(self, tool, action, **gesture):
        return self.send(action, tool=tool, panel=0, gesture=gesture)

    def load(self, label, text, **choices):
        """Returns what the dialog says above its button."""
        file = File(text.encode(), {name.replace("_", " "): value for name, value in choices.items()})
        self.press(label).session.requests.upload.preview(file)()
        self.session.requests.upload = None
        self._respond([])
        return " ".join(file.notes)

    def download(self, label):
        file = self.press(label).header["files"][-1]
        content = base64.b64decode(file["content"])
        return zlib.decompress(content) if file["is_packed"] else content

    @property
    def problem(self):
        page = TopicPage(self.session, self.address)
        return json.loads(page.work.shown(page.topic.views[page.work.state.view].kind).problem.as_json)

    @property
    def messages(self):
        refused = (each["message"] for spec in self.controls for each in spec.get("refused", {}).values())
        return [*refused, *(spec["error"] for spec in self.controls if "error" in spec)]

    @property
    def changed_settings(self):
        return [setting["text"] for setting in self.header["settings"] if setting["is_changed"]]
