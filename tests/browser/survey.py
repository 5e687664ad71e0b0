"""Prints what Python makes of every type of question and every slide. Both hosts run it, and must agree."""

import json

from engine.practice.questions import random_question
from engine.typeset import typeset
from ui.catalogue import TOPICS
from ui.classroom.topics import question_topics
from ui.decks.lessons import find_lesson
from ui.ideas.attempt import IdeaAttempt
from ui.ideas.bank import idea_names


def calculation(name, difficulty):
    question = random_question(name, difficulty, 20270104)
    lines = [[part.line.name, typeset(part.line, 6).slots[-1]] for part in question.solution.parts]
    return [question.exercise.text, lines]


def idea(name):
    attempt = IdeaAttempt(name, 3)
    attempt.finish()
    header = attempt.header()
    return [header["text"], header["options"], list(attempt.question.key)]


def slide(topic, place):
    shown = find_lesson(topic).slide(place)
    return [shown.text, shown.choice and [[each.text, each.right] for each in shown.choice.options]]


def report(function, *arguments):
    try:
        result = function(*arguments)
    except Exception as error:
        result = f"FAILED: {error!r}"
    print(json.dumps([f"{function.__name__} {' '.join(map(str, arguments))}", result]))


for kind in question_topics():
    for level in (1, 2, 3):
        report(calculation, kind, level)
for entry in TOPICS:
    for heading in idea_names(entry.stem, extras=True):
        report(idea, heading)
    for number in range(len(find_lesson(entry.stem).outline)):
        report(slide, entry.stem, number)
