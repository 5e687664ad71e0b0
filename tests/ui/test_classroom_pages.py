"""Check my working and Worksheets, used without a browser."""

import io
from zipfile import ZipFile

from tests.ui.visit import Visit

# By hand: z = −0.5, y = 0, e = 1, w = (2, 0.5), b = 1.
PERCEPTRON = {
    "kind": "perceptron",
    "points": [[2, 3], [-1, 2]],
    "labels": [1, 0],
    "weights": [1, -1],
    "bias": 0.5,
    "rate": 0.5,
}


def outcome_after(visit, line, answer):
    visit.send("control", name="fold Check my working", open=True)
    visit.send("control", name="checking", line=line, answer=answer)
    return next(spec for spec in visit.controls if spec["type"] == "checking")["outcome"]["text"]


def test_no_mistake_is_claimed_only_when_every_value_is_marked():
    visit = Visit("perceptron", PERCEPTRON)
    assert outcome_after(visit, "y@0", "0") == "1 value checked, and no mistake found."
    for unclear in ("minus a half", "0"):
        outcome = outcome_after(visit, "z@0", unclear)
        assert outcome.startswith("1 value could not be marked") and "no mistake" not in outcome
    outcome = outcome_after(visit, "w1@1", "7")
    assert "The first wrong line" in outcome and "1 value could not be marked" in outcome


def test_too_many_variants_are_refused_and_no_other_number_is_saved():
    visit = Visit("worksheets").type("Variants", "300").press("Save the variants")
    assert visit.control("Variants")["refused"][""]["text"] == "300"
    assert "200" in visit.messages[0] and not visit.header["files"]


def test_a_student_cannot_read_or_guess_the_seed_of_a_sheet():
    visit = Visit("worksheets").type("Variants", "2")
    seed = visit.control("Seed")["text"]
    assert len(seed) == 12 and seed != Visit("worksheets").control("Seed")["text"]
    assert visit.restart().control("Seed")["text"] == seed
    archive = ZipFile(io.BytesIO(visit.download("Save the variants")))
    assert {name[:4] for name in archive.namelist() if seed in name + archive.read(name).decode()} == {"key/"}
    assert "could guess" not in visit.control("The same seed")["label"]
    assert "could guess" in visit.type("Seed", "2027").control("The same seed")["label"]
