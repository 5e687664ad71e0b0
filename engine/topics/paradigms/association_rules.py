"""Association rules: the problem, its working and its examples."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import counted, exact, show
from engine.problem import InputError, Problem
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Symbol, Working

from .algorithms.apriori import AssociationRule, Items, apriori, association_rules

MAX_ITEMS = 8
Basket = Annotated[tuple[Annotated[str, Field(min_length=1, max_length=20)], ...], Field(max_length=50)]


class AssociationRules(Problem):
    kind: Literal["association_rules"] = "association_rules"
    baskets: Annotated[tuple[Basket, ...], Field(max_length=100)]
    min_support: Annotated[float, Field(gt=0, le=1)] = 0.3
    min_confidence: Annotated[float, Field(ge=0, le=1)] = 0.7


def listed(items: Items) -> str:
    return ", ".join(items)


def rule_text(rule: AssociationRule) -> str:
    return f"{listed(rule.left)} → {listed(rule.right)}"


@dataclass(frozen=True, eq=False)
class RulesTrace(Trace[AssociationRules]):
    """A step for each set that was counted, then one for each rule."""

    support: dict[Items, Fraction]
    rules: list[AssociationRule]

    @cached_property
    def sets(self) -> list[Items]:
        return list(self.support)

    @property
    def steps(self) -> int:
        return len(self.support) + len(self.rules)

    def opening_step(self) -> int:
        return len(self.support) if self.rules else 0

    def is_frequent(self, items: Items) -> bool:
        return self.support[items] >= exact(self.problem.min_support)

    def is_strong(self, rule: AssociationRule) -> bool:
        return rule.confidence >= exact(self.problem.min_confidence)

    def _support_line(self, items: Items) -> Line:
        step, text, baskets = self.sets.index(items), listed(items), self.problem.baskets
        containing = [f"basket{i}" for i, basket in enumerate(baskets) if set(items) <= set(basket)]
        share = Symbol(f"count@{step}", "n(#)", len(containing), [text]) / Symbol("N", "N", len(baskets))
        tex, highlight = r"\operatorname{supp}(#)", [f"step{step}", *containing]
        return Line(f"support@{step}", tex, share, self.support[items], [text], highlight=highlight)

    def working(self, step: int) -> Working:
        if step < len(self.sets):
            line = self._support_line(items := self.sets[step])
            verdict = (
                "reaches the minimum, so the set is frequent."
                if self.is_frequent(items)
                else "is below the minimum. No larger set that contains this one can be frequent."
            )
            sentence = f"Its support, the fraction of baskets that contain it, {verdict}"
            return Working(f"Count {listed(items)}.", sentence, [line], highlight=line.highlight)
        rule = self.rules[step - len(self.sets)]
        left, right, both = map(self._support_line, rule[:3])
        mistakes = {
            "Wrong: the divisor is the support of the right side. Right: it is that of the left side.": both
            / right
        }
        tex = r"\operatorname{conf}"
        conf = Line(f"confidence@{step}", tex, both / left, rule.confidence, mistakes=mistakes)
        mistakes = {
            "Wrong: the divisor is the support of the left side. Right: it is that of the right side.": conf
            / left
        }
        lift = Line(f"lift@{step}", r"\operatorname{lift}", conf / right, rule.lift, mistakes=mistakes)
        verdict = (
            "Kept: its confidence reaches" if self.is_strong(rule) else "Rejected: its confidence is below"
        )
        effect = "as likely as" if rule.lift == 1 else f"{'more' if rule.lift > 1 else 'less'} likely than"
        sentence = f"{verdict} the minimum. Given the left side, the right side is {effect} usual."
        highlight = [f"step{step}", *both.highlight[1:]]
        return Working(f"Rule {rule_text(rule)}.", sentence, [conf, lift], highlight=highlight)

    def exercise(self) -> Exercise | None:
        if not self.rules or len(self.problem.baskets) > 12:
            return None
        rule = self.rules[-1]
        rows = [[index + 1, listed(basket)] for index, basket in enumerate(self.problem.baskets)]
        return Exercise(
            f"For the rule {rule_text(rule)}, find the support of each side and of both together, as "
            "fractions of all the baskets. Then find the rule's confidence and lift.",
            [Given("Baskets", ["basket", "items"], rows)],
            [*sorted(map(self.sets.index, rule[:3])), self.steps - 1],
        )

    def results(self) -> Mapping[str, Any]:
        return {
            "frequent": [
                {"items": list(items), "support": float(support)}
                for items, support in self.support.items()
                if self.is_frequent(items)
            ],
            "rules": [
                {"if": list(left), "then": list(right), "confidence": float(confidence), "lift": float(lift)}
                for left, right, _, confidence, lift in filter(self.is_strong, self.rules)
            ],
        }

    def summary(self) -> str:
        strong = list(filter(self.is_strong, self.rules))
        item_count = sum(len(items) == 1 for items in self.sets)
        found = (
            f"Counted {len(self.sets)} of {counted(2**item_count - 1, 'possible set')}, found "
            f"{sum(map(self.is_frequent, self.sets))} frequent and kept {counted(len(strong), 'rule')}."
        )
        best = max(strong, key=lambda rule: rule.lift, default=None)
        return f"{found} Highest lift of those: {rule_text(best)}, at {show(best.lift)}." if best else found


def solve(problem: AssociationRules) -> RulesTrace:
    if not 1 <= (count := len(set().union(*problem.baskets))) <= MAX_ITEMS:
        raise InputError("baskets", f"there must be 1 to {MAX_ITEMS} different items, but there are {count}")
    support = apriori(problem.baskets, exact(problem.min_support))
    return RulesTrace(problem, support, list(association_rules(support, exact(problem.min_support))))


def question(rng: np.random.Generator, difficulty: int) -> AssociationRules:
    """The last rule has sides of unequal support, and no value of 1, which would hide a wrong division."""
    goods = np.array(["bread", "eggs", "jam", "milk", "tea"][: 2 + difficulty])
    while True:
        bought = rng.random(((5, 8, 10)[difficulty - 1], len(goods))) < 0.6
        trace = solve(AssociationRules.checked(baskets=[goods[row].tolist() or ["bread"] for row in bought]))
        for left, right, _, confidence, lift in trace.rules[-1:]:
            supports = trace.support[left], trace.support[right]
            if max(confidence, *supports) < 1 != lift and supports[0] != supports[1]:
                return trace.problem


def _baskets(text: str) -> list[list[str]]:
    return [basket.split() for basket in text.split(";")]


_SHOP = _baskets(
    "bread butter; bread butter jam; milk tea; bread butter milk; bread jam; milk tea; bread butter jam; bread milk tea"
)

KIND = Kind(
    AssociationRules,
    solve,
    [
        Preset(
            "A small shop",
            "Everyone who buys butter buys bread, but not everyone who buys bread buys butter.",
            {"baskets": _SHOP},
        ),
        Preset(
            "High confidence, low lift",
            "tea → milk has confidence 0.75, yet its lift is below 1: tea drinkers buy milk less often than others.",
            {"baskets": _baskets("milk tea; milk; milk tea; milk; tea; milk; milk tea; milk")},
        ),
        Preset(
            "Minimum support too low",
            "One basket now makes a set frequent, so a single shopper can give a rule of confidence 1.",
            {"baskets": _SHOP, "min_support": 0.1},
        ),
    ],
    question,
)
