"""A homework and its students. They work by their own arithmetic, and write their files without the engine's code."""

import hashlib
import io
import json
import math
import random
import zipfile
from dataclasses import dataclass, field

from engine.homework.format import Calculation, Idea, IdeaKey, Item
from engine.homework.setting import private_file

VERSIONS = 12
OUT_OF = (10, 6, 2)
ADALINE_LINES = ("z@0", "e@0", "w1@1", "w2@1", "b@1")
SOFTMAX_LINES = ("E1@0", "E2@0", "S@0", "p1@0", "p2@0", "L@0")
OPTIONS = ("AND", "OR", "XOR")
# For each mistake: its question, the lines that it makes wrong, the marks that it costs, and words of its cause.
MISTAKES = {
    "no bias": (0, ["z@0"], 2, "the bias is missing"),
    "no rate": (0, ["w1@1", "w2@1", "b@1"], 6, "the learning rate is missing"),
    "sign of e": (0, ["e@0"], 2, "A sign is flipped"),
    "no exponentials": (1, ["p1@0", "p2@0"], 2, "the logits are divided by their sum"),
    "base 10": (1, ["L@0"], 1, "the logarithm to base 10"),
    "slip in S": (1, ["S@0"], 1, None),
    "one digit": (1, [], 0.5, None),
    "no loss": (1, [], 1, None),
    "chose OR": (2, [""], 2, "OR is linearly separable"),
}


def adaline(place):
    return {
        "kind": "adaline",
        "points": [[2 + place, 3.5], [-1, 0]],
        "labels": [1, 0],
        "weights": [0.7, 0.4 + place / 100],
        "bias": 0.35,
        "rate": 0.15,
        "short_question": True,
    }


def softmax(place):
    return {"kind": "softmax", "logits": [0.6 + place / 50, 2.1], "target": 0}


def options(place):
    return OPTIONS[place % 3 :] + OPTIONS[: place % 3]


def homework(secret="0" * 32):
    places = range(VERSIONS)
    ideas = [
        Idea(type="choose", text="Which gate needs two layers?", options=options(place)) for place in places
    ]
    keys = [
        IdeaKey(
            right=[idea.options.index("XOR")],
            feedback=[f"{gate} is linearly separable." * (gate != "XOR") for gate in idea.options],
            why="No line separates the classes of XOR.",
        )
        for idea in ideas
    ]
    first = [Calculation(problem=adaline(place), asked=ADALINE_LINES) for place in places]
    second = [Calculation(problem=softmax(place), asked=SOFTMAX_LINES) for place in places]
    items = [
        Item(title="ADALINE", marks=OUT_OF[0], calculations=first),
        Item(title="Softmax", marks=OUT_OF[1], calculations=second),
        Item(title="Gates", marks=OUT_OF[2], ideas=ideas),
    ]
    return private_file(secret, "Week 3", items, [[], [], keys])


def work_adaline(place, mistakes):
    problem = adaline(place)
    (x1, x2), (w1, w2), b = problem["points"][0], problem["weights"], problem["bias"]
    z = w1 * x1 + w2 * x2 + (0 if "no bias" in mistakes else b)
    e = z - 1 if "sign of e" in mistakes else 1 - z
    rate = 1 if "no rate" in mistakes else problem["rate"]
    values = z, e, w1 + rate * e * x1, w2 + rate * e * x2, b + rate * e
    return {name: f"{value:.4f}" for name, value in zip(ADALINE_LINES, values, strict=True)}


def work_softmax(place, mistakes):
    z1, z2 = softmax(place)["logits"]
    e1, e2 = math.exp(z1), math.exp(z2)
    total = e1 + e2 + 3 * ("slip in S" in mistakes)
    p1, p2 = (z1 / (z1 + z2), z2 / (z1 + z2)) if "no exponentials" in mistakes else (e1 / total, e2 / total)
    loss = -math.log(p1, 10 if "base 10" in mistakes else math.e)
    typed = dict(zip(SOFTMAX_LINES, (f"{value:.4f}" for value in (e1, e2, total, p1, p2, loss)), strict=True))
    if "one digit" in mistakes:
        typed["E2@0"] = "8"  # for 8.1662
    return typed | ({"L@0": ""} if "no loss" in mistakes else {})


@dataclass
class Student:
    id: str
    mistakes: set = field(default_factory=set)

    @property
    def marks(self):
        return sum(OUT_OF) - sum(MISTAKES[name][2] for name in self.mistakes)

    def places(self, homework_id):
        names = (f"{homework_id}/{number}/{self.id.lower().replace(' ', '')}" for number in range(3))
        return [int(hashlib.sha256(name.encode()).hexdigest()[:16], 16) % VERSIONS for name in names]

    def hand_in(self, private, **changes):
        first, second, third = self.places(private.assignment.id)
        answers = [
            {"place": first, "lines": work_adaline(first, self.mistakes)},
            {"place": second, "lines": work_softmax(second, self.mistakes)},
            {
                "place": third,
                "chosen": [options(third).index("OR" if "chose OR" in self.mistakes else "XOR")],
            },
        ]
        fields = {"assignment": private.assignment.id, "student": self.id, "saved": 1000, "answers": answers}
        return json.dumps({"format": "neurostep-hand-in", "version": 1, **fields, **changes}).encode()


def students(count=200):
    """Each makes up to one mistake in each question, and may lack the learning rate as well."""
    rng, found = random.Random(20), []
    for number in range(count):
        first = rng.choices([None, "no bias", "sign of e"], [6, 3, 1])
        second = rng.choices(
            [None, *(name for name, each in MISTAKES.items() if each[0] == 1)], [6, 2, 4, 1, 1, 1]
        )
        others = ["no rate"] * (rng.random() < 0.15) + ["chose OR"] * (rng.random() < 0.4)
        found.append(Student(f"{4100 + 7 * number:07}", {*first, *second, *others} - {None}))
    return found


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def moodle_name(number, student):
    return f"Zoë Li{number}_{9_100_000 + number}_assignsubmission_file/hand-in-{student.id}.json"


def canvas_name(number, student):
    return f"lizoe{number}_{9_100_000 + number}_{8_200_000 + number}_hand-in-{student.id}-1.json"


def class_files(private, members, name=moodle_name):
    return {name(number, student): student.hand_in(private) for number, student in enumerate(members)}


def with_faults(private, files):
    """Five more files, none of which changes a mark."""
    first = students(1)[0]
    return files | {
        "Ann Ito_71_assignsubmission_file/homework.pdf": b"%PDF-1.7",
        "Bo Chen_72_assignsubmission_file/hand-in.json": first.hand_in(private)[:90],
        "Cy Diaz_73_assignsubmission_file/hand-in.json": Student("0009999").hand_in(
            homework("1" * 32), title="Week 2"
        ),
        next(iter(files)).replace(".json", " (1).json"): Student(first.id, {"no rate"}).hand_in(
            private, saved=5
        ),
        "__MACOSX/._hand-in.json": b"\0\5\26\7",
    }
