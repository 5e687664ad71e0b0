"""What users saved must open, whole, in every later release. Add to the fixtures; never change one."""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

import engine
from engine.kinds import KINDS, find_kind
from engine.saving import from_json, from_token, to_token

LINKS_FILE = Path(__file__).parent / "version-1-links.txt"
ANSWERS_FILE = Path(__file__).parent / "version-1-answers.json"
LINKS = dict(line.split() for line in LINKS_FILE.read_text().splitlines())
# What the release that saved the links answered. For the sentiment network, see the upgrade steps.
ANSWERS = json.loads(ANSWERS_FILE.read_text("utf-8"))
# Recurrent training magnifies the last digits of any change, so these are compared after four epochs.
SENSITIVE = {"lstm_probe", "lstm_recall", "memory_race", "name_tagger"}
TOLERANCES = {
    "rbf_locality": 1e-2,  # 1,500 epochs of Adam magnify rounding errors
    "pump_failure": 1e-4,  # the error of the first release's integrator
}


def sampled(value):
    """A long list is represented by its length and by 12 evenly spaced items."""
    if isinstance(value, dict):
        return {name: sampled(item) for name, item in value.items()}
    if isinstance(value, list) and len(value) > 12:
        places = np.linspace(0, len(value) - 1, 12).astype(int)
        return {"length": len(value), "items": [sampled(value[place]) for place in places]}
    return list(map(sampled, value)) if isinstance(value, list) else value


def answer_of(token):
    problem = from_token(token)
    answer = dict(engine.solve(problem.replace(epochs=4) if problem.kind in SENSITIVE else problem).answer)
    return sampled(json.loads(json.dumps(answer, default=np.ndarray.tolist)))


def differences(new, old, tolerance, path=""):
    """A later release may add answers, reword a story, and differ in its last digits."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            found
            for name in old.keys() - {"story"}
            for found in differences(new[name], old[name], tolerance, f"{path}.{name}")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            found
            for i, item in enumerate(old)
            for found in differences(new[i], item, tolerance, f"{path}[{i}]")
        ]
    is_same = new == (pytest.approx(old, rel=tolerance, abs=1e-9) if isinstance(old, float) else old)
    return [] if is_same else [f"{path}: {old} became {new}"]


def holds(opened, saved):
    """A later release may add optional fields, at any depth."""
    if isinstance(saved, dict):
        return all(name in opened and holds(opened[name], value) for name, value in saved.items())
    if isinstance(saved, list):
        return len(opened) == len(saved) and all(map(holds, opened, saved))
    return opened == saved


@pytest.mark.parametrize("kind", LINKS)
def test_a_version_1_problem_opens_whole(kind):
    file = zlib.decompress(base64.urlsafe_b64decode(LINKS[kind] + "=="))
    problem = from_token(LINKS[kind])
    assert problem.as_json == from_json(file).as_json
    assert holds(json.loads(problem.as_json), json.loads(file))


@pytest.mark.slow
@pytest.mark.parametrize("kind", LINKS)
def test_a_version_1_problem_has_the_same_answer(kind):
    tolerance = TOLERANCES.get(kind, 1e-6)
    assert differences(answer_of(LINKS[kind]), ANSWERS[kind], tolerance) == []


def test_every_kind_has_a_fixture():
    assert sorted(LINKS) == sorted(KINDS)


def add_fixtures_of_new_kinds():
    for kind in sorted(KINDS.keys() - LINKS.keys()):
        LINKS[kind] = to_token(next(iter(find_kind(kind).examples.values())))
        ANSWERS[kind] = answer_of(LINKS[kind])
    LINKS_FILE.write_text("".join(f"{kind} {token}\n" for kind, token in LINKS.items()))
    rows = (f'"{kind}": {json.dumps(answer, ensure_ascii=False)}' for kind, answer in ANSWERS.items())
    ANSWERS_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    add_fixtures_of_new_kinds()
