"""Homework for tests, set without the page."""

from engine.homework.format import Item
from engine.homework.setting import ALL, draw_versions, private_file
from ui.homework.setting_ideas import draw_ideas

SECRET = "0123456789abcdef" * 2


def homework(kinds=("perceptron", "backprop", "pagerank"), ideas=(), versions=20, asked=ALL, secret=SECRET):
    """`ideas` holds names from `homework_ideas`. A calculation has 5 marks, and a question on ideas has 1."""
    items, keys = [], []
    for kind in kinds:
        drawn = draw_versions(secret, kind, 2, versions)
        items.append(Item(title=kind, marks=5, calculations=[each.calculation(asked) for each in drawn]))
        keys.append([])
    for name in ideas:
        drawn = draw_ideas(secret, name, versions)
        items.append(Item(title=name, marks=1, ideas=[each.idea for each in drawn]))
        keys.append([each.key for each in drawn])
    return private_file(secret, "Week 3", items, keys)
