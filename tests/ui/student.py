"""Uses Practice as `ui/web/practice.js` does, with no browser."""

import json

import numpy as np

from tests.ui.visit import Visit

# By hand. Sample 1: z = −0.5, y = 0, e = 1, w = (2, 0.5), b = 1.
# Sample 2: z = 0, y = 1, e = −1, w = (2.5, −0.5), b = 0.5.
TWO_SAMPLES = {
    "kind": "perceptron",
    "points": [[2, 3], [-1, 2]],
    "labels": [1, 0],
    "weights": [1, -1],
    "bias": 0.5,
    "rate": 0.5,
}
KEY = ["-1/2", "0", "1", "2", "0.5", "1", "0", "1", "-1", "2.5", "-0.5", "0.5"]


def key_of(attempt):
    lines = (part.line for part in attempt.question.solution.parts)
    return {
        line.name: " ".join(f"{x:#.8g}" for x in np.ravel(np.asarray(line.value, float))) for line in lines
    }


class Student(Visit):
    """`results` stands for the browser's record, which tabs can share."""

    def __init__(self, problem=None, results=None, **query):
        self.results, self.written = [] if results is None else results, ""
        super().__init__("practice", problem, **query)
        self.send_record()

    def _respond(self, events):
        super()._respond(events)
        changes = self.header.get("record", {}).get("changes", [])
        ids = [change["id"] for change in changes]
        for change in changes[ids.index(self.written) + 1 if self.written in ids else 0 :]:
            added = {result["id"] for result in change["add"]}
            kept = [] if change["clear"] else [each for each in self.results if each["id"] not in added]
            self.results[:], self.written = kept + change["add"], change["id"]
        return self

    def send(self, action, **details):
        return super().send(action, written=self.written, **details)

    def send_record(self):
        return self.send("record", entries=json.loads(json.dumps(self.results)))

    def restart(self, arrival="returned", version_1=None):
        return super().restart(arrival, version_1).send_record()

    def new_tab(self):
        other = Student(results=self.results)
        other.records = dict(self.records)
        return other.restart("opened")

    def tab(self, name):
        return self.send("tab", to=name)

    @property
    def question(self):
        return (self.header.get("paper") or self.header["exam"])["question"]

    @property
    def rows(self):
        return self.question["calculation"]["rows"]

    @property
    def asked(self):
        return next((row for row in self.rows if row["state"] == "asked"), None)

    @property
    def attempt(self):
        return self.session.records[self.header["keys"][1]].attempt

    def act(self, action, **details):
        return self.send(action, id=self.question["id"], **details)

    def answer(self, *texts):
        for text in texts:
            self.act("answer", name=self.asked["name"], text=text)
        return self

    def answer_right(self):
        return self.answer(*key_of(self.attempt).values())

    def standing(self, topic):
        groups = self.tab("map").header["map"]["groups"]
        return next(each for group in groups for each in group["topics"] if each["topic"] == topic)
