from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.topics.paradigms.algorithms.apriori import apriori, association_rules
from engine.topics.paradigms.association_rules import KIND


@given(st.lists(st.sets(st.sampled_from("abcde"), min_size=1), min_size=1, max_size=10))
def test_apriori_finds_what_brute_force_finds(baskets):
    answer = engine.solve({"kind": "association_rules", "baskets": [sorted(b) for b in baskets]}).answer
    every = [items for size in range(1, 6) for items in combinations("abcde", size)]
    frequent = {items for items in every if 10 * sum(set(items) <= b for b in baskets) >= 3 * len(baskets)}
    assert {tuple(found["items"]) for found in answer["frequent"]} == frequent


def test_a_set_with_a_rare_subset_is_not_counted():
    half, quarter = Fraction(1, 2), Fraction(1, 4)
    support = apriori([("a", "b"), ("a", "b"), ("a", "c"), ("a",)], half)
    assert support == {("a",): 1, ("b",): half, ("c",): quarter, ("a", "b"): half}
    assert [(rule.left, rule.confidence) for rule in association_rules(support, half)] == [
        (("a",), half),
        (("b",), 1),
    ]


def rules(name):
    found = engine.solve(KIND.examples[name]).answer["rules"]
    return {(*rule["if"], "→", *rule["then"]): (rule["confidence"], rule["lift"]) for rule in found}


def test_presets():
    shop = rules("A small shop")
    assert shop["butter", "→", "bread"] == pytest.approx((1, 8 / 6)) and ("bread", "→", "butter") not in shop
    assert rules("High confidence, low lift")["tea", "→", "milk"] == pytest.approx((3 / 4, 6 / 7))
    assert rules("Minimum support too low")["bread", "tea", "→", "milk"][0] == 1


@pytest.mark.parametrize("baskets", [[], [list("abcdefghi")]])
def test_no_items_or_too_many_are_refused(baskets):
    with pytest.raises(engine.InputError, match="baskets: there must be 1 to 8"):
        engine.solve({"kind": "association_rules", "baskets": baskets})
