"""The graphs that the HITS examples share."""

from engine.graphs.examples import drawn

GUIDES = drawn("AC AD AE BD BE CD", A=(12, 14), B=(12, 90), C=(62, 2), D=(92, 50), E=(62, 98))
TWO_HUBS = drawn("AC AD AE BD BE", A=(12, 14), B=(12, 90), C=(62, 2), D=(92, 50), E=(62, 98))
SIX_PAGES = drawn(
    "13 15 21 35 54 53 65",
    directed=True,
    **{"1": (32, 10), "2": (2, 50), "3": (32, 92), "4": (98, 12), "5": (66, 50), "6": (98, 90)},
)
CYCLE = drawn("AB BC CA", A=(50, 6), B=(80, 88), C=(20, 88))
TIED = drawn("AB AC DF EF", A=(4, 50), B=(36, 10), C=(36, 90), D=(64, 10), E=(64, 90), F=(96, 50))
TWO_GROUPS = drawn(
    "AC AD BC BD EH FH GH",
    A=(4, 10), B=(4, 90), C=(38, 10), D=(38, 90), E=(64, 4), F=(64, 50), G=(64, 96), H=(96, 50),
)  # fmt: skip
STAR = drawn("AB AC AD", directed=False, A=(50, 55), B=(12, 15), C=(88, 15), D=(50, 100))
WEIGHTED = {
    "nodes": ["A", "B", "C", "D"],
    "edges": [["A", "C", 3], ["A", "D"], ["B", "D"]],
    "positions": [(15, 12), (15, 88), (85, 12), (85, 88)],
}
